"""Reading `house-rules.toml`, as people really type it."""

import re
import tomllib
from pathlib import Path

from companion.files import limits
from companion.files.reading import read_lines
from companion.rules.errors import CompanionError, UnreadableError
from companion.rules.house import HouseRules

# The TOML parser's memory grows with the square of a dotted key's parts.
_DEEP_KEY = re.compile(r"[^#]*?(?:\.[^#.]*){4}")


def read_house_rules(path: Path) -> HouseRules:
    lines = read_lines(path)
    limits.check_lines(lines, str(path))
    spoken = [(number, line) for number, line in enumerate(lines, 1) if line.partition("#")[0].strip()]
    limits.check_limit(len(spoken), limits.SETTINGS, str(path), "settings")
    try:
        if deep := next((number for number, line in spoken if _DEEP_KEY.match(line)), None):
            raise UnreadableError(f"Line {deep} has too many dots to be a house rule.")
        table = tomllib.loads(_tidied("\n".join(lines)))
        groups = (value.items() if isinstance(value, dict) else [(key, value)] for key, value in table.items())
        return HouseRules().updated(pair for group in groups for pair in group)
    except (ValueError, RecursionError, CompanionError) as error:
        raise UnreadableError(f"Correct {path}, whose lines read like split-score = 35. {error}") from None


def _tidied(text: str) -> str:
    """Put right what people leave out, as in `split-shapes = middle`, and the quotes that word processors curl."""
    text = re.sub("[\u201c\u201d\u2018\u2019]", '"', text).replace("\u00a0", " ")
    return re.sub(r'(?m)^([^#=\n]+=[ \t]*)([A-Za-z](?:[^#"\n]*[^#"\s])?)', r'\1"\2"', text)

"""`house-rules.toml`: reading it as people really type it, and changing it without losing their comments."""

import re
import tomllib
from pathlib import Path

from companion.files import limits
from companion.rules.errors import CompanionError, UnreadableError
from companion.rules.house import SETTINGS, HouseRules

# The TOML parser's memory grows with the square of a dotted key's parts.
_DEEP_KEY = re.compile(r"[^#]*?(?:\.[^#.]*){4}")
_SETTING = re.compile(r"\s*([\w-]+)\s*=[^#]*?(\s*#.*)?")


def read_house_rules(lines: list[str], path: Path) -> HouseRules:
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


def with_rules(lines: list[str], rules: HouseRules) -> str:
    """Give the file's text for these rules. A setting that it has stays in its place, with its comment."""
    wanted, kept = rules.changes(), []
    for line in lines:
        found = _SETTING.fullmatch(line)
        key = found[1].lower().replace("_", "-") if found else ""
        if found and key in SETTINGS and (key in wanted or key != "mcguffin-rounds"):
            wanted.pop(key, None)
            kept.append(_line(key, rules.settings()[key]) + (found[2] or ""))
        elif line.strip().startswith("#") or not line.strip():
            kept.append(line)
        elif found and found[2]:
            kept.append(found[2].strip())
    text = "\r\n".join(kept).strip() or "# Our house rules, for new games and blank sheets."
    return "\r\n".join([text, *(_line(key, value) for key, value in wanted.items()), ""])


def _line(key: str, value: str) -> str:
    return f"{key} = {value}" if value.isdigit() else f'{key} = "{value}"'


def _tidied(text: str) -> str:
    """Put right what people leave out, as in `split-shapes = middle`, and the quotes that word processors curl."""
    text = re.sub("[\u201c\u201d\u2018\u2019]", '"', text).replace("\u00a0", " ")
    return re.sub(r'(?m)^([^#=\n]+=[ \t]*)([A-Za-z](?:[^#"\n]*[^#"\s])?)', r'\1"\2"', text)

"""`house-rules.toml`: reading it as people really type it, and changing it without losing their comments."""

import json
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.files import limits
from companion.record.remarks import tidy_text
from companion.rules.errors import CompanionError, UnreadableError
from companion.rules.house import SETTINGS, HouseRules

# The TOML parser's memory grows with the square of a dotted key's parts.
_DEEP_KEY = re.compile(r"[^#]*?(?:\.[^#.]*){4}")
_SETTING = re.compile(r"\s*([\w-]+)\s*=[^#]*?(\s*#.*)?")
_OWN_RULE = re.compile(r"\s*own[-_]rule(?:[-_][0-9]+)?\s*=\s*(.*)", re.IGNORECASE)
FIRST_LINE = "# Our house rules, for new games and blank sheets."


class RuleSet(NamedTuple):
    """All of a household's rules."""

    rules: HouseRules = HouseRules()
    #: Those in the players' own words, which are printed with the rest and which the referee knows nothing of.
    own: tuple[str, ...] = ()


def checked_own_rule(typed: str) -> str:
    words = tidy_text(typed)
    if not 0 < len(words) <= limits.OWN_RULE_LENGTH:
        raise UnreadableError(f"Give the rule in words, of {limits.OWN_RULE_LENGTH} characters at most.")
    return words


def read_rule_set(lines: list[str], path: Path) -> RuleSet:
    return RuleSet(read_house_rules(lines, path), read_own_rules(lines, path))


def read_own_rules(lines: list[str], path: Path) -> tuple[str, ...]:
    limits.check_lines(lines, str(path))
    texts = [text for line in lines if (found := _OWN_RULE.fullmatch(line)) and (text := _unquoted(found[1]).strip())]
    try:
        own = tuple(dict.fromkeys(map(checked_own_rule, texts)))
        if len(own) > limits.OWN_RULES:
            raise UnreadableError(f"There is room for {limits.OWN_RULES} rules in your own words.")
    except UnreadableError as error:
        raise UnreadableError(f"Correct the own-rule lines of {path}. {error}") from None
    return own


def _unquoted(value: str) -> str:
    """Read a rule's words as TOML; or as they stand, if somebody's quotes are missing or curled."""
    with suppress(ValueError, RecursionError):
        if isinstance(words := tomllib.loads(f"words = {value}")["words"], str):
            return words
    return value.strip().strip('"\u201c\u201d')


def read_house_rules(lines: list[str], path: Path) -> HouseRules:
    limits.check_lines(lines, str(path))
    lines = ["" if _OWN_RULE.fullmatch(line) else line for line in lines]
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


def with_rules(lines: list[str], rules: HouseRules, own: tuple[str, ...] = ()) -> str:
    """Give the file's text for these rules. A setting that it has stays in its place, with its comment."""
    wanted, kept = rules.changes(), []
    for line in lines:
        if _OWN_RULE.fullmatch(line):
            continue
        found = _SETTING.fullmatch(line)
        key = found[1].lower().replace("_", "-") if found else ""
        if found and key in SETTINGS and (key in wanted or key != "mcguffin-rounds"):
            wanted.pop(key, None)
            kept.append(_line(key, rules.settings()[key]) + (found[2] or ""))
        elif line.strip().startswith("#") or not line.strip():
            kept.append(line)
        elif found and found[2]:
            kept.append(found[2].strip())
    text = "\r\n".join(kept).strip() or FIRST_LINE
    own_lines = (f"own-rule-{number} = {json.dumps(words, ensure_ascii=False)}" for number, words in enumerate(own, 1))
    return "\r\n".join([text, *(_line(key, value) for key, value in wanted.items()), *own_lines, ""])


def _line(key: str, value: str) -> str:
    return f"{key} = {value}" if value.isdigit() else f'{key} = "{value}"'


def _tidied(text: str) -> str:
    """Put right what people leave out, as in `split-shapes = middle`, and the quotes that word processors curl."""
    text = re.sub("[\u201c\u201d\u2018\u2019]", '"', text).replace("\u00a0", " ")
    return re.sub(r'(?m)^([^#=\n]+=[ \t]*)([A-Za-z](?:[^#"\n]*[^#"\s])?)', r'\1"\2"', text)

"""The six house rules. Each game stores its own."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from companion.rules.errors import UnreadableError, quote
from companion.rules.rows import CELLS
from companion.rules.words import listed


class Setting(NamedTuple):
    values: range | tuple[str, str]
    meaning: str

    @property
    def choices(self) -> str:
        if isinstance(self.values, range):
            return f"a whole number from {self.values[0]} to {self.values[-1]}"
        return listed(self.values, "or")


_SWITCH = ("no", "yes")
SETTINGS = {
    "split-score": Setting(range(1, 101), "what a Split Straight scores"),
    "split-shapes": Setting(("any", "middle"), "middle: only 12356 and 12456 are split"),
    "yahtzee-full-house": Setting(_SWITCH, "five alike is always a Full House too"),
    "mcguffin-rounds": Setting(range(CELLS + 1), "rounds with restarts, then the veto; 0: none"),
    "borrow-in-mcguffin": Setting(_SWITCH, "rolls may be borrowed in McGuffin rounds"),
    "extra-rounds-chain": Setting(_SWITCH, "a Perfect in an extra round can earn another"),
}


class HouseRules(NamedTuple):
    """The defaults are fixed for good: a record that leaves a rule out relies on them."""

    split_score: int = 35
    split_shapes: str = "any"
    yahtzee_full_house: bool = False
    mcguffin_rounds: int = 20
    borrow_in_mcguffin: bool = False
    extra_rounds_chain: bool = False

    def settings(self) -> dict[str, str]:
        """Every rule, as it is written in a record."""
        return {
            key: _SWITCH[value] if isinstance(value, bool) else str(value)
            for key, value in zip(SETTINGS, self, strict=True)
        }

    def changes(self) -> dict[str, str]:
        """The rules that are not at their default."""
        usual = HouseRules().settings()
        return {key: value for key, value in self.settings().items() if value != usual[key]}

    def updated(self, settings: Iterable[tuple[str, object]]) -> "HouseRules":
        values: dict[str, Any] = {}
        for typed, value in settings:
            key = setting_key(typed)
            values[key.replace("-", "_")] = _read_value(key, value)
        return self._replace(**values)


def setting_key(typed: str) -> str:
    key = typed.strip().lower().replace("_", "-")
    if key not in SETTINGS:
        raise UnreadableError(f"There is no house rule {quote(typed)}. Use {listed(SETTINGS, 'or')}.")
    return key


def _read_value(key: str, value: object) -> int | str | bool:
    setting = SETTINGS[key]
    text = str(value).strip().lower()
    text = {"true": "yes", "false": "no"}.get(text, text)
    if isinstance(setting.values, range):
        if text.isdecimal() and len(text) < 9 and int(text) in setting.values:
            return int(text)
    elif text in setting.values:
        return text == "yes" if setting.values == _SWITCH else text
    raise UnreadableError(f"{key} must be {setting.choices}, not {quote(str(value))}.")

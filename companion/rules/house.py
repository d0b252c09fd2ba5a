"""The house rules. Each game stores its own."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from companion.rules.errors import UnreadableError, quote
from companion.rules.hands import (
    CHANCE,
    EXAMPLE,
    FULL_HOUSE,
    MIDDLE_SPLITS,
    SCORES,
    SPLIT_STRAIGHT,
    STANDARD_HANDS,
    YAHTZEE,
    Hand,
    read_hand,
    row_called,
)
from companion.rules.rows import squashed
from companion.rules.shape import MAX_COLUMNS, MAX_HANDS, STANDARD, Shape, with_initials
from companion.rules.words import listed

HAND = "hand-"
OFF, ON = "off", "on"


class Setting(NamedTuple):
    values: range | tuple[str, str]
    #: How to ask for a number. A setting with few values is chosen from a list instead.
    question: str = ""

    @property
    def choices(self) -> str:
        if isinstance(self.values, range):
            return f"a whole number from {self.values[0]} to {self.values[-1]}"
        return listed(self.values, "or")


_SWITCH = ("no", "yes")
SETTINGS = {
    "split-score": Setting(SCORES, "What does a Split Straight score?"),
    "split-shapes": Setting(("any", "middle")),
    "yahtzee-full-house": Setting(_SWITCH),
    "mcguffin-rounds": Setting(range(STANDARD.cells + 1), "How many McGuffin rounds are there?"),
    "borrow-in-mcguffin": Setting(_SWITCH),
    "extra-rounds-chain": Setting(_SWITCH),
    "columns": Setting(range(1, MAX_COLUMNS + 1), "How many columns does a sheet have?"),
    "bonus": Setting(range(101), "What does a column earn when it reaches 63?"),
    "perfects-per-round": Setting(range(MAX_COLUMNS + 1), "How many Perfects earn an extra round? For none, type 0."),
    "max-borrowed": Setting(range(3)),
    "extra-round-rolls": Setting(("owed", "three")),
    "jinx": Setting(_SWITCH),
    "joker": Setting(_SWITCH),
    "remind-owed": Setting(_SWITCH),
}
#: The settings about what a turn may do. A change to one holds from then on, where any other holds for the whole game.
OF_THE_TURN = ("mcguffin-rounds", "borrow-in-mcguffin", "max-borrowed", "jinx", "joker", "remind-owed")
_STANDARD_KEYS = [hand.row.key for hand in STANDARD_HANDS]


class HouseRules(NamedTuple):
    """The defaults are fixed for good: a record that leaves a rule out relies on them. Change them with `updated`."""

    split_score: int = STANDARD.hand(SPLIT_STRAIGHT).points or 0
    split_shapes: str = "any"
    yahtzee_full_house: bool = False
    mcguffin_rounds: int = 20
    borrow_in_mcguffin: bool = False
    extra_rounds_chain: bool = False
    columns: int = MAX_COLUMNS
    bonus: int = STANDARD.bonus
    perfects_per_round: int = STANDARD.perfects_per_round
    max_borrowed: int = 2
    extra_round_rolls: str = "owed"
    jinx: bool = True
    joker: bool = True
    remind_owed: bool = True
    #: Each hand that is added, redefined or off: its name and its definition.
    hands: tuple[tuple[str, str], ...] = ()

    @property
    def shape(self) -> Shape:
        return _shape(self)

    def settings(self) -> dict[str, str]:
        """Every setting, and each hand that is not standard, as words."""
        values = (_SWITCH[value] if isinstance(value, bool) else str(value) for value in self[: len(SETTINGS)])
        return dict(zip(SETTINGS, values, strict=True)) | {HAND + name: text for name, text in self.hands}

    def changes(self) -> dict[str, str]:
        """The settings that are not at their default."""
        usual = HouseRules(mcguffin_rounds=_usual_mcguffin_rounds(self.columns)).settings()
        return {key: value for key, value in self.settings().items() if value != usual.get(key)}

    def with_turns_of(self, other: "HouseRules") -> "HouseRules":
        """These scores and hands, with what the other rules let a turn do."""
        fields = (key.replace("-", "_") for key in OF_THE_TURN)
        return self._replace(**{field: getattr(other, field) for field in fields})

    def changes_to(self, other: "HouseRules") -> list[tuple[str, str]]:
        """The settings that turn these rules into the other, one at a time."""
        first = [("columns", str(other.columns))] if other.columns != self.columns else []
        old, new = self.updated(first).settings(), other.settings()
        dropped = [(key, ON if key.removeprefix(HAND) in _STANDARD_KEYS else OFF) for key in old if key not in new]
        return [*first, *dropped, *((key, value) for key, value in new.items() if old.get(key) != value)]

    def updated(self, settings: Iterable[tuple[str, object]]) -> "HouseRules":
        """These rules with those settings. McGuffin rounds that are at their default follow the columns."""
        values: dict[str, Any] = {}
        hands = dict(self.hands)
        for typed, value in settings:
            key = setting_key(typed)
            if not key.startswith(HAND):
                values[key.replace("-", "_")] = read_value(key, value)
            else:
                _set_hand(hands, key.removeprefix(HAND), str(read_value(key, value)))
        if "columns" in values and self.mcguffin_rounds == _usual_mcguffin_rounds(self.columns):
            values.setdefault("mcguffin_rounds", _usual_mcguffin_rounds(values["columns"]))
        rules = self._replace(**values, hands=())
        plain = {hand.row.key: hand.definition for hand in rules.shape.hands if hand.row.key in hands}
        redefined = [name for name, usual in plain.items() if hands[name] != usual]
        names = redefined + [name for name in hands if name not in plain]
        rules = rules._replace(hands=tuple((name, hands[name]) for name in names))
        if not 1 <= len(rules.shape.hands) <= MAX_HANDS:
            raise UnreadableError(
                f"A sheet has 1 to {MAX_HANDS} lower rows, and that makes {len(rules.shape.hands)}. "
                f"Add one as in {EXAMPLE}, or drop one as in {HAND}{SPLIT_STRAIGHT.key}={OFF}."
            )
        return rules


def _usual_mcguffin_rounds(columns: int) -> int:
    return round(HouseRules().mcguffin_rounds * columns / MAX_COLUMNS)


def _set_hand(hands: dict[str, str], name: str, definition: str) -> None:
    is_standard = name in _STANDARD_KEYS
    if twin := next((other for other in hands if other != name and squashed(other) == squashed(name)), None):
        raise UnreadableError(f"The name {name} clashes with the row {twin}. Choose another, as in {EXAMPLE}.")
    if definition in (ON, OFF) and not is_standard and name not in hands:
        known = listed(dict.fromkeys([*_STANDARD_KEYS, *hands]))
        raise UnreadableError(
            f"There is no hand {name} to switch {definition}. The hands are {known}. "
            f"To add one, write it as in {EXAMPLE}."
        )
    if definition == (ON if is_standard else OFF):
        hands.pop(name, None)
    elif definition != ON:
        hands[name] = definition


@lru_cache(maxsize=256)
def _shape(rules: HouseRules) -> Shape:
    hands: dict[str, Hand] = {hand.row.key: hand for hand in STANDARD_HANDS}
    split = hands[SPLIT_STRAIGHT.key]._replace(points=rules.split_score)
    hands[SPLIT_STRAIGHT.key] = split._replace(pattern=MIDDLE_SPLITS) if rules.split_shapes == "middle" else split
    for name, definition in rules.hands:
        if definition == OFF:
            del hands[name]
        else:
            hands[name] = read_hand(row_called(name), definition)
    if rules.yahtzee_full_house and FULL_HOUSE.key in hands:
        hands[FULL_HOUSE.key] = hands[FULL_HOUSE.key]._replace(or_five_alike=True)
    in_order = sorted(hands.values(), key=lambda hand: hand.row in (YAHTZEE, CHANCE))  # new rows stand above Yahtzee
    return Shape(range(1, rules.columns + 1), with_initials(in_order), rules.bonus, rules.perfects_per_round)


def setting_key(typed: str) -> str:
    key = typed.strip().lower().replace("_", "-")
    if key not in SETTINGS and not key.startswith(HAND):
        raise UnreadableError(f"There is no house rule {quote(typed)}. Use {listed([*SETTINGS, f'{HAND}NAME'], 'or')}.")
    return key


def read_value(key: str, value: object, called: str = "") -> int | str | bool:
    """Read one setting's value. A hand's comes back in its one spelling. A refusal names the key, or `called`."""
    text = str(value).strip().lower()
    text = {"true": "yes", "false": "no"}.get(text, text)
    if key.startswith(HAND):
        return _read_definition(key, {"yes": ON, "no": OFF}.get(text, text))
    setting = SETTINGS[key]
    if isinstance(setting.values, range):
        if text.isdecimal() and len(text) < 9 and int(text) in setting.values:
            return int(text)
    elif text in setting.values:
        return text == "yes" if setting.values == _SWITCH else text
    raise UnreadableError(f"{called or key} must be {setting.choices}, not {quote(str(value))}.")


def _read_definition(key: str, text: str) -> str:
    try:
        row = row_called(key.removeprefix(HAND))
        return text if text in (ON, OFF) else read_hand(row, text).definition
    except UnreadableError as error:
        raise UnreadableError(f'{error.message} Example: "{EXAMPLE}"') from None

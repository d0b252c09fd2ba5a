"""Each house rule as a sentence, for the screen and the rules card."""

from companion.rules.hands import SPLIT_STRAIGHT, Hand, row_called
from companion.rules.house import HAND, SETTINGS, HouseRules
from companion.rules.sheet import TARGET
from companion.rules.words import NUMBERS, count, spelt

#: The settings that mean nothing once the Split Straight is dropped or redefined.
OF_THE_SPLIT = ("split-score", "split-shapes")


def keys_in_force(rules: HouseRules) -> list[str]:
    """List the settings that mean something under these rules, apart from the hands."""
    return [key for key in SETTINGS if key not in OF_THE_SPLIT or SPLIT_STRAIGHT.key not in dict(rules.hands)]


def hand_called(rules: HouseRules, key: str) -> Hand | None:
    return next((hand for hand in rules.shape.hands if HAND + hand.row.key == key), None)


def changes_in_words(rules: HouseRules) -> list[str]:
    """Say how the rules differ from the standard ones."""
    return [rule_in_words(rules, key) for key in rules.changes()]


def rule_in_words(rules: HouseRules, key: str) -> str:
    if not key.startswith(HAND):
        return _setting_in_words(rules, key)
    if not (hand := hand_called(rules, key)):
        return f"There is no {row_called(key.removeprefix(HAND)).label}."
    return f"{hand.row.label} ({hand.takes}) scores {hand.points or 'the sum of the dice'}."


def _setting_in_words(rules: HouseRules, key: str) -> str:
    rounds, perfects = rules.mcguffin_rounds, rules.perfects_per_round
    return {
        "split-score": f"A Split Straight scores {rules.split_score}.",
        "split-shapes": "Only 12356 and 12456 are Split Straights."
        if rules.split_shapes == "middle"
        else "12346, 12356, 12456 and 13456 are all Split Straights.",
        "yahtzee-full-house": f"Five alike is {'also' if rules.yahtzee_full_house else 'not'} a Full House.",
        "mcguffin-rounds": f"A game starts with {count(rounds, 'McGuffin round')}."
        if rounds
        else "There are no McGuffin rounds.",
        "borrow-in-mcguffin": ("Rolls" if rules.borrow_in_mcguffin else "No rolls")
        + " may be borrowed in McGuffin rounds.",
        "extra-rounds-chain": "A Perfect in an extra round "
        + ("can earn another." if rules.extra_rounds_chain else "earns no other."),
        "columns": f"A sheet has {spelt(rules.columns, 'column')}.",
        "bonus": f"A column that reaches {TARGET} earns {rules.bonus or 'no bonus'}.",
        "perfects-per-round": (
            "There are no extra rounds.",
            "Every Perfect earns an extra round.",
            f"Every {NUMBERS[perfects]} Perfects earn an extra round.",
        )[min(perfects, 2)],
        "max-borrowed": (
            "No rolls may be borrowed.",
            "A fourth roll may be borrowed, but no fifth.",
            "A fourth and a fifth roll may be borrowed.",
        )[rules.max_borrowed],
        "extra-round-rolls": "Rolls borrowed on your last turn are "
        + ("owed in your first extra round." if rules.extra_round_rolls == "owed" else "forgiven."),
        "jinx": "A jinx is thrown again for free." if rules.jinx else "There is no jinx.",
        "joker": "Once every Yahtzee cell is scored, five alike is a joker." if rules.joker else "There is no joker.",
        "remind-owed": "The screen says who owes a roll."
        if rules.remind_owed
        else "Nobody is reminded of a roll that they owe.",
    }[key]

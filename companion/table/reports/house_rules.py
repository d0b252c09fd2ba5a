"""The rules card, the hands, and the house rules in force."""

from collections.abc import Sequence

from companion.rules import standing
from companion.rules.hands import Hand
from companion.rules.house import OF_THE_TURN, SETTINGS, HouseRules
from companion.rules.house_words import changes_in_words, hand_called, keys_in_force, rule_in_words
from companion.rules.odds import chance_of
from companion.table.blocks import Block, Gap, Grid, Heading, Listing, Text, texts
from companion.table.house_rules import RuleChange


def rules_blocks(rules: HouseRules, with_keys: bool, own: Sequence[str] = ()) -> list[Block]:
    """Give every rule. `with_keys` adds the words by which a command changes one."""
    from companion.sheets.layout import rules_card

    intro, items = rules_card(rules)
    card = texts(*(f"{heading}. {words}" for heading, words in items))
    hands = hands_grid(rules.shape.hands, with_short_names=with_keys)
    in_force = _with_keys(rules) if with_keys else texts(*(rule_in_words(rules, key) for key in keys_in_force(rules)))
    blocks = [Text(intro), Gap(), *card, Gap(), hands, Gap(), Heading("House rules in force"), *in_force]
    return [*blocks, *own_rule_blocks(own)]


def own_rule_blocks(own: Sequence[str]) -> list[Block]:
    numbered = Listing([(str(number), words) for number, words in enumerate(own, 1)])
    return [Gap(), Heading("In our own words"), numbered] if own else []


def _with_keys(rules: HouseRules) -> list[Block]:
    blocks: list[Block] = []
    for key, value in rules.settings().items():
        words = rule_in_words(rules, key) if key in SETTINGS else ""
        blocks.append(Text(f"{key:<18} {value:<6} {words}".rstrip(), is_detail=True))
    return blocks + texts(
        "To change one, use the menu, or type: rules set KEY VALUE",
        "To add a hand: rules set hand-two-pair alike 2+2 for sum",
        "For a rule in your own words: rules add WORDS. Also: rules past, and rules share pack.zip",
    )


def hands_grid(hands: Sequence[Hand], new: Hand | None = None, with_short_names: bool = False) -> Grid:
    """Give a table of hands with their scores and odds. A `new` one stands out, and has no score yet."""
    rows = [["Hands", "Score", "In 3 rolls", "The dice"]]
    for hand in hands:
        row = hand.row
        name = f"{row.label} ({row.short})" if with_short_names and row.short != row.key else row.label
        score = "?" if hand is new else str(hand.points or "sum")
        rows.append([name, score, f"{chance_of(hand):.1%}", hand.takes])
    return Grid(rows, of_words=(0, 3), marked=hands.index(new) + 1 if new else None)


def rule_changed(change: RuleChange, with_short_name: bool) -> tuple[str, list[str]]:
    """Give the confirmation and the news for a house rule that was changed in a game."""
    key, before, after = change
    standings, hand = standing.standings(after), hand_called(after.rules, key)
    news = [] if standings == standing.standings(before) else [f"Rescored: {standings}."]
    if key == "columns" and before.rules.mcguffin_rounds != after.rules.mcguffin_rounds:
        news.append(rule_in_words(after.rules, "mcguffin-rounds"))
    if hand:
        to_type = f"Type it as {hand.row.short}. " if with_short_name else ""
        news.append(f"{to_type}Its chance in three rolls is {chance_of(hand):.1%}.")
    if key in OF_THE_TURN and any(player.turns for player in after.players):
        return f"From now on: {rule_in_words(after.rules, key)}", ["The turns so far stand as they were played."]
    opening = "New hand" if hand and not hand_called(before.rules, key) else "In this game"
    return f"{opening}: {rule_in_words(after.rules, key)}", news


def differences(theirs: HouseRules, ours: HouseRules, ours_called: str) -> list[str]:
    """Say how other rules differ from ours, in a sentence or two for each rule."""
    keys = [*keys_in_force(theirs), *(key for key in ours.settings() | theirs.settings() if key not in SETTINGS)]
    pairs = ((rule_in_words(theirs, key), rule_in_words(ours, key)) for key in keys)
    return [f"{there} {ours_called}: {here}" for there, here in pairs if there != here]


def what_they_are(rules: HouseRules, own: Sequence[str] = ()) -> str:
    return " ".join([*changes_in_words(rules), *(f'"{words}"' for words in own)]) or "They are the standard ones."


def what_is_not_standard(rules: HouseRules) -> str:
    changes = " ".join(changes_in_words(rules))
    return f"Not standard: {changes}" if changes else "The rules are the standard ones."

"""What an upper column needs, for its bonus and for a Perfect."""

from companion.rules.columns import (
    PAR_DICE,
    Hands,
    bonus_hands,
    closing_hands,
    hands_in_words,
    nearest_needs,
    out_of_reach,
)
from companion.rules.rows import Row
from companion.rules.sheet import TARGET, Sheet
from companion.rules.words import listed, of_a_face, signed


def column_needs(sheet: Sheet, column: int) -> list[str]:
    """Say how a column stands, and then what its bonus and a Perfect would take."""
    upper = sheet.upper(column)
    standing = f"Column {column} has {upper} of {TARGET}, surplus {signed(sheet.surplus(column))}."
    if sheet.is_perfect(column):
        return [standing, "It is a Perfect."]
    exact = closing_hands(sheet, column)
    if not sheet.shape.bonus:
        return [standing, _for_perfect(exact)]
    if not sheet.bonus(column) and exact and exact == bonus_hands(sheet, column):
        return [standing, f"Bonus and Perfect: {_briefly(exact)}."]
    return [standing, _for_bonus(sheet, column), _for_perfect(exact)]


def needs_in_brief(sheet: Sheet) -> list[str]:
    """Say what the nearly finished columns need in three ways, each shorter than the last: `col 4 two 2s` to `4:22`."""
    needs, lost = nearest_needs(sheet), ",".join(map(str, out_of_reach(sheet)))
    if not needs:
        return []
    in_words = ", ".join(f"col {need.column} {hands_in_words(need.hands)}" for need in needs)
    as_dice = [(need.column, "+".join(_as_dice(*hand) for hand in need.hands)) for need in needs]
    spaced = "in column " + ", ".join(f"{column}: {dice}" for column, dice in as_dice)
    tight = " ".join(f"{column}:{dice}" for column, dice in as_dice)
    ending = f"; no {TARGET} in {lost}" if lost else ""
    return [in_words + ending, spaced + ending, tight + ending]


def _as_dice(row: Row, number: int) -> str:
    return str(row.face) * number or f"no{row.short}"


def _for_bonus(sheet: Sheet, column: int) -> str:
    if sheet.bonus(column):
        return "Bonus: earned."
    if enough := bonus_hands(sheet, column):
        return f"Bonus: {_briefly(enough)} will do."
    return "Bonus: only if a zero is replaced." if out_of_reach(sheet)[column] else "Bonus: out of reach."


def _for_perfect(exact: Hands | None) -> str:
    return f"Perfect: {_briefly(exact)}." if exact else "Perfect: not with the open cells."


def _briefly(hands: Hands) -> str:
    """Name each hand; or, where many are three of a kind, only the others."""
    others = [(row, number) for row, number in hands if number != PAR_DICE]
    if len(hands) - len(others) <= 2:
        return hands_in_words(hands)
    if not others:
        return "three of each"
    return listed([*(of_a_face(number, row.face) for row, number in others), "three of the rest"])

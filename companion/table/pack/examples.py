"""The booklet's examples. Each is a turn that the referee plays under the house rules, so none can be wrong."""

from collections.abc import Iterator

from companion.record.typed import play_line
from companion.rules.dice import DICE, Dice, five_alike, sets_of, spell
from companion.rules.game import Game, Player
from companion.rules.hands import Hand
from companion.rules.house import HouseRules
from companion.rules.odds import chance_of
from companion.rules.referee import Played
from companion.rules.rows import UPPER
from companion.rules.scoring import hands, possible_values
from companion.rules.sheet import Sheet
from companion.rules.turn import Roll
from companion.sheets.write.booklet_pdf import Throw

_PLAYER = "Ann"


def played_out(rules: HouseRules, *lines: str, sheet: Sheet | None = None) -> list[Played]:
    """Have one player take these turns, on a blank sheet or on this one."""
    sheet = sheet or Sheet.of(rules.shape)
    game = Game.at(rules, [Player(_PLAYER, sheet, earned=sheet.rounds_earned if sheet.is_full else 0)])
    turns = []
    for line in lines:
        turns.append(play_line(game, line))
        game = turns[-1].after
    return turns


def after_the_mcguffin(rules: HouseRules) -> HouseRules:
    """Give the rules as they are once the McGuffin rounds are over, for examples on a blank sheet."""
    return rules._replace(mcguffin_rounds=0)


def throws(played: Played, *captions: tuple[str, str]) -> Iterator[Throw]:
    """Draw each roll of a turn, with its label and its words."""
    rolls = [event for event in played.turn.events if isinstance(event, Roll)]
    for roll, (label, words) in zip(rolls, captions, strict=True):
        yield Throw(label, roll.dice, words, len(roll.held))


def wrote(played: Played) -> str:
    """Say what a turn wrote: "20 in Fives, column 12"."""
    [spot, *_] = played.turn.cells
    return f"{played.score} in {spot.label if played.before.rules.columns > 1 else spot.row.label}"


def dice_for(hand: Hand, rules: HouseRules) -> Dice:
    """Pick dice that make the hand, and as few others as can be."""
    fitting = (dice for dice in sets_of(DICE) if hand.is_made_by(dice))
    return min(fitting, key=lambda dice: (len(hands(dice, rules)), -len(set(dice)), abs(sum(dice) - 19)))


def turn_for(hand: Hand, rules: HouseRules) -> str:
    return f"{spell(dice_for(hand, rules))} {hand.row.key}"


def dice_with_no_hand(rules: HouseRules) -> Dice | None:
    handless = (dice for dice in sets_of(DICE) if not hands(dice, rules))
    return min(handless, key=lambda dice: (five_alike(dice), sum(dice)), default=None)


def hardest_hands(rules: HouseRules) -> list[Hand]:
    return sorted(rules.shape.hands, key=chance_of)


def sheet_of_perfects(rules: HouseRules, perfects: int) -> Sheet:
    """Make a full sheet with no zero. So many of its columns are Perfect, and the others are a point over."""
    shape = rules.shape
    sheet = Sheet.of(shape, {row: [row.par or possible_values(row, rules)[-1]] * rules.columns for row in shape.rows})
    for column in shape.columns[perfects:]:
        sheet = sheet.write(UPPER[0], column, UPPER[0].par + 1)
    return sheet

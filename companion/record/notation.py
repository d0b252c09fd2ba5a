"""Reading the turn notation. One notation serves the prompt, `turn` and the record."""

import re
from functools import lru_cache
from typing import NamedTuple

from companion.files.limits import LINE_LENGTH
from companion.files.reading import split_lines
from companion.rules.dice import DICE
from companion.rules.errors import AmbiguousError, UnreadableError, quote
from companion.rules.hands import STANDARD_ROWS
from companion.rules.rows import UPPER, Row, names_of, squashed
from companion.rules.shape import Shape
from companion.rules.turn import Action, Call, Event, Roll, Spot, Turn
from companion.rules.words import listed

_ACTIONS = {action.value: action for action in Action if action is not Action.SCORE} | {"z": Action.ZERO}
_CALLS = {call.value: call for call in Call}
_COLUMN_WORDS = ("col", "column")

_DICE_TOKEN = re.compile(r"[^\W\d_]+|[0-9+]+|[^ ,-]")
_ONE_ROLL = re.compile(rf"(?:\+*[0-9]){{{DICE}}}")
_DECORATION = re.compile(r"(?<=[1-6])['\u2019](?=s)|(?<=[a-z])[.!]")
_DASHES = str.maketrans("\u2010\u2011\u2013\u2014", "----")


class Reading(NamedTuple):
    turn: Turn
    #: The same words with their bare number taken as the score instead of the column.
    as_score: Turn | None = None


class _Vocabulary:
    """The words of one game. A standard row that it lacks is still known, so that the refusal can say so."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        names = {name: row for row in (*STANDARD_ROWS, *shape.rows) for name in names_of(row)}
        self.rows = {squashed(name): row for name, row in names.items()}
        longest_first = sorted([*names, *_ACTIONS], key=len, reverse=True)
        self.keyword = rf"(?:{'|'.join(longest_first).replace(' ', '[ _-]?')})(?![a-z])"
        # The placement starts at the first keyword, even in the middle of digits: 666443k is 66644 3k.
        self.placement = re.compile(rf"(?:(?<![a-z])|(?=[1-6])){self.keyword}")
        self.token = re.compile(rf"{self.keyword}|[^\W\d_]+|[0-9]+|[^ ,]")

    def row(self, token: str) -> Row | None:
        row = self.rows.get(squashed(token))
        if row and not self.shape.has(row):
            raise UnreadableError(f"{row.label} is not played in this game. {self.listing}")
        return row

    @property
    def listing(self) -> str:
        return f"The rows are {' '.join(row.short for row in self.shape.rows)}."

    def column(self, token: str) -> int:
        if not _is_number(token) or _number(token) not in self.shape.columns:
            last = self.shape.columns[-1]
            columns = f"A column is a number from 1 to {last}" if last > 1 else "This game has only column 1"
            raise UnreadableError(f"{columns}, not {quote(token)}.")
        return int(token)


_vocabulary = lru_cache(maxsize=64)(_Vocabulary)


def without_comment(line: str) -> str:
    return line.partition("#")[0].strip()


@lru_cache(maxsize=4096)
def read_turn(line: str, shape: Shape) -> Reading:
    """Read one line. A line with no placement gives a turn that is still under way."""
    if len(line) > LINE_LENGTH:
        raise UnreadableError(f"A line has at most {LINE_LENGTH:,} characters.")
    if len(split_lines(line.strip())) > 1:
        raise UnreadableError("That is several lines. Give one turn at a time.")
    name, colon, words = without_comment(line).rpartition(":")
    if colon and not name.strip():
        raise UnreadableError("A colon comes after a player's name, as in Ann: 66644 fh.")
    words, known = _tidy(words), _vocabulary(shape)
    found = known.placement.search(words)
    start = found.start() if found else len(words)
    events = _read_events(words[:start], known)
    action, spot, score, zero_to, bare = _read_placement(words[start:], known)
    if action is Action.VETO and events:
        raise UnreadableError("veto stands alone on its line.")
    turn = Turn(events, action, spot, score, zero_to, name.strip() or None)
    if bare and spot:
        return Reading(turn, Turn(events, action, Spot(spot.row), spot.column, zero_to, turn.name))
    return Reading(turn)


def split_cell(words: str, shape: Shape) -> tuple[Spot, str]:
    """The cell named at the start of the words, as in `full house 3`, and the words after it."""
    known = _vocabulary(shape)
    found = re.match(rf"({known.keyword})[ ,]*(?:col(?:umn)? ?)?([0-9]+)", _tidy(words))
    row = known.row(found[1]) if found else None
    if not found or not row:
        raise UnreadableError(f"{quote(words)} should start with a row and a column, as in 5s col 1.")
    return Spot(row, known.column(found[2])), found.string[found.end() :]


def read_row(name: str, shape: Shape) -> Row:
    known = _vocabulary(shape)
    if row := known.row(_tidy(name)):
        return row
    raise _unknown(name, known)


def _tidy(words: str) -> str:
    words = " ".join(words.lower().split())
    return _DECORATION.sub("", words if words.isascii() else words.translate(_DASHES))


def _read_events(words: str, known: _Vocabulary) -> tuple[Event, ...]:
    events: list[Event] = []
    part = ""
    for token in _DICE_TOKEN.findall(words):
        if token[0] not in "0123456789+":
            if token not in _CALLS:
                raise _unknown(token, known)
            if part:
                break
            events.append(_CALLS[token])
            continue
        whole_rolls = not part
        part += token
        digits = len(part) - part.count("+")
        if digits == DICE:
            events.append(_read_roll(part))
        elif digits > DICE and whole_rolls and "".join(rolls := _ONE_ROLL.findall(part)) == part:
            events += map(_read_roll, rolls)
        elif digits > DICE:
            break
        else:
            continue
        part = ""
    if part:
        digits = len(part) - part.count("+")
        meant = f" For the row, type {part}s." if events and f"{part}s" in (row.short for row in UPPER) else ""
        raise UnreadableError(f"A roll is five dice, and {quote(part)} has {digits}.{meant}")
    return tuple(events)


@lru_cache(maxsize=4096)
def _read_roll(text: str) -> Roll:
    held, plus, thrown = text.rpartition("+")
    if plus and not (held.isdigit() and thrown):
        raise UnreadableError(f"Put one to four held dice before a single +, as in 66+522, not {text}.")
    if wrong := (held + thrown).strip("123456"):
        raise UnreadableError(f"Dice show 1 to 6, and {text} has a {wrong[0]}.")
    return Roll(tuple(map(int, held)), tuple(map(int, thrown)))


@lru_cache(maxsize=4096)
def _read_placement(words: str, known: _Vocabulary) -> tuple[Action | None, Spot | None, int | None, Spot | None, bool]:
    tokens = known.token.findall(words)[::-1]  # the next token is the last
    if not tokens:
        return None, None, None, None, False
    action = _ACTIONS[tokens.pop()] if tokens[-1] in _ACTIONS else Action.SCORE
    spot = score = zero_to = None
    bare = False
    if action in (Action.ZERO, Action.FORFEIT):
        spot = _take_spot(tokens, action.value, known)
    elif action is Action.SCORE:
        first = tokens[-2] if len(tokens) > 1 else ""
        is_score = _is_number(first) and _number(first) not in known.shape.columns and not _score_follows(tokens[:-2])
        spot = _take_spot(tokens, "a turn", known, column=not is_score)
        score = _take_score(tokens)
        bare = _is_number(first) and score is None
        if tokens and _ACTIONS.get(tokens[-1]) is Action.ZERO:
            tokens.pop()
            zero_to = _take_spot(tokens, "zero", known)
    if tokens:
        raise _left_over(tokens[-1], known)
    return action, spot, score, zero_to, bare


def _score_follows(tokens: list[str]) -> bool:
    return bool(tokens) and (tokens[-1] == "=" or _is_number(tokens[-1]))


def _take_spot(tokens: list[str], after: str, known: _Vocabulary, column: bool = True) -> Spot:
    row = known.row(tokens[-1]) if tokens else None
    if not row:
        if tokens and tokens[-1].isalpha() and tokens[-1] not in (*_ACTIONS, *_CALLS):
            raise _unknown(tokens[-1], known)
        raise UnreadableError(f"{after} needs a row after it, as in {after} {known.shape.lower[-1].short}.")
    tokens.pop()
    if tokens and tokens[-1] in _COLUMN_WORDS:
        tokens.pop()
        return Spot(row, known.column(tokens.pop() if tokens else ""))
    if column and tokens and _is_number(tokens[-1]):
        return Spot(row, known.column(tokens.pop()))
    return Spot(row)


def _take_score(tokens: list[str]) -> int | None:
    if not _score_follows(tokens):
        return None
    if tokens[-1] == "=":
        tokens.pop()
    if not tokens or not _is_number(tokens[-1]):
        raise UnreadableError("= needs the score after it, as in 4k =27.")
    return _number(tokens.pop())


def _is_number(token: str) -> bool:
    return token.isascii() and token.isdigit()


def _number(token: str) -> int:
    if len(token) >= DICE:
        raise UnreadableError(f"{quote(token)} is no column or score. Dice go before the row: 66644 fh.")
    return int(token)


def _left_over(token: str, known: _Vocabulary) -> UnreadableError | AmbiguousError:
    if token in _CALLS:
        return UnreadableError(f"{token} goes before the row, as in {token} 44444 y.")
    if squashed(token) in known.rows or token in (*_ACTIONS, *_COLUMN_WORDS, "=") or _is_number(token):
        return UnreadableError(f"{quote(token)} is out of place. The order is dice, row, column, score.")
    return _unknown(token, known)


def _unknown(word: str, known: _Vocabulary) -> UnreadableError | AmbiguousError:
    from difflib import get_close_matches

    meanings = {name: f"{row.label} ({row.short})" for row in known.shape.rows for name in names_of(row)}
    meanings |= {name: name for name in (*_ACTIONS, *_CALLS) if len(name) > 1}
    names = [name for name in meanings if len(word) > 1 and any(w.startswith(word) for w in name.split())]
    likely = list(dict.fromkeys(meanings[name] for name in names or get_close_matches(word, meanings)))
    if not likely:
        return UnreadableError(f"{quote(word)} is not a row. {known.listing}")
    kind = AmbiguousError if len(likely) > 1 else UnreadableError
    return kind(f"{quote(word)} is not a word that I know. Did you mean {listed(likely, 'or')}?")

"""A record under other house rules. This is the one change that rewrites lines instead of adding them."""

from contextlib import suppress

from companion.files.reading import split_lines
from companion.record.header import START_LINE, rule_lines, spell_row, split_rule
from companion.record.notation import read_row, read_turn, without_comment
from companion.record.paper_lines import PAPER_LINE, paper_line, read_count, read_facts, read_value, spell_fact
from companion.record.reader import BadLineError, Record, read_record
from companion.record.rejudging import moments_of
from companion.record.scan import EDIT_LINE
from companion.record.writer import line_ending
from companion.rules.errors import CompanionError, IllegalError, quote
from companion.rules.game import Game
from companion.rules.house import HouseRules
from companion.rules.paper import ExtraRounds, Fact, Pencilled
from companion.rules.rows import Row
from companion.rules.scoring import fixed_score
from companion.rules.sheet import Value
from companion.rules.words import count


def with_rules(record: Record, rules: HouseRules) -> str:
    """The record's text under other house rules, with each spelt-out score following its hand's new one.

    Refused if a turn or a cell would become illegal, or if a line would come to mean another cell.
    """
    _check_cells_fit(record.game, rules)
    text = line_ending(record.text).join(_Rescoring(record, rules).lines())
    try:
        rescored = read_record(text, "the game")
    except BadLineError as error:
        raise IllegalError(f"a turn would become illegal: {error.problem.message}", error.rule) from None
    for old, new in zip(record.played, rescored.played, strict=True):
        if list(map(str, old.turn.cells)) != list(map(str, new.turn.cells)):
            raise IllegalError(f"the turn {quote(str(old.turn))} would land in another cell.")
    return text


def _check_cells_fit(game: Game, rules: HouseRules) -> None:
    for player in game.players:
        if player.sheet.only_total is not None and rules.columns != game.rules.columns:
            raise IllegalError(
                f"only {player.name}'s total is known, and that is of {count(game.rules.columns, 'column')}."
            )
        for row in game.shape.rows:
            kept = rules.columns if rules.shape.has(row) else 0
            if lost := [at for at, value in enumerate(player.sheet.row(row), 1) if at > kept and value is not None]:
                raise IllegalError(f"{player.name}'s {row.label}, column {lost[0]}, is filled and would be lost.")


def _after_players(lines: list[str]) -> int:
    """The place just below the first run of player lines."""
    is_player = [without_comment(line).lower().split()[:1] == ["player"] for line in lines]
    return [*is_player, False].index(False, is_player.index(True))


class _Rescoring:
    def __init__(self, record: Record, new: HouseRules) -> None:
        self._record, self._old, self._new = record, record.start.rules, new

    def lines(self) -> list[str]:
        """Rule lines are written afresh, where the old ones began. Every comment stays."""
        lines: list[str] = []
        fresh = {split_rule(line.removeprefix("rule "))[0]: line for line in rule_lines(self._new)}
        rules_at = None
        for number, line in enumerate(split_lines(self._record.text)):
            words = without_comment(line)
            keyword, _, rest = " ".join(words.split()).partition(" ")
            if ":" not in words and keyword.lower() == "rule":
                rules_at = len(lines) if rules_at is None else rules_at
                remark, key = line.partition(words)[2], split_rule(rest)[0]
                if key in fresh:
                    fresh[key] += remark
                elif remark.strip():
                    lines.append(remark.strip())
                continue
            reworded = self._reworded(words, number)
            if reworded or line.strip() != words or not words:
                lines.append(line.replace(words, reworded, 1))
        at = _after_players(lines) if rules_at is None else rules_at
        return [*lines[:at], *fresh.values(), *lines[at:]]

    def _reworded(self, words: str, line: int) -> str:
        with suppress(CompanionError):  # dates, undos and the like hold no score
            if found := START_LINE.fullmatch(words):
                fact = self._start(found[1].strip(), " ".join(found[2].lower().split()))
                return words[: found.start(2)] + fact if fact else ""
            start = found.start(3) if (found := EDIT_LINE.fullmatch(words)) else 0
            return words[:start] + self._move(words[start:], line)
        return words

    def _start(self, name: str, words: str) -> str:
        if fact := read_count(name, words):
            return spell_fact(self._recounted(fact, 0) if isinstance(fact, ExtraRounds) else fact)
        key, *cells = words.split(" ")
        row = read_row(key, self._old.shape)
        values = [self._value(row, read_value(cell)) for cell in cells] + [None] * self._new.columns
        return spell_row(row, values[: self._new.columns]) if self._new.shape.has(row) else ""

    def _recounted(self, rounds: ExtraRounds, line: int) -> ExtraRounds:
        """Extra rounds that followed from a sheet's Perfects go on following from them.

        A game that was finished on paper stays finished.
        """
        record = self._record
        name = record.journal.name_now(rounds.name, line)
        sheets = (game.named(name).sheet for game in moments_of(record) if name in game.names)
        sheet = next((sheet for sheet in sheets if sheet.is_full), None)
        if sheet is None or rounds.earned != sheet.rounds_earned:
            return rounds
        earned = self._new.shape.rounds_for(sheet.perfects)
        if earned == rounds.earned:
            return rounds
        ended_on_paper = record.game.is_over and not (record.played and record.played[-1].after.is_over)
        is_done = ended_on_paper and rounds.played == rounds.earned
        return rounds._replace(earned=earned, played=earned if is_done or record.start.is_over else rounds.played)

    def _move(self, words: str, line: int) -> str:
        if found := PAPER_LINE.fullmatch(words):
            facts = read_facts(found[1].strip(), found[2], self._old.shape)
            return paper_line(tuple(self._fact(fact, line) for fact in facts))
        turn = read_turn(words, self._old.shape).turn
        if turn.spot and turn.score != self._value(turn.spot.row, turn.score):
            return str(turn._replace(score=None))
        is_by_initials = any(not self._keeps_names(spot.row) for spot in turn.cells)
        return str(turn) if is_by_initials else words

    def _keeps_names(self, row: Row) -> bool:
        """Whether the row is still typed as it was. A new row's initials go when another comes to share them."""
        return row in self._new.shape.rows or not self._new.shape.has(row)

    def _fact(self, fact: Fact, line: int) -> Fact:
        if isinstance(fact, ExtraRounds):
            return self._recounted(fact, line)
        if not isinstance(fact, Pencilled):
            return fact
        return fact._replace(old=self._value(fact.spot.row, fact.old), new=self._value(fact.spot.row, fact.new))

    def _value(self, row: Row, value: Value) -> Value:
        return (value and self._new.shape.has(row) and fixed_score(row, self._new)) or value

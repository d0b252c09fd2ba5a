"""Sorting a record's lines into its header and its journal. Nothing is put to the referee here."""

import re
from typing import NamedTuple

from companion.files import limits
from companion.files.days import UNKNOWN, Day
from companion.record.header import START_LINE, Header, split_rule
from companion.record.journal import Entry, Journal, Move, Rename, Unread
from companion.record.notation import read_turn
from companion.record.paper_lines import CATCH_UP, PAPER_LINE, read_facts
from companion.record.rule_changes import with_setting
from companion.rules.cell_edits import Fact, Paper
from companion.rules.errors import CompanionError, IllegalError, UnreadableError, quote
from companion.rules.house import HouseRules
from companion.rules.names import checked_name, checked_names, name_key
from companion.rules.seats import Seats

_EDIT_LINE = re.compile(r"(was|now)\s+([0-9]{1,7})\s+(.*)", re.IGNORECASE)
_KEYWORDS = ("player", "rule", "rules", "date", "was", "now")
_BLOCKS = (CATCH_UP, "seat", "rename")


class _Block(NamedTuple):
    """A step of several lines, while it is being read."""

    word: str
    line: int
    facts: list[Fact]
    names: list[str]


class Parser:
    """Takes a record's lines in order, and gathers its header, its journal and its changes of rule."""

    def __init__(self) -> None:
        self.header = Header()
        self.journal = Journal()
        self.days: list[Day] = []
        #: For each was and now line, the line that opens its correction.
        self.corrections: dict[int, int] = {}
        #: The line that any refusal is about, and the last rule line, which is blamed if the rules clash.
        self.line = self.last_rule_line = 0
        self._correction = self._renames = 0
        self._block: _Block | None = None
        self._begun = False
        #: Every name that a player has had.
        self._names: set[str] = set()
        #: The rules that the game has had. Empty until they are first changed.
        self._rules: list[HouseRules] = []
        self.rule_changes: list[tuple[str, str]] = []

    @property
    def rules(self) -> HouseRules:
        """The rules in force at the line that has been reached."""
        return self._rules[-1] if self._rules else self.header.rules

    def take(self, words: str, line: int) -> None:
        """Take a line, given without its comment."""
        self.line = line
        if not words:
            return
        keyword, rest = [*words.split(None, 1), ""][:2]
        keyword = keyword.lower()
        if self._block and self._take_in_block(self._block, words, keyword, rest):
            return
        self.end_block()
        if keyword in _KEYWORDS and not self._names_a_player(words):
            self._take_keyword(keyword, rest, words)
        elif not rest and keyword in ("undo", "redo", "correction"):
            journal = self.journal
            self._correction = line if keyword == "correction" else 0
            {"undo": journal.undo, "redo": journal.redo, "correction": journal.begin_correction}[keyword]()
        elif not rest and keyword in _BLOCKS:
            self._begin()
            self._correction, self._block = 0, _Block(keyword, line, [], [])
        elif found := START_LINE.fullmatch(words):
            self._check_not_begun("start")
            self.header.add_start(found[1].strip(), found[2])
        else:
            self._correction = 0
            entry = self._entry(self._move(words))
            self.journal.add(entry, "correction" if isinstance(entry.turn, Paper) else "turn")

    def end_block(self) -> None:
        """Finish any step of several lines."""
        if not (block := self._block):
            return
        following, self.line, self._block = self.line, block.line, None
        if block.word == CATCH_UP:
            self.journal.add(self._entry(Paper(tuple(block.facts), is_catch_up=True)), "catch-up")
        elif block.word == "seat":
            self.journal.add(self._entry(Seats(tuple(block.names))), "seat")
        else:
            self._rename(block)
        self._names.update(map(name_key, block.names))
        self.line = following

    def _take_in_block(self, block: _Block, words: str, keyword: str, rest: str) -> bool:
        if block.word == CATCH_UP:
            if found := PAPER_LINE.fullmatch(words):
                block.facts.extend(read_facts(found[1].strip(), found[2], self.rules.shape))
                limits.check_limit(len(block.facts), limits.TURNS, "The catch-up", "cells")
            return bool(found)
        expected = ("player",) if block.word == "seat" else ("from", "to")[len(block.names) :][:1]
        if ":" in words or keyword not in expected:
            return False
        block.names.append(checked_name(rest))
        return True

    def _rename(self, block: _Block) -> None:
        if len(block.names) != 2:
            raise UnreadableError("rename is followed by the lines from OLD and to NEW.")
        self._renames += 1
        limits.check_limit(self._renames, limits.RENAMES, "The record", "renames")
        written = [(name, 0) for name in self.header.names]
        written += [
            (name, at) for move, at, *_ in self.journal.entries if isinstance(move, Seats) for name in move.names
        ]
        names = {name_key(name): name for name in (self.journal.name_now(*each) for each in written)}
        old, new = block.names
        if names.pop(name_key(old), None) is None:
            raise IllegalError(f"Nobody here is called {quote(old)}.")
        checked_names([*names.values(), new])
        self.journal.rename(Rename(old, new, block.line))

    def _take_keyword(self, keyword: str, rest: str, words: str) -> None:
        if keyword == "date":
            self.days.append(UNKNOWN if rest.lower() == "unknown" else Day.read(rest))
        elif keyword in ("was", "now"):
            self.corrections[self.line] = self._correction
            found = _EDIT_LINE.fullmatch(words)
            if not found:
                raise UnreadableError(f"{keyword} takes a turn's number and then the turn.")
            self.journal.edit(int(found[2]), self._entry(self._move(found[3])), adds=keyword == "now")
        elif keyword == "rules":
            self._change_rule(rest)
        elif keyword == "player":
            self._check_not_begun(keyword)
            self.header.add_player(rest)
            self._names.add(name_key(self.header.names[-1]))
        else:
            self._check_not_begun(keyword)
            self.header.add_rule(rest)
            self.last_rule_line = self.line

    def _change_rule(self, words: str) -> None:
        verb, setting = [*words.split(None, 1), "", ""][:2]
        if verb.lower() != "set":
            raise UnreadableError("A change of rule is written as in rules set split-score 40.")
        self._begin()
        self.rule_changes.append(split_rule(setting))
        limits.check_limit(len(self.rule_changes), limits.RULE_CHANGES, "The record", "changes of a rule")
        self._rules = with_setting(self._rules or [self.header.rules], *self.rule_changes[-1])
        self.last_rule_line = self.line

    def _move(self, words: str) -> Move:
        self._begin()
        shape = self.rules.shape
        try:
            if found := PAPER_LINE.fullmatch(words):
                return Paper(read_facts(found[1].strip(), found[2], shape))
            return read_turn(words, shape).turn
        except CompanionError as error:
            if not self._names_a_player(words):
                raise
            return Unread(words, error.message)

    def _entry(self, move: Move) -> Entry:
        return Entry(move, self.line, self.days[-1] if self.days else UNKNOWN, self.rules, self.rules)

    def _begin(self) -> None:
        if not self.header.names:
            raise UnreadableError("A line such as player Ann has to come before the turns.")
        self._begun = True

    def _names_a_player(self, words: str) -> bool:
        name, colon, _ = words.partition(":")
        return bool(colon) and name_key(name) in self._names

    def _check_not_begun(self, keyword: str) -> None:
        if self._begun:
            raise UnreadableError(f"{keyword} lines come before the turns. Move this one up.")

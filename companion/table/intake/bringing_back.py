"""Bringing back what else a backup holds: house rules, designs of sheet, and discarded games."""

import os
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.files.limits import RECORD_BYTES
from companion.files.reading import decode, read_bytes, split_lines
from companion.files.writing import save
from companion.record import folder, rules_past
from companion.record.home import HOUSE_RULES, home, made_home
from companion.record.house_rules_file import RuleSet, read_rule_set
from companion.record.spares import save_with_spare
from companion.record.usual_rules import keep_usual, read_usual
from companion.rules.errors import CompanionError, Remedy
from companion.rules.words import count
from companion.table.intake import designs
from companion.table.intake.documents import Document
from companion.table.replies import Done, Offer
from companion.table.reports.house_rules import what_they_are


def bring_back_settings(documents: Sequence[Document], rules_from: str | None) -> Done | Offer | None:
    """Take what came with the games. Other house rules that are here give way only if the players say so."""
    _bring_back_discarded(documents)
    for document in documents:
        if document.is_rules_past:
            rules_past.bring_back(document.data, document.name)
    new_designs = designs.bring_back(documents)
    news = [f"Brought back {count(new_designs, 'design')} of sheet, for reading photos."] if new_designs else []
    if (brought := _rules_among(documents)) is None:
        return Done(news[0]) if news else None
    words = what_they_are(*brought.rules)

    def take() -> Done:
        brought.take()
        return Done(f"The house rules are brought back. {words}", news)

    def leave() -> Done:
        return Done(
            "Your own are kept.", news, tips=[Remedy("To take those instead, add {}.", "rules-from", ("copy",))]
        )

    if rules_from == "copy" or (brought.are_the_first and rules_from != "here"):
        return take()
    if rules_from:
        return leave()
    lines = [f"Other house rules came with these games. {words}"]
    return Offer("Take those for new games?", take, lines, "Take those", "Keep our own", leave, is_a_doubt=True)


def _bring_back_discarded(documents: Sequence[Document]) -> None:
    """Keep a backup's discarded games among those here, so that an older backup does not bring them back."""
    brought = {document.data: document.path for document in documents if document.is_discarded_game}
    for path in folder.discarded_games() if brought else ():
        with suppress(CompanionError):
            brought.pop(read_bytes(path, RECORD_BYTES), None)
    for data, path in brought.items():
        save(folder.place_among_discarded(path), data)


class BroughtRules(NamedTuple):
    """The house rules in a backup, or in a copy of a games folder."""

    rules: RuleSet
    data: bytes
    #: Whether this computer has none of its own.
    are_the_first: bool

    def take(self) -> None:
        if self.are_the_first:
            save_with_spare(made_home() / HOUSE_RULES, self.data)
        else:
            keep_usual(self.rules)


def _rules_among(documents: Sequence[Document]) -> BroughtRules | None:
    """Find house rules that differ from those here."""
    for document in (each for each in documents if each.is_house_rules):
        rules = read_rule_set(split_lines(decode(document.data[:RECORD_BYTES])), document.path)
        is_first = not os.path.exists(home() / HOUSE_RULES)
        if is_first or rules != read_usual():
            return BroughtRules(rules, document.data, is_first)
    return None

"""Bringing back what a backup holds besides the games that count: the house rules, and the discarded games."""

import os
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from companion.files.limits import RECORD_BYTES
from companion.files.reading import decode, read_bytes, split_lines
from companion.files.writing import save
from companion.record import folder
from companion.record.home import HOUSE_RULES, home, made_home
from companion.record.house_rules_file import read_house_rules
from companion.record.spares import save_with_spare
from companion.rules.errors import CompanionError
from companion.rules.house import HouseRules
from companion.table.intake.documents import Document


def bring_back_discarded(documents: Sequence[Document]) -> None:
    """Keep a backup's discarded games among those here, so that an older backup does not bring them back."""
    brought = {document.data: document.path for document in documents if document.is_discarded_game}
    for path in folder.discarded_games() if brought else ():
        with suppress(CompanionError):
            brought.pop(read_bytes(path, RECORD_BYTES), None)
    for data, path in brought.items():
        save(folder.place_among_discarded(path), data)


class BroughtRules(NamedTuple):
    """The house rules in a backup, or in a copy of a games folder."""

    rules: HouseRules
    data: bytes
    #: Whether this computer has none of its own.
    are_the_first: bool

    def take(self) -> None:
        if self.are_the_first:
            save_with_spare(made_home() / HOUSE_RULES, self.data)
        else:
            folder.keep_rules(self.rules)


def rules_among(documents: Sequence[Document]) -> BroughtRules | None:
    """Find house rules that differ from those here."""
    for document in (each for each in documents if each.is_house_rules):
        rules = read_house_rules(split_lines(decode(document.data[:RECORD_BYTES])), document.path)
        is_first = not os.path.exists(home() / HOUSE_RULES)
        if is_first or rules != folder.default_rules():
            return BroughtRules(rules, document.data, is_first)
    return None

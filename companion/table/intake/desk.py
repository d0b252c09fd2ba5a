"""Documents and what has been said about them so far: the one stack of answers, for the terminal and the page."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from companion.table.intake import changes, designs, keeping
from companion.table.intake.bringing_back import bring_back_settings
from companion.table.intake.documents import Document
from companion.table.intake.entries import Entry
from companion.table.intake.options import Options
from companion.table.intake.picture_worker import run_on_worker
from companion.table.intake.plan import Plan, plan
from companion.table.intake.questions import Answers, Key
from companion.table.intake.saving import apply
from companion.table.replies import Done, Offer


class Told(NamedTuple):
    options: Options
    answers: Answers


class Saved(NamedTuple):
    #: The plan as it was carried out, and where any replaced files are kept.
    plan: Plan
    kept: list[Path]


class Desk:
    def __init__(self, documents: Sequence[Document], options: Options, answers: Answers | None = None) -> None:
        self.documents = list(documents)
        self._told = [Told(options, answers or {})]
        self._keeps_answers = False

    @property
    def options(self) -> Options:
        return self._told[-1].options

    @property
    def answers(self) -> Answers:
        return self._told[-1].answers

    @property
    def can_go_back(self) -> bool:
        return len(self._told) > 1

    def resume(self) -> int:
        """Go on from an import of the same pictures that was interrupted, and count its answers."""
        self._keeps_answers = self.options.goal.saves and not self.options.goal.game
        kept = keeping.kept_answers(self.documents) if self._keeps_answers else {}
        for key, typed in kept.items():
            self._told.append(Told(self.options, {**self.answers, key: typed}))
        return len(kept)

    def plan(self) -> Plan:
        return self._plan(self._told[-1])

    def tell(self, answers: Answers | None = None, options: Options | None = None) -> Plan:
        """Plan with more answers or other options, as one step. That step is kept only if a plan can be made."""
        told = Told(options or self.options, {**self.answers, **(answers or {})})
        made = self._plan(told)
        self._told.append(told)
        if self._keeps_answers:
            keeping.keep(made)
        return made

    def change(self, entry: Entry, typed: Sequence[str]) -> Plan:
        """Give a game other players or another date: an answer for each of its `changes`."""
        return self.tell(changes.answers_for(entry.changes, typed))

    def _plan(self, told: Told) -> Plan:
        made = run_on_worker(lambda: plan(self.documents, told.options, told.answers))
        designs.remember(made.designs)
        return made

    def go_back(self) -> Plan:
        if self.can_go_back:
            self._told.pop()
        made = self.plan()
        if self._keeps_answers:
            keeping.keep(made)
        return made

    def start_over(self) -> None:
        del self._told[1:]

    def take_away(self, old: Document, shown: Plan | None, new: Document | None = None) -> None:
        """Drop a document, or put another in its place. All that was said about the others still holds."""
        place = self.documents.index(old)
        self.documents[place : place + 1] = [new] if new else []
        moved = _games_led_by(old, shown, new)
        steps = [told._replace(answers=_without(old.name, told.answers, moved, bool(new))) for told in self._told]
        self._told = [told for number, told in enumerate(steps) if not number or told != steps[number - 1]]

    def save(self, shown: Plan) -> Saved:
        saved = Saved(*apply(shown))
        self.forget_answers()
        return saved

    def forget_answers(self) -> None:
        keeping.forget_answers(self.documents)

    def bring_back_settings(self) -> Done | Offer | None:
        """Take what a backup holds besides its games. None if there is nothing to say."""
        return bring_back_settings(self.documents, self.answers.get(Key("rules")))

    @property
    def holds_only_friends_rules(self) -> bool:
        is_a_friends = (document.is_from_a_pack or document.is_friends_rules for document in self.documents)
        return bool(self.documents) and all(is_a_friends)


def _games_led_by(old: Document, shown: Plan | None, new: Document | None) -> dict[object, object]:
    """A game is known by the place of its first sheet. Give the new place for each whose first sheet is to go."""
    moved: dict[object, object] = {}
    for entry in shown.entries if shown else ():
        first, *others = [loose.place for loose in entry.judged.loose] if entry.judged else [("", 0)]
        staying = [(new.name, first[1])] if new else [place for place in others if place[0] != old.name]
        if first[0] == old.name and staying:
            moved[first] = staying[0]
    return moved


def _without(name: str, answers: Answers, moved: dict[object, object], is_replaced: bool) -> Answers:
    """Drop the answers about a file. If it is replaced, its sheets are still the same people's."""
    kept = {}
    for key, typed in answers.items():
        stays = key._replace(game=moved.get(key.game, key.game))
        if not _mentions(stays.about, name) or (is_replaced and key.kind == "name"):
            kept[stays] = typed
    return {key: typed for key, typed in kept.items() if is_replaced or not _mentions(key.game, name)}


def _mentions(part: object, name: str) -> bool:
    return any(_mentions(inner, name) for inner in part) if isinstance(part, tuple | frozenset) else part == name

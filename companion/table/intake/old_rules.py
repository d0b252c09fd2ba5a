"""Sheets that were played by other house rules than today's: asking whether the rules that fit them are the ones."""

from collections.abc import Iterable, Sequence

from companion.rules.errors import CompanionError, Problem, Remedy
from companion.rules.house import HAND, OFF, HouseRules
from companion.rules.house_words import rule_in_words
from companion.sheets.check.rules_in_force import RulesInForce
from companion.sheets.check.written_sheet import Found, WrittenSheet
from companion.table.intake import pictures
from companion.table.intake.context import Context
from companion.table.intake.documents import Content, Document
from companion.table.intake.notes import Notes
from companion.table.intake.questions import Key, Risk, YesNo

Settings = tuple[tuple[str, str], ...]
#: A sheet that lacks some rows shows the rows that it adds only once it is read without those.
_MOST_TRIES = 2


class OtherRules(YesNo):
    is_early = True


def stated_rules(sheets: Sequence[WrittenSheet]) -> HouseRules | None:
    """Give the rules in the first small print, or else in the first printed page's code."""
    return next((sheet.stamp.rules for sheet in sheets if sheet.stamp), None) or pictures.printed_rules(sheets)


def with_settings(in_force: RulesInForce, settings: Settings) -> RulesInForce:
    return in_force._replace(settings=tuple(dict([*in_force.settings, *settings]).items()))


def read_by_fitting_rules(document: Document, content: Content, context: Context, notes: Notes) -> Content:
    """Read a file again by the rules that fit its rows and columns, if the players say that those are the ones."""
    for _ in range(_MOST_TRIES):
        in_force = with_settings(context.in_force, context.rules_of.get(document, ()))
        settings = settings_offered(_remedies_of(content), in_force.given())
        if not settings or not _were_played(settings, in_force.given(), document, context, notes):
            break
        context.rules_of[document] = (*context.rules_of.get(document, ()), *settings)
        content = document.read(with_settings(in_force, settings), context.options.encoding)
    return content


def _remedies_of(content: Content) -> list[Remedy | None]:
    if isinstance(content, CompanionError):
        return [content.remedy]
    return [problem.remedy for problem in content.problems] if isinstance(content, Found) else []


def settings_offered(remedies: Iterable[Remedy | None], rules: HouseRules) -> Settings:
    """Gather the house rules that some remedies name. One that is only a pattern, such as KEY=VALUE, is left out."""
    settings: dict[str, str] = {}
    for remedy in remedies:
        if remedy and remedy.option == "rule":
            more = dict(value.partition("=")[::2] for value in remedy.values) | settings
            try:
                settings = more if rules.updated(more.items()) != rules else settings
            except CompanionError:
                continue
    return tuple(sorted(settings.items(), key=lambda setting: setting[0].startswith(HAND)))


def _were_played(settings: Settings, rules: HouseRules, document: Document, context: Context, notes: Notes) -> bool:
    """Ask about a file's rows. With nobody there, only leave to go on takes them, and only if they are the standard."""
    is_standard = rules.updated(settings).shape.rows == HouseRules().shape.rows
    only_drops_hands = all(value == OFF for _, value in settings)
    may_assume = context.goal.saves and notes.may_assume(Risk.SCORE) and is_standard and only_drops_hands
    return ask_about_rules(settings, rules, document.name, notes, may_assume)


def ask_about_rules(settings: Settings, rules: HouseRules, file: str | None, notes: Notes, may_assume: bool) -> bool:
    """Ask whether a game was played by these settings. One answer holds for all the files that they fit."""
    fitted = rules.updated(settings)
    differences = " ".join(rule_in_words(fitted, key) for key, _ in settings)
    has_other_rows = fitted.shape.rows != rules.shape.rows
    question = OtherRules(
        key=Key("other rules", settings),
        risk=Risk.SCORE,
        problem=Problem("notice", "old-rules", f"This sheet differs from your usual rules. {differences}", file),
        words="Was this game played with these rows?" if has_other_rows else "Was this game played that way?",
        usual=notes.is_anybody_there or may_assume,
        assumption="It is read that way.",
        is_of_game=False,
    )
    return bool(notes.ask(question, is_needed=question.usual))

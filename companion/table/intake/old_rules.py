"""Sheets that were played by other house rules than today's: asking whether the rules that fit them are the ones."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from companion.rules.errors import CompanionError, Problem, Remedy, has_error
from companion.rules.house import HAND, OFF, HouseRules
from companion.rules.house_words import rule_in_words
from companion.sheets.check.audit import audit
from companion.sheets.check.rules_in_force import RulesInForce
from companion.sheets.check.written_sheet import Found, WrittenSheet
from companion.table.intake import pictures
from companion.table.intake.context import Context
from companion.table.intake.documents import Content, Document
from companion.table.intake.notes import Notes
from companion.table.intake.questions import Key, Risk, YesNo

Settings = tuple[tuple[str, str], ...]
#: A sheet that lacks some rows shows the rows that it adds only once it is read without those, and then its scores.
_MOST_TRIES = 3


class OtherRules(YesNo):
    is_early = True


def stated_rules(sheets: Sequence[WrittenSheet]) -> HouseRules | None:
    """Give the rules in the first small print, or else in the first printed page's code."""
    return next((sheet.stamp.rules for sheet in sheets if sheet.stamp), None) or pictures.printed_rules(sheets)


def with_settings(in_force: RulesInForce, settings: Settings) -> RulesInForce:
    return in_force._replace(settings=tuple(dict([*in_force.settings, *settings]).items()))


def read_by_fitting_rules(document: Document, content: Content, context: Context, notes: Notes) -> Content:
    """Read a file again by the rules that fit its rows, columns and scores, if those are said to be the ones."""
    for _ in range(_MOST_TRIES):
        in_force = with_settings(context.in_force, context.rules_of.get(document, ()))
        rules, remedies = _rules_and_remedies(content, in_force, with_scores=notes.is_anybody_there)
        settings = _settings_offered(remedies, rules)
        if not settings or not _were_played(settings, rules, document, context, notes):
            break
        context.rules_of[document] = (*context.rules_of.get(document, ()), *settings)
        content = document.read(with_settings(in_force, settings), context.options.encoding)
    return content


def _rules_and_remedies(
    content: Content, in_force: RulesInForce, with_scores: bool
) -> tuple[HouseRules, list[Remedy | None]]:
    """Give the rules that a file was read by, and what its problems say to do."""
    if not isinstance(content, Found):
        return in_force.given(), [content.remedy] if isinstance(content, CompanionError) else []
    remedies = [problem.remedy for problem in content.problems]
    rules = pictures.printed_rules(content.sheets) or in_force.for_sheets(content.sheets)[0]
    if with_scores and not has_error(content.problems):
        with suppress(CompanionError):  # its sheets differ in shape, which their verdict says
            remedies += (problem.remedy for sheet in content.sheets for problem in audit(sheet, rules).problems)
    return rules, remedies


def _settings_offered(remedies: Iterable[Remedy | None], rules: HouseRules) -> Settings:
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
    """Ask whether a game was played by these settings. One answer holds for all the files that they fit.

    With nobody there, they are taken only with leave to go on, and only if they drop hands down to the standard rows.
    """
    fitted = rules.updated(settings)
    is_standard = fitted.shape.rows == HouseRules().shape.rows and all(value == OFF for _, value in settings)
    may_assume = context.goal.saves and notes.may_assume(Risk.SCORE) and is_standard
    differences = " ".join(rule_in_words(fitted, key) for key, _ in settings)
    has_other_rows = fitted.shape.rows != rules.shape.rows
    question = OtherRules(
        key=Key("other rules", settings),
        risk=Risk.SCORE,
        problem=Problem(
            "notice", "old-rules", f"This sheet differs from your usual rules. {differences}", document.name
        ),
        words="Was this game played with these rows?" if has_other_rows else "Was this game played that way?",
        usual=notes.is_anybody_there or may_assume,
        assumption="It is read that way.",
        is_of_game=False,
    )
    return bool(notes.ask(question, is_needed=question.usual))

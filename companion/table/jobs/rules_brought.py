"""The house rules that came in with some files: a backup's, or a friend's."""

from companion.table.intake.desk import Desk
from companion.table.intake.questions import Key
from companion.table.replies import Reply


def take_settings(desk: Desk) -> Reply | None:
    """Take what a backup holds besides its games, or offer a friend's rules. None if there is nothing to say."""
    return desk.bring_back_settings() or offer_friends_rules(desk)


def offer_friends_rules(desk: Desk, only_to_compare: bool = False) -> Reply | None:
    """Say how the rules that a friend sent differ, and offer to play by them. Nothing is saved unasked."""
    if (file := next((document for document in desk.documents if document.is_friends_rules), None)) is None:
        return None
    from companion.table.jobs.sharing import take_rules

    return take_rules(file.data, file.name, "here" if only_to_compare else desk.answers.get(Key("rules")))

"""Refusals that rest on a ruling of ours or on a setting, and so must not be passed off as the players' own rule."""

from companion.rules.errors import IllegalError, Remedy, Ruling


def house_rule_error(message: str, rule: str, key: str = "", value: object = "") -> IllegalError:
    """Refuse by a house rule that adds to `rule`. Setting `key` to `value` would allow the turn, if anything would."""
    remedy = Remedy(f"To change it, type: rules set {key} {value}") if key else None
    return IllegalError(message, Ruling(rule), remedy)

"""A game as the JSON that `show` and `check` print."""

from collections.abc import Sequence
from typing import Any

from companion.rules.errors import Problem, has_error
from companion.rules.game import Game, Player


def game_state(game: Game | None, problems: Sequence[Problem] = ()) -> dict[str, Any]:
    """Give the JSON object. `game` is None for a file in which no game could be found."""
    return {
        "ok": not has_error(problems),
        "problems": [_problem(problem) for problem in problems],
        "phase": game.phase if game else None,
        "round": game.round if game else None,
        "next": game.player.name if game and not game.is_over else None,
        "winners": game.winners if game else [],
        "players": [_player(player) for player in game.players] if game else [],
    }


def _problem(problem: Problem) -> dict[str, Any]:
    return {
        "severity": problem.severity,
        "code": problem.code,
        "message": problem.message,
        "file": problem.file,
        "line": problem.line,
        "cell": problem.cell,
        "rule": problem.rule,
    }


def _player(player: Player) -> dict[str, Any]:
    sheet = player.sheet
    return {
        "name": player.name,
        "cells": {row.key: list(sheet.row(row)) for row in sheet.shape.rows},
        "surplus": [sheet.surplus(column) for column in sheet.shape.columns],
        "upper": [sheet.upper(column) for column in sheet.shape.columns],
        "bonus": [sheet.bonus(column) for column in sheet.shape.columns],
        "lower": [sheet.lower(column) for column in sheet.shape.columns],
        "total": sheet.total,
        "perfect": sheet.perfects,
        "extra_rounds": player.extra_rounds,
        "extra_rounds_left": player.extra_rounds_left,
        "rolls": player.rolls,
        **({"left": True} if player.has_left else {}),
        **({} if sheet.only_total is None else {"total_only": True}),
    }

"""The coach for a game's house rules: shipped for the default ones, and otherwise prepared once and kept."""

import hashlib
import io
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import numpy as np

from companion.coach import practice
from companion.coach.adapt import adapted
from companion.coach.board import board_for
from companion.coach.correction import Basis, Fit
from companion.coach.dice import Floats
from companion.coach.network import Network, shipped
from companion.coach.position import Positions
from companion.files.writing import SaveError, save
from companion.rules.house import HouseRules

#: Raise this with any change to the weights, the features or the practice, so that kept preparations are made anew.
_VERSION = 2
_LARGEST_FILE = 200_000
_KEPT_IN_MEMORY = 8
#: The least and the most that a sheet's variance can be, in shares of the usual one.
_RISKS = 0.1, 5.0


class Coach(NamedTuple):
    network: Network
    basis: Basis
    fit: Fit

    def risk(self, positions: Positions) -> Floats:
        """The variance of each position's points to come, as a share of what is usual at its clock."""
        risk: Floats = np.clip(1 + self.basis.of(positions) @ self.fit.risks, *_RISKS)
        return risk


_ready: dict[HouseRules, Coach] = {}


def as_coached(rules: HouseRules) -> HouseRules:
    """Give the rules as the coach plays by them. It never tries to get away with a roll."""
    return rules._replace(remind_owed=True)


def coach_for(rules: HouseRules, folder: Path | None = None, tell: practice.Progress = lambda _: None) -> Coach:
    """The coach for those rules. `folder` keeps preparations, and `tell` hears of one only if it has to be made."""
    rules = as_coached(rules)
    if rules not in _ready:
        if len(_ready) >= _KEPT_IN_MEMORY:
            del _ready[next(iter(_ready))]
        _ready[rules] = _standard() if rules == HouseRules() else prepared(rules, folder, tell)
    return _ready[rules]


def _standard() -> Coach:
    """The shipped network plays as it is. Only the spread of its totals comes from the fit."""
    fit = read_fit(files("companion.coach").joinpath("spread.npz").read_bytes())
    return Coach(shipped(), Basis(shipped()), fit)


def prepared(rules: HouseRules, folder: Path | None, tell: practice.Progress) -> Coach:
    """Read the preparation from the folder, or else make it and try to keep it there."""
    basis = Basis(adapted(shipped(), board_for(rules)))
    key = hashlib.sha256(repr((_VERSION, practice.EFFORT, rules.settings())).encode("utf-8")).hexdigest()[:24]
    path = folder / f"{key}.npz" if folder else None
    fit = _kept(path, basis) if path else None
    if fit is None:
        fit = practice.practise(basis, tell)
        if path:
            with suppress(OSError, SaveError):  # it only costs the same wait again
                path.parent.mkdir(parents=True, exist_ok=True)
                save(path, fit_bytes(fit))
    return Coach(basis.corrected(fit.points, fit.costs), basis, fit)


def _kept(path: Path, basis: Basis) -> Fit | None:
    """None if the file is missing or in any way damaged. The archive's checksums catch a changed byte."""
    try:
        if not path.is_file() or path.stat().st_size > _LARGEST_FILE:
            return None
        fit = read_fit(path.read_bytes())
        shapes = [(basis.size,), (basis.general, 2), (basis.network.board.over + 1,), (basis.size,)]
        return fit if [each.shape for each in fit] == shapes and all(np.isfinite(each).all() for each in fit) else None
    except Exception:  # zipfile and numpy have many ways to refuse a file
        return None


def fit_bytes(fit: Fit) -> bytes:
    file = io.BytesIO()
    np.savez(file, *fit)
    return file.getvalue()


def read_fit(data: bytes) -> Fit:
    with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
        return Fit(*arrays.values())

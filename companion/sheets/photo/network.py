"""The small network that looks at one cell, run with numpy. tools/handwriting/train.py trains it.

Convolutions describe the crop on a grid of 8 by 8. From that the network says what kind of writing the cell holds,
and looks at one place for each digit that a number of one, two or three digits would have. One classifier names the
digit at every place, so two digits' descriptions can be compared wherever they stand.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import resources

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Crop = NDArray[np.uint8]

CROP_SIZE = (64, 64)  # width and height in pixels, whatever the cell's shape
MARGIN = 0.125  # on each side, as a share of the cell's width or height

BLANK, STROKE, ONE_DIGIT, TWO_DIGITS, THREE_DIGITS = range(5)  # the kinds of cell
PLACES = {1: (0,), 2: (1, 2), 3: (3, 4, 5)}  # the places of a number's digits, by its length
STRIDES = (2, 2, 1, 2, 1, 1, 1)  # of the convolutions that describe the crop
SHORTCUTS = (2, 4, 5, 6)  # those that add to their input
BATCH = 16  # crops at a time, which keeps the work in the processor's cache


@dataclass(frozen=True)
class Sight:
    """What the network saw in each of some crops. Scores are logits."""

    kinds: Floats  # crop, kind
    ghost: Floats  # that the writing has been rubbed out
    printed: Floats  # that it is print
    digits: Floats  # crop, place, digit
    shapes: Floats  # crop, place, the description of the digit there
    ink: Floats  # how dark the writing is, from 0 to 1


def prepare(crops: Crop) -> tuple[Floats, Floats]:
    """Gives the network's input, which is each crop's darkness as it is and stretched, and its ink's darkness."""
    dark: Floats = (255 - crops) * np.float32(1 / 255)
    middle = dark[:, 16:50, 14:50].reshape(len(dark), -1)
    ink = np.partition(middle, -12, axis=1)[:, -12]
    stretched = np.minimum(dark / np.maximum(ink, 0.12)[:, None, None], 1.5)
    return np.stack([dark, stretched], axis=-1), ink


@cache
def shipped_weights() -> dict[str, Floats]:
    """Loads the weights that come with the package."""
    with (resources.files(__package__) / "weights.npz").open("rb") as file, np.load(file) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def look(crops: Sequence[Crop], weights: dict[str, Floats] | None = None) -> Sight:
    """Runs the network on one or more crops."""
    weights = weights or shipped_weights()
    batches = [_forward(np.stack(crops[start : start + BATCH]), weights) for start in range(0, len(crops), BATCH)]
    return Sight(*(np.concatenate(parts) for parts in zip(*batches, strict=True)))


def softmax(scores: Floats, axis: int = -1) -> Floats:
    """Turns logits into probabilities."""
    raised = np.exp(scores - scores.max(axis, keepdims=True))
    shares: Floats = raised / raised.sum(axis, keepdims=True)
    return shares


def _forward(crops: Crop, weights: dict[str, Floats]) -> tuple[Floats, ...]:
    def dense(name: str, values: Floats) -> Floats:
        flat = values.reshape(-1, values.shape[-1]) @ weights[name].reshape(values.shape[-1], -1)
        flat += weights[f"{name}.bias"]
        return flat.reshape(*values.shape[:-1], -1)

    def convolve(name: str, values: Floats, stride: int) -> Floats:
        side = len(weights[name])
        padded = np.pad(values, ((0, 0), (1, 1), (1, 1), (0, 0)))
        windows = sliding_window_view(padded, (side, side), axis=(1, 2))[:, ::stride, ::stride]
        return np.maximum(dense(name, windows.transpose(0, 1, 2, 4, 5, 3).reshape(*windows.shape[:3], -1)), 0)

    grid, ink = prepare(crops)
    for layer, stride in enumerate(STRIDES):
        found = convolve(f"describe.{layer}", grid, stride)
        grid = grid + found if layer in SHORTCUTS else found
    count = len(grid)
    whole = np.maximum(dense("whole", convolve("gather", grid, 2).reshape(count, -1)), 0)
    spots = grid.reshape(count, -1, grid.shape[-1])
    attention = softmax(dense("near", spots).transpose(0, 2, 1) + dense("far", whole).reshape(count, 6, -1))
    shapes = np.maximum(dense("shape", attention @ spots), 0)
    cell = dense("cell", whole)
    return cell[:, :5], cell[:, 5], cell[:, 6], dense("digit", shapes), shapes, ink

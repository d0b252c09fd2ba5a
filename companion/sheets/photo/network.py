"""The small network that looks at one cell, run with numpy. tools/handwriting/train.py trains it.

Convolutions describe the crop on a grid of 8 by 8. From that the network says what kind of writing the cell holds,
and looks at one place for each digit that a number of one to four digits would have. One classifier names the
digit at every place, so two digits' descriptions can be compared wherever they stand.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from companion.sheets.photo import winograd

Floats = NDArray[np.float32]
Crop = NDArray[np.uint8]

CROP_SIZE = (64, 64)  # width and height in pixels, whatever the cell's shape
MARGIN = 0.125  # on each side, as a share of the cell's width or height

BLANK, STROKE, KINDS = 0, 1, 6  # the kinds of cell: after those two come numbers of one to four digits
PLACES = {1: (0,), 2: (1, 2), 3: (3, 4, 5), 4: (6, 7, 8, 9)}  # the places of a number's digits, by its length
PLACE_COUNT = 10
STRIDES = (2, 2, 1, 2, 1, 1, 1)  # of the convolutions that describe the crop
SHORTCUTS = (2, 4, 5, 6)  # those that add to their input
BATCH = 8  # crops at a time, which keeps the work in the processor's cache
_THREADS = 2  # more gain little, and each reserves memory
SECOND_LOOKS = 48  # the most crops that are looked at again
VIEWS = ((1.15, 1.15, 0, 0), (1.15, 1, 2, -2), (1, 1, -3, 3), (0.92, 1.08, 3, 1))  # wider, taller, right, down


class Sight(NamedTuple):
    """What the network saw in each of some crops. Scores are logits."""

    kinds: Floats  # crop, kind
    ghost: Floats  # that the writing has been rubbed out
    printed: Floats  # that it is print
    digits: Floats  # crop, place, digit
    shapes: Floats  # crop, place, the description of the digit there
    ink: Floats  # how dark the writing is, from 0 to 1


def prepare(crops: Crop) -> Floats:
    """Gives the network's input, which is each crop's darkness as it is, and stretched to full contrast."""
    dark = (255 - crops) * np.float32(1 / 255)
    stretched = np.minimum(dark / np.maximum(_darkest(crops), 0.12)[:, None, None], 1.5)
    return np.stack([dark, stretched], axis=-1)


def _darkest(crops: Crop) -> Floats:
    """Gives the darkness of the darkest stroke clear of each crop's ruled lines."""
    middle = crops[:, 16:50, 14:50].reshape(len(crops), -1)
    return np.asarray((255 - np.partition(middle, 11, axis=1)[:, 11]) / 255, np.float32)


def _ink(crops: Crop) -> Floats:
    """Gives the darkness of each crop's writing, leaving out the corner that may hold small print."""
    crops = crops.copy()
    crops[:, :24, :32] = 255
    return _darkest(crops)


@cache
def shipped_weights() -> dict[str, Floats]:
    """Loads the weights that come with the package."""
    with (resources.files(__package__) / "weights.npz").open("rb") as file, np.load(file) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def _transform_kernels(weights: dict[str, Floats]) -> dict[int, Floats]:
    return {layer: winograd.transform_kernel(weights[f"describe.{layer}"]) for layer in SHORTCUTS}


@cache
def _shipped_kernels() -> dict[int, Floats]:
    return _transform_kernels(shipped_weights())


@cache
def _threads() -> ThreadPoolExecutor:
    """The same threads serve every picture, since each new one would keep memory of its own."""
    return ThreadPoolExecutor(_THREADS)


def look(crops: Sequence[Crop], weights: dict[str, Floats] | None = None) -> Sight:
    """Runs the network on one or more crops, and again on other views of the least clear, taking the mean."""
    weights = weights or shipped_weights()
    images = np.stack(crops)
    sight = look_once(images, weights)
    clarity = _clarity(sight)
    unclear = np.argsort(clarity)[: min(SECOND_LOOKS, int((clarity < 0.99).sum()))]
    if len(unclear):
        again = look_once(np.concatenate([_view(images[unclear], *view) for view in VIEWS]), weights)
        for first, others in zip(sight, again, strict=True):
            if first is not sight.ink:  # which is measured where the small print is known to lie
                first[unclear] = np.mean([first[unclear], *np.split(others, len(VIEWS))], axis=0)
    return sight


def look_once(crops: Crop, weights: dict[str, Floats]) -> Sight:
    """Runs the network on a stack of crops."""
    kernels = _shipped_kernels() if weights is shipped_weights() else _transform_kernels(weights)
    stacks = (crops[start : start + BATCH] for start in range(0, len(crops), BATCH))
    batches = list(_threads().map(lambda stack: _forward(stack, weights, kernels), stacks))
    return Sight(*(np.concatenate(parts) for parts in zip(*batches, strict=True)))


def softmax(scores: Floats, axis: int = -1) -> Floats:
    """Turns logits into probabilities."""
    raised = np.exp(scores - scores.max(axis, keepdims=True))
    shares: Floats = raised / raised.sum(axis, keepdims=True)
    return shares


def _clarity(sight: Sight) -> Floats:
    """Gives the chance of each crop's likeliest kind and digits."""
    kinds, digits = softmax(sight.kinds), softmax(sight.digits).max(-1)
    for length, places in PLACES.items():
        kinds[:, STROKE + length] *= digits[:, places].prod(1)
    likeliest: Floats = kinds.max(1)
    return likeliest


def _view(crops: Crop, wider: float, taller: float, right: float, down: float) -> Crop:
    """Stretches crops about their middle, and moves them by some pixels."""

    def resampling(side: int, stretch: float, shift: float) -> Floats:
        pixels = np.arange(side)
        sources = np.clip((pixels - shift - side / 2) / stretch + side / 2, 0, side - 1)
        return np.asarray(np.maximum(1 - np.abs(sources[:, None] - pixels), 0), np.float32)

    moved = resampling(CROP_SIZE[1], taller, down) @ crops @ resampling(CROP_SIZE[0], wider, right).T
    view: Crop = np.rint(moved).astype(np.uint8)
    return view


def _forward(crops: Crop, weights: dict[str, Floats], kernels: dict[int, Floats]) -> tuple[Floats, ...]:
    def dense(name: str, values: Floats) -> Floats:
        flat = values.reshape(-1, values.shape[-1]) @ weights[name].reshape(values.shape[-1], -1)
        flat += weights[f"{name}.bias"]
        return flat.reshape(*values.shape[:-1], -1)

    def convolve(name: str, values: Floats, stride: int) -> Floats:
        side = len(weights[name])
        padded = np.pad(values, ((0, 0), (1, 1), (1, 1), (0, 0)))
        windows = sliding_window_view(padded, (side, side), axis=(1, 2))[:, ::stride, ::stride]
        return np.maximum(dense(name, windows.transpose(0, 1, 2, 4, 5, 3).reshape(*windows.shape[:3], -1)), 0)

    grid = prepare(crops)
    for layer, stride in enumerate(STRIDES):
        name = f"describe.{layer}"
        if layer in SHORTCUTS:
            found = winograd.convolve(grid, kernels[layer]) + weights[f"{name}.bias"]
            grid = np.maximum(found, 0, out=found) + grid
        else:
            grid = convolve(name, grid, stride)
    count = len(grid)
    whole = np.maximum(dense("whole", convolve("gather", grid, 2).reshape(count, -1)), 0)
    spots = grid.reshape(count, -1, grid.shape[-1])
    attention = softmax(dense("near", spots).transpose(0, 2, 1) + dense("far", whole).reshape(count, PLACE_COUNT, -1))
    shapes = np.maximum(dense("shape", attention @ spots), 0)
    cell = dense("cell", whole)
    return cell[:, :KINDS], cell[:, KINDS], cell[:, KINDS + 1], dense("digit", shapes), shapes, _ink(crops)

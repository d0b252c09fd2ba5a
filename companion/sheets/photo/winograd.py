"""A 3 by 3 convolution with a quarter of the products, by Winograd's F(4x4, 3x3).

See Lavin and Gray, "Fast Algorithms for Convolutional Neural Networks", 2015. Each tile of 6 by 6 inputs gives 4 by 4
outputs, and the result is that of the plain convolution with a border of zeros.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_INPUTS = (
    (4, 0, -5, 0, 1, 0),
    (0, -4, -4, 1, 1, 0),
    (0, 4, -4, -1, 1, 0),
    (0, -2, -1, 2, 1, 0),
    (0, 2, -1, -2, 1, 0),
    (0, 4, 0, -5, 0, 1),
)
_KERNEL = np.array([(6, 0, 0), (-4, -4, -4), (-4, 4, -4), (1, 2, 4), (1, -2, 4), (0, 0, 24)], np.float32) / 24
_OUTPUTS = ((1, 1, 1, 1, 1, 0), (0, 1, -1, 2, -2, 0), (0, 1, 1, 4, 4, 0), (0, 1, -1, 8, -8, 1))


def transform_kernel(kernel: Floats) -> Floats:
    """Prepare a kernel that is by row, column, input channel and output channel."""
    flat = np.kron(_KERNEL, _KERNEL) @ kernel.reshape(9, -1)
    return np.asarray(flat.reshape(6, 1, 6, *kernel.shape[2:]), np.float32)


def convolve(values: Floats, transformed: Floats) -> Floats:
    """Convolve square pictures that are by picture, row, column and channel. Their side is a multiple of 4."""
    count, side = values.shape[:2]
    tiles, (into, out_of) = side // 4, _transforms(side)
    spread = into @ values.transpose(1, 2, 0, 3).reshape(side, -1)
    spread = into @ spread.reshape(6 * tiles, side, -1)
    products = spread.reshape(6, tiles, 6, tiles * count, -1) @ transformed
    gathered = out_of @ products.reshape(6 * tiles, 6 * tiles, -1)
    gathered = out_of @ gathered.reshape(6 * tiles, -1)
    return np.asarray(gathered.reshape(side, side, count, -1).transpose(2, 0, 1, 3))


@cache
def _transforms(side: int) -> tuple[Floats, Floats]:
    """Give the matrices that take a line of pixels into its tiles, and back."""
    tiles = side // 4
    into, out_of = np.zeros((6, tiles, side + 2), np.float32), np.zeros((side, 6, tiles), np.float32)
    for tile in range(tiles):
        into[:, tile, 4 * tile : 4 * tile + 6] = _INPUTS
        out_of[4 * tile : 4 * tile + 4, :, tile] = _OUTPUTS
    return into[..., 1:-1].reshape(-1, side).copy(), out_of.reshape(side, -1)

"""Trains the network that reads a cell, and writes companion/sheets/photo/weights.npz.

    pip install ".[photo,train]"
    PYTHONPATH=tools python -m handwriting.train mnist.npz --fonts /usr/share/fonts

It learns from MNIST's training digits, from digits drawn with splines, and from those of `HANDWRITING_FONTS` that
are found under --fonts. companion/sheets/photo/NOTICE.txt names their Debian packages.

The shipped weights come from a run that --minutes ended after 1.8 passes, in 43 minutes of one core.
"""

import argparse
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from companion.sheets.photo import network
from companion.sheets.photo.network import BLANK, CROP_SIZE, PLACES, SHORTCUTS, STRIDES, STROKE
from handwriting.cells import Photographer
from handwriting.glyphs import SplineDigits, font_digits, mnist_digits
from handwriting.writer import STROKES

HANDWRITING_FONTS = [
    "BecauseWeBuild-Regular.otf",
    "BecauseWeConnect-Regular.otf",
    "BecauseWeOrganize-Regular.otf",
    "ComicNeue-Regular.otf",
    "DancingScript-Regular.otf",
    "KaushanScript-Regular.otf",
    "Ecolier-court.ttf",
    "dkg.ttf",
    "Humor-Sans.ttf",
    "kiloji.ttf",
    "KleeOne-Regular.ttf",
    "Kristi.ttf",
    "LeckerliOne-Regular.ttf",
    "setofont.ttf",
    "YOzRS_.ttf",
    "YuseiMagic-Regular.ttf",
]
WEIGHTS = Path(network.__file__).with_name("weights.npz")
WIDTHS = (16, 40, 40, 80, 80, 80, 80)
BATCH = 128
NO_DIGIT = -100  # which torch's cross entropy leaves out


def convolution(inputs, outputs, side, stride):
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, side, stride, 1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(True)
    )


class Reader(nn.Module):
    """The network of companion/sheets/photo/network.py, in the form that learns."""

    def __init__(self):
        super().__init__()
        layers = zip((2, *WIDTHS), WIDTHS, (4, 3, 3, 3, 3, 3, 3), STRIDES, strict=False)
        self.describe = nn.ModuleList(convolution(*layer) for layer in layers)
        self.gather = convolution(WIDTHS[-1], 48, 3, 2)
        self.whole, self.cell = nn.Linear(16 * 48, 128), nn.Linear(128, 7)
        self.near, self.far = nn.Linear(WIDTHS[-1], 6), nn.Linear(128, 6 * 64)
        self.shape, self.digit = nn.Linear(WIDTHS[-1], 128), nn.Linear(128, 10)

    def forward(self, grid):
        grid = grid.permute(0, 3, 1, 2)
        for layer, describe in enumerate(self.describe):
            grid = grid + describe(grid) if layer in SHORTCUTS else describe(grid)
        whole = self.whole(self.gather(grid).permute(0, 2, 3, 1).flatten(1)).relu()
        spots = grid.permute(0, 2, 3, 1).flatten(1, 2)
        attention = (self.near(spots).transpose(1, 2) + self.far(whole).view(-1, 6, 64)).log_softmax(-1)
        return self.cell(whole), self.digit(self.shape(attention.exp() @ spots).relu()), attention

    @torch.no_grad()
    def weights(self):
        """Gives the weights as numpy runs them, with each batch norm folded into its convolution."""
        found = {}
        for name, module in self.named_modules():
            if isinstance(module, nn.Linear):
                found[name], found[f"{name}.bias"] = module.weight.T, module.bias
            elif isinstance(module, nn.Sequential):
                kernel, norm, _ = module
                scale = norm.weight / (norm.running_var + norm.eps).sqrt()
                found[name] = kernel.weight.permute(2, 3, 1, 0) * scale
                found[f"{name}.bias"] = norm.bias - norm.running_mean * scale
        return {name: np.ascontiguousarray(value.detach().numpy(), np.float16) for name, value in found.items()}


class Muon(torch.optim.Optimizer):
    """Keller Jordan's optimiser, which makes each layer's step orthogonal and so learns from fewer examples."""

    def __init__(self, parameters, lr, decay):
        super().__init__(parameters, {"lr": lr, "decay": decay})

    @torch.no_grad()
    def step(self):
        for group in self.param_groups:
            for weight in group["params"]:
                momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
                momentum.lerp_(weight.grad, 0.1)
                step = weight.grad.lerp(momentum, 0.9).reshape(len(weight), -1)
                step = step / (step.norm() + 1e-7)
                for _ in range(5):
                    square = step @ step.T
                    step = torch.addmm(
                        step, torch.addmm(square, square, square, beta=-4.775, alpha=2.0315), step, beta=3.4445
                    )
                weight.mul_(1 - group["lr"] * group["decay"]).sub_(step.view(weight.shape), alpha=group["lr"])


def make_cells(count, sets, shares, seed):
    """Makes cells to learn from, as arrays by name, with the given share written from each set of digits."""
    photographer = Photographer(seed)
    cells = {
        "crops": np.zeros((count, *CROP_SIZE), np.uint8),
        "kinds": np.zeros(count, np.int64),
        "flags": np.zeros((count, 2), np.float32),
        "digits": np.full((count, 6), NO_DIGIT),
        "middles": np.zeros((count, 6, 2), np.float32),
    }
    for i, source in enumerate(photographer.rng.choice(len(sets), count, p=np.divide(shares, sum(shares)))):
        cells["crops"][i], text, middles, *cells["flags"][i] = photographer.example(sets[source])
        if text is None or text in STROKES:
            cells["kinds"][i] = BLANK if text is None else STROKE
        else:
            places = list(PLACES[len(text)])
            cells["kinds"][i] = STROKE + len(text)
            cells["digits"][i, places], cells["middles"][i, places] = [int(digit) for digit in text], middles
    return cells


def loss_of(reader, cells, chosen, rng):
    """Gives the loss on some cells, each time moved a little and with other contrast, and the share read right."""
    x, y = rng.integers(-2, 3, 2)
    crops = np.pad(cells["crops"][chosen], ((0, 0), (2, 2), (2, 2)), "edge")[:, 2 - y : 66 - y, 2 - x : 66 - x]
    crops = cv2.LUT(crops, (255 - 255 * np.linspace(1, 0, 256) ** rng.uniform(0.88, 1.15)).astype(np.uint8))
    kinds, flags, digits, middles = (torch.from_numpy(cells[name][chosen]) for name in list(cells)[1:])
    cell, named, attention = reader(torch.from_numpy(network.prepare(crops)))
    written = digits != NO_DIGIT
    spots = torch.cartesian_prod(torch.arange(8), torch.arange(8)).flip(1) * 8 + 1
    near = (-((middles[written][:, None] * 64 + torch.tensor([x, y]) - spots) ** 2).sum(-1) / 40).softmax(-1)
    loss = (
        functional.cross_entropy(cell[:, :5], kinds, label_smoothing=0.001)
        + functional.binary_cross_entropy_with_logits(cell[:, 5:], flags)
        + 1.8 * functional.cross_entropy(named[written], digits[written], label_smoothing=0.004)
        + 0.15 * functional.kl_div(attention[written], near, reduction="batchmean")
    )
    right = (cell[:, :5].argmax(1) == kinds) & ((named.argmax(-1) == digits) | ~written).all(1)
    return loss, right.float().mean().item()


def train(reader, cells, progress, out):
    """Trains until `progress`, given the number of cells seen, reaches 1. Saves the weights as it goes."""
    reader.to(memory_format=torch.channels_last).train()
    hidden = [weight for weight in reader.parameters() if weight.ndim > 1 and 32 <= len(weight) <= weight[0].numel()]
    rest = [weight for weight in reader.parameters() if all(weight is not other for other in hidden)]
    optimisers = {Muon(hidden, 0, 0.04): 0.008, torch.optim.AdamW(rest, weight_decay=0.01, fused=True): 0.002}
    rng, step, scores = np.random.default_rng(0), 0, []
    while True:
        order = rng.permutation(len(cells["crops"]))
        for chosen in order[: len(order) // BATCH * BATCH].reshape(-1, BATCH):
            done = progress(step * BATCH)
            step += 1
            if done >= 1 or step % 250 == 0:
                np.savez_compressed(out, **reader.weights())
                print(
                    f"{done:4.0%} {step * BATCH} cells, {time.process_time():.0f} s, {np.mean(scores[-250:]):.2%} right"
                )
            if done >= 1:
                return
            loss, right = loss_of(reader, cells, chosen, rng)
            scores.append(right)
            reader.zero_grad()
            loss.backward()
            for optimiser, rate in optimisers.items():
                optimiser.param_groups[0]["lr"] = rate * min(step / 30, 1, (1 - done) / 0.8 + 0.01)
                optimiser.step()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mnist", type=Path, help="mnist.npz, as Keras has it")
    parser.add_argument("--fonts", type=Path, help="a folder with handwriting fonts")
    parser.add_argument("--cells", type=int, default=400_000, help="how many to make, at 4 KB of memory each")
    parser.add_argument("--passes", type=float, default=2, help="how often to learn from each")
    parser.add_argument(
        "--minutes", type=float, default=float("inf"), help="make fewer passes, to end within this time"
    )
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    asked = parser.parse_args()
    deadline = time.monotonic() + 60 * asked.minutes
    torch.manual_seed(0)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    sets, shares = [mnist_digits(asked.mnist, "train"), SplineDigits()], [50, 45]
    if fonts := asked.fonts and [path for name in HANDWRITING_FONTS for path in list(asked.fonts.rglob(name))[:1]]:
        sets, shares = [*sets, font_digits(fonts)], [*shares, 5]
    cells = make_cells(asked.cells, sets, shares, seed=0)
    print(f"Made {asked.cells} cells, with {len(fonts or ())} fonts, in {time.process_time():.0f} s")
    start = time.monotonic()

    def progress(seen):
        return max(seen / (asked.cells * asked.passes), (time.monotonic() - start) / max(deadline - start, 1))

    train(Reader(), cells, progress, asked.out)


if __name__ == "__main__":
    main()

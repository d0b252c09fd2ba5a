"""Made-up photos of pencilled sheets, for the tests, the samples and the benchmark.

Strokes are laid on a rendered page, which is then curled, tilted, shadowed and put on a table.
`python tools/made_up_photos.py` makes the ones in samples/ again, and the picture in the docs.
"""

from dataclasses import dataclass, replace
from io import BytesIO
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
from handwriting.glyphs import PictureDigits
from handwriting.writer import Writer
from made_up_designs import PIXELS_PER_MM, Design, drawn
from PIL import Image, ImageOps

from companion.record.reader import read_record
from companion.rules.game import Game
from companion.rules.lines import SUMS
from companion.rules.scoring import possible_values
from companion.rules.sheet import Sheet
from companion.sheets.page_geometry import page_geometry
from companion.sheets.photo.handwriting import usual_scores
from companion.sheets.write.export import Options, render
from companion.table.intake.documents import Document
from companion.table.intake.drawing import write_cells
from companion.table.intake.goals import Check
from companion.table.intake.options import Options as Intake
from companion.table.intake.plan import plan

ROOT = Path(__file__).parent.parent
TOTALS = ("upper", "upper-with-bonus", "lower", "column", "bonus", "grand")


def blank_pdf(rules, paper="letter"):
    """Gives today's blank page."""
    return render(Game.new(["Ann"], rules), Path("blank.pdf"), Options(paper, named=False))[0]


def game_pdf(game, paper="letter"):
    """Gives a page for each player, as the game stands."""
    return render(game, Path("game.pdf"), Options(paper))[0]


def released_pdf(paper="letter"):
    """Gives the first release's blank page, which has no code."""
    return (ROOT / "tests" / "formats" / f"blank-1-{paper}.pdf").read_bytes()


def random_sheet(rules, seed, filled=1.0, unused=0):
    """Gives possible scores, spread more evenly than the reader expects. The last `unused` columns are open."""
    rng, rows = np.random.default_rng(seed), {}
    for row in rules.shape.rows:
        usual = usual_scores(row, possible_values(row, rules))
        weights = np.sqrt(list(usual.values()))
        drawn = rng.choice(list(usual), rules.columns, p=weights / weights.sum())
        rows[row] = [int(value) if rng.random() < filled else None for value in drawn]
        rows[row][rules.columns - unused :] = [None] * unused
    return Sheet.of(rules.shape, rows)


def neat_writer(digits=None, seed=1):
    """Gives a careful hand with a sharp pencil. Without `digits`, its forms are those that the network learnt from."""
    writer = Writer(digits, seed, haste=0, darkness=0.7)
    writer.height, writer.width, writer.gap, writer.slant, writer.pen, writer.skips = 0.5, 0.9, 0.2, 0.05, 0.4, False
    return writer


class Page:
    """A printed page, to be pencilled on."""

    def __init__(self, pdf, rules, paper="letter", number=0):
        self.geometry = page_geometry(rules, paper)
        self.cells, self.sums = self.geometry.cells, self.geometry.sums | {"grand": [self.geometry.grand]}
        with pypdfium2.PdfDocument(pdf) as document:
            self.image = np.array(document[number].render(PIXELS_PER_MM * 25.4 / 72).to_pil().convert("RGB"))

    def write(self, writer, box, text, ghost=False):
        """Writes in a box. In a wide one the writing keeps its size, and stands anywhere."""
        width = min(box.width, 13 if len(text) < 4 else 22)
        ink = writer.draw(text, (width, box.height), PIXELS_PER_MM, ghost=ghost)
        left = round((box.x + (box.width - width) * writer.rng.random() - width / 8) * PIXELS_PER_MM)
        top = round((box.y - box.height / 8) * PIXELS_PER_MM)
        under = self.image[top : top + ink.shape[0], left : left + ink.shape[1]]
        under[:] = under * (1 - ink[: under.shape[0], : under.shape[1], None])  # the rest is off the paper
        return self

    def fill(self, writer, sheet, zero="0", ghosts=0.0, printed=None):
        """Writes the sheet's cells, but for those of `printed`. The share `ghosts` of cells was rubbed out once."""
        for (row, column), box in self.cells.items():
            value = sheet.at(row, column)
            if printed is None or value != printed.at(row, column):
                if writer.rng.random() < ghosts:
                    self.write(writer, box, str(writer.rng.integers(1, 31)), ghost=True)
                if value is not None:
                    self.write(writer, box, str(value or zero))
        return self

    def write_over(self, writer, sheet, cells):
        """Writes these cells' scores, pressing harder, over other scores that were not rubbed out."""
        usual = writer.darkness, writer.pen
        for row, column in cells:
            self.write(writer, self.cells[row, column], str(writer.rng.integers(1, 31)))
            writer.darkness, writer.pen = min(1.3 * writer.darkness, 0.95), 1.2 * writer.pen
            self.write(writer, self.cells[row, column], str(sheet.at(row, column)))
            writer.darkness, writer.pen = usual
        return self

    def blot_code(self):
        """Spoils the page's code, as a spilt drink might."""
        left, top, side, _ = (round(each * PIXELS_PER_MM) for each in self.geometry.code)
        code = self.image[top : top + side, left : left + side]
        code[:] = cv2.GaussianBlur(code, (0, 0), 1.5 * PIXELS_PER_MM)
        return self

    def add_up(self, writer, sheet, kinds=TOTALS):
        """Writes the true totals of each column."""
        for kind in kinds:
            for column, box in enumerate(self.sums.get(kind, ()), 1):
                if kind == "grand" or any(sheet.at(row, column) is not None for row in sheet.shape.rows):
                    self.write(writer, box, str(SUMS[kind](sheet, column)))
        return self


class TheirPage(Page):
    """A page that we did not print."""

    def __init__(self, design, rules):
        self.image, self.cells, self.sums = drawn(design, rules)


@dataclass(frozen=True)
class Scene:
    """How a page is photographed."""

    size: tuple[int, int] = (1500, 2000)
    fill: float = 0.85  # the share of the picture's width or height that the page takes
    quarter_turns: int = 0
    turn: float = 2  # degrees
    tilt: tuple[float, float] = (5, 10)  # degrees about the page's upright and level axes
    curl: float = 4  # millimetres by which the paper rises
    fold: float = 0  # and by which it rises to a crease across its middle
    shadow: float = 0.3
    shadow_edge: float = 0.05  # its softness, as a share of the picture
    table: tuple[int, int, int] = (96, 66, 44)
    light: tuple[float, float, float] = (0.92, 0.89, 0.8)
    grey: bool = False
    print_scale: float = 1
    blur: float = 0.08  # millimetres
    noise: float = 2
    seed: int = 0

    @classmethod
    def any(cls, seed, size=(2268, 3024)):
        """Chooses a scene, from fair to careless."""
        rng = np.random.default_rng(seed)
        return cls(
            size,
            fill=rng.uniform(0.62, 0.95),
            quarter_turns=int(rng.integers(4)),
            turn=rng.normal(0, 6) if rng.random() < 0.85 else rng.uniform(-45, 45),
            tilt=tuple(rng.uniform(-1, 1, 2) * (18, 28)),
            curl=rng.uniform(0, 16),
            fold=rng.uniform(-8, 8) * (rng.random() < 0.25),
            shadow=rng.uniform(0, 0.6),
            shadow_edge=rng.choice([0.003, 0.02, 0.08]),
            table=(250, 250, 250) if rng.random() < 0.3 else tuple(rng.integers(20, 170, 3)),
            light=tuple(rng.uniform(0.55, 1) * np.array([1, rng.uniform(0.9, 1), rng.uniform(0.7, 1)])),
            grey=rng.random() < 0.3,
            print_scale=rng.choice([1, 1, 0.95, 0.88]),
            blur=rng.uniform(0.04, 0.22),
            noise=rng.uniform(1, 5),
            seed=seed,
        )

    def but(self, **changes):
        return replace(self, **changes)


def photograph(page, scene):
    """Gives the RGB picture of a page in a scene."""
    rng, image = np.random.default_rng(scene.seed), page.image
    if scene.grey:
        image = cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    paper = np.array(image.shape[1::-1]) / PIXELS_PER_MM
    places, pixels_per_mm = _seen_places(paper, scene, rng)
    shrink = min(1.3 * pixels_per_mm / PIXELS_PER_MM, 1)
    image = cv2.resize(image, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    printed = (places / scene.print_scale + paper / 2) * PIXELS_PER_MM * shrink
    printed, places = (cv2.resize(each.astype(np.float32), scene.size) for each in (printed, places))
    seen = cv2.remap(image, printed, None, cv2.INTER_LINEAR, borderValue=(255, 255, 255))
    grain = cv2.resize(rng.uniform(0.8 if max(scene.table) < 240 else 0.98, 1, (4, 150, 1)) * scene.table, (600, 800))
    table = cv2.resize(grain.astype(np.uint8), scene.size)
    seen = cv2.copyTo(seen, cv2.inRange(places, tuple(-paper / 2), tuple(paper / 2)), table)
    seen = cv2.multiply(seen, cv2.resize(_lighting(scene, rng), scene.size), scale=1 / 255)
    seen = cv2.GaussianBlur(seen, (0, 0), max(scene.blur * pixels_per_mm, 0.3))
    noise = rng.standard_normal(seen.shape[:2], np.float32) * scene.noise
    seen = cv2.add(seen, cv2.merge([noise.astype(np.int8)] * 3), dtype=cv2.CV_8U)
    return np.ascontiguousarray(np.rot90(seen, scene.quarter_turns))


def score_corners(page, scene):
    """Gives where the four corners of a page's scores are in its photograph, as shares of the width and height."""
    paper = np.array(page.image.shape[1::-1]) / PIXELS_PER_MM
    places, _ = _seen_places(paper, scene, np.random.default_rng(scene.seed))
    printed = np.rot90(cv2.resize(places, None, fx=4, fy=4), scene.quarter_turns) / scene.print_scale + paper / 2
    boxes = page.cells.values()
    left, right = min(box.x for box in boxes), max(box.right for box in boxes)
    top, bottom = min(box.y for box in boxes), max(box.bottom for box in boxes)
    corners = []
    for corner in ((left, top), (right, top), (right, bottom), (left, bottom)):
        y, x = np.unravel_index(np.linalg.norm(printed - corner, axis=2).argmin(), printed.shape[:2])
        corners.append(((x + 0.5) / printed.shape[1], (y + 0.5) / printed.shape[0]))
    return corners


def _seen_places(paper, scene, rng):
    """Gives the millimetres from the page's middle that a coarse mesh of the picture shows, and its scale."""
    waves, corner = rng.uniform(-1, 1, 5), rng.choice((-1, 1), 2)
    turning = cv2.Rodrigues(np.radians([0, 0, scene.turn]))[0] @ cv2.Rodrigues(np.radians([*scene.tilt[::-1], 0]))[0]

    def projected(places):
        x, y = np.moveaxis(np.clip(places / (paper / 2), -1.1, 1.1), -1, 0)
        rise = waves[0] * x**2 + waves[1] * y**2 + 0.3 * waves[2] * np.sin(3.5 * y + 3 * waves[3] + x)
        rise += abs(waves[4]) * np.maximum(x * corner[0] + y * corner[1] - 0.9, 0) ** 2
        points = np.stack([*np.moveaxis(places, -1, 0), -scene.curl * rise + scene.fold * np.abs(y)], -1) @ turning.T
        return points[..., :2] * 330 / (330 + points[..., 2:])

    outline = projected(np.stack(np.meshgrid(*[np.linspace(-0.5, 0.5, 5)] * 2), -1).reshape(-1, 2) * paper)
    scale = scene.fill * min(scene.size / np.ptp(outline, axis=0))
    mesh = np.stack(np.meshgrid(*(((np.arange(n) + 0.5) / n - 0.5) for n in (180, 240))), -1) * scene.size
    wanted = mesh / scale + (outline.min(0) + outline.max(0)) / 2
    places = wanted.copy()
    for _ in range(25):
        places = np.clip(places + 0.7 * (wanted - projected(places)), -260, 260)
    return places, scale


def _lighting(scene, rng):
    x, y = np.meshgrid(np.linspace(-0.5, 0.5, 450), np.linspace(-0.5, 0.5, 600))
    middle, stretch = rng.uniform(-0.4, 0.4, 2), rng.uniform(0.6, 1.6, 2)
    outside = np.hypot((x - middle[0]) * stretch[0], (y - middle[1]) * stretch[1]) - 0.3
    light = (1 - scene.shadow * (1 - np.tanh(outside / scene.shadow_edge)) / 2) * (1 - 0.3 * (x**2 + y**2))
    return (255 * light[..., None] * scene.light).astype(np.uint8)


def encoded(*pictures, kind="JPEG", **options):
    """Gives the bytes of a file with these pictures: several make the pages of a PDF or a TIFF."""
    first, *others = map(Image.fromarray, pictures)
    out = BytesIO()
    first.save(out, kind, **({"save_all": True, "append_images": others} if others else {}), **options)
    return out.getvalue()


def _plainest_digits():
    """Gives the eight of each digit that are nearest to its mean, as one steady hand might write them."""
    with np.load(ROOT / "tests" / "cases" / "mnist-digits.npz") as data:
        pictures, labels = data["x_test"], data["y_test"]
    chosen = []
    for own in (np.flatnonzero(labels == digit) for digit in range(10)):
        chosen += list(own[np.argsort(np.abs(pictures[own] - pictures[own].mean(0)).sum((1, 2)))[:8]])
    return PictureDigits(pictures[chosen], labels[chosen], solid=0)


def make_samples():
    """Writes the sheets of samples/finished.mega in MNIST's test digits."""
    game = read_record((ROOT / "samples" / "finished.mega").read_text(encoding="utf-8"), "finished.mega").game
    digits = _plainest_digits()
    scenes = (Scene((1200, 1600), curl=9, seed=3), Scene((1200, 1600), quarter_turns=1, turn=-4, shadow=0.45, seed=8))
    for seed, (player, scene, zero) in enumerate(zip(game.players, scenes, "-0", strict=True)):
        writer = neat_writer(digits, seed)
        writer.height, writer.darkness = 0.44, 0.8
        page = Page(blank_pdf(game.rules), game.rules).fill(writer, player.sheet, zero, ghosts=0.03)
        page.add_up(writer, player.sheet, ["upper"])
        (ROOT / "samples" / f"{player.name.lower()}.jpg").write_bytes(encoded(photograph(page, scene), quality=60))
    game_page = TheirPage(Design(), game.rules).fill(writer := neat_writer(digits, 2), game.players[1].sheet, "/")
    game_page.add_up(writer, game.players[1].sheet, ["upper", "grand"])
    picture = photograph(game_page, Scene((1200, 1600), turn=-3, curl=7, seed=5))
    (ROOT / "samples" / "family-sheet.jpg").write_bytes(encoded(picture, quality=60))


def draw_picture_for_docs():
    """Shows a sample photo beside its cells to look over."""
    photo, out = ROOT / "samples" / "ann.jpg", ROOT / "docs" / "images" / "photo.png"
    made = plan([Document(photo.name, photo.read_bytes())], Intake(Check(), players=["Ann"]), {})
    write_cells(made.entries[0].pictures[0], out)
    cells = ImageOps.contain(Image.open(out), (1100, 900), Image.Resampling.LANCZOS)
    both = Image.new("RGB", (450 + cells.width, 600), "white")
    both.paste(Image.open(photo).resize((450, 600), Image.Resampling.LANCZOS))
    both.paste(cells, (450, max(600 - cells.height, 0) // 2))
    both.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE).save(out, optimize=True)


if __name__ == "__main__":
    make_samples()
    draw_picture_for_docs()

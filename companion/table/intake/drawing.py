"""Drawing what was read from pictures: the proof, and the pieces that a screen shows."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from companion.files.reading import read_bytes
from companion.files.writing import SaveError, save
from companion.rules.errors import UnreadableError
from companion.rules.words import listed
from companion.sheets.photo.formats import PICTURE_BYTES, is_proof
from companion.table.intake.picture_worker import run_on_worker
from companion.table.intake.pictures import Pictured
from companion.table.paths import output_path

if TYPE_CHECKING:
    from companion.sheets.page_geometry import Box
    from companion.sheets.photo.photo_sheet import PhotoSheet

PROOF_SUFFIXES = (".png", ".pdf")


def proof_path(typed: Path) -> Path:
    """Require .png or .pdf; overwrite only an earlier proof."""
    out = output_path(typed, force=True)
    if out.suffix.lower() not in PROOF_SUFFIXES:
        raise UnreadableError(f"End the name {out.name} with {listed(PROOF_SUFFIXES, 'or')} to choose its format.")
    if not out.parent.is_dir():
        raise SaveError(f"The folder of {out} does not exist. Make the folder, and try again.")
    if out.exists() and (old := read_bytes(out, PICTURE_BYTES)) and not is_proof(old):
        raise SaveError(f"{out} already exists, and is not an earlier proof. Choose another name.")
    return out


def write_proof(pictures: Sequence[Pictured], out: Path) -> None:
    from companion.sheets.photo.proof import draw_proof

    save(out, draw_proof(pictures, as_pdf=out.suffix.lower() == ".pdf"))


def write_cells(picture: Pictured, out: Path) -> None:
    """Draw a sheet's unproved cells as a PNG."""
    from companion.sheets.photo.proof import draw_cells

    save(out, draw_cells(*picture))


def draw_sheet(photo: "PhotoSheet") -> bytes:
    """Give a JPEG of the whole sheet, straightened."""
    from companion.sheets.photo.look_over import darkened_jpeg

    return run_on_worker(lambda: darkened_jpeg(photo))


def draw_crop(photo: "PhotoSheet", box: "Box", width: int) -> bytes:
    """Give a PNG of a part of a sheet."""
    from companion.sheets.photo.look_over import crop_png

    return run_on_worker(lambda: crop_png(photo, box, width))

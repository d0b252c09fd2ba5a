"""Build the download for Windows: a zip with Python, the companion, the photo reader and their licences.

    python tools/windows_zip.py [OUT.zip]

It runs on Linux, needs pip and micromamba, and takes Python from conda-forge. It needs no Wine.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.metadata import Distribution, distributions
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NAME = "Mega Yahtzee"
PYTHON = "3.11"

#: What is taken from each of conda-forge's packages, besides Python's own library.
_RUNTIME = {
    "python": ("python.exe", "python3.dll", "python311.dll"),
    "ucrt": ("ucrtbase.dll", "api-ms-win-*.dll"),
    "vc14_runtime": ("vcruntime140.dll", "vcruntime140_1.dll", "msvcp140.dll"),
    "bzip2": ("Library/bin/libbz2.dll",),
    "libexpat": ("Library/bin/libexpat.dll",),
    "libffi": ("Library/bin/ffi-*.dll",),
    "liblzma": ("Library/bin/liblzma.dll",),
    "libzlib": ("Library/bin/zlib.dll",),
}
_PINS = (
    "colorama",  # pip asks this computer whether it is needed, so it must be named
    "numpy<2.4",  # later ones need an x86-64-v2 processor, which a Core 2 is not
    "pi-heif==1.4.0",  # whose libraries tools/windows/licences/pi_heif names
)
_UNUSED_LIBRARY = ("site-packages", "test", "tests", "tkinter", "turtledemo", "idlelib", "ensurepip", "lib2to3", "venv")
_UNUSED_MODULES = ("_test*", "*_test.pyd", "xx*", "_tkinter*", "_ssl*", "_hashlib*", "_sqlite3*", "_msi*", "*.ico")
_UNUSED_PACKAGES = ("bin", "numpy/**/tests", "cv2/data/*.xml", "cv2/opencv_videoio_ffmpeg*.dll")
_LICENCE = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)


def fetch_python(folder: Path) -> None:
    """Put conda-forge's Python for Windows in a folder."""
    if not shutil.which("micromamba"):
        sys.exit("This needs micromamba, to fetch Python for Windows. Install it, and try again.")
    create = ["micromamba", "create", "--yes", "--quiet", "--prefix", folder, "--platform", "win-64"]
    subprocess.run([*create, "--channel", "conda-forge", "--override-channels", f"python={PYTHON}"], check=True)
    shutil.rmtree(folder / "lib", ignore_errors=True)  # pip, laid out for Linux; Windows would take it for Lib


def fetch_packages(folder: Path, extras: str, *others: str) -> None:
    """Install the companion into a folder, with what it and these extras need on Windows, and any other packages."""
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch) / "source"  # a copy, since setuptools would reuse what an old build left in build/
        for part in ("companion", "templates", "docs"):
            shutil.copytree(ROOT / part, source / part, ignore=shutil.ignore_patterns("__pycache__"))
        for part in ("pyproject.toml", "README.md"):
            shutil.copy(ROOT / part, source)
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", scratch, source], check=True)
        [wheel] = Path(scratch).glob("*.whl")
        for_windows = ["--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:", "--no-compile"]
        wanted = [f"{wheel}[{extras}]", *_PINS, *others]
        subprocess.run([*pip, "install", *for_windows, "--target", folder, *wanted], check=True)


def copy_python(python: Path, program: Path) -> None:
    """Copy the parts of Python that the companion uses, and keep it apart from any other Python on the computer."""
    shutil.copytree(python / "Lib", program / "Lib", ignore=shutil.ignore_patterns("__pycache__", *_UNUSED_LIBRARY))
    shutil.copytree(python / "DLLs", program / "DLLs", ignore=shutil.ignore_patterns(*_UNUSED_MODULES))
    for pattern in (pattern for patterns in _RUNTIME.values() for pattern in patterns):
        for path in list(python.glob(pattern)) or sys.exit(f"conda-forge's Python no longer has {pattern}."):
            shutil.copy(path, program)
    write_for_notepad(program / "python311._pth", b".\nDLLs\nLib\npackages\n")


def trim(packages: Path) -> None:
    for path in [path for pattern in _UNUSED_PACKAGES for path in packages.glob(pattern)]:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    for path in packages.glob("*.dist-info/direct_url.json"):  # it names a folder on this computer
        path.unlink()


def runtime_licences(python: Path) -> dict[str, dict[str, Path]]:
    """Find the licence files of Python and the libraries beside it."""
    found = {}
    for record in (json.loads(path.read_bytes()) for path in (python / "conda-meta").glob("*.json")):
        if record["name"] in _RUNTIME:
            folder = Path(record["extracted_package_dir"]) / "info" / "licenses"
            found[f"{record['name']} {record['version']}"] = {path.name: path for path in folder.glob("*")}
    return found


def package_licences(package: Distribution) -> dict[str, Path]:
    """Find a package's licence files, with those of the fonts and libraries inside it."""
    files = [file for file in package.files or () if _LICENCE.search(str(file)) and file.suffix not in (".py", ".pyi")]
    found = {re.sub(r"^[^/]*-info/(licenses/)?", "", str(file)): Path(file.locate()) for file in files}
    kept = ROOT / "tools" / "windows" / "licences" / package.name.lower().replace("-", "_")  # what a wheel leaves out
    found |= {path.name: path for path in kept.glob("*")}
    return {name: path for name, path in found.items() if path.is_file()}


def write_licences(licences: dict[str, dict[str, Path]], folder: Path) -> None:
    if missing := [name for name, files in licences.items() if not files]:
        sys.exit(f"No licence was found for {', '.join(missing)}. Put it in tools/windows/licences.")
    for name, files in licences.items():
        for relative, path in files.items():
            if path.suffix.lower() not in (".docx", ".rtf"):  # each has a twin in plain text
                ending = "" if path.suffix.lower() == ".txt" else ".txt"
                write_for_notepad(folder / name / f"{relative.replace('/', '-')}{ending}", path.read_bytes())


def write_for_notepad(path: Path, text: bytes) -> None:
    """Write text with the line ends that an old Notepad and Command Prompt need."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if b"\0" in text else re.sub(rb"\r?\n", b"\r\n", text))


def build(out: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        python, top = Path(scratch) / "python", Path(scratch) / NAME
        packages = top / "program" / "packages"
        fetch_python(python)
        copy_python(python, top / "program")
        fetch_packages(packages, "photo")
        installed = {f"{each.name} {each.version}": package_licences(each) for each in distributions(path=[packages])}
        write_licences(runtime_licences(python) | installed, top / "Licences")
        trim(packages)
        for path in (ROOT / "tools" / "windows").glob("*.*"):
            write_for_notepad(top / path.name, path.read_bytes())
        shutil.copytree(ROOT / "samples", top / "Samples")
        out.parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            for path in sorted(filter(Path.is_file, top.rglob("*"))):
                archive.write(path, path.relative_to(scratch))
    print(f"Wrote {out}, {out.stat().st_size / 1e6:.0f} MB.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", nargs="?", type=Path, default=ROOT / "dist" / "mega-yahtzee-windows.zip")
    build(parser.parse_args().out)

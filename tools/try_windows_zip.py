"""Unzip the Windows download and use it under Wine, as a player would. `.ci/windows` sets Wine up and runs this.

python tools/try_windows_zip.py DOWNLOAD.zip
"""

import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from windows_zip import NAME


def typed(folder: Path, line: str, status: int = 0) -> str:
    """Run a line in Command Prompt, and give what it printed."""
    (folder / "line.cmd").write_bytes(f"@{line}\r\n".encode("cp437"))
    done = subprocess.run(["wine", "cmd", "/c", "line.cmd"], cwd=folder, input=b"\r\n", capture_output=True)
    printed = (done.stdout + done.stderr).decode("cp1252", "replace")
    if done.returncode != status:
        sys.exit(f"{line}\nexited with {done.returncode}, not {status}:\n{printed}")
    print(f"ran {line}")
    return printed


def expect(words: str, printed: str) -> None:
    if words not in printed:
        sys.exit(f"{words!r} is missing from:\n{printed}")


def unzipped(download: Path, place: Path) -> Path:
    with zipfile.ZipFile(download) as archive:
        archive.extractall(place)
    return place / NAME


def use(download: Path, scratch: Path) -> None:
    folder = unzipped(download, scratch / "Zoë's games")
    expect("A new game", typed(folder, f'"{NAME}.cmd"'))
    expect("Zoë: 25 in Full House", typed(folder, "echo Zoë: 66644 fh| companion.cmd play Zoë Ben --game saturday"))
    expect("Ben", typed(folder, "companion.cmd play < nul"))
    expect("40 in Large Straight", typed(folder, "companion.cmd turn 23456 ls"))
    expect("66", typed(folder, "companion.cmd hint 66421"))
    for ending in ("xls", "xlsx", "csv", "pdf"):
        typed(folder, f'companion.cmd export "Game [2].{ending}"')
        expect("Zoë", typed(folder, f'"{NAME}.cmd" "Game [2].{ending}"'))
    for photo in sorted((folder / "Samples").glob("*.jpg"))[:1] or sys.exit("The samples have no photo."):
        read = json.JSONDecoder().raw_decode(typed(folder, f"companion.cmd check Samples\\{photo.name} --json"))[0]
        expect(str(read["players"][0]["total"]), typed(folder, f'"{NAME}.cmd" Samples\\{photo.name}'))

    shutil.rmtree(folder)
    folder = unzipped(download, scratch / "A newer one")
    expect("Go on with saturday", typed(folder, f'"{NAME}.cmd"'))
    print("The download works.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        use(Path(sys.argv[1]), Path(scratch))

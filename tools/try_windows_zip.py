"""Unzip the Windows download and use it as a player would: on Windows, or under the Wine that `.ci/windows` sets up.

python tools/try_windows_zip.py DOWNLOAD.zip
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from windows_zip import NAME

WINE = [] if sys.platform == "win32" else ["wine"]
#: A command that does nothing stands in for the browser.
NO_BROWSER = os.environ | {"BROWSER": "cmd /c rem %s"}


def typed(folder: Path, line: str, status: int = 0) -> str:
    """Run a line in Command Prompt, and give what it printed."""
    (folder / "line.cmd").write_bytes(f"@{line}\r\n".encode("cp437"))
    done = subprocess.run(
        [*WINE, "cmd", "/c", "line.cmd"], cwd=folder, env=NO_BROWSER, input=b"\r\n", capture_output=True
    )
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


def serve(folder: Path) -> None:
    """Start the page, and fetch the game, its style sheet and the guide."""
    command = [*WINE, folder / "program" / "python.exe", "-u", "-m", "companion", "web", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as server:
        try:
            said = server.stdout.readline().decode("cp1252")
            address = (re.search(r"http://127\.0\.0\.1:\S+", said) or sys.exit(f"The page did not start:\n{said}"))[0]
            for path, words in (("", "Zoë"), ("static/page.css", "color"), ("guide", "first evening")):
                expect(words, build_opener(ProxyHandler({})).open(address + path, timeout=60).read().decode("utf-8"))
        finally:
            server.terminate()
    print("served the page")


def use(download: Path, scratch: Path) -> None:
    folder = unzipped(download, scratch / "Zoë's games")
    opening = typed(folder, f'"{NAME}.cmd"')  # Enter is then pressed, for the menu
    expect("The game is at http://127.0.0.1:", opening)
    expect("A new game", opening)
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
    heif = typed(folder, 'program\\python.exe -c "import pi_heif; print(pi_heif.libheif_version())"').strip()
    expect(f"libheif {heif} ", next(folder.glob("Licences/pi*heif*/NOTICE.txt")).read_text(encoding="utf-8"))
    expect("Wrote 1 game", typed(folder, "companion.cmd backup backup.zip"))
    expect("The last outside copy was made on", typed(folder, "companion.cmd games"))
    serve(folder)

    shutil.rmtree(folder)
    folder = unzipped(download, scratch / "A newer one")
    expect("Go on with Zoë and Ben", typed(folder, f'"{NAME}.cmd"'))
    print("The download works.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        use(Path(sys.argv[1]), Path(scratch))

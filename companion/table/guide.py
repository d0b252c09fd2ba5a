"""The players' guide as HTML, for a browser to show with no internet."""

import re
from base64 import b64encode
from pathlib import Path

from markdown_it import MarkdownIt

from companion.files.writing import save
from companion.record.home import made_home
from companion.sheets.layout import TEMPLATES

#: Like the templates, the docs are inside an installed package, and beside it in a checkout.
DOCS = TEMPLATES.parent / "docs"
_PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Mega Yahtzee: a guide</title>
<style>body {{ font: 18px/1.5 sans-serif; max-width: 44em; margin: 2em auto; padding: 0 1em }}
img {{ max-width: 100% }} td, th {{ padding: .2em 1em .2em 0; text-align: left }} code {{ background: #eef3f7 }}</style>
{}</html>"""


def guide_html() -> str:
    """Give the guide's body. Its pictures are at `images/NAME.png`."""
    return str(MarkdownIt().enable("table").render((DOCS / "guide.md").read_text(encoding="utf-8")))


def written_guide() -> Path:
    """Write the guide as one file, with its pictures in it, and say where."""
    out = made_home() / ".guide.html"

    def inline(found: re.Match[str]) -> str:
        return f'src="data:image/png;base64,{b64encode((DOCS / found[1]).read_bytes()).decode()}"'

    save(out, _PAGE.format(re.sub(r'src="([^"]+)"', inline, guide_html())).encode("utf-8"))
    return out

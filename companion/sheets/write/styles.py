"""How each kind of cell looks, for both workbooks and the PDF."""

from typing import NamedTuple

from companion.sheets.page_geometry import Paper as Paper

#: Excel's code for each paper, and its name for each of a style's edges.
EXCEL_PAPER = {"letter": 1, "a4": 9}
SIDES = {"l": "left", "r": "right", "t": "top", "b": "bottom"}

#: The pale line between the rows of a chart or a list.
RULE = "D5DADF"

_HIDE_ZERO = "0;-0;;@"


class Style(NamedTuple):
    size: float = 11
    bold: bool = False
    #: Names from the layout's colours.
    ink: str = "ink"
    fill: str | None = None
    align: str = "center"
    #: The sides that have a border: left, right, top, bottom.
    edges: str = "lrtb"
    number: str = "General"
    wrap: bool = False


_STYLES = {
    "title": Style(20, True, align="left", edges=""),
    "caption": Style(9, ink="grey", align="right", edges=""),
    "name": Style(14, True, align="left", edges="b", number="@"),
    "date": Style(align="left", edges="b"),
    "ticks": Style(12, align="left", edges=""),
    "surplus": Style(edges="lrb", number="+0;-0;;@"),
    "heading": Style(10, True, fill="green"),
    "score": Style(12, number="0;-0;[Red]0;@"),
    "upper": Style(11, True, fill="blue", number=_HIDE_ZERO),
    "perfect": Style(8, True),
    "upper-with-bonus": Style(fill="pale", number=_HIDE_ZERO),
    "lower": Style(fill="pale", number=_HIDE_ZERO),
    "column": Style(11, True, fill="pale", number=_HIDE_ZERO),
    "grand": Style(16, True, fill="blue", number=_HIDE_ZERO),
    "flag": Style(8, True, ink="red", align="left", edges=""),
    "note": Style(10, align="left", edges=""),
    "note-how": Style(8, ink="grey", align="left", edges="", wrap=True),
    "outcome": Style(12, True, align="left", edges=""),
    "figure": Style(10, fill="pale"),
    "player": Style(10, fill="pale", align="left"),
    "input": Style(10),
    "small": Style(6, ink="grey", align="left", edges="", wrap=True),
}


def style(name: str) -> Style:
    """`name` is a kind of cell; add " label" or " how" for the two text cells that start its line.

    " long-how" is a " how" that wraps.
    """
    kind, _, part = name.partition(" ")
    base = _STYLES[kind]
    if not part:
        return base
    text = Style(10, True, fill=base.fill, align="left", edges="" if kind == "surplus" else base.edges)
    if part == "label":
        return text
    return text._replace(size=8, bold=False, ink="ink" if base.fill else "grey", wrap=part == "long-how")

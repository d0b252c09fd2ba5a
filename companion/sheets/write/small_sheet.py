"""A sheet as a picture among paragraphs, to be read and not written on."""

from collections.abc import Mapping, Sequence

from companion.rules.lines import Line
from companion.rules.sheet import Sheet, Value
from companion.rules.turn import Spot
from companion.rules.words import signed
from companion.sheets.write.pdf_canvas import Pen
from companion.sheets.write.styles import style

#: In millimetres.
LINE_HEIGHT = 4.6
_LABEL, _HOW, _CELL = 36.0, 46.0, 9.0


def draw_small_sheet(pen: Pen, y: float, sheet: Sheet, lines: Sequence[Line], marks: Mapping[Spot, str]) -> float:
    """Draw these lines of a sheet, and return where they end. A marked cell stands out, with its mark or its score."""
    how = _HOW if any(line.how for line in lines) else 0
    for line in lines:
        kind = "score" if line.row else line.shows
        pen.box(1, y, _LABEL, LINE_HEIGHT, style(f"{kind} label")._replace(size=8), line.label)
        if how:
            pen.wrapped_box(1 + _LABEL, y, how, LINE_HEIGHT, style(f"{kind} how")._replace(size=7), line.how)
        values = line.values(sheet)[:1] if line.shows == "grand" else line.values(sheet)
        for column, value in enumerate(values, 1):
            look, text = style(kind)._replace(size=8.5), _text(line, value)
            if line.row and (spot := Spot(line.row, column)) in marks:
                look, text = look._replace(fill="gold", bold=True), marks[spot] or text
            pen.box(1 + _LABEL + how + (column - 1) * _CELL, y, _CELL, LINE_HEIGHT, look, text)
        y += LINE_HEIGHT
    return y


def _text(line: Line, value: Value) -> str:
    if not value:
        return "0" if line.row and value == 0 else ""
    return {"surplus": signed(value), "perfect": line.label}.get(line.shows, str(value))

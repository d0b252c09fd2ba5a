"""The printed sheet, one page a player."""

from collections.abc import Sequence

from companion.rules.game import ROLLS, Game, Player
from companion.rules.owing import rolls_shown
from companion.sheets.layout import layout
from companion.sheets.page_code import PageCode
from companion.sheets.page_geometry import MARGIN, Band, Box, Geometry, page_geometry
from companion.sheets.write import pencil
from companion.sheets.write.card_pdf import draw_rules_card
from companion.sheets.write.pdf_canvas import Pen
from companion.sheets.write.styles import Style, style

_CORNER = Style(8.5, True, ink="grey", align="left", edges="")
_LEGEND = "Small grey figures can still change: pencil in the new ones. A small 0 is a zero."


def write_pdf(game: Game, codes: Sequence[PageCode], with_rules: bool, own_rules: Sequence[str] = ()) -> bytes:
    """Draw a page for each code, which says whose page it is."""
    pen = Pen(codes[0].paper, layout(game.rules).title)
    for code in codes:
        _Page(pen, game, code).draw()
        pen.end_page()
    if with_rules:
        draw_rules_card(pen, game.rules, own_rules)
        pen.end_page()
    return pen.finish()


def _placed(box: Box) -> Box:
    """The box as the pen measures it, from the margins."""
    return box._replace(x=box.x - MARGIN, y=box.y - MARGIN)


class _Page:
    def __init__(self, pen: Pen, game: Game, code: PageCode) -> None:
        self.pen, self.game, self.code = pen, game, code
        self.player: Player = game.players[code.seat - 1] if code.seat else game.player._replace(name="")
        self.final = pencil.is_final(game, self.player)
        self.layout = layout(game.rules)
        self.geometry: Geometry = page_geometry(game.rules, code.paper)

    def draw(self) -> None:
        self._head()
        for band in self.geometry.bands:
            self._band(band)
        self._ticks()
        for rule in map(_placed, self.geometry.heavy):
            self.pen.line([(rule.x, rule.y), (rule.right, rule.bottom)], 1.1, "ink")

    def _box(self, box: Box, look: Style, text: str = "") -> None:
        self.pen.box(*_placed(box), look, text)

    def _head(self) -> None:
        page, notes = self.geometry, self.layout.notes
        self.pen.qr_code(*_placed(page.code)[:3], self.code.text)
        words = self.layout.title.split()
        height = page.title.height / len(words)
        for number, word in enumerate(words):
            line = page.title._replace(y=page.title.y + number * height, height=height)
            self._box(line, style("title")._replace(size=19), word)
        for key, box, text in (("name", page.name, self.player.name), ("date", page.date, self.code.day or "")):
            self._box(box._replace(x=box.x - 14, width=14), style("caption"), notes[key].label)
            self._box(box, style(key), text)
        look = Style(11 if self.game.is_over else 9, True, align="right", edges="")
        self._box(page.status, look, pencil.status(self.game, self.player))
        if self.player.sheet.filled and not self.final:
            foot = Box(MARGIN - 1.2, page.grand.bottom + 1, page.frame.width, 3.5)
            self._box(foot, _CORNER._replace(size=7, bold=False), _LEGEND)

    def _band(self, band: Band) -> None:
        line, sheet = band.line, self.player.sheet
        kind = "score" if line.row else line.shows
        self.pen.wrapped_box(*_placed(band.label), style(f"{kind} label"), line.label)
        self.pen.wrapped_box(*_placed(band.how), style(f"{kind} how"), line.how)
        for column, (box, entry) in enumerate(zip(band.cells, pencil.entries(line, sheet, self.final), strict=True), 1):
            look = style(kind)
            if not entry.is_settled:
                self._box(box, look)
                self._corner(box, entry.text)
                continue
            if line.row and entry.text == "0":
                look = look._replace(fill="rose", ink="red", bold=True)
            elif kind in ("upper", "perfect") and sheet.is_perfect(column):
                look = look._replace(fill="gold")
            self._box(box, look, entry.text)

    def _corner(self, box: Box, text: str) -> None:
        look = _CORNER._replace(size=7.5, bold=False) if text[:1].isalpha() or " " in text else _CORNER
        for number, words in enumerate(text.splitlines()):
            self._box(Box(box.x - 0.5, box.y + 0.4 + 2.7 * number, box.width + 1, 3), look, words)

    def _ticks(self) -> None:
        player, rounds = self.player, self.game.rules.mcguffin_rounds
        done = min(player.sheet.filled, rounds)
        owed = ROLLS - rolls_shown(self.game, player)
        counts = {  # how many are ticked, and how many of those are settled
            "mcguffin": (done, done),
            "earned": (player.extra_rounds, pencil.settled_rounds(player, self.final)),
            "played": (player.played, player.played),
            "owed": (owed, owed if self.final else 0),
        }
        for key, group in self.geometry.ticks.items():
            self._box(group.label, Style(9, True, align="left", edges=""), self.layout.notes[key].label)
            ticked, settled = counts[key]
            for number, box in enumerate(group.boxes):
                self._box(box, Style(5.5, ink="grey"), "" if number < ticked else str(number + 1))
                if number < ticked:
                    self._tick(box, is_settled=number < settled)
        if not rounds:
            return
        label = self.geometry.ticks["mcguffin"].label
        self._box(
            label._replace(y=label.bottom - 0.8, height=3.5), style("surplus how"), self.layout.notes["mcguffin"].how
        )
        if not self.geometry.ticks["mcguffin"].boxes:
            is_settled = done == rounds
            look = Style(9, align="right", edges="b")
            self._box(self.geometry.mcguffin, look, f"{done if is_settled else ''} of {rounds}")
            self._corner(self.geometry.mcguffin, "" if is_settled or not done else str(done))

    def _tick(self, box: Box, is_settled: bool) -> None:
        x, y, *_ = _placed(box)
        scale, weight, ink = (1.0, 1.2, "ink") if is_settled else (0.55, 0.7, "grey")
        points = [(x + across * scale, y + down * scale) for across, down in ((1, 2.5), (1.9, 3.6), (3.7, 1))]
        self.pen.line(points, weight, ink)

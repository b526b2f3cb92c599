"""What a board shows, and how each cell of that is drawn at each size."""

from dataclasses import dataclass, field

from rich.segment import Segment
from rich.style import Style

from battleship_client.session.chart import Chart, Square
from battleship_client.tui.looks import Look
from battleship_client.words.game import percent
from battleship_shared.cells import Cell

Scale = tuple[int, int]
"""A cell's columns and rows."""

# One drawing for each cell height. Every mark has a shape of its own, so colour is never needed.
_ART: dict[str, tuple[tuple[str, ...], ...]] = {
    "water": (("·",), ("· ", ""), ("", "·", "")),
    "ship": (("■",), ("▗▖", "▝▘"), ("", "▐█▌", "")),
    "miss": (("○",), ("╭╮", "╰╯"), ("╭───╮", "│   │", "╰───╯")),
    "hit": (("X",), ("╲╱", "╱╲"), ("╲ ╱", "╳", "╱ ╲")),
    "sunk": (("#",), ("##", "##"), ("###", "###", "###")),
    "pick": (("+",), ("++", "++"), ("│", "──┼──", "│")),
    "flash": (("*",), ("**", "**"), ("╲│╱", "─*─", "╱│╲")),
    "illegal": (("!",), ("!!", "!!"), ("", "!!!", "")),
}
_CURSOR = (("[]",), ("┌┐", "└┘"), ("┌┐", "││", "└┘"))
_LAST = (("()",), ("╭╮", "╰╯"), ("╭╮", "││", "╰╯"))
_SHADES = ("ship", "second ship", "third ship")
_HULL = ("ship", "hit", "sunk")


@dataclass(frozen=True)
class Picture:
    title: str = ""
    chart: Chart = field(default_factory=dict)
    is_active: bool = False
    afloat: tuple[tuple[int, bool], ...] = ()
    """Each ship's length, and whether it is still up."""
    cursor: Cell | None = None
    tones: dict[Cell, str] = field(default_factory=dict)
    """Cells drawn in another of the look's styles: picked, legal, illegal and so on."""
    pencil: dict[Cell, str] = field(default_factory=dict)
    heat: dict[Cell, float] = field(default_factory=dict)
    chosen: frozenset[Cell] = frozenset()
    starred: frozenset[Cell] = frozenset()


def paint(picture: Picture, cell: Cell, scale: Scale, row: int, look: Look) -> list[Segment]:
    """One row of one cell: a left edge, the middle and a right edge."""
    width, height = scale
    square, tone = picture.chart.get(cell, Square()), picture.tones.get(cell)
    is_aimed, is_hull = cell == picture.cursor, square.kind in _HULL
    sea = look.style("ripple" if sum(cell) % 2 else "water")
    style = look.style("cursor") if is_aimed and not is_hull else _fill(picture, cell, sea, look)
    if label := _label(picture, cell, square, tone):
        return [Segment((label if row == (height - 1) // 2 else "").center(width), style)]

    art = _ART.get(tone or "") or _ART[square.kind]
    # With no background to give it a shape, a hull is filled with its small mark.
    drawn = art[0][0] * (width - 2) if is_hull and not look.is_painted else art[height - 1][row]
    if is_aimed:
        edges = [Segment(edge, look.style("cursor")) for edge in _CURSOR[height - 1][row]]
    elif square.is_last:
        bright = style if is_hull else style + look.style("last")
        edges = [Segment(edge, bright) for edge in _LAST[height - 1][row]]
    elif is_hull and look.is_painted:
        tip = Style(color=style.bgcolor, bgcolor=sea.bgcolor)
        edges = [
            Segment(" ", style) if _hull_goes_on(picture.chart, cell, way) else Segment(edge, tip)
            for way, edge in ((-1, "▐"), (1, "▌"))
        ]
    else:
        edges = [Segment(" ", style)] * 2
    return [edges[0], Segment(drawn.center(width - 2), style), edges[1]]


def _fill(picture: Picture, cell: Cell, sea: Style, look: Look) -> Style:
    if cell in picture.chosen:
        return look.style("chosen")
    if cell in picture.heat:
        share = picture.heat[cell] / (max(picture.heat.values()) or 1)
        return Style.parse(look.heat[round(share * (len(look.heat) - 1))])
    square = picture.chart.get(cell, Square())
    if tone := picture.tones.get(cell):
        return sea + look.style(tone)
    if square.kind == "water":
        return sea + look.style("last") if picture.pencil.get(cell) else sea
    return sea + look.style(_SHADES[square.shade % 3] if square.kind == "ship" else square.kind)


def _hull_goes_on(chart: Chart, cell: Cell, way: int) -> bool:
    ship = chart[cell].ship
    return bool(ship) and ship == chart.get(Cell(cell.row, cell.column + way), Square()).ship


def _label(picture: Picture, cell: Cell, square: Square, tone: str | None) -> str:
    """Three characters that take the place of a drawing."""
    if cell in picture.heat:
        sign = ">" if cell in picture.chosen else "*" if cell in picture.starred else " "
        return sign + percent(picture.heat[cell]).rjust(2)
    guess = picture.pencil.get(cell, "")
    if square.kind == "called" and tone != "flash":
        return f"{square.volley:>2}{guess or ('<' if square.is_last else ' ')}"
    return f" {guess}?" if guess and tone != "pick" else ""

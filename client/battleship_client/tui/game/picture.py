"""What a board shows, and how each cell of that is drawn at each size."""

from dataclasses import dataclass, field

from rich.segment import Segment
from rich.style import Style

from battleship_client.model.marks import Marks, Square
from battleship_client.tui.palettes import Palette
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
    "unfamiliar": (("?",), ("??", "??"), ("", "???", "")),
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
    marks: Marks = field(default_factory=dict)
    is_active: bool = False
    afloat: tuple[tuple[int, bool], ...] = ()
    """Each ship's length, and whether it is still up."""
    cursor: Cell | None = None
    tones: dict[Cell, str] = field(default_factory=dict)
    """Cells drawn in another of the palette's styles: picked, legal, illegal and so on."""
    pencil: dict[Cell, str] = field(default_factory=dict)
    heat: dict[Cell, float] = field(default_factory=dict)
    chosen: frozenset[Cell] = frozenset()
    starred: frozenset[Cell] = frozenset()


def paint(picture: Picture, cell: Cell, scale: Scale, row: int, palette: Palette) -> list[Segment]:
    """One row of one cell: a left edge, the middle and a right edge."""
    width, height = scale
    square, tone = picture.marks.get(cell, Square()), picture.tones.get(cell)
    is_aimed, is_hull = cell == picture.cursor, square.kind in _HULL
    sea = palette.style("ripple" if sum(cell) % 2 else "water")
    style = (
        palette.style("cursor") if is_aimed and not is_hull else _fill(picture, cell, sea, palette)
    )
    if label := _label(picture, cell, square, tone):
        return [Segment((label if row == (height - 1) // 2 else "").center(width), style)]

    art = _ART.get(tone or "") or _ART[square.kind]
    # With no background to give it a shape, a hull is filled with its small mark.
    drawn = art[0][0] * (width - 2) if is_hull and not palette.is_painted else art[height - 1][row]
    if is_aimed:
        edges = [Segment(edge, palette.style("cursor")) for edge in _CURSOR[height - 1][row]]
    elif square.is_last:
        bright = style if is_hull else style + palette.style("last")
        edges = [Segment(edge, bright) for edge in _LAST[height - 1][row]]
    elif is_hull and palette.is_painted:
        tip = Style(color=style.bgcolor, bgcolor=sea.bgcolor)
        edges = [
            Segment(" ", style) if _hull_goes_on(picture.marks, cell, way) else Segment(edge, tip)
            for way, edge in ((-1, "▐"), (1, "▌"))
        ]
    else:
        edges = [Segment(" ", style)] * 2
    return [edges[0], Segment(drawn.center(width - 2), style), edges[1]]


def _fill(picture: Picture, cell: Cell, sea: Style, palette: Palette) -> Style:
    if cell in picture.chosen:
        return palette.style("chosen")
    if cell in picture.heat:
        share = picture.heat[cell] / (max(picture.heat.values()) or 1)
        return Style.parse(palette.heat[round(share * (len(palette.heat) - 1))])
    square = picture.marks.get(cell, Square())
    if tone := picture.tones.get(cell):
        return sea + palette.style(tone)
    if square.kind == "water":
        return sea + palette.style("last") if picture.pencil.get(cell) else sea
    if square.kind == "unfamiliar":
        return sea + palette.style("called")
    return sea + palette.style(_SHADES[square.shade % 3] if square.kind == "ship" else square.kind)


def _hull_goes_on(marks: Marks, cell: Cell, way: int) -> bool:
    here, beside = marks[cell], marks.get(Cell(cell.row, cell.column + way), Square())
    return bool(here.ship) and (here.ship, here.shade) == (beside.ship, beside.shade)


def _label(picture: Picture, cell: Cell, square: Square, tone: str | None) -> str:
    """Three characters that take the place of a drawing."""
    if cell in picture.heat:
        sign = ">" if cell in picture.chosen else "*" if cell in picture.starred else " "
        return sign + percent(picture.heat[cell]).rjust(2)
    guess = picture.pencil.get(cell, "")
    if square.kind == "called" and tone != "flash":
        return f"{square.volley:>2}{guess or ('<' if square.is_last else ' ')}"
    return f" {guess}?" if guess and tone != "pick" else ""

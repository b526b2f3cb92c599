"""What a board shows, and how each cell of that is drawn at each size."""

from dataclasses import dataclass, field
from functools import cache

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
    framed: frozenset[Cell] = frozenset()
    starred: frozenset[Cell] = frozenset()


def paint(picture: Picture, cell: Cell, scale: Scale, row: int, look: Look) -> list[Segment]:
    """One row of one cell: a left edge, the middle and a right edge."""
    width, height = scale
    square, tone = picture.chart.get(cell, Square()), picture.tones.get(cell)
    sea = _style(look.board["ripple" if sum(cell) % 2 else "water"])
    role = tone or (_SHADES[square.shade % 3] if square.kind == "ship" else square.kind)
    style = sea if role == "water" else sea + _style(look.board[role])
    is_aimed = cell == picture.cursor or cell in picture.framed
    if cell in picture.heat:
        level = picture.heat[cell] / (max(picture.heat.values()) or 1) * (len(look.heat) - 1)
        style = _style(look.heat[round(level)])
    if is_aimed and (square.kind not in _HULL or not look.is_painted):
        style = _style(look.board["cursor"])
    if label := _label(picture, cell, square, tone):
        text = label.rjust(3) if row == (height - 1) // 2 else ""
        if square.kind == "water" and cell not in picture.heat and not is_aimed:
            style += _style(look.board["last"])
        if is_aimed and cell in picture.heat:
            text = text and f">{text[1:]}"
        return [Segment(text.center(width), style)]
    art = _ART.get(tone or "") or _ART[square.kind]
    drawn = art[height - 1][row]
    if not look.is_painted and square.kind in _HULL and tone not in _ART:
        # With no background to give it a shape, a hull is filled with its small mark.
        drawn = art[0][0] * (width - 2)
    middle = Segment(drawn.center(width - 2), style)
    if is_aimed or square.is_last:
        left, right = tuple((_CURSOR if is_aimed else _LAST)[height - 1][row])
        edge = style if is_aimed or square.kind in _HULL else style + _style(look.board["last"])
        edge = _style(look.board["cursor"]) if is_aimed else edge + Style(bold=True)
        return [Segment(left, edge), middle, Segment(right, edge)]
    if square.kind in _HULL and look.is_painted:
        bow = Style(color=style.bgcolor, bgcolor=sea.bgcolor)
        return [
            Segment(" ", style) if square.joins_left else Segment("▐", bow),
            middle,
            Segment(" ", style) if square.joins_right else Segment("▌", bow),
        ]
    return [Segment(" ", style), middle, Segment(" ", style)]


def _label(picture: Picture, cell: Cell, square: Square, tone: str | None) -> str:
    """Up to three characters that take the place of a drawing."""
    if cell in picture.heat:
        return ("*" if cell in picture.starred else " ") + percent(picture.heat[cell]).rjust(2)
    guess = picture.pencil.get(cell, "")
    if square.kind == "called" and tone != "flash":
        return f"{square.volley:>2}{guess or ('<' if square.is_last else ' ')}"
    return f" {guess}?" if guess and tone != "pick" else ""


@cache
def _style(description: str) -> Style:
    return Style.parse(description)

"""One cell: the water, any ship on it, then its mark, then the aim.

Every mark has a shape of its own, so colour is never needed. Glyphs come from WGL4, the set that
the usual terminal fonts of every system share.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment

from battleship_client.model.marks import Square
from battleship_client.tui.game.art.canvas import Canvas, Scale
from battleship_client.tui.game.art.ships import deck_of, draw_ship
from battleship_client.tui.look.palettes import HEAT_LEVELS, Palette

_SHADES = " ·░▒▓"
_FIRE = {"r": "hit", "o": "flame", "y": "spark"}
_FLAMES = {
    2: ("o.y.o", "royor"),
    3: ("...r...", ".r.o.r.", ".oyyyo.", "royyyor", ".royor.", "..rrr.."),
}
_FOAM = {"w": "spray", "f": "foam"}
_SPLASH = (".......", "..fwf..", ".w...w.", ".w...w.", "..fwf..", ".......")
# One drawing for each cell height.
_DRAWINGS = {
    "miss": (("○",), ("·:·", "≈○≈"), ("· : ·", "≈ ○ ≈", "")),
    "hit": (("X",), ("\\|/", " X "), ("\\ | /", "- X -", "/ | \\")),
    "pick": (("+",), ("│", "─┼─"), ("│", "──┼──", "│")),
    "flash": (("☼",), ("\\|/", "/|\\"), ("\\ | /", "──☼──", "/ | \\")),
    "wake": (("≈≈≈",), ("≈≈≈", "≈≈≈"), ("≈ ≈ ≈", "≈ ≈", "≈ ≈ ≈")),
    "illegal": (("!",), ("!", ""), ("", "!", "")),
    "debris": (("░×░",), ("░░░", "░×░"), ("░░░░░", "░░×░░", "░░░░░")),
}
_CURSOR = (("[]",), ("┌┐", "└┘"), ("┌┐", "  ", "└┘"))
_LAST = (("()",), ("  ", "()"), ("  ", "()", "  "))


class Look(NamedTuple):
    """All that decides how a cell is drawn."""

    square: Square
    swell: int
    """Which of the sea's patterns it has."""
    tone: str = ""
    is_aimed: bool = False
    guess: str = ""
    hits: int | None = None
    """How many shots of its volley hit, where that is all that is known."""
    has_sunk: bool = False
    """That volley sank a ship."""
    heat: int | None = None
    chance: str = ""
    is_best: bool = False
    is_by_clock: bool = False
    votes: int = 0
    """How many members of a team have picked it."""


@lru_cache(maxsize=4096)
def draw_cell(look: Look, scale: Scale, palette: Palette) -> list[list[Segment]]:
    canvas = Canvas(*scale)
    if look.heat is not None:
        _odds(canvas, look, palette)
    elif look.votes and look.tone != "flash":
        _votes(canvas, look)
    elif look.tone in ("flash", "pick") or (look.tone == "wake" and look.square.kind == "water"):
        _drawing(canvas, look.tone, f"{look.tone} ink")
    else:
        _contents(canvas, look, scale, palette)
    ground = _ground(look)
    if look.is_aimed:
        _aim(canvas, look, paper=None if ground in ("cursor", "shot") else "cursor")
    return [
        list(Segment.simplify(Segment(it.glyph, palette.spot(*it[1:], ground)) for it in line))
        for line in canvas.lines()
    ]


def shade_of(heat: int) -> str:
    """The character that stands for a heat level, where backgrounds are not painted."""
    return _SHADES[round(heat * (len(_SHADES) - 1) / (HEAT_LEVELS - 1))]


def _ground(look: Look) -> str:
    kind = look.square.kind
    if look.is_aimed and kind in ("water", "called"):
        return "cursor" if look.heat is None else "shot"
    if look.heat is not None:
        return f"heat {look.heat}"
    if look.tone in ("flash", "pick", "same volley"):
        return look.tone
    if look.votes:
        return "popular" if look.votes > 1 else "vote"
    if kind == "called" and look.hits != 0:
        return "called"
    return "ripple" if look.swell % 2 else "sea"


def _aim(canvas: Canvas, look: Look, paper: str | None) -> None:
    """Draw the aim's brackets, but not over a number, whose half would read as another."""
    # One row has no other corners to show the aim, so there only a volley's label is spared.
    spares_lettering = canvas.rows > 1 or look.square.kind == "called" or look.votes
    for x, row, bracket in _edges(canvas, _CURSOR):
        glyph = canvas.spot(x, row).glyph
        if not (spares_lettering and (glyph.isalnum() or glyph in ("!", "%"))):
            canvas.write(x, row, bracket, "cursor ink", paper)


def _contents(canvas: Canvas, look: Look, scale: Scale, palette: Palette) -> None:
    square, middle = look.square, scale.rows // 2
    if square.hull:
        _hull(canvas, look, scale, palette)
    match square.kind:
        case "water" if look.guess:
            canvas.centre(middle, f" {look.guess}?", "cursor ink" if look.is_aimed else "aim")
        case "water" if look.is_aimed:
            canvas.centre(middle, "·" if scale.rows < 3 else "─ · ─", "cursor ink")
        case "water":
            _waves(canvas, look.swell, palette)
        case "ship" if look.tone == "illegal":
            _drawing(canvas, "illegal", "hit ink")
        case "miss" if scale.rows == 3 and palette.is_painted:
            canvas.sprite(_SPLASH, _FOAM)
            canvas.centre(middle, "○", "miss")
        case "miss":
            _drawing(canvas, "miss", "miss")
        case "hit":
            _hit(canvas, look, palette)
        case "sunk" if not square.hull:
            canvas.fill("wreck" if palette.is_painted else "")
            _drawing(canvas, "debris", "ember")
        case "sunk" if look.is_aimed and scale.rows == 1:
            canvas.write(1, 0, "×", "ember")
        case "called" if look.tone == "spent":
            sign, ink = ("○", "miss") if look.hits == 0 else ("•", "called ink")
            canvas.centre(middle, sign, ink)
        case "called":
            _called(canvas, look)
    has_room = square.kind not in ("called", "sunk") and (scale.columns > 4 or not _tag(square))
    if square.is_last and has_room:
        for x, row, bracket in _edges(canvas, _LAST):
            is_on_fire = square.kind == "hit" and canvas.spot(x, row).paper
            canvas.write(x, row, bracket, "spark" if is_on_fire else "aim")


def _hull(canvas: Canvas, look: Look, scale: Scale, palette: Palette) -> None:
    square, hull = look.square, look.square.hull
    assert hull
    deck = deck_of(square.shade if scale.rows == 1 else 0)
    if square.kind == "sunk":
        deck = "wreck"
    elif square.kind == "hit" and scale.rows == 1:
        deck = "hit"
    elif look.tone in ("legal", "illegal"):
        deck = look.tone
    across, down = (square.part, 0) if hull.is_across else (0, square.part)
    ship = draw_ship(hull, scale, deck, palette.is_painted)
    canvas.copy_from(ship, across * scale.columns, down * scale.rows)


def _waves(canvas: Canvas, swell: int, palette: Palette) -> None:
    if canvas.rows == 1:
        canvas.centre(0, "~", "wave")
    elif not palette.is_painted:
        canvas.centre(canvas.rows // 2, "~", "wave")
    else:
        crest = ("~", "~~", "≈")[swell % 3]
        canvas.write(1 + swell // 2 % (canvas.columns - 2), swell // 3 % canvas.rows, crest, "wave")


def _hit(canvas: Canvas, look: Look, palette: Palette) -> None:
    """Draw a hit, with the start of the ship's name if only the answer tells it."""
    square, middle = look.square, canvas.rows // 2
    label = "X" if look.is_aimed and canvas.rows == 1 else f"X{_tag(square)}"
    ink = "spark" if square.is_last and canvas.rows == 1 else "hit ink"
    if canvas.rows == 1:
        # A ship in plain sight keeps its bow and stern.
        for x, glyph in enumerate(label.center(3)):
            if not square.hull or x == 1 or canvas.spot(x, 0).paper:
                canvas.write(x, 0, glyph, ink, "hit")
    elif not palette.is_painted:
        canvas.fill("hit")
        _drawing(canvas, "hit", ink)
        canvas.centre(middle, label, ink)
    else:
        canvas.sprite(_FLAMES[canvas.rows], _FIRE)
        if canvas.rows == 2:
            canvas.write(0, middle, label.center(canvas.columns), ink, "hit")
        else:
            canvas.centre(middle, label, "blast ink")


def _tag(square: Square) -> str:
    return "" if square.hull else (square.ship or "")[:2]


def _votes(canvas: Canvas, look: Look) -> None:
    """Draw how many have picked the cell, after a + if the viewer is one of them."""
    is_squeezed = look.is_aimed and canvas.rows == 1
    label = ("+" if look.tone == "pick" else "•") + (
        "" if is_squeezed else str(min(look.votes, 99))
    )
    ink = "cursor ink" if look.is_aimed else "pick ink" if look.tone == "pick" else "vote ink"
    canvas.write((canvas.columns - len(label) + 1) // 2, canvas.rows // 2, label, ink)


def _called(canvas: Canvas, look: Look) -> None:
    """Draw how many of the cell's volley hit, and the player's guess."""
    ink = (
        "same volley ink"
        if look.tone == "same volley"
        else "blank"
        if look.hits == 0
        else "called ink"
    )
    if look.is_aimed:
        ink = "cursor ink"
    elif look.guess.endswith("!"):
        canvas.fill("illegal")
        ink = "hit ink"
    sign = "*" if look.has_sunk else "<" if look.square.is_last else ""
    label = f"{look.hits}{look.guess or sign}"
    # The digit keeps its column, whatever follows it.
    x = min((canvas.columns - 1) // 2, canvas.columns - len(label))
    canvas.write(x, canvas.rows // 2, label, ink)


def _odds(canvas: Canvas, look: Look, palette: Palette) -> None:
    """Draw the chance of a ship or, for the shots and the best cells, their signs."""
    assert look.heat is not None
    ink = "cursor ink" if look.is_aimed else f"heat {look.heat} ink"
    middle = canvas.rows // 2
    sign = "?" if look.is_by_clock else "♦" if look.is_best else "+" if look.is_aimed else ""
    if not palette.is_painted and not sign:
        shade = shade_of(look.heat)
        # Beside a figure, ASCII's shading would read as part of it.
        shaded = [row for row in range(canvas.rows) if row != middle] or [middle]
        for row in shaded:
            canvas.write(0, row, shade * canvas.columns if shade != "·" else "·", ink)
        if canvas.rows == 1:
            return
    if look.is_best and not look.is_aimed:
        canvas.fill("best")
        ink = "best ink"
    figure = _figure(look.chance, canvas.columns)
    if canvas.rows == 1:
        # Figures here touch, so only the likelier half have one.
        is_likely = look.heat >= HEAT_LEVELS // 2
        canvas.centre(0, sign or (f"{figure:>3}" if is_likely else ""), ink)
    else:
        canvas.centre(middle, figure, ink)
        canvas.centre(middle - 1, sign, ink)


def _figure(chance: str, room: int) -> str:
    """A chance as text. It is never a bare digit, which would pass for a volley's hits."""
    if chance == "0":
        return ""
    return f"{chance}%" if len(chance) < room else "!!"


def _drawing(canvas: Canvas, name: str, ink: str) -> None:
    for row, line in enumerate(_DRAWINGS[name][canvas.rows - 1]):
        canvas.centre(row, line, ink)


def _edges(canvas: Canvas, pairs: tuple[tuple[str, ...], ...]) -> Iterator[tuple[int, int, str]]:
    """The column, row and glyph of each bracket."""
    for row, pair in enumerate(pairs[canvas.rows - 1]):
        yield 0, row, pair[0]
        yield canvas.columns - 1, row, pair[1]

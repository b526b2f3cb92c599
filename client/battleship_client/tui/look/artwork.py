"""The game's logo, its ship and its trophy, in pixels or in ASCII."""

from functools import lru_cache
from typing import Any

from textual.app import App
from textual.content import Content

from battleship_client import terminal
from battleship_client.tui.look.palettes import current_palette
from battleship_client.tui.look.pixels import enlarged, paint
from battleship_client.tui.look.text import NEWLINE, styled

_LOGO_LETTERS = "BATLESHIPCMON"
_LOGO_FONT = (
    "####.  .###.  ###### ##...  #####  .####  ##.##  ##  ####.  .####  ##...##  .###.  ##..##",
    "##.##  ##.##  ..##.. ##...  ##...  ##...  ##.##  ##  ##.##  ##...  ###.###  ##.##  ###.##",
    "####.  ##.##  ..##.. ##...  ####.  ####.  #####  ##  ##.##  ##...  ##.#.##  ##.##  ######",
    "##.##  #####  ..##.. ##...  ##...  ..###  ##.##  ##  ####.  ##...  ##...##  ##.##  ##.###",
    "##.##  ##.##  ..##.. ##...  ##...  ...##  ##.##  ##  ##...  ##...  ##...##  ##.##  ##..##",
    "####.  ##.##  ..##.. #####  #####  ####.  ##.##  ##  ##...  .####  ##...##  .###.  ##..##",
)
_SHIP = (
    "                         grr                              ",
    "                         g      ss                   f    ",
    "                       hhhhh   ss                  f fr f ",
    "                       hfhfh  ggg                   frrf  ",
    "            ggggg     hhhhhhh ggg hh      ggggg    ffrrff ",
    "     gggg      hhhh  hhhhhhhhhhhhhhhh  hhhh          rr   ",
    "hhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhh     wrrw  ",
    " hhhhghhhghhhghhhghhhghhhghhhghhhghhhghhhghhhhh    wwwwww ",
)
_WAVES = ("ww   www    ", "wwwwwwwwwwww")
_ASCII_SHIP = (
    "                     |>                         ",
    "             __   __[#]__|_|_    __        \\|/  ",
    "  ___=======[__]_|___________|__[__]====  --*-- ",
    "  \\  o   o   o   o   o   o   o   o   o |   /|\\  ",
)
_TROPHY = (
    "ff ffffffff ff",
    "f  ffffffff  f",
    "ff ffffffff ff",
    " ffffffffffff ",
    "    ffffff    ",
    "      ff      ",
    "      ff      ",
    "    ffffff    ",
)
_ASCII_TROPHY = (
    " .-=======-. ",
    "(|    1    |)",
    "  \\       /  ",
    "   '-. .-'   ",
    "    _| |_    ",
)
_INKS = {"h": "$muted", "g": "$rule", "s": "$rule", "w": "$calm", "f": "$gold", "r": "$bad"}


def headline(word: str, scale: int = 1) -> Content:
    """BATTLESHIP or CHAMPION, in letters three lines high at the smallest."""
    if not terminal.is_unicode() and scale == 1:
        return styled("  ".join(word), "bold $gold")
    glyphs = [dict(zip(_LOGO_LETTERS, row.split(), strict=True)) for row in _LOGO_FONT]
    rows = enlarged([".".join(row[letter] for letter in word) for row in glyphs], scale)
    return paint(rows, {"#": "$gold"}, may_blend=False)


def seascape(app: App[Any], width: int, scale: int = 1) -> Content:
    """A sea that wide, with a battleship under fire in the middle."""
    if not terminal.is_unicode():
        ship = [styled(row, "$muted") for row in _placed(_ASCII_SHIP, width)]
        return NEWLINE.join([*ship, styled(("~^~~-" * width)[:width], "$calm")])
    return _painted_sea(width, scale, current_palette(app).is_painted)


def trophy() -> Content:
    if not terminal.is_unicode():
        return styled("\n".join(_ASCII_TROPHY), "bold $gold")
    return paint(_TROPHY, _INKS, may_blend=False)


@lru_cache(4)
def _painted_sea(width: int, scale: int, may_blend: bool) -> Content:
    across = width // scale
    ship = _placed(_SHIP, across)
    crests, deep = ((row * across)[:across] for row in _WAVES)
    hull = ship[-1].replace("g", "h")
    waterline = "".join(crest.strip() or it for crest, it in zip(crests, hull, strict=True))
    return paint(enlarged([*ship, waterline, deep], scale), _INKS, may_blend=may_blend)


def _placed(rows: tuple[str, ...], width: int) -> list[str]:
    return [row.center(width)[:width] for row in rows]

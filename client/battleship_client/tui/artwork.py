"""The game's logo, its ship and its trophy, in pixels or in ASCII."""

from functools import lru_cache
from typing import Any

from textual.app import App
from textual.content import Content

from battleship_client import terminal
from battleship_client.tui.palettes import current_palette
from battleship_client.tui.widgets.pixels import enlarged, paint
from battleship_client.tui.widgets.text import NEWLINE, styled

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
_LOGO_BESIDE_SHIP, _LOGO_INDENT = 130, 4
_INKS = {"h": "$muted", "g": "$rule", "s": "$rule", "w": "$calm", "f": "$gold", "r": "$bad"}


def headline(word: str, scale: int = 1) -> Content:
    """BATTLESHIP or CHAMPION, in letters three lines high at the smallest."""
    if not terminal.is_unicode() and scale == 1:
        return styled("  ".join(word), "bold $gold")
    glyphs = [dict(zip(_LOGO_LETTERS, row.split(), strict=True)) for row in _LOGO_FONT]
    rows = enlarged([".".join(row[letter] for letter in word) for row in glyphs], scale, scale)
    return paint(rows, {"#": "$gold"}, may_blend=False)


def seascape(app: App[Any], width: int, scale: int = 1) -> Content:
    """A battleship under fire, in the middle of a sea that wide."""
    if not terminal.is_unicode():
        ship = [styled(row.center(width), "$muted") for row in _ASCII_SHIP]
        return NEWLINE.join([*ship, styled(("~^~~-" * width)[:width], "$calm")])
    return _painted_sea(width, scale, current_palette(app).is_painted)


@lru_cache(4)
def _painted_sea(width: int, scale: int, may_blend: bool) -> Content:
    across = width // scale
    sea = [(row * across)[:across] for row in _WAVES]
    rows = [*(row.center(across)[:across] for row in _SHIP), *sea]
    # The hull shows between the crests.
    hull = rows[-3].replace("g", "h")
    rows[-2] = "".join(crest.strip() or under for crest, under in zip(rows[-2], hull, strict=True))
    return paint(enlarged(rows, scale, scale), _INKS, may_blend=may_blend)


def masthead(app: App[Any], width: int) -> Content:
    """The seascape and, where the sky has room for it, the logo."""
    sky = seascape(app, width).split()
    if width < _LOGO_BESIDE_SHIP:
        return NEWLINE.join(sky)
    logo = headline("BATTLESHIP").split()
    room = logo[0].cell_length + _LOGO_INDENT
    sea = seascape(app, width - room).split()
    above = [line.pad_left(_LOGO_INDENT) for line in logo] + [Content()] * len(sea)
    rows = [left.truncate(room, pad=True) + right for left, right in zip(above, sea, strict=False)]
    return NEWLINE.join([*rows[:-1], sky[-1]])


def trophy() -> Content:
    if not terminal.is_unicode():
        return styled("\n".join(_ASCII_TROPHY), "bold $gold")
    return paint(_TROPHY, _INKS, may_blend=False)

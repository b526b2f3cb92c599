"""A link as a QR code that a phone can read off the screen."""

from functools import cache
from itertools import groupby
from typing import Any

import segno
from textual.app import App
from textual.content import Content

from battleship_client import terminal
from battleship_client.tui.look.palettes import pick_palette
from battleship_client.tui.look.pixels import paint
from battleship_client.tui.look.text import NEWLINE

_QUIET_MODULES = 4
_DARK, _LIGHT = "#", "."
_INKS = {_DARK: "#000000", _LIGHT: "#ffffff"}


def qr_picture(app: App[Any], url: str) -> Content:
    """Dark on light, whatever the theme."""
    if not app.no_color:
        return _draw(url, None, terminal.is_unicode())
    # With no colour there is only the text's ink, which is light unless the paper is.
    is_dark = pick_palette("auto", has_many_colours=True).theme.dark
    return _draw(url, _LIGHT if is_dark else _DARK, terminal.is_unicode())


def size_of(picture: Content) -> tuple[int, int]:
    lines = picture.split()
    return lines[0].cell_length, len(lines)


@cache
def _draw(url: str, only_inked: str | None, is_unicode: bool) -> Content:
    code = segno.make_qr(url, error="L")
    rows = [
        "".join(_DARK if module else _LIGHT for module in row)
        for row in code.matrix_iter(border=_QUIET_MODULES)
    ]
    if is_unicode and only_inked:
        return paint(rows, {only_inked: "none"}, may_blend=False)
    if is_unicode:
        return paint(rows, _INKS)
    styles = {module: f"on {ink}" for module, ink in _INKS.items()}
    if only_inked:
        styles = {module: "reverse" if module == only_inked else "" for module in _INKS}
    return NEWLINE.join(
        Content.assemble(*(("  " * len(list(run)), styles[it]) for it, run in groupby(row)))
        for row in rows
    )

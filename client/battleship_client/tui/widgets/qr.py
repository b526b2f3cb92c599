"""A link as a QR code that a phone can read off the screen."""

from functools import cache
from itertools import groupby
from typing import Any

from textual.app import App
from textual.content import Content

from battleship_client import terminal
from battleship_client.tui.widgets.pixels import paint
from battleship_client.tui.widgets.text import NEWLINE

_QUIET_MODULES = 4
_DARK, _LIGHT = "#", "."
_INKS = {_DARK: "#000000", _LIGHT: "#ffffff"}


def qr_picture(app: App[Any], url: str) -> Content:
    """Dark on light, whatever the theme."""
    return _draw(url, is_unicode=terminal.is_unicode(), has_colour=not app.no_color)


def size_of(picture: Content) -> tuple[int, int]:
    lines = picture.split()
    return lines[0].cell_length, len(lines)


@cache
def _draw(url: str, *, is_unicode: bool, has_colour: bool) -> Content:
    import segno

    code = segno.make_qr(url, error="L")
    rows = [
        "".join(_DARK if module else _LIGHT for module in row)
        for row in code.matrix_iter(border=_QUIET_MODULES)
    ]
    # With no colour, the text is the only light that there is to draw with.
    if is_unicode:
        return paint(rows, _INKS) if has_colour else paint(rows, {_LIGHT: "none"}, may_blend=False)
    papers = {module: f"on {ink}" for module, ink in _INKS.items()}
    styles = papers if has_colour else {_DARK: "", _LIGHT: "reverse"}
    return NEWLINE.join(
        Content.assemble(*(("  " * len(list(run)), styles[it]) for it, run in groupby(row)))
        for row in rows
    )

"""A link as a QR code that a phone can read off the screen."""

import io
from functools import cache
from typing import Any

import segno
from rich.text import Text
from textual.app import App
from textual.content import Content

from battleship_client import terminal
from battleship_client.tui.look.pixels import paint


def qr_picture(app: App[Any], url: str) -> Content:
    return _draw(url, has_colour=not app.no_color, is_unicode=terminal.is_unicode())


def size_of(picture: Content) -> tuple[int, int]:
    lines = picture.split()
    return lines[0].cell_length, len(lines)


@cache
def _draw(url: str, *, has_colour: bool, is_unicode: bool) -> Content:
    """Draw the code dark on light, whatever the theme."""
    code = segno.make_qr(url, error="L")
    if has_colour and is_unicode:
        # segno's blocks leave gaps between rows in many fonts, and a background leaves none.
        rows = ["".join(".#"[module] for module in row) for row in code.matrix_iter()]
        return paint(rows, {"#": "#000000", ".": "#ffffff"})
    code.terminal(printed := io.StringIO(), compact=is_unicode)
    picture = Content.from_rich_text(Text.from_ansi(printed.getvalue().rstrip("\n")))
    return picture.stylize_before("#ffffff on #000000")

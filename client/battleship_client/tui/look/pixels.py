"""Pictures made of half-character pixels."""

from collections.abc import Mapping, Sequence
from itertools import groupby, zip_longest

from textual.content import Content

from battleship_client.tui.look.text import NEWLINE


def paint(rows: Sequence[str], inks: Mapping[str, str], *, may_blend: bool = True) -> Content:
    """Draw rows of pixels, two to a line. Each character is a pixel, in its ink or clear.

    Blending shows two inks in one cell, by using one as its background.
    """
    width = max(map(len, rows))
    lines = []
    for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=""):
        pairs = zip(upper.ljust(width), lower.ljust(width), strict=True)
        cells = [_cell(inks.get(top), inks.get(bottom), may_blend) for top, bottom in pairs]
        runs = ((glyph * len(list(run)), style) for (glyph, style), run in groupby(cells))
        lines.append(Content.assemble(*runs))
    return NEWLINE.join(lines)


def enlarged(rows: Sequence[str], scale: int) -> list[str]:
    return ["".join(pixel * scale for pixel in row) for row in rows for _ in range(scale)]


def _cell(top: str | None, bottom: str | None, may_blend: bool) -> tuple[str, str]:
    if top and bottom:
        # A background fills its cell in every font, which a block does not.
        return ("▄", f"{bottom} on {top}") if may_blend else ("█", top)
    if top:
        return "▀", top
    return ("▄", bottom) if bottom else (" ", "")

"""Comparing a screen with a file that holds its characters, then its colours.

RENEW_SNAPSHOTS=1 writes the files afresh.
"""

import difflib
import os
import string
import zlib
from contextlib import suppress
from pathlib import Path

from tests.support.players import eventually

FOLDER = Path(__file__).parents[1] / "client" / "tui" / "snapshots"
SIZES = ((80, 24), (120, 36))
SMALLEST = SIZES[:1]
LARGEST = (200, 55)

_SYMBOLS = string.ascii_letters + string.digits + "!#$%&*+-:;<=>?@^_~"
_SPARE_SYMBOLS = "".join(map(chr, range(0xC0, 0x180)))


async def matches_snapshot(screen, name, sizes=SIZES):
    """At every size. The name is a path, such as `game/battle`."""
    for columns, rows in sizes:
        await screen.resize(columns, rows)
        path = FOLDER / f"{name}-{columns}x{rows}.txt"
        if os.environ.get("RENEW_SNAPSHOTS"):
            path.parent.mkdir(parents=True, exist_ok=True)
            await screen.comes_to_rest()
            path.write_text(_describe(screen), encoding="utf-8", newline="\n")
        else:
            await _compare(screen, path)
    await screen.resize(*SIZES[0])


async def _compare(screen, path):
    advice = "If that is as it should be, run this test with RENEW_SNAPSHOTS=1."
    assert path.exists(), f"There is no {path.name}. {advice}"
    expected = path.read_text(encoding="utf-8")
    with suppress(TimeoutError):
        await eventually(lambda: _describe(screen) == expected)
        return
    actual = _describe(screen)
    lines = difflib.unified_diff(expected.splitlines(), actual.splitlines(), lineterm="", n=1)
    raise AssertionError("\n".join([f"The screen is not as in {path.name}. {advice}", *lines]))


def _describe(screen):
    """The text, the same grid with a symbol for each style, and a key to the symbols."""
    rows = [[(_name(part.style), part.cell_length) for part in strip] for strip in screen.strips]
    symbols = _symbols({style for row in rows for style, width in row if width})
    text = [f"|{strip.text}|" for strip in screen.strips]
    grid = ["".join(symbols[style] * width for style, width in row if width) for row in rows]
    key = [f"{symbol} {style}" for style, symbol in symbols.items()]
    return "\n".join([*text, "", *(f"|{row}|" for row in grid), "", *key, ""])


def _name(style):
    if style is None:
        return "none"
    effects = [e for e in ("bold", "dim", "italic", "underline", "reverse") if getattr(style, e)]
    ink, paper = (colour.name if colour else "default" for colour in (style.color, style.bgcolor))
    return " ".join([ink, "on", paper, *effects])


def _symbols(styles):
    """A symbol comes from its style's hash, so that one new style leaves the others alone."""
    symbols, free = {}, list(_SYMBOLS + _SPARE_SYMBOLS)
    for style in sorted(styles):
        wanted = zlib.crc32(style.encode()) % len(_SYMBOLS)
        symbols[style] = next(s for s in (*_SYMBOLS[wanted:], *free) if s in free)
        free.remove(symbols[style])
    return symbols

"""What this terminal can show, and stand-ins for the characters that it cannot."""

import codecs
import errno
import locale
import os
import sys
import unicodedata
from io import TextIOWrapper

CONTROL_SEQUENCE = r"\x1b\[[0-?]*[ -/]*[@-~]"
"""The pattern of a whole one, such as an arrow key or a change of colour."""
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"

_STAND_INS = {
    symbol: plain
    for symbols, plain in (
        ("·…•∙", "."),
        ("–—─━╌", "-"),
        ("║│┃▐▌▏▕▎▊", "|"),
        ("╘╛╒╕┌┐└┘╭╮╰╯├┤┬┴┼", "+"),
        ("■", "@"),
        ("═≡▬█▁▂▃▄▅▆▇▀▔▟▙▗▖▝▘", "="),
        ("●★◆✦♦☼", "*"),
        ("○", "o"),
        ("╳×", "x"),
        ("╲", "\\"),
        ("╱", "/"),
        ("▸›→►", ">"),
        ("‹←◄", "<"),
        ("↑▲", "^"),
        ("↓▼", "v"),
        ("≈", "~"),
        ("░", ":"),
        ("▒", "%"),
        ("▓", "#"),
        ("□", "_"),
        ("’‘", "'"),
        ("“”", '"'),
    )
    for symbol in symbols
}


def prepare(*, force_ascii: bool) -> None:
    """Make it impossible for any character to break input or output."""
    codecs.register_error("stand-in", _stand_in_for_error)
    encoding = "ascii" if force_ascii else _locale_encoding()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            # A pipe keeps Python's choice, since no terminal has to draw what goes down it.
            chosen = encoding if force_ascii or stream.isatty() else None
            stream.reconfigure(encoding=chosen, errors="stand-in")


class OutputClosed(Exception):
    """Nobody is reading any more, as after `| head`."""


def write_line(line: str) -> None:
    try:
        print(line, flush=True)
    except OSError as error:
        # For a closed pipe Windows gives EINVAL, and a terminal that has hung up gives EIO.
        if error.errno in (errno.EPIPE, errno.EINVAL, errno.EIO):
            raise OutputClosed from None
        raise


def discard_output() -> None:
    """Send output nowhere, so that Python's last flush does not complain."""
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)


def can_draw() -> bool:
    """Whether a full-screen client can run here."""
    streams = sys.stdin, sys.stdout, sys.stderr
    dumb = os.environ.get("TERM") in ("dumb", "unknown")
    return not dumb and all(stream and stream.isatty() for stream in streams)


def is_unicode() -> bool:
    return codecs.lookup(getattr(sys.__stderr__, "encoding", "utf-8")).name.startswith("utf")


def _locale_encoding() -> str | None:
    if sys.platform == "win32" or "PYTHONIOENCODING" in os.environ:
        return None
    # Python turns LANG=C into UTF-8 for itself, but the terminal was not asked.
    if sys.flags.utf8_mode and not os.environ.get("LC_ALL") and os.environ.get("LANG") == "C":
        return "ascii"
    return locale.getencoding()


def _stand_in(character: str) -> str:
    """An ASCII stand-in as wide as the character, so that columns stay aligned."""
    if character in _STAND_INS:
        return _STAND_INS[character]
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return ""
    if unicodedata.east_asian_width(character) in "WF":
        return "??"
    base = unicodedata.normalize("NFD", character)[0]
    return base if base.isascii() else "?"


def _stand_in_for_error(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_stand_in, error.object[error.start : error.end])), error.end

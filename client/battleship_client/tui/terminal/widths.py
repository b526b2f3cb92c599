"""Keeping the frame straight when a terminal and Textual disagree about a character's width.

`❤️` is two columns to Textual and one to tmux, and no table suits every terminal. So after each
doubtful character the cursor is put where Textual believes it to be. Scripts such as
Devanagari are left alone: they are disputed too, but this would cut letters off their words.
"""

import re

from rich.cells import cell_len

from battleship_client.terminal import CONTROL_SEQUENCE

_SAVE_CURSOR, _RESTORE_CURSOR = "\x1b7", "\x1b8"

_VISIBLE = r"[^\x00-\x1f]"
_MODIFIER = r"[\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"
_JOINED = rf"\u200d{_VISIBLE}?"
_FLAG = r"[\U0001f1e6-\U0001f1ff]{2}"
_SYMBOL = r"[\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\u4dc0-\u4dff\U00010000-\U0010ffff]"
_ANY_DOUBT = re.compile(rf"{_MODIFIER}|\u200d|{_SYMBOL}")
# Slow to compile and seldom needed, so that is left to its first use.
_PIECE = (
    rf"{CONTROL_SEQUENCE}"
    rf"|((?:{_FLAG}|{_SYMBOL})(?:{_MODIFIER}|{_JOINED})*"
    rf"|{_VISIBLE}(?:{_MODIFIER}|{_JOINED})+)"
)


def anchored(output: str) -> str:
    """Textual's output, with the cursor put right after each character of doubtful width."""
    return re.sub(_PIECE, _anchor, output) if _ANY_DOUBT.search(output) else output


def _anchor(piece: re.Match[str]) -> str:
    if not piece[1] or not (width := cell_len(piece[1])):
        return piece[0]
    # tmux would join a dangling joiner to whatever is drawn next, wherever that is.
    text = re.sub(r"\u200d(?=[\x20-\x7e]|\Z)", "", piece[1])
    blank = " " * width
    return f"{_SAVE_CURSOR}{blank}{_RESTORE_CURSOR}{text}{_RESTORE_CURSOR}\x1b[{width}C"

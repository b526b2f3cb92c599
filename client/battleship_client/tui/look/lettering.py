"""Large letters, five pixels high."""

from textual.content import Content

from battleship_client import terminal
from battleship_client.tui.look.pixels import paint
from battleship_client.tui.look.text import styled

_FONT = {
    "A": ".##. #..# #### #..# #..#", "B": "###. #..# ###. #..# ###.",
    "C": ".### #... #... #... .###", "D": "###. #..# #..# #..# ###.",
    "E": "#### #... ###. #... ####", "F": "#### #... ###. #... #...",
    "G": ".### #... #.## #..# .###", "H": "#..# #..# #### #..# #..#",
    "I": "### .#. .#. .#. ###", "J": "...# ...# ...# #..# .##.",
    "K": "#..# #.#. ##.. #.#. #..#", "L": "#... #... #... #... ####",
    "M": "#...# ##.## #.#.# #...# #...#", "N": "#...# ##..# #.#.# #..## #...#",
    "O": ".##. #..# #..# #..# .##.", "P": "###. #..# ###. #... #...",
    "Q": ".##. #..# #..# #.#. .#.#", "R": "###. #..# ###. #.#. #..#",
    "S": ".### #... .##. ...# ###.", "T": "##### ..#.. ..#.. ..#.. ..#..",
    "U": "#..# #..# #..# #..# .##.", "V": "#...# #...# #...# .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#", "X": "#...# .#.#. ..#.. .#.#. #...#",
    "Y": "#...# .#.#. ..#.. ..#.. ..#..", "Z": "#### ...# .##. #... ####",
    "0": "### #.# #.# #.# ###", "1": ".#. ##. .#. .#. ###", "2": "### ..# ### #.. ###",
    "3": "### ..# ### ..# ###", "4": "#.# #.# ### ..# ..#", "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###", "7": "### ..# ..# ..# ..#", "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###", ":": ". # . # .", "!": "# # # . #", " ": ".. .. .. .. ..",
}  # fmt: skip


def big(text: str, colour: str) -> list[Content]:
    """Text three rows high. In ASCII it is only spaced out and ruled."""
    if not terminal.is_unicode():
        spaced = " ".join(text.upper())
        return [styled(row, colour) for row in ("=" * len(spaced), spaced, "=" * len(spaced))]
    return paint(["", *_pixels(text)], {"#": colour}, may_blend=False).split()


def huge(text: str, colour: str) -> list[Content]:
    """Text five rows high, and twice as wide as `big`."""
    pixel = "██" if terminal.is_unicode() else "##"
    return [styled(row.replace(".", "  ").replace("#", pixel), colour) for row in _pixels(text)]


def _pixels(text: str) -> list[str]:
    letters = [_FONT.get(letter, _FONT[" "]).split() for letter in text.upper() or " "]
    return [".".join(row) for row in zip(*letters, strict=True)]

"""Large letters, five pixels high."""

from battleship_client import terminal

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
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def big(text: str) -> list[str]:
    """Three rows. ASCII has no half blocks, so there the text is only spaced out and ruled."""
    if not terminal.is_unicode():
        spaced = " ".join(text.upper())
        return ["=" * len(spaced), spaced, "=" * len(spaced)]
    rows = _pixels(text)
    rows.insert(0, "." * len(rows[0]))
    pairs = (zip(rows[top], rows[top + 1], strict=True) for top in (0, 2, 4))
    return ["".join(_HALVES[upper + lower] for upper, lower in pair) for pair in pairs]


def huge(text: str) -> list[str]:
    """Five rows, and twice as wide as `big`."""
    pixel = "██" if terminal.is_unicode() else "##"
    return [row.replace(".", "  ").replace("#", pixel) for row in _pixels(text)]


def _pixels(text: str) -> list[str]:
    letters = [_FONT.get(letter, _FONT[" "]).split() for letter in text.upper() or " "]
    return [".".join(row) for row in zip(*letters, strict=True)]

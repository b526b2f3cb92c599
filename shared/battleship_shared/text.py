"""Players' text: keeping names and chat printable, and telling names apart."""

import unicodedata

from battleship_shared.errors import Refusal

NAME_LENGTH = 20
CHAT_LENGTH = 300
COMPUTER_SUFFIX = " (CPU)"

# Emoji and several scripts need the joiners. Every other format character can hide or reorder text.
_JOINERS = "\u200c\u200d"
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_BLANK_LETTERS = "\u115f\u1160\u2800"


def printable(text: str) -> str:
    """The text without control, bidi or other invisible characters. Line breaks become spaces."""
    if text.isprintable():
        return text
    spaced = (" " if character.isspace() else character for character in text)
    return "".join(c for c in spaced if c in _JOINERS or not _is_unprintable(c))


def name_key(name: str) -> str:
    """Two names with one key look too alike to belong to two players."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return " ".join("".join(c for c in folded if not _is_invisible(c)).split())


def check_name(name: str) -> str:
    """The name as typed, less outer spaces, or a refusal that says what is wrong with it."""
    name = name.strip()
    if any(_is_unprintable(c) and c not in _JOINERS for c in name):
        raise Refusal("bad_name", "A name cannot hold control characters.")
    if not name_key(name):
        raise Refusal("bad_name", "A name needs at least one visible character.")
    if len(name) > NAME_LENGTH:
        raise Refusal("bad_name", f"A name has at most {NAME_LENGTH} characters.")
    if name_key(name).endswith(name_key(COMPUTER_SUFFIX)):
        raise Refusal("bad_name", f"Names that end in{COMPUTER_SUFFIX} belong to the computer.")
    return name


def check_chat(text: str) -> str:
    """The line as others will see it, or a refusal."""
    text = printable(text).strip()
    if not 0 < len(text) <= CHAT_LENGTH:
        raise Refusal("bad_message", f"A chat line has 1 to {CHAT_LENGTH} characters.")
    return text


def parse_code(text: str) -> str:
    """A game or tournament code, however it was cased or spaced."""
    return "".join(c for c in unicodedata.normalize("NFKC", text) if c.isalnum()).upper()


def count(number: int, noun: str, plural: str = "") -> str:
    """`1 shot`, `2 shots`."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(words: list[str]) -> str:
    """`A`, `A and B`, `A, B and C`."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def _is_unprintable(character: str) -> bool:
    return unicodedata.category(character) in _UNPRINTABLE


def _is_invisible(character: str) -> bool:
    return character in _JOINERS or character in _BLANK_LETTERS or "\ufe00" <= character <= "\ufe0f"

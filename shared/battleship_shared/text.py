"""Players' text: keeping names and chat printable, and telling names apart."""

import re
import unicodedata

from battleship_shared.errors import Refusal

NAME_LENGTH = 20
CHAT_LENGTH = 300
COMPUTER_SUFFIX = " (computer)"
FORMER_PLAYER = "a former player"

# Emoji and several scripts need the joiners. Every other format character can hide or reorder text.
_JOINERS = "\u200c\u200d"
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
# The flags of Scotland, Wales and England are a black flag, and then a code in invisible letters.
_FLAG = "\U0001f3f4[\U000e0061-\U000e007a]{5}\U000e007f"
_CHARACTER = re.compile(f"{_FLAG}|.", re.DOTALL)
# Unicode's Default_Ignorable_Code_Point, from DerivedCoreProperties.txt, and the blank of Braille.
_INVISIBLE = (
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3"
    "\U0001d173-\U0001d17a\U000e0000-\U000e0fff\u2800]"
)
_INVISIBLE_BUT_IN_A_FLAG = re.compile(f"({_FLAG})|{_INVISIBLE}")
# What a name gains by being copied out of a chat app or an address book.
_PASTED_MARKS = (
    "\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"
)
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff]")
_APOSTROPHES = re.compile("[‘’‛ʼʻ′`´]")


def printable(text: str) -> str:
    """The text without control, bidi or other invisible characters. Line breaks become spaces."""
    if text.isprintable():
        return text
    spaced = (" " if character.isspace() else character for character in _CHARACTER.findall(text))
    return "".join(character for character in spaced if not _is_unprintable(character))


def name_key(name: str) -> str:
    """Two names with one key look too alike to belong to two players.

    It is Unicode's NFKC_Casefold, with one kind of apostrophe and of space. Each step can give
    the others more to do, so they repeat until nothing changes.
    """
    plain = _INVISIBLE_BUT_IN_A_FLAG.sub(r"\1", _APOSTROPHES.sub("'", name))
    key = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", plain).casefold())
    return " ".join(key.split()) if key == name else name_key(key)


def check_name(name: str) -> str:
    """The name as typed, less outer spaces and direction marks, or a refusal that says why."""
    name = name.strip("".join(c for c in set(name) if c.isspace() or c in _PASTED_MARKS))
    characters = _CHARACTER.findall(name)
    if any(map(_is_unprintable, characters)):
        raise Refusal("bad_name", "A name cannot hold control characters.")
    if len(characters) > NAME_LENGTH:
        raise Refusal("bad_name", f"A name has at most {NAME_LENGTH} characters.")
    if not name_key(name):
        raise Refusal("bad_name", "A name needs at least one visible character.")
    if name_key(name).endswith((name_key(COMPUTER_SUFFIX), "(cpu)")):
        raise Refusal("bad_name", "A name with that ending would pass for the computer's.")
    if name_key(name) == FORMER_PLAYER:
        raise Refusal("bad_name", "That name stands for those who have been forgotten.")
    return name


def check_chat(text: str) -> str:
    """The line as others will see it, or a refusal."""
    text = printable(text).strip()
    if not 0 < len(text) <= CHAT_LENGTH:
        raise Refusal("bad_message", f"A chat line has 1 to {CHAT_LENGTH} characters.")
    return text


def in_sentence(name: str) -> str:
    """A name as it goes in a sentence, whose other words a right-to-left one must not reorder."""
    return f"\u2068{name}\u2069" if _RIGHT_TO_LEFT.search(name) else name


def possessive(name: str) -> str:
    """`Ada's`, `Sharks'`."""
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def parse_code(text: str) -> str:
    """A game or tournament code, however it was cased or spaced."""
    return "".join(c for c in unicodedata.normalize("NFKC", text) if c.isalnum()).upper()


def count(number: int, noun: str, plural: str = "") -> str:
    """`1 shot`, `2 shots`."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    """`1st`, `12th`."""
    is_teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if is_teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def listed(words: list[str]) -> str:
    """`A`, `A and B`, `A, B and C`."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def _is_unprintable(character: str) -> bool:
    return character not in _JOINERS and unicodedata.category(character[0]) in _UNPRINTABLE

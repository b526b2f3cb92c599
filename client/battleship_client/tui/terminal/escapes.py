"""Mending the escape sequences that a terminal sends, before Textual reads them as keys."""

import re

from battleship_client.terminal import CONTROL_SEQUENCE, PASTE_END, PASTE_START

_ESCAPE = "\x1b"

ESCAPE_KEY_SECONDS = 0.1
"""With nothing after it for this long, an escape is the Escape key."""
SLOW_LINK_SECONDS = 3.0
"""No key sends half of a sequence, so the rest of one is worth a long wait."""

_UNFINISHED = re.compile(r"\x1b(?:\[[0-?]*[ -/]*|O)?\Z")
_SEQUENCE = re.compile(f"({CONTROL_SEQUENCE}|{_ESCAPE})")
_HEADLESS = re.compile(r"\[(?:[0-?]*\Z|[A-DHFZ]|[0-?]+[A-DHFMmu~])|O[A-DHF]\Z")
_KITTY_TEXT = re.compile(r"\x1b\[([\d:]*;[\d:]*;)(\d+(?::\d+)+)u")


class EscapeMender:
    """Passes on whole sequences only, none of them too long for Textual."""

    def __init__(self) -> None:
        self._held = ""
        self._held_at = 0.0
        self._escaped_at: float | None = None
        self._is_pasting = False

    def feed(self, text: str, now: float) -> str:
        # An escape that went as the Escape key may turn out to have been a sequence's start.
        was_cut = self._escaped_at is not None and now - self._escaped_at < SLOW_LINK_SECONDS
        if was_cut and _HEADLESS.match(text):
            self._held = _ESCAPE
        text, self._escaped_at = self._held + text, None

        unfinished = _UNFINISHED.search(text)
        self._held, self._held_at = unfinished[0] if unfinished else "", now
        return "".join(map(self._mend, _SEQUENCE.split(text.removesuffix(self._held))))

    def is_escape_key(self, now: float) -> bool:
        """Whether what was held back has just proved to be that key. Half a sequence is dropped."""
        waited = now - self._held_at
        if self._held == _ESCAPE and not self._is_pasting and waited >= ESCAPE_KEY_SECONDS:
            self._held, self._escaped_at = "", now
            return True
        if waited >= SLOW_LINK_SECONDS and not self._is_pasting:
            self._held = ""
        return False

    def _mend(self, part: str) -> str:
        if part in (PASTE_START, PASTE_END):
            self._is_pasting = part == PASTE_START
        elif self._is_pasting and part.startswith(_ESCAPE):
            # Textual would take it, and the text after it, for keys.
            return ""
        elif commit := _KITTY_TEXT.fullmatch(part):
            # An input method commits a phrase as one sequence. Textual gives up at 32 characters.
            return "".join(f"\x1b[{commit[1]}{code}u" for code in commit[2].split(":"))
        return part

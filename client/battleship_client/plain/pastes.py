"""Keeping a paste of several lines of chat together, so that none of it is run as a command."""

import re

from battleship_client.terminal import CONTROL_SEQUENCE, PASTE_END, PASTE_START

_SEQUENCE = re.compile(rf"{CONTROL_SEQUENCE}|\x1bO[A-Z]")
_CHAT = re.compile(r"\s*/?(?:say|chat|shout)\s", re.IGNORECASE)


class Pastes:
    def __init__(self) -> None:
        self._is_open = False
        self._chat: list[str] = []

    def whole_line(self, raw: str) -> str | None:
        """The line without escape sequences, or None if it waits for the rest of a paste."""
        was_open = self._is_open
        if PASTE_START in raw or PASTE_END in raw:
            self._is_open = raw.rfind(PASTE_START) > raw.rfind(PASTE_END)
        line = _SEQUENCE.sub("", raw).rstrip("\r\n")

        if self._chat or (self._is_open and _CHAT.match(line)):
            self._chat.append(line)
            if self._is_open:
                return None
            line, self._chat = " ".join(filter(None, self._chat)), []
        return None if was_open and not line else line

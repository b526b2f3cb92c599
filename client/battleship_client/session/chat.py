"""What has been said at each table and in the lobby."""

from collections import defaultdict
from typing import NamedTuple

from battleship_shared.messages import Chat, ChatHistory

_KEPT = 200


class Heard(NamedTuple):
    turn: int
    """The turn of its game at which the line arrived, which gives its place in the log."""
    line: Chat


class ChatLog:
    """A table goes by its game's code, and the lobby by None."""

    def __init__(self) -> None:
        self._heard: defaultdict[str | None, list[Heard]] = defaultdict(list)

    def at(self, table: str | None) -> list[Heard]:
        return self._heard.get(table, [])

    def add(self, line: Chat, turn: int) -> None:
        heard = self._heard[line.game]
        heard.append(Heard(turn, line))
        del heard[:-_KEPT]

    def catch_up(self, history: ChatHistory, turn: int) -> tuple[Chat, ...]:
        """Add and return the lines that follow the longest stretch already heard."""
        lines, log = history.lines, self._heard[history.game]
        # Speakers can be renamed, and a history has no announcements.
        places = [place for place, (_, line) in enumerate(log) if not line.announcement]
        heard, told = [log[place].line.text for place in places], [line.text for line in lines]
        known = next((n for n in range(len(told), 0, -1) if heard[-n:] == told[:n]), 0)
        for place, line in zip(places[len(places) - known :], lines, strict=False):
            log[place] = log[place]._replace(line=line)
        if not known and history.game is None:
            # With nothing in common, what is on screen may be from an earlier night.
            log.clear()
        for line in lines[known:]:
            self.add(line, turn)
        return lines[known:]

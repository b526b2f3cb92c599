"""What has been said at each table and in the lobby."""

from collections import defaultdict, deque
from typing import NamedTuple

from battleship_shared.messages import Chat, ChatHistory

_KEPT = 200


class Heard(NamedTuple):
    turn: int
    """The turn of its game at which the line arrived, which gives its place in the log."""
    line: Chat


class ChatLog:
    """The chat of each game, under its code, and of the lobby, under None."""

    def __init__(self) -> None:
        self._heard: defaultdict[str | None, list[Heard]] = defaultdict(list)

    def at(self, table: str | None) -> list[Heard]:
        return self._heard.get(table, [])

    def add(self, line: Chat, turn: int) -> None:
        heard = self._heard[line.game]
        heard.append(Heard(turn, line))
        del heard[:-_KEPT]

    def replace(self, history: ChatHistory, turn: int) -> tuple[Chat, ...]:
        """Keep only the history's lines for that room, and return those not heard before."""
        # A line is known by its text, since its speaker may have been renamed.
        turns: defaultdict[str, deque[int]] = defaultdict(deque)
        for heard in self._heard.pop(history.game, []):
            turns[heard.line.text].append(heard.turn)
        unheard = []
        for line in history.lines:
            if earlier := turns[line.text]:
                self.add(line, earlier.popleft())
            else:
                self.add(line, turn)
                unheard.append(line)
        return tuple(unheard)

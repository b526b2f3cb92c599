"""What is on tonight: the lobby as last heard, with its countdowns and its news."""

from dataclasses import replace

from battleship_client.clock import Clock
from battleship_client.session.events import LobbyChanged
from battleship_shared.lobby import Bracket, Lobby, Wait

_NEWS_SECONDS = 45


class Night:
    def __init__(self, clock: Clock) -> None:
        self.lobby = Lobby()
        self.offline_since: float | None = None
        self.players_seen: set[str] = set()
        self.last_announcement = ""
        self._clock = clock
        self._heard_at = self._announced_at = self._crowned_at = clock.now()
        self._crowned: str | None = None

    @property
    def announcement(self) -> str:
        """The host's latest, while it is news."""
        return self.last_announcement if self._is_news(self._announced_at) else ""

    @property
    def just_won(self) -> Bracket | None:
        """The tournament that has crowned a champion, while that is news."""
        bracket = self.bracket(self._crowned)
        return bracket if bracket and bracket.champion and self._is_news(self._crowned_at) else None

    def bracket(self, code: str | None) -> Bracket | None:
        return next((b for b in self.lobby.tournaments if b.tournament == code), None)

    def waits(self, tournament: str | None = None) -> list[Wait]:
        """Who is awaited, in that tournament or in any, with the times as they are now."""
        now = self.offline_since or self._clock.now()
        passed = 0 if self.lobby.paused else max(0, now - self._heard_at)
        return [
            replace(
                wait,
                waited=wait.waited + passed,
                time_left=None if wait.time_left is None else max(0, wait.time_left - passed),
            )
            for bracket in self.lobby.tournaments
            if tournament in (None, bracket.tournament)
            for wait in bracket.waits
        ]

    def hear_lobby(self, lobby: Lobby) -> LobbyChanged:
        # A table goes by the name of its first player.
        tables = tuple(table for table in lobby.tables if table.players)
        change = LobbyChanged(self.lobby, replace(lobby, tables=tables))
        self.lobby, self._heard_at = change.after, self._clock.now()
        self.players_seen |= lobby.here
        for bracket in change.newly_won:
            self._crowned, self._crowned_at = bracket.tournament, self._heard_at
        return change

    def hear_announcement(self, text: str) -> None:
        self.last_announcement, self._announced_at = text, self._clock.now()

    def _is_news(self, heard_at: float) -> bool:
        return self._clock.now() - heard_at < _NEWS_SECONDS

"""What is on tonight: the lobby as last heard, with its countdowns and its notices."""

import asyncio

from battleship_client.clock import Clock
from battleship_client.session.events import LobbyChanged
from battleship_shared.guidance import Notice
from battleship_shared.lobby import Bracket, Lobby

_FRESH_SECONDS = 45


class Night:
    def __init__(self, clock: Clock) -> None:
        self.lobby = Lobby()
        self.offline_since: float | None = None
        self.players_seen: set[str] = set()
        self.dismissed: set[str] = set()
        """A lobby that was already on its way may still list these notices."""
        self.lists_outdated = asyncio.Event()
        """Set, and then replaced, after a result, a rename, a new night or a reconnection."""
        self._revision: int | None = None
        self._clock = clock
        self._heard_at = clock.now()
        self._noticed_at: dict[str, float] = {}

    @property
    def notices(self) -> list[Notice]:
        return [notice for notice in self.lobby.notices if notice.id not in self.dismissed]

    @property
    def elapsed(self) -> float:
        """Seconds by which the lobby's countdowns have run since it came."""
        now = self.offline_since or self._clock.now()
        return 0 if self.lobby.paused else max(0, now - self._heard_at)

    def is_fresh(self, notice: Notice) -> bool:
        return self._clock.now() - self._noticed_at[notice.id] < _FRESH_SECONDS

    def bracket(self, code: str | None) -> Bracket | None:
        return next((b for b in self.lobby.tournaments if b.tournament == code), None)

    def time_to_bell(self, bracket: Bracket) -> float | None:
        """Seconds until an arena that is under way ends, or else None."""
        if bracket.time_left is None or not bracket.started or bracket.over:
            return None
        return max(0, bracket.time_left - (0 if bracket.paused else self.elapsed))

    def set_online(self, online: bool) -> None:
        self.offline_since = None if online else self._clock.now()
        self._revision = None

    def hear_lobby(self, lobby: Lobby) -> LobbyChanged:
        change, now = LobbyChanged(self.lobby, lobby), self._clock.now()
        self.lobby, self._heard_at = lobby, now
        self.players_seen |= lobby.here
        self._noticed_at = {it.id: self._noticed_at.get(it.id, now) for it in lobby.notices}
        if lobby.revision != self._revision:
            self.lists_outdated.set()
            self._revision, self.lists_outdated = lobby.revision, asyncio.Event()
        return change

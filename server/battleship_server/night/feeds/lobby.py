"""The lobby's picture of the night, sent to its followers whenever it changes."""

import asyncio
from functools import cached_property

from battleship_server.engine.moves import Fire, Move
from battleship_server.night.feeds.standings import Standings
from battleship_server.night.games.match import Match
from battleship_server.night.games.matches import Matches
from battleship_server.night.people.guest import Guest
from battleship_server.night.people.roster import Roster
from battleship_server.night.tournaments.tournaments import Tournaments
from battleship_shared.lobby import Lobby, Present, SshDoor, Table
from battleship_shared.wire import write_message

# A big lobby with many followers is sent less often, so that it cannot crowd out play.
_SHORTEST_PAUSE = 0.1
_SECONDS_PER_BYTE_BUILT = 2e-6
_SECONDS_PER_BYTE_SENT = 1e-7


class LobbyFeed:
    def __init__(
        self, matches: Matches, roster: Roster, tournaments: Tournaments, standings: Standings
    ) -> None:
        self.followers: dict[Guest, str] = {}
        """Each follower, with the last frame it was sent."""
        self.address = ""
        self._ssh: SshDoor | None = None
        self._standings = standings
        self._matches = matches
        self._roster = roster
        self._tournaments = tournaments
        self._stale = asyncio.Event()
        matches.listeners.append(self._match_changed)
        tournaments.listeners.append(self.changed)

    def follow(self, guest: Guest) -> None:
        self.followers[guest] = self._frame
        guest.outbox.put(self._frame)

    def unfollow(self, guest: Guest) -> None:
        self.followers.pop(guest, None)

    def show_ways_in(self, address: str, ssh: SshDoor | None = None) -> None:
        if (address, ssh) != (self.address, self._ssh):
            self.address, self._ssh = address, ssh
            self.changed()

    def changed(self) -> None:
        vars(self).pop("_frame", None)
        self._stale.set()

    async def run(self) -> None:
        while await self._stale.wait():
            self._stale.clear()
            behind = [guest for guest, frame in self.followers.items() if frame != self._frame]
            for guest in behind:
                self.follow(guest)
            size = len(self._frame) if self.followers else 0
            cost = _SECONDS_PER_BYTE_BUILT + len(behind) * _SECONDS_PER_BYTE_SENT
            await asyncio.sleep(max(_SHORTEST_PAUSE, size * cost))

    def _match_changed(self, match: Match, move: Move | None) -> None:
        if match.game.ending or not isinstance(move, Fire):
            self.changed()

    @cached_property
    def _frame(self) -> str:
        seated = {name: match.code for name, match in self._matches.seated.items()}
        tables = [_table(match) for match in self._matches.live.values()]
        lobby = Lobby(
            address=self.address,
            ssh=self._ssh,
            players=tuple(Present(name, seated.get(name)) for name in self._roster.online),
            tables=tuple(table for table in tables if table.phase == "waiting"),
            games=tuple(table for table in tables if table.phase != "waiting"),
            tournaments=tuple(self._tournaments.current.values()),
            standings=self._standings.of("tonight"),
        )
        return write_message(lobby)


def _table(match: Match) -> Table:
    game, setup = match.game, match.setup
    return Table(
        match.code, game.phase, game.rules, setup.clock, game.names, setup.invited, setup.tournament
    )

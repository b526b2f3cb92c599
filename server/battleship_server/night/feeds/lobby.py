"""The lobby's picture of the night, sent to its followers whenever it changes."""

import asyncio
from dataclasses import replace

from battleship_server.engine.moves import Move
from battleship_server.night.feeds import lobby_budget as budget
from battleship_server.night.feeds.announcements import Announcements
from battleship_server.night.feeds.standings import Standings
from battleship_server.night.games.match import Match
from battleship_server.night.games.matches import Matches
from battleship_server.night.people.guest import Guest
from battleship_server.night.people.roster import Roster
from battleship_server.night.running_time import RunningTime
from battleship_server.night.tournaments.tournaments import Tournaments
from battleship_server.night.tournaments.waits import Waits
from battleship_shared.lobby import Bracket, Lobby, Omitted, Present, SshDoor, Table
from battleship_shared.wire import write_message

# A big lobby with many followers is sent less often, so that it cannot crowd out play.
_SHORTEST_PAUSE = 0.1
_SECONDS_PER_BYTE_BUILT = 2e-6
_SECONDS_PER_BYTE_SENT = 1e-7
# A frame says how long each wait has lasted, so a new follower is not given an old one.
_FRESH_SECONDS = 1


class LobbyFeed:
    def __init__(
        self,
        matches: Matches,
        roster: Roster,
        tournaments: Tournaments,
        waits: Waits,
        standings: Standings,
        announcements: Announcements,
        time: RunningTime,
    ) -> None:
        self.followers: dict[Guest, str] = {}
        """Each follower, with the last frame it was sent."""
        self.address = ""
        self.ssh: SshDoor | None = None
        self._matches = matches
        self._roster = roster
        self._tournaments = tournaments
        self._waits = waits
        self._standings = standings
        self._announcements = announcements
        self._time = time

        self._frame: str | None = None
        self._built_at = 0.0
        self._stale = asyncio.Event()
        matches.listeners.append(self._match_changed)
        for part in (tournaments, waits, announcements):
            part.listeners.append(self.changed)

    def follow(self, guest: Guest) -> None:
        self._send(self._current_frame(), guest)

    def unfollow(self, guest: Guest) -> None:
        self.followers.pop(guest, None)

    def show_ways_in(self, address: str, ssh: SshDoor | None = None) -> None:
        if (address, ssh) != (self.address, self.ssh):
            self.address, self.ssh = address, ssh
            self.changed()

    def changed(self) -> None:
        self._frame = None
        self._stale.set()

    def with_waits(self, bracket: Bracket) -> Bracket:
        waits = () if bracket.champion else self._waits.of(bracket.tournament)
        return replace(bracket, waits=waits) if waits else bracket

    async def run(self) -> None:
        while await self._stale.wait():
            self._stale.clear()
            frame = self._current_frame() if self.followers else ""
            behind = [guest for guest, last in self.followers.items() if last != frame]
            self._send(frame, *behind)
            cost = _SECONDS_PER_BYTE_BUILT + len(behind) * _SECONDS_PER_BYTE_SENT
            await asyncio.sleep(max(_SHORTEST_PAUSE, len(frame) * cost))

    def _send(self, frame: str, *guests: Guest) -> None:
        for guest in guests:
            self.followers[guest] = frame
            guest.outbox.put(frame)

    def _match_changed(self, match: Match, move: Move | None) -> None:
        if not match.merely_went_on(move):
            self.changed()

    def _current_frame(self) -> str:
        now = self._time.now()
        if self._frame is None or now - self._built_at >= _FRESH_SECONDS:
            self._frame, self._built_at = write_message(self._picture()), now
        return self._frame

    def _picture(self) -> Lobby:
        live, online = self._matches.live.values(), self._roster.online
        waiting = [match for match in live if match.game.phase == "waiting"]
        playing = [match for match in live if match.game.phase != "waiting"]
        current = [self.with_waits(bracket) for bracket in self._tournaments.current.values()]
        tonight = self._standings.of("tonight")

        players = budget.fitted(map(self._present, online), budget.PLAYERS_BYTES)
        tables = _tables(waiting, budget.TABLES_BYTES)
        games = _tables(playing, budget.GAMES_BYTES)
        tournaments = budget.fitted_tournaments(current)
        standings = budget.fitted_standings(tonight)
        return Lobby(
            address=self.address,
            players=players,
            tables=tables,
            games=games,
            tournaments=tournaments,
            standings=standings,
            computer_standings=budget.fitted_standings(
                self._standings.of("tonight", computer=True)
            ),
            awards=self._standings.awards("tonight"),
            paused=self._time.paused,
            announcement=self._announcements.fresh,
            ssh=self.ssh,
            omitted=Omitted(
                players=len(online) - len(players),
                tables=len(waiting) - len(tables),
                games=len(playing) - len(games),
                tournaments=len(current) - len(tournaments),
                standings=len(tonight) - len(standings),
            ),
        )

    def _present(self, name: str) -> Present:
        match = self._matches.seated.get(name)
        return Present(name, match.code if match else None)


def _tables(matches: list[Match], room: int) -> tuple[Table, ...]:
    """Oldest first. Challenges and tournament games are the last to be left out."""
    wanted = sorted(matches, key=lambda match: not (match.setup.invited or match.setup.tournament))
    kept = {table.game: table for table in budget.fitted(map(_table, wanted), room)}
    return tuple(kept[match.code] for match in matches if match.code in kept)


def _table(match: Match) -> Table:
    game, setup = match.game, match.setup
    return Table(
        match.code, game.phase, game.rules, setup.clock, game.names, setup.invited, setup.tournament
    )

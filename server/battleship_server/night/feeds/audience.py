"""Keeping each connection up to date with the games it plays or watches."""

from battleship_server.config import WATCHED_GAMES
from battleship_server.night.guest import Guest
from battleship_server.night.match import Match
from battleship_server.night.roster import Roster
from battleship_server.night.running_time import RunningTime
from battleship_server.night.views import view
from battleship_shared.errors import Refusal
from battleship_shared.view import View
from battleship_shared.wire import write_message


class Audience:
    def __init__(self, roster: Roster, time: RunningTime) -> None:
        self._roster = roster
        self._time = time
        self._watching: dict[Guest, set[Match]] = {}
        self._on_screen: dict[Guest, Match] = {}
        """Keeps each guest's last game in memory, which saves replaying it from disk."""

    def of(self, match: Match) -> list[Guest]:
        """Its spectators, and its players unless they have since come back to a later game."""
        guests = dict.fromkeys(match.watchers)
        for seat in match.game.seats:
            guest = self._roster.online.get(seat.name)
            if guest and (match.game.phase != "over" or match.code in guest.told):
                guests[guest] = None
        return list(guests)

    def view(self, match: Match, seat: int | None, since: int = 0) -> View:
        return view(match, seat, since, self._roster, self._time.now())

    def tell(self, match: Match, *only: Guest) -> None:
        """Send a view, with the history from where each connection left off."""
        frames: dict[tuple[int | None, int], str] = {}
        for guest in only or self.of(match):
            angle = match.seat_of(guest.name), guest.told.pop(match.code, 0)
            if angle not in frames:
                frames[angle] = write_message(self.view(match, *angle))
            guest.outbox.put(frames[angle])
            self._on_screen[guest] = match
            guest.told[match.code] = len(match.game.volleys)
            if len(guest.told) > 2 * WATCHED_GAMES:
                del guest.told[next(iter(guest.told))]

    def watch(self, guest: Guest, match: Match) -> None:
        watched = self._watching.setdefault(guest, set())
        if len(watched) >= WATCHED_GAMES and match not in watched:
            finished = next((m for m in watched if m.game.phase == "over"), None)
            if not finished:
                raise Refusal("limit_reached", f"You can watch {WATCHED_GAMES} games at once.")
            self.unwatch(guest, finished)
        watched.add(match)
        match.watchers.add(guest)
        guest.told.pop(match.code, None)
        self.tell(match, guest)

    def unwatch(self, guest: Guest, match: Match) -> None:
        self._watching.get(guest, set()).discard(match)
        match.watchers.discard(guest)
        if match.seat_of(guest.name) is None:
            guest.told.pop(match.code, None)

    def leave(self, guest: Guest) -> None:
        self._on_screen.pop(guest, None)
        for match in self._watching.pop(guest, ()):
            match.watchers.discard(guest)

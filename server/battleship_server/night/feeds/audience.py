"""Keeping each connection up to date with the games it plays or watches."""

from collections import defaultdict
from dataclasses import dataclass, field

from battleship_server.config import WATCHED_GAMES
from battleship_server.night.games.match import Match
from battleship_server.night.games.matches import Matches
from battleship_server.night.games.views import Views
from battleship_server.night.people.guest import Guest
from battleship_server.night.people.roster import Roster
from battleship_shared.errors import Refusal
from battleship_shared.wire import write_message


@dataclass(slots=True)
class _Viewer:
    """What one connection has been shown."""

    sent: dict[str, int] = field(default_factory=dict)
    """For each game, how many of its volleys."""
    watching: set[Match] = field(default_factory=set)
    last: Match | None = None
    """Keeps that game in memory, which saves replaying it from disk."""


class Audience:
    def __init__(self, matches: Matches, views: Views, roster: Roster) -> None:
        self._matches = matches
        self._views = views
        self._roster = roster
        self._viewers: defaultdict[Guest, _Viewer] = defaultdict(_Viewer)
        self._spectators: dict[Match, set[Guest]] = {}
        matches.listeners.append(lambda match, _: self.tell(match))

    def of(self, match: Match) -> list[Guest]:
        """Its spectators, and its players unless they have since come back to a later game."""
        guests = dict.fromkeys(self._spectators.get(match, ()))
        for seat in match.game.seats:
            guest = self._roster.online.get(seat.name)
            if guest and (match.game.phase != "over" or self.has_seen(guest, match)):
                guests[guest] = None
        return list(guests)

    def has_seen(self, guest: Guest, match: Match) -> bool:
        return match.code in self._viewers[guest].sent

    def is_watching(self, guest: Guest, match: Match) -> bool:
        return match in self._viewers[guest].watching

    def live_game_of(self, guest: Guest) -> str | None:
        """The unfinished game that they sit in, or else the one that they were last shown."""
        match = self._matches.seated.get(guest.name or "") or self._viewers[guest].last
        shown = match and match.code in self._matches.live and self.has_seen(guest, match)
        return match.code if match and shown else None

    def include(self, guest: Guest, match: Match) -> None:
        """Keep a player up to date with this game of theirs, even if it is over."""
        self._viewers[guest].sent.setdefault(match.code, 0)

    def tell(self, match: Match, *only: Guest) -> None:
        """Send a view, with the history from where each connection left off."""
        frames: dict[tuple[int | None, int], str] = {}
        for guest in only or self.of(match):
            viewer = self._viewers[guest]
            angle = match.seat_of(guest.name), viewer.sent.pop(match.code, 0)
            if angle not in frames:
                frames[angle] = write_message(self._views.of(match, *angle))
            guest.outbox.put(frames[angle])

            viewer.last = match
            viewer.sent[match.code] = len(match.game.volleys)
            if len(viewer.sent) > 2 * WATCHED_GAMES:
                del viewer.sent[next(iter(viewer.sent))]

    def watch(self, guest: Guest, match: Match) -> None:
        viewer = self._viewers[guest]
        if len(viewer.watching) >= WATCHED_GAMES and match not in viewer.watching:
            finished = next((m for m in viewer.watching if m.game.phase == "over"), None)
            if not finished:
                raise Refusal("limit_reached", f"You can watch {WATCHED_GAMES} games at once.")
            self.unwatch(guest, finished)

        viewer.watching.add(match)
        self._spectators.setdefault(match, set()).add(guest)
        viewer.sent.pop(match.code, None)
        self.tell(match, guest)

    def unwatch(self, guest: Guest, match: Match) -> None:
        viewer = self._viewers[guest]
        if match in viewer.watching:
            viewer.watching.remove(match)
            self._spectators[match].remove(guest)
            if not self._spectators[match]:
                del self._spectators[match]
        if match.seat_of(guest.name) is None:
            viewer.sent.pop(match.code, None)

    def leave(self, guest: Guest) -> None:
        for match in list(self._viewers[guest].watching):
            self.unwatch(guest, match)
        del self._viewers[guest]

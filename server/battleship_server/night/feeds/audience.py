"""Keeping each connection up to date with the games it plays or watches."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from battleship_server.config import WATCHED_GAMES
from battleship_server.engine.moves import PlayerId
from battleship_server.night.background import paced
from battleship_server.night.frames import views
from battleship_server.night.frames.waiting import waiting
from battleship_server.night.games.match import Match
from battleship_server.night.people.guest import Guest
from battleship_server.night.state import NightState
from battleship_shared.errors import Refusal
from battleship_shared.view import View


@dataclass(slots=True)
class _Screen:
    """What one connection has been shown."""

    sent: dict[Match, View | None] = field(default_factory=dict)
    """The last view of each game, if it has had one. The game last shown comes last."""
    watching: set[Match] = field(default_factory=set)

    @property
    def last(self) -> Match | None:
        return next(reversed(self.sent), None)


class Audience:
    def __init__(self, night: NightState) -> None:
        self._night = night
        self._screens: defaultdict[Guest, _Screen] = defaultdict(_Screen)
        self._spectators: dict[Match, set[Guest]] = {}
        self._stale: dict[Match, None] = {}
        """The team battles whose audiences are owed a view."""
        night.matches.listeners.append(self.tell)

    def of(self, match: Match) -> list[Guest]:
        """Its spectators, and its players unless they have since come back to a later game."""
        guests = dict.fromkeys(self._spectators.get(match, ()))
        for guest in filter(None, map(self._night.roster.online.get, match.people)):
            if match.game.phase != "over" or self.has_seen(guest, match):
                guests[guest] = None
        return list(guests)

    def has_seen(self, guest: Guest, match: Match) -> bool:
        return match in self._screens[guest].sent

    def is_watching(self, guest: Guest, match: Match) -> bool:
        return match in self._screens[guest].watching

    def games_shown(self) -> set[Match]:
        return {match for screen in self._screens.values() for match in screen.sent}

    def retell_games_of(self, player: PlayerId) -> None:
        """Send again, whole, every view that may name this player."""
        for guest, screen in self._screens.items():
            last = screen.last
            for match, sent in list(screen.sent.items()):
                if sent and (match.teams or player in (*match.people, match.setup.invited)):
                    # With no members to compare, the next view's news cannot have the old name.
                    screen.sent[match] = replace(sent, turn=0, teams=None)
                    if match.teams:
                        self._stale[match] = None
                    else:
                        self.tell(match, guest)
            if last and last is not screen.last:
                self.tell(last, guest)

    def include(self, guest: Guest, match: Match) -> None:
        """Keep a player up to date with this game of theirs, even if it is over."""
        self._screens[guest].sent.setdefault(match)

    def tell(self, match: Match, *only: Guest) -> None:
        """Send a view, with the history from where each connection left off."""
        if match.teams and not only:
            # A whole room is sent these, so they are coalesced for all but who has come or gone.
            self._stale[match] = None
        for guest in only or (self._changed_sides(match) if match.teams else self.of(match)):
            screen = self._screens[guest]
            view = views.view(self._night, guest, match, screen.sent.pop(match, None))
            guest.send(view)
            screen.sent[match] = view
            if len(screen.sent) > 2 * WATCHED_GAMES:
                del screen.sent[next(iter(screen.sent))]

    async def send_team_views(self) -> None:
        stale, self._stale = self._stale, {}
        for match in stale:
            async for guest in paced(self.of(match)):
                if guest in self._night.roster.connected and self._follows(guest, match):
                    self.tell(match, guest)

    def tick(self) -> None:
        """Send a new view wherever time or another game has changed its actions or its wait."""
        for guest in self._night.roster.online.values():
            screen = self._screens[guest]
            match = self._night.matches.seated.get(guest.player) or screen.last
            sent = screen.sent.get(match) if match else None
            if not match or not sent or not self._is_held_up(guest, match):
                continue
            why = waiting(self._night, guest, match)
            has_changed = (why and why.text) != (sent.waiting and sent.waiting.text)
            if has_changed or views.offered(self._night, guest, match) != sent.actions:
                self.tell(match, guest)

    def watch(self, guest: Guest, match: Match) -> None:
        screen = self._screens[guest]
        if len(screen.watching) >= WATCHED_GAMES and match not in screen.watching:
            finished = next((m for m in screen.watching if m.game.phase == "over"), None)
            if not finished:
                raise Refusal("limit_reached", f"You can watch {WATCHED_GAMES} games at once.")
            self.unwatch(guest, finished)

        screen.watching.add(match)
        self._spectators.setdefault(match, set()).add(guest)
        screen.sent.pop(match, None)
        self.tell(match, guest)

    def unwatch(self, guest: Guest, match: Match) -> None:
        screen = self._screens[guest]
        if match in screen.watching:
            screen.watching.remove(match)
            self._spectators[match].remove(guest)
            if not self._spectators[match]:
                del self._spectators[match]
        if match.side_of(guest.id) is None:
            screen.sent.pop(match, None)

    def leave(self, guest: Guest) -> None:
        for match in list(self._screens[guest].watching):
            self.unwatch(guest, match)
        del self._screens[guest]

    def _follows(self, guest: Guest, match: Match) -> bool:
        return self.is_watching(guest, match) or match.side_of(guest.id) is not None

    def _changed_sides(self, match: Match) -> list[Guest]:
        """Those whose last view of a team battle shows another side than they are on now."""

        def side_shown(guest: Guest) -> int | None:
            sent = self._screens[guest].sent.get(match)
            return sent.you if sent else None

        online = () if match.game.ending else self._night.roster.online.values()
        return [guest for guest in online if side_shown(guest) != match.side_of(guest.id)]

    def _is_held_up(self, guest: Guest, match: Match) -> bool:
        """Whether it is a duel of theirs that is not simply being played."""
        is_played = match.is_contested and self._night.roster.online.keys() >= {*match.people}
        return match.seat_of(guest.id) is not None and not is_played

"""Sending each team battle's audience the teams' picks, as often as a tick and no more."""

from collections import Counter

from battleship_server.night.feeds.audience import Audience
from battleship_server.night.games.match import Match
from battleship_server.night.games.teams import Teams
from battleship_server.night.people.guest import Guest
from battleship_server.night.state import NightState
from battleship_shared.messages import Picks
from battleship_shared.wire import write_message


class PicksFeed:
    def __init__(self, night: NightState, audience: Audience) -> None:
        self._night = night
        self._audience = audience
        self._sent: dict[tuple[Match, Guest], str] = {}

    def tick(self) -> None:
        before, self._sent = self._sent, {}
        for match in self._night.matches.team_battles:
            if match.teams and match.game.phase == "battle":
                frame = write_message(self._picks(match, match.teams))
                for guest in self._audience.of(match):
                    self._sent[match, guest] = frame
                    if before.get((match, guest)) != frame:
                        guest.outbox.put(frame)

    def _picks(self, match: Match, teams: Teams) -> Picks:
        sides = [(seat, match.game.shots_of(seat)) for seat in (0, 1)]
        counts = (Counter(str(cell) for _, cell in teams.picks_of(*side)) for side in sides)
        progress = (teams.progress(*side, self._night.roster.online) for side in sides)
        ready, awaited = zip(*progress, strict=True)
        return Picks(game=match.code, counts=tuple(counts), ready=ready, awaited=awaited)

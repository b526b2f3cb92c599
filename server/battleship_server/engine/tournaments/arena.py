"""The arena: whoever asks for a game gets one, and the leader at the bell wins."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, product

from battleship_server.engine import ranking
from battleship_server.engine.moves import PlayerId
from battleship_server.engine.tournaments.tournament import (
    Available,
    Format,
    HasBegun,
    Pairing,
    Tournament,
)
from battleship_shared.guidance import Waiting
from battleship_shared.text import count

# docs/rules.md and docs/limits.md state these.
_SOMEONE_ELSE_SECONDS = 60
_OPPONENT_SECONDS = 10
_MOST_GAMES = 2000
_LAST_GAMES_SECONDS = 120
# A stored time left can be a few seconds behind.
_MARGIN_SECONDS = 5

_Pair = tuple[PlayerId, PlayerId]


class Arena(Format):
    name = "arena"
    title = "Arena"
    help = "Come and go as you like, and play at once. Most wins when time is up."
    fewest_entrants = 0
    is_arena = True
    cost_of_leaving = None
    with_no_game_due = "Ask for a game when you like."
    ranked_by = ranking.BY_WINS

    def draw(self, order: Sequence[PlayerId]) -> Iterator[Pairing]:
        return iter(())

    def may_enter(self, tournament: Tournament, player: PlayerId) -> bool:
        return player not in (tournament.queue if tournament.started else tournament.entrants)

    def enter(self, tournament: Tournament, player: PlayerId, has_begun: HasBegun) -> Tournament:
        return replace(tournament, queue=(*tournament.queue, player))

    def may_leave(self, tournament: Tournament, player: PlayerId) -> bool:
        return player in tournament.queue

    def leave(self, tournament: Tournament, player: PlayerId) -> Tournament:
        """Leave the queue. Someone who never had a game gives up their place too."""
        queue = tuple(it for it in tournament.queue if it != player)
        kept = tournament.paired
        entrants = tuple(it for it in tournament.entrants if it != player or it in kept)
        return replace(tournament, queue=queue, entrants=entrants)

    def pair(self, tournament: Tournament, available: Available) -> Tournament | None:
        """Pair the two who have met least and then waited longest. Computers stay in the queue."""
        ready = [pair for pair, delay in _delays(tournament, available).items() if delay <= 0]
        if not ready or len(tournament.pairings) >= _MOST_GAMES:
            return None
        met = Counter(frozenset(pairing.players) for pairing in tournament.pairings)
        pair = min(ready, key=lambda pair: met[frozenset(pair)])
        queue = tuple(it for it in tournament.queue if it not in pair or it in available.computers)
        return replace(tournament, queue=queue, pairings=(*tournament.pairings, Pairing(1, pair)))

    def waiting(self, tournament: Tournament, available: Available, player: PlayerId) -> Waiting:
        delays = [delay for pair, delay in _delays(tournament, available).items() if player in pair]
        if delays and (left := round(min(delays), 1)) > 0:
            text = "Waiting a moment, in case someone new is free."
            return Waiting(why="someone new", text=text, time_left=left, deadline="You play in")
        if live := len(tournament.under_way):
            text = f"Waiting for an opponent to come free: {count(live, 'game')} under way."
            return Waiting(why="opponent", text=text)
        return Waiting(why="opponent", text="Waiting for someone else to ask for a game.")

    def is_complete(self, tournament: Tournament) -> bool:
        return False


def is_time_for_last_games(tournament: Tournament, time_left: float) -> bool:
    """Whether a game that began now would have too little time to be worth playing."""
    return time_left <= min(_LAST_GAMES_SECONDS, (tournament.length or math.inf) / 10)


def _delays(tournament: Tournament, available: Available) -> dict[_Pair, float]:
    """Each pair who could play, with the seconds for which they should hope for better."""
    people = available.people
    last: dict[PlayerId | None, PlayerId | None] = {}
    for one, other in (pairing.players for pairing in tournament.pairings):
        last |= {one: other, other: one}
    has_others = len(people) > 2 or tournament.under_way

    def delay(one: PlayerId, other: PlayerId) -> float:
        waited = min(people[one], people.get(other, people[one]))
        if has_others and (last.get(one), last.get(other)) == (other, one):
            return _SOMEONE_ELSE_SECONDS - waited
        # Their last opponent is probably about to ask too, and a person comes before a computer.
        return (
            _OPPONENT_SECONDS - waited
            if other not in people and last.get(one) in available.around
            else 0
        )

    pairs = combinations(people, 2) if len(people) > 1 else product(people, available.computers)
    delays = {pair: delay(*pair) for pair in pairs}
    # Nobody is told to wait for a game that the end would take from them.
    time_left = (tournament.time_left or math.inf) - _MARGIN_SECONDS
    return {
        pair: 0 if is_time_for_last_games(tournament, time_left - seconds) else seconds
        for pair, seconds in delays.items()
    }

"""A tournament's table and its tie-breaks."""

import math
from collections import Counter

from battleship_server.engine.moves import PlayerId
from battleship_server.engine.tournaments.tournament import Row, Tournament

TIE_BREAKS = (
    "Most wins leads. Ties go to fewer losses, then wins among those level, then the fewest shots "
    "in a win."
)
# What can separate two rows with as many wins, as said of the one ahead and of the one behind.
_SEPARATED_BY = (
    ("Stayed in", "Withdrew"),
    ("Fewer losses", "More losses"),
    ("Won head to head", "Lost head to head"),
    ("Quicker win", "Slower win"),
)

_Score = tuple[float, ...]


def table(tournament: Tournament) -> tuple[Row, ...]:
    """Those who have withdrawn come last."""
    gone = tournament.withdrawn
    decided = [pairing for pairing in tournament.pairings if pairing.winner]
    wins = Counter(pairing.winner for pairing in decided)
    played = Counter(player for pairing in decided for player in pairing.players)
    among_level = Counter(
        pairing.winner
        for pairing in decided
        if len({(wins[player], played[player]) for player in pairing.players}) == 1
    )
    fewest: dict[PlayerId | None, int] = {}
    for pairing in decided:
        if pairing.shots:
            fewest[pairing.winner] = min(pairing.shots, fewest.get(pairing.winner, pairing.shots))

    def breaks(player: PlayerId) -> _Score:
        return player in gone, played[player], -among_level[player], fewest.get(player, math.inf)

    order = sorted(tournament.entrants, key=lambda it: (it in gone, -wins[it], breaks(it)))
    ranks = [(wins[player], breaks(player)) for player in order]
    rows = []
    for player, (won, score) in zip(order, ranks, strict=True):
        place = ranks.index((won, score)) + 1
        level = [theirs for their_wins, theirs in ranks if their_wins == won]
        tiebreak = _tiebreak(score, level, has_played=player in played)
        rows.append(Row(player, won, played[player] - won, fewest.get(player), place, tiebreak))
    return tuple(rows)


def _tiebreak(score: _Score, level: list[_Score], has_played: bool) -> str | None:
    """What separates a row from the one above it or, for the first of those level, below it."""
    if len(level) == 1:
        return None
    if level.count(score) > 1:
        # That those who have yet to play share a place needs no explaining.
        return "Nothing between them" if has_played else None
    index = level.index(score)
    other = level[index - 1 if index else 1]
    words = (
        it for it, own, theirs in zip(_SEPARATED_BY, score, other, strict=True) if own != theirs
    )
    return next(words)[bool(index)]

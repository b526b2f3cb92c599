"""A tournament's table and its tie-breaks."""

import math
from collections import Counter
from itertools import groupby

from battleship_server.engine.moves import PlayerId
from battleship_server.engine.tournaments.tournament import Row, Tournament

TIE_BREAKS = (
    "Most wins leads. Ties go to fewer losses, then wins among those level, then the fewest shots "
    "in a win."
)
# What can separate two rows with as many wins, as said of the one ahead and of the one behind.
_SEPARATED_BY = (
    ("Fewer losses", "More losses"),
    ("Won head to head", "Lost head to head"),
    ("Quicker win", "Slower win"),
)

_Score = tuple[float, ...]


def table(tournament: Tournament) -> tuple[Row, ...]:
    """Those who have withdrawn come last."""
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

    def level(player: PlayerId) -> _Score:
        return player in tournament.withdrawn, -wins[player]

    def breaks(player: PlayerId) -> _Score:
        return played[player], -among_level[player], fewest.get(player, math.inf)

    rows: list[Row] = []
    for _, group in groupby(sorted(tournament.entrants, key=level), key=level):
        players, above = sorted(group, key=breaks), len(rows)
        scores = list(map(breaks, players))
        for player, score in zip(players, scores, strict=True):
            row = Row(player, wins[player], played[player] - wins[player], fewest.get(player))
            place = above + scores.index(score) + 1
            rows.append(row._replace(place=place, tiebreak=_tiebreak(score, scores)))

    # A row that withdrawing has put below one with as many wins is level with it all the same.
    shared = Counter(row.wins for row in rows)
    return tuple(
        row._replace(tiebreak="Withdrew" if row.player in tournament.withdrawn else "Stayed in")
        if shared[row.wins] > 1 and not row.tiebreak
        else row
        for row in rows
    )


def _tiebreak(score: _Score, level: list[_Score]) -> str | None:
    """What separates a row from the one above it or, for the first of those level, below it."""
    if len(level) == 1:
        return None
    if level.count(score) > 1:
        return "Nothing between them"
    index = level.index(score)
    other = level[index - 1 if index else 1]
    words = (
        it for it, own, theirs in zip(_SEPARATED_BY, score, other, strict=True) if own != theirs
    )
    return next(words)[bool(index)]

"""A tournament's table and its tie-breaks."""

import math
from collections import Counter

from battleship_server.engine.moves import PlayerId
from battleship_server.engine.tournaments.tournament import Row, Tournament

TIE_BREAKS = "Ties go to wins among those level, then the fewest shots in a win, then the draw."


def table(tournament: Tournament) -> tuple[Row, ...]:
    decided = [pairing for pairing in tournament.pairings if pairing.winner]
    wins = Counter(pairing.winner for pairing in decided)
    played = Counter(player for pairing in decided for player in pairing.players)
    among_level = Counter(p.winner for p in decided if wins[p.players[0]] == wins[p.players[1]])
    fewest: dict[PlayerId | None, int] = {}
    for pairing in decided:
        if pairing.shots:
            fewest[pairing.winner] = min(pairing.shots, fewest.get(pairing.winner, pairing.shots))

    def rank(row: Row) -> tuple[float, ...]:
        gone = row.player in tournament.withdrawn
        # Losses matter only part-way, when some have played more games than others.
        return gone, -row.wins, row.losses, -among_level[row.player], row.fewest_shots or math.inf

    rows = (Row(it, wins[it], played[it] - wins[it], fewest.get(it)) for it in tournament.entrants)
    return tuple(sorted(rows, key=rank))

"""Standings and awards, read from running totals and indexes, so that history adds no cost.

Night 0 stands for all time.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from battleship_server.engine import ranking
from battleship_server.engine.moves import PlayerId
from battleship_server.storage.database import Database
from battleship_server.storage.players import Player
from battleship_shared.cells import SIZE
from battleship_shared.lobby import HeadToHead, NightAward, Standing
from battleship_shared.rules import SMALL_SIZE
from battleship_shared.text import count, in_sentence

# docs/limits.md states these.
STANDINGS_ROWS = 1000
HEAD_TO_HEADS = 4000


def ranked_by(night: int) -> str:
    # Over many nights, most wins would mean no more than coming most often.
    return ranking.BY_WINS if night else ranking.BY_MARGIN


def standings(db: Database, night: int, computer: bool) -> tuple[Standing, ...]:
    against = _head_to_heads(db, night, computer)
    return tuple(
        replace(row, against=tuple(against[player]))
        for player, row in islice(ranked(db, night, computer).items(), STANDINGS_ROWS)
    )


def ranked(db: Database, night: int, computer: bool) -> dict[PlayerId, Standing]:
    """Everyone's row, best first, without its head-to-head records."""
    fewest = f"""(SELECT min(shots) FROM results
                  WHERE sinker = player AND computer = ?2 AND size = {{}} {_on(night)})""".format
    totals = db.rows(
        f"""SELECT name, id, wins, losses, {fewest(SIZE)}, {fewest(SMALL_SIZE)}
            FROM tallies CROSS JOIN players ON id = player
            WHERE tallies.night = ?1 AND computer = ?2 AND opponent = 0 AND wins + losses > 0
                AND key IS NOT NULL
            ORDER BY key""",
        *(night, computer),
    )
    names = {player: name for name, player, *_ in totals}

    def wins_against(player: PlayerId) -> dict[PlayerId, int]:
        query = "SELECT player, losses FROM tallies WHERE (night, computer, opponent) = (?, ?, ?)"
        return dict(db.rows(query, night, computer, player))

    rows = (ranking.Row(*results) for _, *results in totals)
    return {
        row.player: Standing(
            name=names[row.player],
            wins=row.wins,
            losses=row.losses,
            fewest_shots=row.fewest_shots,
            fewest_shots_small=row.fewest_shots_small,
            place=row.place,
            badge=row.player,
            tiebreak=row.tiebreak.told(lambda it: in_sentence(names[it])) if row.tiebreak else None,
        )
        for row in ranking.rank(rows, wins_against, by_margin=not night)
    }


def record(db: Database, player: Player, computer: bool) -> Standing:
    """Of all time, the opponents met most first. Former players count as one."""
    query = """SELECT name, sum(losses), sum(wins) FROM tallies CROSS JOIN players ON id = player
               WHERE tallies.night = 0 AND computer = ? AND opponent = ? AND wins + losses > 0
               GROUP BY name ORDER BY sum(wins + losses) DESC, name"""
    against = [HeadToHead(*row) for row in db.rows(query, computer, player.id)]
    query = "SELECT min(shots) FROM results WHERE computer = ? AND size = ? AND sinker = ?"
    fewest = (db.rows(query, computer, size, player.id)[0][0] for size in (SIZE, SMALL_SIZE))
    wins, losses = sum(it.wins for it in against), sum(it.losses for it in against)
    return Standing(
        player.name,
        wins,
        losses,
        tuple(against[:STANDINGS_ROWS]),
        next(fewest),
        next(fewest),
        badge=player.id,
    )


def awards(db: Database, night: int, tournament: str | None = None) -> Iterator[NightAward]:
    """From games between people, for each board. Of two equal feats, the earlier keeps it."""
    yield from _awards_on(db, night, SIZE, tournament)
    for award in _awards_on(db, night, SMALL_SIZE, tournament):
        yield replace(award, kind=f"{award.kind}-small", title=f"{award.title}, small board")


def _awards_on(db: Database, night: int, size: int, tournament: str | None) -> Iterator[NightAward]:
    games = "pairings CROSS JOIN results USING (game)" if tournament else "results"
    among = "AND pairings.tournament = ?1" if tournament else _on(night)

    def best(player: str, feat: str, order: str = "") -> list[Any]:
        query = f"""SELECT game, them.name, other.name, results.{feat}, them.id = results.winner
                    FROM {games} CROSS JOIN players AS them ON them.id = {player}
                    CROSS JOIN players AS other
                        ON other.id = results.player0 + results.player1 - {player}
                    WHERE computer = 0 AND size = ?2 AND results.{feat} > 0 {among}
                    ORDER BY results.{feat} {order}, results.id LIMIT 1"""
        return db.rows(query, tournament or night, size)

    for game, name, other, shots, _ in best("sinker", "shots"):
        detail = f"{count(shots, 'shot')} against {in_sentence(other)}"
        yield NightAward("fewest-shots", "Fewest shots", name, detail, game)
    for game, name, _, run, _ in best("runner", "run", "DESC"):
        if run > 1:
            yield NightAward("longest-run", "Longest run of hits", name, f"{run} in a row", game)
    for game, name, other, margin, won in best("sinker", "margin"):
        detail = f"{'beat' if won else 'outshot'} {in_sentence(other)} by {count(margin, 'hit')}"
        yield NightAward("closest-game", "Closest game", name, detail, game)


def _head_to_heads(db: Database, night: int, computer: bool) -> dict[int, list[HeadToHead]]:
    """All of them or, if there are too many, none."""
    query = """SELECT name, player, wins, losses FROM tallies JOIN players ON id = opponent
               WHERE tallies.night = ? AND computer = ? AND opponent > 0 AND wins + losses > 0
               LIMIT ?"""
    rows = db.rows(query, night, computer, HEAD_TO_HEADS + 1)
    against = defaultdict(list)
    for name, player, wins, losses in sorted(rows) if len(rows) <= HEAD_TO_HEADS else ():
        against[player].append(HeadToHead(name, wins, losses))
    return against


def _on(night: int) -> str:
    return "AND results.night = ?1" if night else ""

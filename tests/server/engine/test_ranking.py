"""One ranking serves tables and standings, and the reasons that it gives are true."""

from collections import Counter
from random import Random

import pytest

from battleship_server.engine.ranking import Row, rank


def ranked(games, **facts):
    """Each game is a winner and a loser, such as "AB". `facts` has more of each player's row."""
    rows = [
        Row(
            name,
            sum(game[0] == name for game in games),
            sum(game[1] == name for game in games),
            **facts.get(name, {}),
        )
        for name in sorted({*"".join(games)})
    ]
    return rank(rows, lambda name: Counter(loser for winner, loser in games if winner == name))


def told(rows, names):
    return [(it.player, it.place, it.tiebreak.told(str)) for it in rows if it.player in names]


def test_head_to_head_counts_only_games_between_those_level_on_losses_too():
    # A and B both end 2-1, and B won their game. C has as many wins, but lost twice to A.
    rows = ranked(["BA", "BD", "DB", "AC", "AC", "CD", "CD"])
    assert told(rows, "AB") == [
        ("B", 1, "Ahead of A: beat them"),
        ("A", 2, "Behind B: lost to them"),
    ]
    assert [row.tiebreak for row in rows[2:]] == [None, None]


def test_nobody_is_said_to_have_lost_to_someone_they_never_met():
    rows = ranked(["AB", "XA", "BY", "CY", "XC"], B={"fewest_shots": 40})
    assert told(rows, "ABC") == [
        ("A", 2, "Ahead of B: beat them"),
        ("B", 3, "Ahead of C: sank a whole fleet"),
        ("C", 4, "Behind B: sank no whole fleet"),
    ]


@pytest.mark.parametrize(
    ("slow", "quick", "reason"),
    [
        ({"fewest_shots_small": 25}, {"fewest_shots_small": 9}, "sank a fleet in fewer shots"),
        ({"fewest_shots": 50}, {"fewest_shots": 49}, "sank a fleet in fewer shots"),
        (
            {"fewest_shots_small": 30},
            {"fewest_shots": 40},
            "sank a fleet in fewer shots, for the size of the board",
        ),
        ({"withdrawn": True, "fewest_shots": 17}, {}, "stayed in"),
    ],
)
def test_what_separates_two_who_never_met(slow, quick, reason):
    assert told(ranked(["AX", "BY"], A=slow, B=quick), "B") == [("B", 1, f"Ahead of A: {reason}")]


@pytest.mark.parametrize("seed", range(40))
def test_every_reason_is_true_and_only_tied_rows_have_one(seed):
    rng = Random(seed)
    games = ["".join(rng.sample("ABCDEFGH", 2)) for _ in range(rng.randint(2, 12))]
    rows = {row.player: row for row in ranked(games)}
    for name, row in rows.items():
        tied = {it.player for it in rows.values() if it[1:3] == row[1:3]} - {name}
        assert bool(row.tiebreak) == bool(tied)
        if not row.tiebreak:
            continue
        words, rival = row.tiebreak
        lead = games.count(name + rival) - games.count(rival + name)
        assert rival in tied
        assert words.startswith("Level") == (row.place == rows[rival].place)
        assert words.startswith("Ahead") == (row.place < rows[rival].place)
        assert lead > 0 if "beat" in words else lead < 0 if "lost" in words else True

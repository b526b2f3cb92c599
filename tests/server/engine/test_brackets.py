"""Tournaments of every size, played out with seeded results."""

from collections import Counter
from random import Random

import pytest

from battleship_server.engine.tournaments import steps
from battleship_server.engine.tournaments.formats import FORMATS
from battleship_server.engine.tournaments.tournament import Tournament
from battleship_shared.rules import make_rules

every_size = pytest.mark.parametrize("size", range(2, 34))


def drawn(format, names):
    """The engine only compares its players, so these tests give it names for ids."""
    tournament = Tournament("CODE", FORMATS[format], make_rules("salvo"), None, "Host")
    return steps.start(tournament, list(names))


def decide(bracket, index, winner, shots):
    decided = bracket.pairings[index]._replace(winner=winner, outcome="played", shots=shots)
    return steps.recompute(bracket.with_pairing(index, decided))


def played_out(format, size, walk_outs=0):
    rng = Random(size)
    bracket = drawn(format, (f"P{number}" for number in range(size)))
    leavers = rng.sample(bracket.entrants, walk_outs)
    while not bracket.is_over:
        if leavers and rng.random() < 0.5:
            bracket = steps.withdraw(bracket, leavers.pop())
            continue
        index, *players = next(bracket.due())
        assert not set(players) & set(bracket.withdrawn)
        if format == "knockout":
            bracket = steps.seat(bracket, index, f"G{index}")
        bracket = decide(bracket, index, rng.choice(players), 50)
    return bracket


def ranked(names, results):
    """`results` maps a winner and a loser, such as "AB", to the winner's shots."""
    bracket = drawn("round-robin", names)
    for index, one, other in list(bracket.due()):
        pair = one + other if one + other in results else other + one
        bracket = decide(bracket, index, pair[0], results[pair])
    assert bracket.podium[0][0] == bracket.table[0].player
    return bracket.table


def ranking(names, results):
    return "".join(row.player for row in ranked(names, results))


@every_size
def test_a_knockout_beats_everyone_but_the_champion_once(size):
    bracket = played_out("knockout", size)
    games = [pairing for pairing in bracket.pairings if pairing.outcome == "played"]
    losers = [name for game in games for name in game.players if name != game.winner]
    assert sorted([*losers, bracket.podium[0][0]]) == sorted(bracket.entrants)


@every_size
def test_byes_fill_the_first_round_and_are_shared_between_its_halves(size):
    opening = [p for p in drawn("knockout", map(str, range(size))).pairings if p.round == 1]
    byes = [pairing.outcome == "bye" for pairing in opening]
    assert sum(byes) == 2 * len(opening) - size < len(opening)
    assert abs(sum(byes[: len(byes) // 2]) - sum(byes[len(byes) // 2 :])) <= 1


@every_size
def test_in_a_knockout_whoever_has_started_less_starts(size):
    balance = Counter()
    for pairing in played_out("knockout", size).pairings:
        if pairing.outcome == "played":
            (second,) = set(pairing.players) - {pairing.starter}
            assert balance[pairing.starter] <= balance[second]
            balance.update({pairing.starter: 1, second: -1})


@every_size
def test_in_a_round_robin_each_pair_meets_once_and_starts_are_even(size):
    pairings = drawn("round-robin", map(str, range(size))).pairings
    assert len({frozenset(p.players) for p in pairings}) == len(pairings) == size * (size - 1) // 2
    assert max(Counter((p.round, name) for p in pairings for name in p.players).values()) == 1
    starts = Counter(pairing.starter for pairing in pairings)
    assert {starts[str(name)] for name in range(size)} <= {(size - 1) // 2, size // 2}


@every_size
@pytest.mark.parametrize("format", ["knockout", "round-robin"])
def test_however_many_walk_out_there_is_a_champion(format, size):
    bracket = played_out(format, size, walk_outs=size - size % 3)
    assert bracket.is_over and bracket.podium[0][0] in bracket.entrants
    assert all(pairing.outcome for pairing in bracket.pairings)
    if format == "round-robin" and len(bracket.withdrawn) < size:
        assert bracket.podium[0][0] not in bracket.withdrawn


def test_a_tie_on_wins_goes_to_the_winner_of_the_game_between_them():
    results = {"BA": 90, "AC": 20, "AD": 20, "BC": 90, "DB": 20, "CD": 90}
    assert ranking("ABCD", results) == "BACD"


def test_those_who_have_yet_to_play_share_the_last_place_with_nothing_to_explain():
    bracket = drawn("round-robin", "ABCD")
    assert [(row.place, row.tiebreak) for row in bracket.table] == [(1, None)] * 4
    index, winner, _ = next(bracket.due())
    table = decide(bracket, index, winner, 50).table
    assert [(row.place, row.tiebreak) for row in table] == [(place, None) for place in (1, 2, 3, 3)]
    assert [row.losses for row in table] == [0, 1, 0, 0]


def test_a_circle_of_wins_goes_to_fewest_shots():
    assert ranking("ABC", {"AB": 50, "BC": 45, "CA": 40}) == "CBA"
    assert ranking("BCA", {"AB": 50, "BC": 50, "CA": 50}) == "BCA"

"""Seeded random games under every variant, checked against a referee written the slow way."""

from dataclasses import replace
from functools import reduce
from random import Random

import pytest

from battleship_server.engine.game import Game, play
from battleship_server.engine.moves import Fire, Place, Rematch, Resign, Reveal, Sit, Unready
from battleship_shared.errors import Refusal
from battleship_shared.fleet import random_fleet
from battleship_shared.rules import make_rules
from tests.support.variants import every_variant

CLASSIC = make_rules("classic")
FLEET, OTHER_FLEET = (random_fleet(CLASSIC, Random(seed)) for seed in (1, 2))
PLACING = reduce(play, [Sit(1), Sit(2)], Game(CLASSIC, 0))
BATTLE = reduce(play, [Place(0, FLEET), Place(1, FLEET)], PLACING)


def random_turns(rules, seed):
    """Each turn of a game: the state before, the move, the state after and the cells called."""
    rng, called = Random(seed), (set(), set())
    opening = [Sit(1), Sit(2), *(Place(seat, random_fleet(rules, rng)) for seat in (0, 1))]
    game = reduce(play, opening, Game(rules, seed % 2))
    while game.phase == "battle":
        left = [cell for cell in rules.ocean if cell not in called[game.to_move]]
        move = Fire(game.to_move, len(game.volleys), tuple(rng.sample(left, game.shots)))
        before, game = game, play(game, move)
        yield before, move, game, called
        called[move.seat].update(move.cells)


def afloat(game, seat, called):
    ships = zip(game.rules.ships, game.waters(seat).fleet, strict=True)
    hulls = {ship.name: set(at.cells(ship.length)) for ship, at in ships}
    return {name: hull for name, hull in hulls.items() if not hull <= called}


def code_of(game, move):
    with pytest.raises(Refusal) as refused:
        play(game, move)
    return refused.value.code


@every_variant
@pytest.mark.parametrize("seed", [0, 1, 2])
def test_every_answer_tells_what_the_rules_allow_and_no_more(rules, seed):
    salvo = "salvo" in rules.name
    named = rules.name in ("1967", "salvo") and "unnamed_salvo" not in rules.house_rules
    for before, move, after, called in random_turns(rules, seed):
        me, them = move.seat, 1 - move.seat
        targets = afloat(before, them, called[me])
        survivors = afloat(before, them, called[me] | set(move.cells))
        struck = tuple(next((n for n in targets if c in targets[n]), None) for c in move.cells)
        marks = tuple("hit" if ship else "miss" for ship in struck)
        guns = len(afloat(before, me, called[them])) if salvo else 1
        volley = after.volleys[-1]

        assert before.shots == min(guns, 100 - len(called[me]))
        assert after.volleys[:-1] == before.volleys
        assert (volley.by, volley.cells, volley.hits) == (me, move.cells, marks.count("hit"))
        assert volley.marks == (None if rules.name == "advanced-salvo" else marks)
        assert volley.ships == (struck if named else None)
        assert volley.sunk == tuple(name for name in targets if name not in survivors)
        assert after.to_move == (me if rules.shoot_again and volley.hits else them)
        assert after.phase == ("battle" if survivors else "over")
    assert (after.ending.winner, after.ending.reason) == (me, "fleet sunk")
    assert code_of(after, Fire(them, len(after.volleys), ())) == "wrong_phase"


@every_variant
def test_an_illegal_volley_is_refused_and_a_resent_one_changes_nothing(rules):
    for before, move, after, called in random_turns(rules, 3):
        assert play(after, move) is after
        assert code_of(before, replace(move, seat=1 - move.seat)) == "not_your_turn"
        assert code_of(before, replace(move, turn=move.turn + 1)) == "wrong_turn"
        assert code_of(before, replace(move, turn=-1)) == "wrong_turn"
        assert code_of(before, replace(move, cells=move.cells[1:])) == "wrong_count"
        assert code_of(before, replace(move, cells=move.cells * 2)) == "wrong_count"
        for repeat in [*sorted(called[move.seat])[:1], *move.cells[:-1][:1]]:
            spoilt = replace(move, cells=(*move.cells[:-1], repeat))
            assert code_of(before, spoilt) == "already_called"


def test_ships_move_until_both_are_ready_and_never_after():
    game = reduce(play, [Place(0, FLEET), Unready(0), Place(1, FLEET)], PLACING)
    assert game.phase == "placing"
    game = play(game, Place(0, OTHER_FLEET))
    assert (game.phase, game.waters(0).fleet) == ("battle", OTHER_FLEET)
    assert code_of(game, Place(0, FLEET)) == code_of(game, Unready(0)) == "wrong_phase"


def test_a_fleet_may_be_placed_before_the_opponent_arrives():
    moves = [Sit(1), Place(0, FLEET), Sit(2), Place(1, FLEET)]
    assert reduce(play, moves, Game(CLASSIC, 0)) == BATTLE


@pytest.mark.parametrize(
    ("game", "winner", "reason"),
    [
        (PLACING, None, "cancelled"),
        (PLACING._replace(must_be_won=True), 1, "forfeit"),
        (BATTLE, 1, "resigned"),
    ],
)
def test_resigning_loses_a_battle_or_a_tournament_game_and_cancels_any_other(game, winner, reason):
    over = play(game, Resign(0))
    assert (over.ending.winner, over.ending.reason) == (winner, reason)
    assert code_of(over, Resign(1)) == "wrong_phase"


def test_revealing_and_a_rematch_wait_for_the_end():
    assert code_of(BATTLE, Reveal(0)) == code_of(BATTLE, Rematch(0)) == "wrong_phase"


@pytest.mark.parametrize(
    ("game", "reason"), [(BATTLE, "has two players"), (play(BATTLE, Resign(0)), "is over")]
)
def test_a_third_player_is_told_why_there_is_no_seat(game, reason):
    with pytest.raises(Refusal, match=reason):
        play(game, Sit(3))
    assert code_of(game, Sit(3)) == "game_full"


def test_a_game_prints_no_fleet():
    assert "Placement" not in repr(BATTLE) + repr(Place(0, FLEET))

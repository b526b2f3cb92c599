"""What a frame offers is what the server would accept."""

from random import Random

import pytest

from battleship_server.night.games import seating
from tests.support.players import FLEET, SHIP_CELLS, WATER, start_battle, start_tournament

ON_A_GAME = [
    *("join", "decline", "unready", "resign", "claim"),
    *("reveal", "rematch", "leave_practice", "void", "leave", "begin"),
]
ON_A_TOURNAMENT = ["enter", "start", "finish", "call_off"]


def kinds(holder):
    return [action["kind"] for action in holder["actions"]]


def offers(player, lobby):
    brackets = lobby["tournaments"]
    pairings = [pairing for bracket in brackets for pairing in bracket["pairings"]]
    holders = [lobby, *lobby["notices"], *lobby["tables"], *lobby["games"], *brackets, *pairings]
    return [action for it in (*holders, *filter(None, [player.view])) for action in it["actions"]]


def chosen_for(action, player, rng):
    """What a client adds to an action's command."""
    match action["kind"]:
        case "place":
            return {"fleet": FLEET}
        case "fire":
            return {"turn": player.view["turn"], "cells": player.next_cells(SHIP_CELLS + WATER)}
        case "challenge":
            return {"invite": "A" if player.name != "A" else "B"}
        case "create":
            return {"opponent": rng.choice([None, "cadet"])}
        case "tournament":
            format = rng.choice(["arena", "knockout", "round-robin"])
            return {"format": format, "duration": 600 if format == "arena" else None}
        case "pick":
            return {"cells": []}
        case "set_end":
            return {"duration": rng.choice([1, 600])}
        case "substitute":
            return {"computer": "cadet"}
    return {}


@pytest.mark.parametrize("seed", range(3))
async def test_what_is_offered_is_accepted_and_what_is_not_changes_nothing(
    night, seed, monkeypatch
):
    rng, taken = Random(seed), set()
    monkeypatch.setattr(type(night.parts.opponents), "attend", lambda *_: None)
    monkeypatch.setattr(seating, "CHALLENGE_SECONDS", 0)
    await night.restart()
    players = await night.seat("Host", *"ABCD")
    for _ in range(250):
        player = rng.choice(players)
        games = [*night.parts.matches.live, *player.views]
        if games:
            await player.do(
                "watch",
                game=(
                    game := rng.choice(
                        [player.view["game"] if player.view else games[0], *games[-3:]]
                    )
                ),
            )
        offered = offers(player, await player.look())

        others = [{"type": type, "game": game} for type in ON_A_GAME if games]
        for code in night.parts.tournaments.current:
            others += [{"type": type, "tournament": code} for type in ON_A_TOURNAMENT]
        stored = night.db.rows("SELECT total_changes()")
        for command in others:
            is_fleetless = command["type"] == "reveal" and not player.view["fleet"]
            is_offered = any(command.items() <= action["command"].items() for action in offered)
            if not is_offered and not is_fleetless:
                await player.send(**command)
                assert night.db.rows("SELECT total_changes()") == stored, command

        slow_or_final = (
            "review",
            "hint",
            "remove",
            "release",
            "announce",
            "pause",
            "new_night",
            "forget",
            "forget_me",
        )
        kind = rng.choice(sorted({action["kind"] for action in offered} - {*slow_or_final}))
        action = rng.choice([action for action in offered if action["kind"] == kind])
        await player.do(**action["command"], **chosen_for(action, player, rng))
        taken.add(kind)
        await night.passes()
    assert taken >= {"place", "resign", "enter", "start", "award", "void", "dismiss"}


async def test_a_late_entry_is_offered_only_while_a_bye_is_free(night):
    *entrants, late = await night.seat("A", "B", "C", "Late")
    code = await start_tournament(entrants)
    await night.passes()
    assert kinds(await late.bracket(code)) == ["enter"]
    loser = next(player for player in entrants if player.view)
    await loser.do("resign", game=loser.view["game"])
    await night.passes()
    for finalist in {*entrants} - {loser}:
        await finalist.place()
    assert kinds(await late.bracket(code)) == []


async def test_a_voided_tournament_game_cannot_be_awarded(night):
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    await start_tournament([ada, lin])
    await night.passes()
    await host.do("watch", game=(game := ada.view["game"]))
    assert kinds(host.view) == ["feature", "void", "award", "award"]
    await host.do("void", game=game)
    assert kinds(host.view) == []


async def test_a_view_comes_by_itself_when_the_win_can_be_claimed(night):
    ada, lin = await night.seat("Ada", "Lin")
    await start_battle(ada, lin)
    await lin.drop()
    await night.passes(119)
    assert (kinds(ada.view), ada.view["waiting"]["time_left"]) == (["fire", "resign"], 120)
    await night.passes(1)
    assert (kinds(ada.view), ada.view["waiting"]["time_left"]) == (
        ["fire", "claim", "resign"],
        None,
    )


async def test_a_challenger_is_told_when_the_other_has_sat_down_elsewhere(night):
    ada, lin = await night.seat("Ada", "Lin")
    await ada.do("create", invite="Lin")
    assert ada.view["waiting"]["text"] == "Waiting for Lin to accept."
    await lin.do("create")
    await night.passes()
    assert ada.view["waiting"]["text"] == "Lin is in another game, and cannot accept now."


async def test_an_unknown_format_is_refused(night):
    (ada,) = await night.seat("Ada")
    assert await ada.refused("tournament", format="swiss") == "bad_message"

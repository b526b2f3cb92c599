"""The server puts each volley, and each change of players, into words for its viewer."""

import pytest

from tests.support.players import FLEET, start_battle, start_tournament


@pytest.mark.parametrize(
    ("rules", "cells", "texts", "briefs"),
    [
        (
            "classic",
            ["A1"],
            [
                "You fired at A1: hit.",
                "They fired at A1: hit on your Carrier.",
                "Ada fired at A1: hit.",
            ],
            ["You hit at A1", "They hit your Carrier", "Ada hit at A1"],
        ),
        (
            "advanced-salvo",
            ["A1", "B1", "B2", "B3", "B4"],
            [
                "You fired at A1 B1 B2 B3 B4: 1 hit.",
                "They fired at A1 B1 B2 B3 B4: 1 hit (A1 Carrier).",
                "Ada fired at A1 B1 B2 B3 B4: 1 hit.",
            ],
            [f"{who} hit with 1 of 5" for who in ("You", "They", "Ada")],
        ),
        (
            "salvo",
            ["I1", "I2", "B2", "B3", "B4"],
            [
                f"{who} fired at I1 I2 B2 B3 B4: 2 hits (I1 Destroyer, I2 Destroyer). "
                f"{who} sank {it}!"
                for who, it in [
                    ("You", "their Destroyer"),
                    ("They", "your Destroyer"),
                    ("Ada", "Lin's Destroyer"),
                ]
            ],
            ["You sank their Destroyer", "They sank your Destroyer", "Ada sank Lin's Destroyer"],
        ),
    ],
)
async def test_a_volley_is_told_to_the_shooter_the_target_and_a_spectator(
    night, rules, cells, texts, briefs
):
    ada, lin, fan = viewers = await night.seat("Ada", "Lin", None)
    await fan.do("watch", game=await start_battle(ada, lin, rules))
    await ada.fire(*cells)
    told = [it.view["volleys"][0] for it in viewers]
    assert ([it["text"] for it in told], [it["brief"] for it in told]) == (texts, briefs)
    wreck = {"name": "Destroyer", "cells": ["I1", "I2"], "placement": FLEET[-1]}
    assert told[-1]["wrecks"] == [wreck] * (rules == "salvo")


async def test_each_change_in_the_other_player_is_news_once(night):
    ada, lin = await night.seat("Ada", "Lin")
    game = (await ada.do("create"))["game"]
    await lin.do("join", game=game)
    await lin.place()
    await lin.do("unready", game=game)
    await lin.drop()
    await lin.connect()
    await ada.place()
    await ada.do("resign", game=game)
    await lin.do("rematch", game=game)
    assert [line for frame in ada.frames for line in frame.get("news", ())] == [
        "Lin has joined you.",
        "Lin is ready.",
        "Lin is moving their ships again.",
        "Lin is offline.",
        "Lin is back.",
        "Lin wants a rematch.",
    ]


@pytest.mark.parametrize(("format", "at_once"), [("arena", True), ("knockout", False)])
async def test_only_a_game_that_was_asked_for_opens_at_once(night, format, at_once):
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    await start_tournament([ada, lin], format, duration=600 if format == "arena" else None)
    await night.passes()
    await host.do("watch", game=ada.view["game"])
    assert (ada.view["opens_at_once"], host.view["opens_at_once"]) == (at_once, False)


async def test_a_game_that_replaces_a_cancelled_one_opens_at_once(night):
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    await start_tournament([ada, lin])
    await night.passes()
    await host.do("void", game=ada.view["game"])
    await night.passes()
    assert (ada.view["phase"], ada.view["opens_at_once"]) == ("placing", True)


async def test_a_notice_says_how_it_is_to_be_shown(night):
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    await ada.do("create", invite="Lin")
    await lin.do("create")
    await host.do("announce", text="Pizza")
    await host.do("pause")
    shown = [
        (it["kind"], it["style"], it["label"], it["sound"]) for it in (await lin.look())["notices"]
    ]
    assert shown == [
        ("own_game", "call", None, False),
        ("challenge", "call", None, True),
        ("paused", "banner", "Paused", False),
        ("announcement", "banner", "Host", True),
    ]

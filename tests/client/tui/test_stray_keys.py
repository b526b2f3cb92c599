"""Input meant for one screen never acts on the next."""

import pytest
from textual import events

from battleship_client.tui.shell import stray_keys
from tests.support.fake_server import action, finished, placing, seated, view
from tests.support.screens import client, on_fake_server


@pytest.fixture(autouse=True)
def guard_on(instant_eyes, monkeypatch):
    monkeypatch.setattr(stray_keys, "NOTICING_SECONDS", 1)


async def test_a_shot_typed_as_the_game_ends_does_nothing(clock):
    async with on_fake_server(view(), clock, actions=[action("create")]) as (screen, server):
        await screen.shows("YOUR TURN")
        await server.send(finished())
        await screen.shows("VICTORY")
        screen.type("a5")
        await screen.shows("was ignored")
        screen.press("l")
        await screen.shows("New game")
        assert not server.got("reveal") + server.got("fire")


async def test_enter_meant_for_the_lobby_does_not_accept_a_fleet(clock):
    async with on_fake_server(clock=clock) as (screen, server):
        await screen.shows("New game")
        await server.send(placing())
        await screen.shows("PLACE YOUR SHIPS")
        screen.press("enter")
        await screen.shows("was ignored")
        assert not server.got("place")

        clock.advance(1)
        screen.press("enter")
        await server.gets("place")


async def test_a_shot_typed_as_the_battle_begins_is_fired(clock):
    ready = placing(players=[seated("Ada"), seated("Lin", ready=False)])
    async with on_fake_server(ready, clock) as (screen, server):
        await screen.shows("READY")
        await server.send(view())
        await screen.shows("YOUR TURN")
        screen.type("a5")
        assert (await server.gets("fire"))["cells"] == ["A5"]


def test_a_slow_typist_is_covered_to_the_end_of_the_word_but_not_for_ever(clock):
    guard = stray_keys.StrayKeys(clock)
    guard.expect(stray_keys.Meanings(takes_cells=True))
    caught = []
    for _ in range(6):
        clock.advance(0.9)
        caught.append(guard.catches(events.Key("a", "a")))
    assert caught == [True] * 4 + [False] * 2


def test_a_screen_that_the_player_has_acted_on_wipes_out_the_one_before(clock):
    guard = stray_keys.StrayKeys(clock)
    guard.expect(stray_keys.Meanings(frozenset("l")))
    guard.expect(stray_keys.Meanings())
    assert guard.catches(events.Key("l", "l"))
    assert not guard.catches(events.Key("enter", None))
    guard.expect(stray_keys.Meanings())
    assert not guard.catches(events.Key("l", "l"))


async def test_keys_typed_in_one_burst_go_to_the_dialog_that_a_menu_opens():
    async with client(mode="choose") as screen:
        await screen.shows("▸ Host a game")
        rows = screen.text.splitlines()
        first, wanted = (
            next(y for y, row in enumerate(rows) if text in row) for text in ("▸", "an address")
        )
        screen.press(*["down"] * (wanted - first), "enter", *"127")
        await screen.shows("│ 127 ")

"""The server's clock decides, and a move that was chosen in time is played."""

import pytest

from tests.support.fake_server import finished, placing, rules, seated, view, with_words
from tests.support.players import eventually
from tests.support.screens import on_fake_server

CLOCK = {"placement": 60, "turn": 30}


def timed(frame, seconds, **changes):
    return {**frame, "clock": CLOCK, "time_left": seconds, **changes}


async def test_a_fleet_is_not_accepted_for_time_that_passed_offline(clock):
    async with on_fake_server(timed(placing(), 60), clock) as (screen, server):
        await server.send(timed(placing(), 3))
        await screen.shows("0:03")
        server.drop()
        await screen.shows("OFFLINE")
        screen.lets_pass(3)
        server.is_down = False
        await screen.shows("1:00 +PLACE YOUR SHIPS")
        await screen.is_heard_out()
        assert not server.got("place")


async def test_a_fleet_sent_for_the_clock_is_not_sent_again_after_a_break(clock):
    async with on_fake_server(timed(placing(), 60), clock) as (screen, server):
        server.answers["place"] = None
        await server.send(timed(placing(), 1))
        await server.gets("place")
        server.drop()
        await screen.shows("(?s)OFFLINE.*Enter ready")
        server.is_down = False
        await screen.shows("1:00 +PLACE YOUR SHIPS")
        await screen.is_heard_out()
        assert len(server.got("place")) == 1


@pytest.mark.parametrize(
    "keys", ["c6", "\N{CYRILLIC SMALL LETTER ES}6", ["up", "up", "up", "right"]]
)
async def test_an_aim_is_fired_just_before_the_clock_runs_out(keys):
    async with on_fake_server(timed(view(), 30)) as (screen, server):
        screen.press(*keys)
        await eventually(lambda: str(screen.page.aim.cursor) == "C6")
        await server.send(timed(view(), 1))
        assert (await server.gets("fire"))["cells"] == ["C6"]
        await screen.is_heard_out()
        assert len(server.got("fire")) == 1


async def test_a_part_salvo_is_sent_for_the_server_to_fill():
    game = view("A1 A2 B4 D6 F8", "J1 J2 J3 J4 J5", rules=rules("salvo"))
    async with on_fake_server(timed(game, 30)) as (screen, server):
        screen.type("c1 c2")
        screen.press(*"a1 c3 d")
        await screen.shows("C3 D")
        await server.send(timed(game, 1))
        salvo = await server.gets("fire")
        assert (salvo["cells"], salvo["fill"]) == (["C1", "C2", "C3"], True)


async def test_the_cells_that_the_clock_added_are_not_the_players():
    game = view("A1 A2 B4 D6 F8", rules=rules("salvo"))
    game["volleys"][0]["filled"] = 3
    async with on_fake_server(with_words(game)) as (screen, _):
        await screen.shows("You fired at A1 A2, and at random at B4 D6 F8")


async def test_an_illegal_fleet_is_sent_for_mending_and_shown_as_mended():
    async with on_fake_server(timed(placing(), 60)) as (screen, server):
        screen.press("tab", "up", "up")
        await screen.shows("CLASH")
        await server.send(timed(placing(), 1))
        sent = await server.gets("place")
        assert (sent["fleet"][1]["at"], sent["mend"]) == ("A1", True)
        await server.send(placing(players=[seated("Ada"), seated("Lin", ready=False)]))
        await screen.shows("(?s)Battleship +■+ +C1 across.*READY")


async def test_nothing_is_fired_with_no_aim_or_in_a_pause(clock):
    async with on_fake_server(timed(view(), 1), clock) as (screen, server):
        await screen.shows("0:01")
        screen.lets_pass(1)
        await screen.shows("0:00")
        await server.send(timed(view(), 1, paused=True))
        await screen.shows("PAUSED 0:01")
        screen.press(*"c6")
        await screen.shows("Fire at: C6")
        screen.lets_pass(5)
        await screen.is_heard_out()
        assert "PAUSED 0:01" in screen.text
        assert not server.got("fire")


async def test_not_your_turn_clears_when_it_is():
    async with on_fake_server(view("J1")) as (screen, server):
        screen.type("c6")
        await screen.shows("Not your turn")
        await server.send(view("J1", "J1"))
        await screen.shows("YOUR TURN +Fire at: C6")
        assert "Not your turn" not in screen.text


async def test_no_stray_keys_at_the_end_do_anything_final():
    async with on_fake_server(view("J1", "J1")) as (screen, server):
        await server.send(finished("J1", "J1"))
        await screen.shows("VICTORY")
        screen.type("a5 bcdefghij0123456789")
        screen.press("s")
        await screen.shows("▸ No, ")
        screen.press("enter")
        await screen.hides("▸ No, ")
        screen.press("?")
        await screen.shows("ask for a rematch")
        await screen.is_heard_out()
        assert not server.got("reveal") + server.got("rematch")
        assert not screen.app.settings.saved.always_reveal


async def test_the_servers_note_says_how_a_game_ended():
    note = "Bo plays on in Lin's place."
    async with on_fake_server(view("J1")) as (screen, server):
        await server.send(finished("J1", winner=None, reason="cancelled", ending=note))
        await screen.shows(f"GAME OVER +{note}")

"""Phones, terminals and a computer play an arena to its bell, with the wall looking on."""

import json
import sqlite3
from contextlib import closing

import pytest

from battleship_server.storage import data_folder

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOUR = 3600


async def enter(phone):
    await phone.page.locator(".starters > :first-child", has_text="Enter the arena").tap()
    return phone


async def resign(phone):
    await phone.tap("Menu", "Resign")
    await phone.agree()
    await phone.sees("Defeat")


def swap_time_left(server, seconds):
    """While the server is down. Returns what it had stored."""
    with closing(sqlite3.connect(server.data / data_folder.DATABASE)) as db, db:
        state = json.loads(db.execute("SELECT state FROM tournaments").fetchone()[0])
        db.execute("UPDATE tournaments SET state = ?", [json.dumps(state | {"time_left": seconds})])
    return state["time_left"]


def table(shown):
    """It has the stage while no game does."""
    return shown["table"] or shown["lists"]["Arena"]


def playing(shown):
    live = (game for game in shown["games"].values() if game["phase"] != "over")
    return {frozenset(seat["name"] for seat in game["seats"]) for game in live}


async def test_an_arena_goes_through_a_latecomer_a_leaver_a_pause_and_a_kill_to_the_bell(
    start_server, arrive, terminal, programs, phone, windows
):
    server = start_server()
    host = await arrive(server, "Host", host_key=server.host_key)
    await host.do("lobby", follow=True)
    terms = {"format": "arena", "duration": HOUR, "options": {"clock": None}}
    code = (await host.do("tournament", **terms))["tournament"]
    await host.do("enter", tournament=code, computer="cadet")
    tia = terminal("join", server.address, "--name", "Tia", home="Tia")
    pat = await programs.client("join", server.address, "--name", "Pat", home="Pat")
    wall = await windows.wall(server, clock="movable")
    cy = await enter(await phone(server, "Cy"))
    await cy.sees("You are in.")
    await tia.shows("▸ Enter the arena")
    await tia.chooses("Enter", "You are in")

    # Two people play each other, and the odd one out gets the computer.
    await host.do("start", tournament=code)
    await tia.accept_fleet()
    await cy.tap("Ready")
    await cy.has(".battle")
    await pat.asks("enter", "Cadet")
    await wall.until(lambda shown: frozenset(["Pat", "Cadet (computer)"]) in playing(shown))
    await resign(cy)
    await wall.until(lambda shown: table(shown)[0] == ["Tia", 1, 0])

    # In a pause nobody is paired. Cy asks for a game and goes home, and Ada comes late.
    await host.do("pause")
    await cy.tap("Next game")
    await host.until(lambda: host.lobby["tournaments"][0]["queue"] == ["Cy"])
    await cy.page.context.close()
    await tia.shows("Enter next game")
    await tia.chooses("Enter", "X stop waiting")
    ada = await enter(await phone(server, "Ada"))
    await host.until(lambda: host.lobby["tournaments"][0]["queue"] == ["Tia", "Ada"])
    await host.do("resume")
    await tia.accept_fleet()
    await ada.tap("Ready")
    await ada.has(".battle")

    # The pause outlasts the kill, so the bell can be brought near and still wait for the test.
    await host.do("pause")
    await host.do("lobby", follow=True)
    time_left = (await host.until(lambda: host.lobby))["tournaments"][0]["time_left"]
    server.kill()
    await wall.shows(link="offline")
    await tia.shows("OFFLINE")
    await ada.link_is("offline")
    assert time_left - 0.1 <= swap_time_left(server, 2) < HOUR
    server.start()
    await host.connect()
    await wall.shows(link="live", countdown="0:02")
    await ada.link_is("online")
    await resign(ada)
    await tia.shows("VICTORY")
    await wall.until(lambda shown: table(shown)[0] == ["Tia", 2, 0])
    await pat.hears("You are connected again")

    await host.do("resume")
    await wall.shows(stage="ceremony", countdown=None)
    await wall.page.clock.fast_forward(15_000)
    shown = await wall.shows(champion="Tia")
    assert shown["podium"][0] == ["Tia"]
    await ada.sees("Tia is the champion")
    await tia.shows("Tia is the champion|You finished 1st")
    await pat.hears("First: Tia")

    # Pat never placed a fleet, so the bell had no battle to decide.
    bracket = (await host.do("bracket", tournament=code))["bracket"]
    assert {frozenset(it["players"]): it["outcome"] for it in bracket["pairings"]} == {
        frozenset(["Tia", "Cy"]): "played",
        frozenset(["Pat", "Cadet (computer)"]): "cancelled",
        frozenset(["Tia", "Ada"]): "played",
    }

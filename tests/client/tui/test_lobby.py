"""The first screen, the lobby and the pages around it."""

import asyncio

import pytest
from rich.cells import cell_len

from tests.support.players import eventually, play_out, start_battle
from tests.support.screens import client

HOSTILE = ["[/x]", "[@click=app.quit]hi", "[b]Max", "李雷", "O'Brien", "$bad {0}\\"]


@pytest.fixture
def server(start_server):
    return start_server()


async def test_a_newcomer_gets_from_the_first_screen_to_the_lobby(server, arrive):
    await arrive(server, "Ada")
    async with client(mode="choose", name=None) as screen:
        await screen.choose("Enter an address")
        await screen.shows("The host's address")
        screen.type("not an address!")
        await screen.shows("That is not an address")
        screen.type(server.address)
        await screen.shows("What is your name")
        screen.type("ada")
        await screen.shows("The name ada is taken")
        await screen.choose("Pick another name")
        screen.type("Zoë")
        await screen.shows("(?s)Lobby.*● \\S+ Zoë")


async def test_the_client_runs_without_eager_tasks_on_every_python(shared_server):
    loop = asyncio.get_running_loop()
    loop.set_task_factory(lambda loop, coro, **options: asyncio.Task(coro, loop=loop, **options))
    async with client(shared_server) as screen:
        await screen.shows("Lobby")
        assert loop.get_task_factory() is None


async def test_players_text_stays_text(server, arrive):
    players = [await arrive(server, name) for name in HOSTILE]
    await players[0].do("create", rules="classic")
    await start_battle(players[1], players[2])
    async with client(server) as screen:
        await screen.shows("Lobby")
        await players[3].do("chat", text="[red]a\x1b[2J\u202eb[/blue]")
        await screen.shows(r"李雷: \[red\]a\[2Jb\[/blue\]")
        assert all(name in screen.text for name in HOSTILE)
        assert {cell_len(row) for row in screen.text.splitlines()} == {80}
        await screen.choose("Watch [@click")
        await screen.shows(r"(?s)\[b\]Max's waters.*WATCHING")
        assert not set("═║") & set(screen.text)
        screen.press("escape")
        await screen.choose("Challenge")
        await screen.choose("[/x]  ")
        await screen.shows(r"Challenge \[/x\]")


async def test_a_senseless_table_is_refused_with_the_reason(server):
    async with client(server) as screen:
        await screen.choose("New game")
        await screen.choose("Shoot again")
        await screen.choose("Advanced Salvo")
        await screen.shows("Shoot again needs one shot a turn")


async def test_a_challenge_rings_and_can_be_declined(shared_server, lin):
    async with client(shared_server, name=f"To {lin.name}") as screen:
        await screen.shows("Lobby")
        await lin.do("create", rules="salvo", invite=f"To {lin.name}")
        await screen.shows("wants to play")
        assert screen.bells
        screen.press("enter")
        await screen.choose("Not now")
        await screen.choose("Yes, not now")
        await lin.sees(reason="cancelled", detail="declined")


async def test_the_host_reads_the_standings_and_overrules_a_game(server, arrive):
    ada, lin = await arrive(server, "Ada"), await arrive(server, "Lin")
    await start_battle(ada, lin, "salvo")
    await play_out(ada, lin)
    async with client(server, host_key=server.host_key) as screen:
        await screen.shows("Guests type: battleship join")
        screen.press("s")
        await screen.shows("1. \\S+ Ada +1 +0 +20")
        screen.press("escape")
        for steps in (
            ("A game  ", "Ada beat Lin", "Give Lin the win", "Yes", "You gave Lin the win"),
            ("Start a new night", "Yes", "A new night has begun"),
        ):
            await screen.click("H host")
            for label in steps[:-1]:
                await screen.choose(label)
            await screen.shows(steps[-1])
        screen.press("s")
        await screen.shows("No game between people")
        screen.press("tab")
        await screen.shows(r"1. \S+ Lin +1 +0")


async def test_a_voided_tournament_game_is_explained_as_its_replay_opens(server, arrive):
    host = await arrive(server, "Lin", host_key=server.host_key)
    code = (await host.do("tournament", format="knockout", rules="classic"))["tournament"]
    await host.do("enter", tournament=code)
    async with client(server) as screen:
        await screen.choose("Knockout  ")
        screen.press("e")
        await screen.shows("2 players")
        await host.do("start", tournament=code)
        await screen.shows("PLACE YOUR SHIPS")
        await host.do("void", game=screen.page.code)
        await screen.shows("(?s)PLACE YOUR SHIPS.*The host cancelled the game")


async def test_a_round_robin_keeps_the_end_screen_up_until_the_player_moves_on(server, arrive):
    async def give_up_every_game(player):
        while await player.sees(phase="placing"):
            await player.send("resign", game=player.view["game"])

    others = [await arrive(server, name) for name in ("Lin", "Max")]
    async with client(server, name="Ada") as screen, asyncio.TaskGroup() as group:
        await screen.choose("New tournament")
        await screen.choose("Format")
        await screen.choose("Format")
        await screen.choose("Classic")
        await screen.shows("Round robin · Open")
        code = screen.page.code
        screen.press("e")
        for player in others:
            await player.do("enter", tournament=code)
        await screen.shows("3 players")
        screen.press("s", "down", "enter")
        quitters = [group.create_task(give_up_every_game(player)) for player in others]
        session = screen.page.session
        await eventually(lambda: session.night.bracket(code).champion)
        for quitter in quitters:
            quitter.cancel()
        first, _ = session.games.records
        await screen.shows("VICTORY")
        assert screen.page.code == first
        screen.press("t")
        await screen.shows("(?s)★ Ada is the champion.*1. \\S+ Ada +2 +0")

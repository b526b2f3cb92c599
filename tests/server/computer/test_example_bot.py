"""docs/example_client.py, as someone who is writing a bot runs it."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

import pytest

from docs.example_client import socket_url
from tests.support.patience import PATIENCE

BOT = Path(__file__).parents[3] / "docs" / "example_client.py"


@pytest.fixture
async def start_bot(tmp_path):
    started = []

    async def start(*arguments, script=BOT):
        started.append(
            await asyncio.create_subprocess_exec(
                *(sys.executable, script, *arguments),
                cwd=tmp_path,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
        )
        return started[-1]

    yield start
    for bot in started:
        if bot.returncode is None:
            bot.kill()
            await bot.wait()


async def output_of(bot):
    printed, _ = await asyncio.wait_for(bot.communicate(), PATIENCE)
    assert b"Traceback" not in printed, printed
    return printed.decode()


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("den", "ws://den:9000/ws"),
        ("10.0.0.5:9001", "ws://10.0.0.5:9001/ws"),
        ("[fd00::5]", "ws://[fd00::5]:9000/ws"),
        ("ws://den:9000/ws", "ws://den:9000/ws"),
        ("http://den:9000/play", "ws://den:9000/ws"),
        ("https://games.example/battleship/", "wss://games.example/battleship/ws"),
    ],
)
def test_it_takes_an_address_in_any_form_that_a_server_prints(typed, url):
    assert socket_url(typed) == url


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "usage:"),
        (["127.0.0.1:99999", "Bot"], "Cannot play at"),
        (["a", "b", "--games=0"], "1 or"),
    ],
)
async def test_a_bad_command_line_is_explained(start_bot, arguments, words):
    assert words in await output_of(await start_bot(*arguments))


async def test_two_bots_play_a_series_and_agree_on_the_score(shared_server, arrive, start_bot):
    wall = await arrive(shared_server, None)
    await wall.do("lobby", follow=True)
    first = await start_bot(shared_server.address, "Rival", "--games", "2")
    await wall.until(lambda: "Rival" in [it["name"] for it in wall.lobby["players"]])
    series = "--against", "Rival", "--games", "2", "--rules", "salvo"
    second = await start_bot(shared_server.address, "Challenger", *series)

    printed = [await output_of(bot) for bot in (first, second)]
    wins = [int(re.search(r"Won (\d) of 2 games, or [\d.]+ \+/- ", it)[1]) for it in printed]
    assert sum(wins) == 2
    assert ["to win: unknown" in it for it in printed] == [it == 0 for it in wins]
    assert not any("+/- 0 percent" in it for it in printed)


async def test_a_refused_move_is_explained_and_the_next_run_plays_on(
    shared_server, start_bot, tmp_path
):
    buggy = BOT.read_text().replace("    called = {", '    return ["A1"] * shots\n    called = {')
    (script := tmp_path / "buggy.py").write_text(buggy)
    series = shared_server.address, "Learner", "--against", "Cadet", "--games=1", "--rules=salvo"
    assert "is in this salvo twice" in await output_of(await start_bot(*series, script=script))
    assert " of 1 games" in await output_of(await start_bot(*series))

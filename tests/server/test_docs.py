"""The manual says what the server does."""

import asyncio
import re
import subprocess
import sys
from dataclasses import asdict, fields
from pathlib import Path
from typing import get_args

from battleship_server.config import Limits
from battleship_shared.commands import AnyCommand
from battleship_shared.errors import ErrorCode
from battleship_shared.view import Detail, View
from battleship_shared.wire import schema
from tests.support.players import CELLS, FLEET, start_tournament

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def test_the_schema_is_current():
    advice = "Run: python -m battleship_shared.wire > docs/protocol.schema.json"
    assert page("protocol.schema.json") == schema(), advice


def test_the_protocol_page_lists_exactly_the_error_codes():
    errors = page("protocol.md").partition("## Errors")[2].partition("\n## ")[0]
    first_column = " ".join(re.findall(r"^\| ([^|]+)", errors, re.MULTILINE))
    assert set(re.findall(r"`(\w+)`", first_column)) == set(get_args(ErrorCode))


def test_the_protocol_page_names_every_command_and_every_field_of_a_view():
    words = {command.model_fields["type"].default for command in get_args(AnyCommand)}
    words |= {field.name for field in fields(View)} | set(get_args(Detail))
    assert {word for word in words if f"`{word}`" not in page("protocol.md")} == set()


def test_the_limits_page_states_every_default():
    stated = re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", page("limits.md"), re.MULTILINE)
    assert {name: int(value.replace(",", "")) for name, value in stated} == asdict(Limits())


async def test_the_example_bot_takes_a_challenge_and_plays_an_arena_to_its_end(
    start_server, arrive, tmp_path
):
    server = start_server()
    ada = await arrive(server, "Ada")
    await ada.do("lobby", follow=True)

    async def start_bot():
        command = [sys.executable, DOCS / "example_client.py", server.socket_url, "Bot"]
        bot = await asyncio.create_subprocess_exec(*command, cwd=tmp_path, stdout=subprocess.PIPE)
        await ada.until(lambda: len(ada.lobby["players"]) == 2)
        return bot

    bot = await start_bot()
    await ada.do("create", invite="Bot", options={"small_board": True})
    await ada.place(FLEET[:3])
    await ada.sees(phase="battle")
    bot.kill()
    await bot.wait()
    await ada.until(lambda: len(ada.lobby["players"]) == 1)

    bot = await start_bot()
    small = [cell for cell in CELLS if cell[0] <= "G" and int(cell[1:]) <= 7]
    while ada.view["phase"] != "over":
        await ada.until(lambda: ada.view["to_move"] != 1)
        await ada.send(
            "fire", game=ada.view["game"], turn=ada.view["turn"], cells=ada.next_cells(small)
        )
    assert ada.view["reason"] == "fleet sunk"

    code = await start_tournament([ada], "arena", duration=3600)
    for _ in range(2):
        await ada.do("enter", tournament=code)
        await ada.do("resign", game=(await ada.sees(tournament=code, phase="placing"))["game"])
    await ada.do("finish", tournament=code)
    printed, _ = await bot.communicate()
    assert printed.decode().strip() == "Arena: Won by Bot. You finished 1st of 2, with 2 wins."


def test_the_protocol_page_ticks_the_commands_that_are_safe_to_resend():
    rows = re.findall(r"^\| (`.+?) \|[^|]*\| ✓ \|", page("protocol.md"), re.MULTILINE)
    ticked = set(re.findall(r"\w+", " ".join(rows)))
    safe = [it for it in get_args(AnyCommand) if it.resend and it.sender != "host"]
    assert ticked == {command.model_fields["type"].default for command in safe}

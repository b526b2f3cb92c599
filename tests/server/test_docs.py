"""The manual says what the server does."""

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

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def test_the_schema_is_current():
    advice = "Run: python -m battleship_shared.wire > docs/protocol.schema.json"
    assert page("protocol.schema.json") == schema(), advice


def test_the_protocol_page_lists_exactly_the_error_codes():
    errors = page("protocol.md").partition("## Errors")[2].partition("\n## ")[0]
    assert set(re.findall(r"^\| `(\w+)`", errors, re.MULTILINE)) == set(get_args(ErrorCode))


def test_the_protocol_page_names_every_command_and_every_field_of_a_view():
    words = {command.model_fields["type"].default for command in get_args(AnyCommand)}
    words |= {field.name for field in fields(View)} | set(get_args(Detail))
    assert {word for word in words if f"`{word}`" not in page("protocol.md")} == set()


def test_the_limits_page_states_every_default():
    stated = re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", page("limits.md"), re.MULTILINE)
    assert {name: int(value.replace(",", "")) for name, value in stated} == asdict(Limits())


def test_the_example_client_plays_a_whole_game(shared_server):
    command = [sys.executable, DOCS / "example_client.py", shared_server.socket_url, "Example"]
    assert re.fullmatch(r".+ won in \d+ turns\.\s+", subprocess.check_output(command, text=True))


def test_the_protocol_page_ticks_the_commands_that_are_safe_to_resend():
    rows = re.findall(r"^\| (`.+?) \|[^|]*\| ✓ \|", page("protocol.md"), re.MULTILINE)
    ticked = set(re.findall(r"\w+", " ".join(rows)))
    safe = [it for it in get_args(AnyCommand) if it.resend and it.sender != "host"]
    assert ticked == {command.model_fields["type"].default for command in safe}

"""`--host-link`: asking the running server for a link that makes a phone a host."""

import json
from pathlib import Path

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from battleship_server import console
from battleship_server.config import CannotStart
from battleship_server.storage import data_folder
from battleship_shared import PROTOCOL
from battleship_shared.address import parse_address
from battleship_shared.commands import AskHostLink, Hello

_PATIENCE_SECONDS = 10


def print_host_link(data: Path) -> None:
    try:
        contact = json.loads(data_folder.contact(data))
        with connect(parse_address(contact["address"]).socket, proxy=None) as server:
            server.send(Hello(protocol=PROTOCOL, host_key=contact["host_key"]).model_dump_json())
            server.send(AskHostLink().model_dump_json())
            address = json.loads(server.recv(_PATIENCE_SECONDS))["address"]
            while "link" not in (frame := json.loads(server.recv(_PATIENCE_SECONDS))):
                pass
    except (OSError, ValueError, KeyError, WebSocketException):
        raise CannotStart(
            f"No server is running on {data}. Start it first, or pass its folder as --data."
        ) from None
    console.say_host_link(parse_address(address), frame["link"])

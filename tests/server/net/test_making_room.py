"""Who gives way when every socket is taken, with the server's own loop stalled on purpose."""

import asyncio
import select
import socket
import time
from contextlib import suppress

import pytest
from fastapi import FastAPI, WebSocket
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from battleship_server.config import Limits
from battleship_server.net.transport import WebServer
from tests.support.patience import PATIENCE
from tests.support.players import eventually

FOR_A_PAGE = b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"
FOR_A_SOCKET = ClientProtocol(parse_uri("ws://localhost/ws")).connect().serialize()

app = FastAPI()


@app.get("/")
def page():
    return "A page"


@app.websocket("/ws")
async def accept(peer: WebSocket):
    await peer.accept()
    await peer.receive()


@pytest.mark.parametrize(
    ("asked", "answer"),
    [(FOR_A_PAGE, b"HTTP/1.1 200"), (FOR_A_SOCKET, b"HTTP/1.1 101"), (b"GET / HT", b"")],
    ids=["page", "socket", "half a request"],
)
async def test_a_request_that_came_while_the_server_stalled_is_not_silence(
    asked, answer, monkeypatch
):
    server = WebServer(app, Limits(hello_seconds=600), most_sockets=1)
    server.config.load()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        incoming, line = await asyncio.open_connection(*listener.getsockname())
        server._take(peer := listener.accept()[0])
    await eventually(lambda: not server._arriving)

    line.write(asked)
    select.select([peer], [], [], PATIENCE)
    monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: time.monotonic() + 1)
    assert not server._make_room()

    heard = b""
    with suppress(ConnectionResetError):
        heard = await asyncio.wait_for(incoming.read(len("HTTP/1.1 200")), PATIENCE)
    assert heard == answer
    line.close()
    await eventually(lambda: not server.server_state.connections)

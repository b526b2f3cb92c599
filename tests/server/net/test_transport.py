"""Deadlines for HTTP, and the names that transport.py borrows from uvicorn."""

import ast
import asyncio
import inspect
import socket

import pytest
import uvicorn
from fastapi import FastAPI
from fastapi.responses import StreamingResponse

from battleship_server.config import Limits
from battleship_server.net import transport

OVERRIDDEN = {
    transport.WebServer: "capture_signals shutdown",
    transport.Http: "connection_made on_response_complete",
    transport.WebSocket: """connection_made data_received handle_events
        send_receive_event_to_app keepalive_timeout shutdown""",
}
ADVICE = f"uvicorn {uvicorn.__version__} has changed. Bring net/transport.py into line with it."


async def test_half_a_request_is_let_go_while_a_longer_download_goes_on():
    app, is_late = FastAPI(), asyncio.Event()

    async def parts():
        yield b"first"
        await is_late.wait()
        yield b"last"

    app.get("/")(lambda: StreamingResponse(parts()))
    server = transport.WebServer(app, Limits(hello_seconds=1), say_goodbye=lambda: None)
    listener = socket.create_server(("127.0.0.1", 0))
    serving = asyncio.create_task(server.serve_until_stopped([listener]))
    lines = []
    for request in (b"GET / HTTP/1.1\r\nHost: here\r\n\r\n", b"GET / HT"):
        lines.append(await asyncio.open_connection(*listener.getsockname()))
        lines[-1][1].write(request)

    (download, _), (dawdler, _) = lines
    assert await dawdler.read() == b""
    is_late.set()
    await download.readuntil(b"last")
    for _, line in lines:
        line.close()
    server.stop()
    await serving


def attributes_of_self(kind, *contexts):
    nodes = ast.walk(ast.parse(inspect.getsource(kind)))
    return {
        node.attr
        for node in nodes
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, contexts)
        if getattr(node.value, "id", "") == "self"
    }


@pytest.mark.parametrize("ours", OVERRIDDEN)
def test_uvicorn_still_has_exactly_the_methods_that_are_overridden(ours):
    shared = {name for name in vars(ours) if name in dir(ours.__base__) and "__" not in name}
    assert shared == set(OVERRIDDEN[ours].split()), ADVICE

    for name in shared:
        both = (list(inspect.signature(getattr(k, name)).parameters) for k in (ours, ours.__base__))
        assert next(both) == next(both), f"{name} takes other arguments. {ADVICE}"


@pytest.mark.parametrize("ours", OVERRIDDEN)
def test_uvicorn_still_has_every_attribute_that_is_used(ours):
    used = {name for name in attributes_of_self(ours, ast.Load, ast.Store) if name[0] != "_"}
    theirs = attributes_of_self(ours.__base__, ast.Store)
    assert used - theirs - set(dir(ours)) == set(), ADVICE

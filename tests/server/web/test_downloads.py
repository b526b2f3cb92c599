"""A long download outlasts the deadline for a request, but only while it is being read."""

import asyncio
import socket

import pytest
from fastapi import FastAPI
from fastapi.responses import StreamingResponse

from battleship_server.config import Limits
from battleship_server.net.transport import WebServer
from tests.support.players import eventually


@pytest.fixture
async def download():
    """What the server is to stream, what the peer reads, and the server's end of their line."""
    app, parts = FastAPI(), asyncio.Queue()

    async def stream():
        while part := await parts.get():
            yield part

    app.get("/")(lambda: StreamingResponse(stream()))
    server = WebServer(app, Limits(hello_seconds=3600), most_sockets=10)
    listener = socket.create_server(("127.0.0.1", 0))
    serving = asyncio.create_task(server.serve_until_stopped([listener], lambda: None))
    reader, writer = await asyncio.open_connection(*listener.getsockname())
    writer.write(b"GET / HTTP/1.1\r\nHost: here\r\n\r\n")
    await reader.readuntil(b"\r\n\r\n")
    (line,) = server.server_state.connections
    yield parts, reader, line
    parts.put_nowait(b"")
    writer.close()
    server.stop()
    await serving


def is_dropped_at_its_deadline(line):
    line._deadline._run()
    return line.transport.is_closing()


async def test_a_download_that_is_being_read_is_not_cut_short(download):
    parts, reader, line = download
    for part in (b"first", b"second", b"third"):
        assert not is_dropped_at_its_deadline(line)
        parts.put_nowait(part)
        await reader.readuntil(part + b"\r\n")


async def test_a_download_that_nobody_reads_is_dropped(download):
    parts, _, line = download
    for _ in range(1000):
        parts.put_nowait(bytes(100_000))
    await eventually(lambda: line.flow.write_paused and is_dropped_at_its_deadline(line))

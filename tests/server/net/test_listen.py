"""Listening, with the faults of other systems injected."""

import asyncio
import errno
import socket

import pytest

from battleship_server.config import CannotStart
from battleship_server.net import listen


def test_a_port_that_is_held_on_loopback_is_in_use_for_every_address(monkeypatch):
    monkeypatch.setattr(listen, "_open", lambda *_: pytest.fail("Windows would have granted it"))
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(CannotStart, match="in use"):
        listen.listen("0.0.0.0", busy.getsockname()[1])


async def test_failed_accepts_do_not_end_listening_or_fill_the_log(monkeypatch, caplog):
    loop, taken = asyncio.get_running_loop(), asyncio.Queue()
    accept = loop.sock_accept
    faults = [OSError(errno.EINVAL, "The network name is no longer available")]
    faults += [OSError(errno.EMFILE, "Too many open files")] * 3

    class Taker(asyncio.Protocol):
        connection_made = taken.put_nowait

    async def faulty_accept(listener):
        if faults:
            raise faults.pop()
        return await accept(listener)

    monkeypatch.setattr(loop, "sock_accept", faulty_accept)
    (listener,) = listen.listen("127.0.0.1", 0)
    accepting = asyncio.create_task(listen.accept_forever(listener, Taker))
    with socket.create_connection(listener.getsockname()) as guest:
        line = await taken.get()
        assert line.get_extra_info("peername") == guest.getsockname()
    line.close()
    accepting.cancel()
    assert caplog.text == ""

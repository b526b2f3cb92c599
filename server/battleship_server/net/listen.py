"""Opening the listening sockets, and accepting from them whatever goes wrong."""

import asyncio
import errno
import itertools
import logging
import socket
import sys
from collections.abc import Callable
from functools import cache

from battleship_server.config import CannotStart

log = logging.getLogger(__name__)

_BACKLOG = 2048
_ACCEPTS_AT_A_TIME = 16
_RETRY_SECONDS = 0.05
_IN_USE = {errno.EADDRINUSE, 10048}
_OUT_OF_FILES = {errno.EMFILE, errno.ENFILE}
_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def listen(host: str, port: int, option: str = "--port") -> list[socket.socket]:
    """On `host` or, if that is empty, on IPv4 and on whatever IPv6 the machine has."""
    try:
        places = socket.getaddrinfo(
            host.strip("[]") or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
        )
    except (OSError, UnicodeError):
        raise CannotStart(f"{host} is not an address of this machine. Check --host.") from None

    sockets: list[socket.socket] = []
    failure: OSError | None = None
    for family, *_, place in sorted(set(places)):
        try:
            _check_loopback(family, str(place[0]), port)
            sockets.append(_open(family, (place[0], port, *place[2:])))
            port = sockets[0].getsockname()[1]
        except OSError as error:
            if error.errno in _IN_USE and (family == socket.AF_INET or not sockets):
                raise CannotStart(
                    f"Port {port} is in use. Stop whatever has it, or pass another as {option}."
                ) from None
            failure = failure or error

    if failure and not sockets:
        raise CannotStart(f"Cannot listen on {host or 'port'} {port}: {failure.strerror}.")
    return sockets


async def accept_forever(
    listener: socket.socket, take: Callable[[socket.socket], None], has_room: Callable[[], bool]
) -> None:
    """Hand each new connection to `take`. While there is no room, they wait in the backlog.

    asyncio's own server logs a traceback for every accept that lacks a file, and on Windows it
    stops listening for good after one that fails.
    """
    loop = asyncio.get_running_loop()
    listener.setblocking(False)
    with listener:
        for number in itertools.count(1):
            while not has_room():
                await asyncio.sleep(_RETRY_SECONDS)

            try:
                peer, _ = await loop.sock_accept(listener)
            except OSError as error:
                if error.errno in _OUT_OF_FILES:
                    _warn_once_of_no_files()
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                take(peer)

            # Those already waiting are accepted without a pause, so make one.
            if number % _ACCEPTS_AT_A_TIME == 0:
                await asyncio.sleep(0)


@cache
def _warn_once_of_no_files() -> None:
    log.warning("The system has run out of open files, so new guests wait until others leave.")


def _check_loopback(family: socket.AddressFamily, host: str, port: int) -> None:
    """Windows and macOS grant every address while another program has the port on loopback.

    The host's own client would then reach that program.
    """
    if port and host in _LOOPBACK_OF:
        try:
            socket.create_server((_LOOPBACK_OF[host], port), family=family).close()
        except OSError as error:
            if error.errno in _IN_USE:
                raise


def _open(family: socket.AddressFamily, place: tuple[object, ...]) -> socket.socket:
    sock = socket.create_server(place, family=family, backlog=_BACKLOG)
    # Connections inherit these. Small buffers bound what a flooding or stalled peer can pile up.
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32 * 1024)
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 128 * 1024)
    if sys.platform == "linux":
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 20_000)
    return sock

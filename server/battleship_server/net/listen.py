"""Opening the listening sockets, and accepting from them whatever goes wrong."""

import asyncio
import errno
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

from battleship_server.config import CannotStart

_BACKLOG = 2048
# macOS allows no more, whatever its hard limit says.
_OPEN_FILES = 10_240
_RETRY_SECONDS = 0.05
_IN_USE = {errno.EADDRINUSE, 10048}
_LOOPBACK_OF = {"0.0.0.0": "127.0.0.1", "::": "::1"}

Admit = Callable[[], asyncio.BaseProtocol | None]
"""Returns the protocol for a new connection, or None if there is no room for it."""


def listen(host: str, port: int, option: str = "--port") -> list[socket.socket]:
    """Listen on `host` or, if that is empty, on IPv4 and on whatever IPv6 the machine has."""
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


async def accept_forever(listener: socket.socket, admit: Admit) -> None:
    """Accept connections. On Windows, asyncio's own server stops for good if one accept fails."""
    listener.setblocking(False)
    with listener:
        while True:
            try:
                await _accept(listener, admit)
            except OSError:
                await asyncio.sleep(_RETRY_SECONDS)


async def _accept(listener: socket.socket, admit: Admit) -> None:
    loop = asyncio.get_running_loop()
    peer, _ = await loop.sock_accept(listener)
    if protocol := admit():
        await loop.connect_accepted_socket(lambda: protocol, peer)
    else:
        peer.close()
        await asyncio.sleep(0)


def raise_open_file_limit() -> int:
    """Raise a shell's limit of 256 or 1,024 open files as far as is allowed, and return it."""
    if sys.platform == "win32":
        return _OPEN_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _OPEN_FILES)), hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def _check_loopback(family: socket.AddressFamily, host: str, port: int) -> None:
    """Raise if another program has the port on loopback, which Windows and macOS let pass.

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

"""Opening the listening sockets."""

import errno
import socket
import sys
from contextlib import suppress

from battleship_server.config import CannotStart

_BACKLOG = 2048
_IN_USE = {errno.EADDRINUSE, 10048}


def listen(host: str, port: int) -> list[socket.socket]:
    """On `host` or, if that is empty, on IPv4 and on whatever IPv6 the machine has."""
    sockets: list[socket.socket] = []
    failure: OSError | None = None
    try:
        places = socket.getaddrinfo(
            host.strip("[]") or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
        )
    except (OSError, UnicodeError):
        raise CannotStart(f"{host} is not an address of this machine. Check --host.") from None
    for family, *_, place in sorted(set(places)):
        try:
            sockets.append(_open(family, (place[0], port, *place[2:])))
            port = sockets[0].getsockname()[1]
        except OSError as error:
            if error.errno in _IN_USE and (family == socket.AF_INET or not sockets):
                raise CannotStart(
                    f"Port {port} is in use. Stop whatever has it, or pass another as --port."
                ) from None
            failure = failure or error
    if failure and not sockets:
        raise CannotStart(f"Cannot listen on {host or 'port'} {port}: {failure.strerror}.")
    return sockets


def allow_many_sockets() -> None:
    """A shell's usual limit, 256 or 1,024 open files, is below the connection limit."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else min(hard, 10_240)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def _open(family: socket.AddressFamily, place: tuple[object, ...]) -> socket.socket:
    sock = socket.create_server(place, family=family, backlog=_BACKLOG)
    # Connections inherit these. Small buffers bound what a flooding or stalled peer can pile up.
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32 * 1024)
    sock.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 128 * 1024)
    if sys.platform == "linux":
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 20_000)
    return sock

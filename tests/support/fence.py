"""Keeps the test process's connections on this machine, even if a typed address loses a key."""

import ipaddress
import socket
from contextlib import suppress

from tests.support.lan import OWN_NAMESPACE


def put_up():
    """Inside a namespace of a test's own LAN, any address is ours."""
    home = _namespace()

    def fenced(connect):
        def connect_if_ours(sock, address):
            is_ip = sock.family in (socket.AF_INET, socket.AF_INET6)
            if is_ip and not _is_loopback(address[0]) and _namespace() == home:
                raise PermissionError(f"A test may not connect to {address[0]}.")
            return connect(sock, address)

        return connect_if_ours

    # Not an audit hook, which would also run for every `id()` that Textual calls.
    socket.socket.connect = fenced(socket.socket.connect)
    socket.socket.connect_ex = fenced(socket.socket.connect_ex)


def _namespace():
    with suppress(OSError):
        return OWN_NAMESPACE.readlink()
    return None


def _is_loopback(host):
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"

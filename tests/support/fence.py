"""Keeps the test process's connections on this machine, even if a typed address loses a key."""

import ipaddress
import socket
import sys
from contextlib import suppress
from pathlib import Path

_NAMESPACE = Path("/proc/thread-self/ns/net")


def put_up():
    """Inside a namespace of a test's own LAN, any address is ours."""
    home = _namespace()

    def check(event, arguments):
        if event == "socket.connect" and arguments[0].family in (socket.AF_INET, socket.AF_INET6):
            host = arguments[1][0]
            if not _is_loopback(host) and _namespace() == home:
                raise PermissionError(f"A test may not connect to {host}.")

    sys.addaudithook(check)


def _namespace():
    with suppress(OSError):
        return _NAMESPACE.readlink()
    return None


def _is_loopback(host):
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"

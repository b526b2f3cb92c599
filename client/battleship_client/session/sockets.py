"""Opening a socket to a server, and saying why when that fails."""

import errno
import logging
import platform
import socket
import ssl
from typing import NamedTuple

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidHandshake, InvalidStatus, InvalidURI

from battleship_client.errors import Unreachable
from battleship_shared import IDENTITY_HEADER
from battleship_shared.address import Address

# Windows reports some of these by numbers of its own.
_NO_ROUTE = {errno.EHOSTUNREACH, errno.ENETUNREACH, 10051, 10065, 1231, 1232}
_TIMED_OUT = {10060, 121}

logging.getLogger("websockets").setLevel(logging.CRITICAL)


class OpenSocket(NamedTuple):
    socket: ClientConnection
    address: Address
    identity: str


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """Refuse redirects, so that a token goes only to the address that the player trusts."""
        return exc


async def open_socket(address: Address, timeout: float) -> OpenSocket:
    try:
        opened = await _Connect(
            address.socket,
            proxy=None,
            compression=None,
            open_timeout=timeout,
            # A silent cut shows within four seconds.
            ping_interval=1,
            ping_timeout=3,
            close_timeout=0.3,
            max_size=16 * 1024 * 1024,
            # Every address of a name is tried at once, so a dead IPv6 route costs no time.
            happy_eyeballs_delay=0.2,
        )
    except (OSError, EOFError, UnicodeError, InvalidHandshake, InvalidURI) as error:
        raise Unreachable(_explain(error, address)) from None
    identities = opened.response.headers.get_all(IDENTITY_HEADER) if opened.response else []
    if not identities:
        opened.transport.abort()
        raise Unreachable(_stranger(address))
    return OpenSocket(opened, address, identities[0])


def _explain(error: Exception, address: Address) -> str:
    codes = {getattr(error, "errno", None), getattr(error, "winerror", None)}
    if isinstance(error, socket.gaierror | UnicodeError):
        return (
            f"The name {address.host} is unknown on this network. Check the spelling, "
            "or use the numbers shown on the host's screen."
        )
    if isinstance(error, TimeoutError) or codes & _TIMED_OUT:
        return (
            f"Connecting to {address} timed out. A firewall on the host, or client isolation on "
            "the Wi-Fi, may be in the way: allow the port, or try a phone's hotspot."
        )
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"The certificate of {address} is not trusted ({error.verify_message}). "
            "If the host made their own, set SSL_CERT_FILE to it."
        )
    if isinstance(error, ssl.SSLError | ConnectionResetError) and address.secure:
        return f"{address} does not speak TLS. Try the address without https:// or wss://."
    if isinstance(error, InvalidStatus) and error.response.status_code in (502, 503, 504):
        return f"The proxy at {address} cannot reach the game. Is the server running behind it?"
    if codes & _NO_ROUTE:
        return _no_route(address)
    if isinstance(error.__cause__ or error, EOFError | ConnectionResetError | BrokenPipeError):
        return (
            f"{address} hung up without an answer. It may be full or restarting, so try again. "
            "If that goes on, check the address and port."
        )
    if isinstance(error, OSError):
        return (
            f"Nothing is answering at {address}: the connection was refused. "
            "Is the host running `battleship host`?"
        )
    return _stranger(address)


def _no_route(address: Address) -> str:
    advice = f"There is no route to {address}. Check it, and that you are on the host's network."
    if platform.system() == "Darwin":
        advice += (
            " On a Mac, also allow your terminal in System Settings, Privacy & Security, "
            "Local Network."
        )
    return advice


def _stranger(address: Address) -> str:
    return f"{address} answers, but it is not a Battleship server. Check the address and port."

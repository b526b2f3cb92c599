"""Which web pages may open a socket, and what to tell the host when one cannot."""

import logging
import socket
from collections import defaultdict
from collections.abc import Mapping
from typing import Literal, NamedTuple

from battleship_server.net.rate_limit import Allowance
from battleship_shared.address import Address, UnreadableAddress, is_ip, parse_address

log = logging.getLogger(__name__)

# Nobody on the internet can take a name with one of these endings. The last are routers' own.
_LOCAL_ENDINGS = (
    *(".local", ".localhost", ".localdomain", ".lan", ".home", ".home.arpa", ".internal"),
    *(".fritz.box", ".speedport.ip", ".attlocal.net"),
)


class Obstacle(NamedTuple):
    """What keeps a page from its socket. The message names the cause and the cure."""

    cause: Literal["other_origin", "unknown_name", "blocked"]
    message: str


BLOCKED_BY_A_PROXY = Obstacle(
    "blocked",
    "Pages reach the server, but WebSockets do not. A proxy in between must pass on the Upgrade "
    "and Connection headers over HTTP/1.1.",
)
BLOCKED_BY_THE_BROWSER = Obstacle(
    "blocked",
    "The page loads, but something is blocking its connection to the game. On an iPhone or a Mac, "
    "turn off iCloud Private Relay. On Android, let the browser use Nearby devices. Otherwise, "
    "turn off any VPN, or try another browser.",
)


class Origins:
    """Decides which pages may open a socket: only this server's own."""

    def __init__(self, advertised: str | None, port: int) -> None:
        self._port = port
        self._advertised = parse_address(advertised, port) if advertised else None
        self._own_names = {socket.gethostname().lower(), self._advertised and self._advertised.host}
        self._reports: dict[str, Allowance] = defaultdict(lambda: Allowance(1 / 60, burst=1))

    def obstacle(self, origin: str | None, headers: Mapping[str, str]) -> Obstacle | None:
        """Why a page from that origin is refused, when its requests arrive with those headers."""
        if origin is None:
            return None
        page = _read(origin)
        if not page:
            return Obstacle("other_origin", "Only a page that this server sent may connect to it.")
        if self._advertised and _place(page) == _place(self._advertised):
            return None

        if not self._was_asked_for(page, headers):
            return Obstacle(
                "other_origin",
                f"The page at {page.page} asked for this server by another address. If that page "
                "is the host's, its proxy must pass on the Host header.",
            )
        # A site can point its own name at this machine, but has no certificate on the proxy here.
        is_certified = page.secure and headers.get("x-forwarded-proto", "").startswith("https")
        return None if is_certified else self._unknown(page)

    def unknown_name(self, headers: Mapping[str, str]) -> Obstacle | None:
        """Why an HTTP request's `Host`, the one header that no page can set, is not trusted."""
        asked = _read(headers.get("host", ""))
        return self._unknown(asked) if asked else None

    def _unknown(self, page: Address) -> Obstacle | None:
        if _is_local(page.host) or page.host in self._own_names:
            return None
        return Obstacle(
            "unknown_name",
            f"The server does not know itself as {page.host}. Use its IP address. Or, if that "
            f"name is the host's own, start the server with --advertise {page.page}",
        )

    def report(self, obstacle: Obstacle) -> None:
        """Log an obstacle, at most once a minute for each cause, since pages retry for ever."""
        if self._reports[obstacle.cause].spend():
            log.warning("A browser cannot connect. %s", obstacle.message)

    def _was_asked_for(self, page: Address, headers: Mapping[str, str]) -> bool:
        """Whether the request's host is the page's. No page can set these headers on a socket."""
        host = headers.get("x-forwarded-host", headers.get("host", "")).partition(",")[0].strip()
        # nginx's $host leaves out the port. Off port 80, only a proxy sends a host without one.
        is_direct = self._port == 80 and "x-forwarded-for" not in headers
        asked = _read(host, default_port=80 if is_direct else page.port)
        return asked is not None and _place(asked) == _place(page)


def _read(text: str, default_port: int = 80) -> Address | None:
    try:
        return None if text == "null" else parse_address(text, default_port)
    except UnreadableAddress:
        return None


def _place(address: Address) -> tuple[str, int]:
    return address.host, address.port


def _is_local(host: str) -> bool:
    return "." not in host or host.endswith(_LOCAL_ENDINGS) or is_ip(host)

"""The headers that keep a page to this server's own code, and its ticket out of other hands."""

import re
from collections.abc import Mapping

from fastapi import Request, Response

from battleship_server.web.invitation import PLAIN_HOST

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "media-src data:; connect-src {}; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)
# A policy has no way to spell an IPv6 address, or a name with an underscore.
_SPELLABLE_HOST = re.compile(r"[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*(:[0-9]+)?")


def security_headers(asked: Mapping[str, str]) -> dict[str, str]:
    """The security headers for the answer to a request that had these headers."""
    sources = ["'self'", *_sockets(asked.get("host", ""))]
    return {
        "Content-Security-Policy": _POLICY.format(" ".join(sources)),
        "X-Content-Type-Options": "nosniff",
        # Pages and their links can hold the ticket, or a link code.
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-store",
    }


def respond(request: Request, content: str | bytes, media_type: str, status: int = 200) -> Response:
    return Response(content, status, security_headers(request.headers), media_type)


def _sockets(host: str) -> list[str]:
    """The sources that allow a page's own WebSocket, which Safari 15 does not count as `self`."""
    if _SPELLABLE_HOST.fullmatch(host):
        # A proxy may have left out the port.
        place = host if ":" in host else f"{host}:*"
        return [f"ws://{place}", f"wss://{place}"]
    return ["ws:", "wss:"] if PLAIN_HOST.fullmatch(host) else []

"""The gate in front of the HTTP routes, and what is said to whoever it stops."""

import base64
import html

from fastapi import Request, Response
from fastapi.responses import JSONResponse

from battleship_server.net.gate import Gate
from battleship_server.web.security_headers import respond, security_headers
from battleship_server.web.static_files import Files
from battleship_shared.errors import Refusal

_CHALLENGE = 'Basic realm="Battleship", charset="UTF-8"'
_STATUSES = {"not_allowed": 403, "rate_limited": 429}


class Doorkeeper:
    def __init__(self, gate: Gate, files: Files) -> None:
        self._gate = gate
        self._files = files

    async def check_nearby(self, request: Request) -> None:
        self._gate.check_nearby(_address(request), request.headers)

    async def check_password(self, request: Request) -> None:
        """Raises a `Refusal` unless the request has the ticket or the password."""
        if not self._gate.is_ticket(request.query_params.get("ticket")):
            user, password = _credentials(request.headers.get("authorization", ""))
            self._gate.check_password(password, _address(request), user)

    async def turn_away(self, request: Request, refusal: Refusal) -> Response:
        """Answer a refusal, with a page for a person and JSON for a program."""
        status = _STATUSES.get(refusal.code, 401)
        if "text/html" not in request.headers.get("accept", ""):
            response: Response = JSONResponse(
                {"detail": refusal.message}, status, security_headers(request.headers)
            )
        elif status == 403:
            response = respond(request, refusal.message, "text/plain", status)
        elif request.url.path in ("/", "/wall") and "prompt" not in request.query_params:
            # What the browser's own dialog is told, /play cannot use, and would ask for again.
            # A TV that is too old for this page's script is offered that dialog, as `?prompt`.
            return respond(request, self._files.page("door/index.html"), "text/html", status)
        else:
            root = "../" * (request.url.path.count("/") - 1)
            message = html.escape(refusal.message)
            page = self._files.page("front/refused.html", message=message, root=root)
            response = respond(request, page, "text/html", status)
        # A page that asks for the password itself does not want the browser's dialog on top.
        if status != 403 and request.headers.get("x-requested-with") != "fetch":
            response.headers["WWW-Authenticate"] = _CHALLENGE
        return response


def _address(request: Request) -> str:
    return request.client.host if request.client else ""


def _credentials(header: str) -> tuple[str, str]:
    """The user and password of Basic authentication. FastAPI's reader takes only ASCII ones."""
    scheme, _, encoded = header.partition(" ")
    try:
        sent = base64.b64decode(encoded) if scheme.lower() == "basic" else b""
    except ValueError:
        sent = b""
    try:
        decoded = sent.decode()
    except UnicodeDecodeError:
        # WebKit sends Latin-1, whatever the challenge asks for.
        decoded = sent.decode("latin-1")
    user, _, password = decoded.partition(":")
    return user, password

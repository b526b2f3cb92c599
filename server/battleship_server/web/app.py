"""The FastAPI application: every route, and the password in front of them."""

import base64
import binascii

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request, WebSocket

from battleship_server.net.connection import Service, serve_socket
from battleship_server.web import pages
from battleship_shared import PROTOCOL
from battleship_shared.commands import Span
from battleship_shared.errors import Refusal
from battleship_shared.lobby import Bracket


def make_app(service: Service) -> FastAPI:
    # FastAPI's own documentation pages load from the internet, which a LAN may lack.
    app = FastAPI(openapi_url=None)

    @app.websocket("/ws")
    async def play(socket: WebSocket) -> None:
        await serve_socket(service, socket)

    @app.get("/health")
    async def health() -> dict[str, str | int]:
        identity, name = service.night.db.identity, service.config.name
        return {"status": "ok", "protocol": PROTOCOL, "identity": identity, "name": name}

    async def check_password(request: Request) -> None:
        ticket = request.query_params.get("ticket") or request.path_params.get("ticket")
        if service.gate.is_ticket(ticket):
            return
        user, password = _credentials(request.headers.get("authorization", ""))
        try:
            service.gate.check_password(
                password, request.client.host if request.client else "", user
            )
        except Refusal as refusal:
            status = 429 if refusal.code == "rate_limited" else 401
            challenge = {"WWW-Authenticate": 'Basic realm="Battleship", charset="UTF-8"'}
            raise HTTPException(status, refusal.message, challenge) from None

    for router in (_api(service), pages.router(service)):
        app.include_router(router, dependencies=[Depends(check_password)])
    return app


def _api(service: Service) -> APIRouter:
    api = APIRouter(prefix="/api")

    @api.get("/standings")
    async def standings(span: Span = "tonight", computer: bool = False) -> list[dict[str, object]]:
        rows = service.night.standings.of(span, computer=computer)
        return [{"name": row.name, "wins": row.wins, "losses": row.losses} for row in rows]

    @api.get("/tournaments/{code}")
    async def tournament(code: str) -> Bracket:
        try:
            return service.night.tournaments.find(code)
        except Refusal as refusal:
            raise HTTPException(404, refusal.message) from None

    return api


def _credentials(header: str) -> tuple[str, str]:
    """The user and password of Basic authentication. FastAPI's reader takes only ASCII ones."""
    scheme, _, encoded = header.partition(" ")
    try:
        decoded = base64.b64decode(encoded).decode() if scheme.lower() == "basic" else ""
    except (binascii.Error, ValueError):
        decoded = ""
    user, _, password = decoded.partition(":")
    return user, password

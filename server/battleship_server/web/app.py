"""The FastAPI application: which routes are open, and which are behind the password."""

from fastapi import Depends, FastAPI, Request, Response, WebSocket

from battleship_server.net.connection import Service, serve_socket
from battleship_server.web import api, pages
from battleship_server.web.files import Files
from battleship_server.web.password import Doorkeeper
from battleship_shared import PROTOCOL
from battleship_shared.errors import Refusal


def make_app(service: Service) -> FastAPI:
    # FastAPI's own documentation pages load from the internet, which a LAN may lack.
    app = FastAPI(openapi_url=None)
    # The same on every server, so they tell nothing. The page asks for the password itself.
    open_files = Files("common", "play")

    @app.websocket("/ws")
    async def play(socket: WebSocket) -> None:
        await serve_socket(service, socket)

    @app.get("/health")
    async def health() -> dict[str, str | int]:
        identity, name = service.night.db.identity, service.config.name
        return {"status": "ok", "protocol": PROTOCOL, "identity": identity, "name": name}

    @app.get("/play")
    async def play_page(request: Request) -> Response:
        return open_files["play/index.html"].sent_to(request)

    @app.get("/static/{path:path}")
    async def static(request: Request, path: str) -> Response:
        return open_files[path].sent_to(request)

    doorkeeper = Doorkeeper(service.gate)
    app.exception_handler(Refusal)(doorkeeper.turn_away)
    for router in (api.router(service), pages.router(service)):
        app.include_router(router, dependencies=[Depends(doorkeeper.check)])
    return app

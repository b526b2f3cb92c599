"""The FastAPI application: which routes are open, and which are behind the password."""

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request, Response, WebSocket
from starlette.types import ASGIApp, Receive, Scope, Send

from battleship_server.net.connection import serve_socket
from battleship_server.net.service import Service
from battleship_server.web import api, pages, proxies
from battleship_server.web.invitation import reached_at
from battleship_server.web.password import Doorkeeper
from battleship_server.web.static_files import FOR_A_YEAR, Files
from battleship_shared import PROTOCOL
from battleship_shared.errors import Refusal


def make_app(service: Service) -> FastAPI:
    # FastAPI's own documentation pages load from the internet, which a LAN may lack.
    app = FastAPI(openapi_url=None)
    app.add_middleware(_head_as_get)
    # The same on every server, so they tell nothing, and their addresses need hold no ticket.
    open_files = Files()
    play_file = pages.play_file(open_files)
    doorkeeper = Doorkeeper(service.gate, open_files)
    app.exception_handler(Refusal)(doorkeeper.turn_away)
    routes = APIRouter(dependencies=[Depends(doorkeeper.check_nearby)])

    @app.websocket("/ws")
    async def play(socket: WebSocket) -> None:
        await serve_socket(service, socket, reached_at(socket.headers, service.addresses.public))

    @routes.get("/health")
    async def health() -> dict[str, str | int]:
        return {
            "status": "ok",
            "protocol": PROTOCOL,
            "identity": service.night.db.identity,
            "name": service.config.name,
            "page_version": open_files.version,
        }

    @routes.get("/play")
    async def play_page(request: Request) -> Response:
        return play_file.sent_to(request, "no-cache")

    @routes.get("/static/{version}/{path:path}")
    async def static(request: Request, version: str, path: str) -> Response:
        if version != open_files.version:
            raise HTTPException(404, "This server has another version now. Reload the page.")
        return open_files[path].sent_to(request, FOR_A_YEAR)

    routes.include_router(proxies.router(service.gate.origins))
    for router in (api.router(service), pages.router(service, open_files)):
        routes.include_router(router, dependencies=[Depends(doorkeeper.check_password)])
    app.include_router(routes)
    return app


def _head_as_get(app: ASGIApp) -> ASGIApp:
    """Answer HEAD as GET. uvicorn leaves out the body, since its own scope still says HEAD."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        is_head = scope.get("method") == "HEAD"
        await app({**scope, "method": "GET"} if is_head else scope, receive, send)

    return serve

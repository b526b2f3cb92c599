"""The routes for browsers and new guests: the front page, the wall, and the game to download."""

import asyncio
import html
from importlib.resources import files
from string import Template

from fastapi import APIRouter, HTTPException, Request, Response

from battleship_server.net.connection import Service
from battleship_server.web.invitation import Invitation, reached_at
from battleship_server.web.wheel import Wheel, own_wheel
from battleship_shared import PROTOCOL

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
    # Pages and their links can hold the ticket.
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
# Not `mimetypes`: on Windows it asks the registry, which may call a script plain text.
_MEDIA_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_UNKNOWN_NAME = (
    "The server does not know itself by this page's address. "
    "Open the wall by its IP address, or start the server with --advertise."
)


def router(service: Service) -> APIRouter:
    routes = APIRouter()
    assets, templates = _read("assets"), _read("templates")
    ticket = service.gate.ticket if service.gate.password else None
    packing = asyncio.Lock()

    def page(template: str, **fields: object) -> Response:
        # With the ticket in their folder's name, modules that import each other pass it on.
        fields.update(name=service.config.name, assets=f"assets/{ticket or 'open'}")
        escaped = {name: html.escape(str(value)) for name, value in fields.items()}
        return _respond(Template(templates[template].decode()).substitute(escaped), "text/html")

    async def wheel() -> Wheel:
        async with packing:
            return await asyncio.to_thread(own_wheel)

    async def invite(request: Request) -> Invitation:
        public = service.whereabouts.public
        return Invitation(reached_at(request.headers, public) or public, await wheel(), ticket)

    @routes.get("/")
    async def front(request: Request) -> Response:
        invitation = await invite(request)
        return page(
            "front.html",
            unix=invitation.python_command("python3"),
            windows=invitation.python_command("py"),
            uvx=invitation.uvx_command,
            installed=invitation.join_command,
            wheel=invitation.wheel.path,
            query=invitation.query,
            password_note="" if ticket else "hidden",
        )

    @routes.get("/join.py")
    async def join_script(request: Request) -> Response:
        return _respond((await invite(request)).script, "text/plain")

    @routes.api_route("/wheel/{digest}/{filename}", methods=["GET", "HEAD"])
    async def download(digest: str, filename: str) -> Response:
        offered = await wheel()
        if offered.path != f"wheel/{digest}/{filename}":
            raise HTTPException(404, "This server has another version now. See its front page.")
        return _respond(offered.content, "application/zip")

    @routes.get("/wall")
    async def wall(request: Request) -> Response:
        host = request.headers.get("host", "")
        admitted = service.gate.admits_page({"host": host, "origin": f"http://{host}"})
        return page(
            "wall.html",
            protocol=PROTOCOL,
            ticket=ticket or "",
            address=reached_at(request.headers, service.whereabouts.public) or "",
            advice="" if admitted else _UNKNOWN_NAME,
        )

    @routes.get("/assets/{ticket}/{name}")
    async def asset(name: str) -> Response:
        media_type = _MEDIA_TYPES.get(name.rpartition(".")[2])
        if name not in assets or not media_type:
            raise HTTPException(404)
        return _respond(assets[name], media_type)

    return routes


def _read(folder: str) -> dict[str, bytes]:
    found = files(__package__).joinpath(folder).iterdir()
    return {file.name: file.read_bytes() for file in found if file.is_file()}


def _respond(content: str | bytes, media_type: str) -> Response:
    return Response(content, media_type=media_type, headers=_HEADERS)

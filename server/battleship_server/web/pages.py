"""The routes for browsers and new guests: the front page, the wall, and the game to download."""

import asyncio
import html
import json
import time

from fastapi import APIRouter, HTTPException, Request, Response

from battleship_server.net.service import Service
from battleship_server.web.invitation import Invitation, address_for_guests, reached_at
from battleship_server.web.security_headers import respond
from battleship_server.web.static_files import File, Files
from battleship_server.web.wheel import Wheel, own_wheel


def play_file(files: Files) -> File:
    """The /play page. It lists its modules, so that they load together and not one by one."""
    modules = (it for it in files if it.endswith(".js") and it.startswith(("common/", "play/")))
    preloads = "".join(f'<link rel="modulepreload" href="{files.root}/{it}">' for it in modules)
    page = files.page("play/index.html", preloads=preloads, version=files.version)
    return File(page.encode(), "text/html")


def router(service: Service, files: Files) -> APIRouter:
    routes = APIRouter()
    ticket = service.gate.ticket if service.gate.password else None
    packing = asyncio.Lock()

    def page(request: Request, folder: str, **fields: object) -> Response:
        fields["name"] = service.config.name
        escaped = {name: html.escape(str(value)) for name, value in fields.items()}
        return respond(request, files.page(f"{folder}/index.html", **escaped), "text/html")

    async def wheel() -> Wheel:
        async with packing:
            return await asyncio.to_thread(own_wheel)

    async def invite(request: Request) -> Invitation:
        public = service.addresses.public
        return Invitation(reached_at(request.headers, public) or public, await wheel(), ticket)

    @routes.get("/")
    async def front(request: Request) -> Response:
        invitation = await invite(request)
        ssh = service.night.lobby.ssh_for(invitation.address)
        return page(
            request,
            "front",
            unix=invitation.python_command("python3"),
            windows=invitation.python_command("py"),
            store=invitation.python_command("python"),
            uvx=invitation.uvx_command,
            installed=invitation.join_command,
            wheel=invitation.wheel.path,
            query=invitation.query,
            password_note="" if ticket else "hidden",
            ssh_note="" if ssh else "hidden",
            ssh=ssh.command if ssh else "",
            fingerprint=ssh.fingerprint if ssh else "",
        )

    @routes.get("/ticket")
    async def give_ticket(request: Request) -> Response:
        return respond(request, json.dumps({"ticket": ticket or ""}), "application/json")

    @routes.get("/join.py")
    async def join_script(request: Request) -> Response:
        return respond(request, (await invite(request)).script, "text/plain")

    @routes.get("/wheel/{digest}/{filename}")
    async def download(request: Request, digest: str, filename: str) -> Response:
        offered = await wheel()
        if offered.path != f"wheel/{digest}/{filename}":
            raise HTTPException(404, "This server has another version now. See its front page.")
        return respond(request, offered.content, "application/zip")

    @routes.get("/wall")
    async def wall(request: Request) -> Response:
        public = service.addresses.public
        # The lobby's frames keep the public address fresh, so only another one is written in.
        address = address_for_guests(request.headers, public)
        used = reached_at(request.headers, public)
        obstacle = service.gate.origins.obstacle(used.page if used else None, request.headers)
        return page(
            request,
            "wall",
            date=time.time(),
            ticket=ticket or "",
            address="" if address == public else address,
            advice=obstacle.message if obstacle and obstacle.cause == "unknown_name" else "",
        )

    return routes

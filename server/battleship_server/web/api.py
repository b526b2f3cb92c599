"""The read-only API: standings, results as files, tournaments, the catalogue and QR codes."""

import io
from dataclasses import replace
from typing import Annotated

import segno
from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic_core import to_json

from battleship_server.net.service import Service
from battleship_server.night.background import paced
from battleship_server.night.frames.brackets import bracket
from battleship_server.night.people.guest import Viewer
from battleship_server.storage import spreadsheets
from battleship_server.web.catalogue import catalogue
from battleship_server.web.invitation import address_for_guests
from battleship_server.web.security_headers import respond, security_headers
from battleship_shared.commands import Span
from battleship_shared.errors import Refusal
from battleship_shared.text import listed

# Too short for a ticket to get into a picture by mistake.
Code = Annotated[str | None, Query(pattern="^[A-Za-z0-9]{1,16}$")]
Night = Annotated[int | None, Query(ge=1, le=2**53)]


def router(service: Service) -> APIRouter:
    api = APIRouter(prefix="/api")

    async def check_name(request: Request) -> None:
        """Refuse an unknown name: a site that points its own here could read who has played."""
        obstacle = service.gate.origins.unknown_name(request.headers)
        if obstacle and not service.gate.password:
            raise Refusal("not_allowed", obstacle.message)

    with_names = [Depends(check_name)]

    @api.get("/standings", dependencies=with_names)
    async def standings(span: Span = "tonight", computer: bool = False) -> list[dict[str, object]]:
        both = service.night.scoreboard.of(span)
        rows = both.computer_standings if computer else both.standings
        return [{"name": row.name, "wins": row.wins, "losses": row.losses} for row in rows]

    @api.get("/{name}.csv", dependencies=with_names)
    async def export(
        request: Request, name: str, span: Span = "tonight", night: Night = None
    ) -> Response:
        if not (parts := spreadsheets.FILES.get(file := f"{name}.csv")):
            raise HTTPException(404, f"The files are {listed(list(spreadsheets.FILES))}.")
        db, number = service.night.db, night or service.night.scoreboard.night_of(span)
        saved_as = spreadsheets.download_name(db, file, number)
        headers = security_headers(request.headers) | {
            "Content-Disposition": f'attachment; filename="{saved_as}"'
        }
        return StreamingResponse(paced(parts(db, number)), headers=headers, media_type="text/csv")

    @api.get("/tournaments/{code}", dependencies=with_names)
    async def tournament(request: Request, code: str) -> Response:
        try:
            found = service.night.tournaments.find(code)
        except Refusal as refusal:
            raise HTTPException(404, refusal.message) from None
        shown = replace(bracket(service.night, Viewer(), found), waits=())
        return respond(request, to_json(shown), "application/json")

    @api.get("/catalogue")
    async def choices() -> dict[str, object]:
        return catalogue()

    # Not `async`: choosing a code's mask takes milliseconds, which shots should not wait for.
    @api.get("/qr")
    def qr(request: Request, game: Code = None, link: Code = None, host: Code = None) -> Response:
        address = address_for_guests(request.headers, service.addresses.public)
        return respond(
            request, qr_picture(address.play_page(game=game, link=link, host=host)), "image/svg+xml"
        )

    return api


def qr_picture(url: str) -> bytes:
    """An SVG that scales to any size. Cameras need dark on light, and the quiet margin."""
    picture = io.BytesIO()
    code = segno.make_qr(url, error="m")
    code.save(picture, kind="svg", dark="#000", light="#fff", omitsize=True, title=url)
    return picture.getvalue()

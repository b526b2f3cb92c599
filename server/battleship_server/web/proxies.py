"""The routes that matter behind a proxy: why there is no socket, and redirects within its path."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from battleship_server.net.origins import (
    BLOCKED_BY_A_PROXY,
    BLOCKED_BY_THE_BROWSER,
    Obstacle,
    Origins,
)
from battleship_server.web.security_headers import security_headers

_PROXY_HEADERS = "forwarded", "x-forwarded-", "x-real-ip", "via"


def router(origins: Origins) -> APIRouter:
    routes = APIRouter()

    def explain(request: Request, obstacle: Obstacle, status: int) -> Response:
        origins.report(obstacle)
        return JSONResponse(obstacle._asdict(), status, security_headers(request.headers))

    @routes.get("/why-no-socket")
    async def why_no_socket(request: Request, origin: str) -> Response:
        """Tell a page why its socket failed. If we did not refuse it, it never got here."""
        blocked = BLOCKED_BY_A_PROXY if _is_proxied(request) else BLOCKED_BY_THE_BROWSER
        return explain(request, origins.obstacle(origin, request.headers) or blocked, 200)

    @routes.get("/ws")
    async def socket_without_its_upgrade(request: Request) -> Response:
        return explain(request, BLOCKED_BY_A_PROXY, 400)

    @routes.get("/play/")
    @routes.get("/wall/")
    async def without_the_slash(request: Request) -> Response:
        """Redirect relatively, since only the browser knows where a proxy has mounted us."""
        page, query = request.scope["path"].strip("/"), request.url.query
        return RedirectResponse(f"../{page}?{query}" if query else f"../{page}")

    return routes


def _is_proxied(request: Request) -> bool:
    """nginx, as it comes, adds no header, but speaks HTTP/1.0, which no browser does."""
    has_header = any(name.startswith(_PROXY_HEADERS) for name in request.headers)
    return has_header or request.scope["http_version"] == "1.0"

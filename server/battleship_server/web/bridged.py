"""Finding out where guests reach a bridged container, whose own addresses are of no use to them."""

from collections.abc import Callable
from ipaddress import ip_address

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from battleship_server.net.addresses import OwnAddresses
from battleship_server.web.invitation import reached_at
from battleship_shared.address import Address, is_ip


class BridgedAddresses(OwnAddresses):
    _learnt: Address | None = None

    @property
    def public(self) -> Address:
        return self._learnt or self.local

    def learning(self, app: ASGIApp, on_learning: Callable[[], None]) -> ASGIApp:
        """Middleware that keeps the first LAN address that a visitor asks for.

        Only the first, and never a name or a public address: the visitor writes that header, and
        must not be able to send everybody else away.
        """

        async def learn(scope: Scope, receive: Receive, send: Send) -> None:
            used = None if self._learnt else reached_at(Headers(scope=scope), self.local)
            if used and is_ip(used.host):
                ip = ip_address(used.host)
                if not ip.is_global and ip not in self.ips:
                    self._learnt = used
                    on_learning()
            await app(scope, receive, send)

        return learn

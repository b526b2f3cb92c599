"""Announcing the server over mDNS. If that fails, hosting goes on without it."""

import asyncio
import logging
from contextlib import AsyncExitStack

from zeroconf import ServiceInfo
from zeroconf.asyncio import AsyncZeroconf

from battleship_server.net.addresses import Ip, OwnAddresses, ready_interfaces
from battleship_shared import PROTOCOL, SERVICE_TYPE
from battleship_shared.adapters import address_batches

log = logging.getLogger(__name__)

_LOOK_SECONDS = 1
# An adapter that is just coming up fails for a moment, which is not worth a warning.
_FAILURES_TO_WARN = 3
# A guest tries only so many, and one host's Docker bridges must not crowd out another host.
_MOST_ADDRESSES = 8


class Announcer:
    def __init__(self, name: str, identity: str, addresses: OwnAddresses) -> None:
        self._name = name
        self._identity = identity
        self._addresses = addresses
        self._warned = False

    async def run(self) -> None:
        """Announce until cancelled. One IP version may fail while the other works."""
        await asyncio.gather(self._keep_announcing(4), self._keep_announcing(6))

    async def _keep_announcing(self, version: int) -> None:
        failures = 0
        while True:
            try:
                await self._announce_until_changed(version)
                failures = 0
            except Exception as error:
                failures += 1
                if failures >= _FAILURES_TO_WARN:
                    self._warn(version, error)
            await asyncio.sleep(_LOOK_SECONDS)

    async def _announce_until_changed(self, version: int) -> None:
        ips = self._addresses.ips
        if not any(ip.version == version for ip in ips):
            return

        interfaces = await asyncio.to_thread(ready_interfaces, version)
        async with AsyncExitStack() as stack:
            for batch in await asyncio.to_thread(address_batches, version):
                mdns = await stack.enter_async_context(AsyncZeroconf(batch))
                await mdns.async_register_service(self._service(ips), cooperating_responders=True)
            while self._addresses.ips == ips:
                await asyncio.sleep(_LOOK_SECONDS)
                if await asyncio.to_thread(ready_interfaces, version) != interfaces:
                    return

    def _service(self, ips: list[Ip]) -> ServiceInfo:
        # The identity keeps two servers of one name apart, so no probing for clashes is needed.
        label = "".join(c if c.isascii() and c.isalnum() else "-" for c in self._name)[:30]
        return ServiceInfo(
            SERVICE_TYPE,
            f"{label}-{self._identity[:8]}.{SERVICE_TYPE}",
            port=self._addresses.port,
            properties={
                "name": self._name,
                "identity": self._identity,
                "protocol": str(PROTOCOL),
                "best": str(ips[0]),
            },
            server=f"battleship-{self._identity[:8]}.local.",
            parsed_addresses=[str(ip) for ip in ips[:_MOST_ADDRESSES]],
        )

    def _warn(self, version: int, error: Exception) -> None:
        """Warn the host once, and only for the IP version that guests are told to use."""
        best = self._addresses.ips[:1]
        if not self._warned and best and best[0].version == version:
            self._warned = True
            log.warning("Cannot announce (%s). Guests can still join by address.", error)

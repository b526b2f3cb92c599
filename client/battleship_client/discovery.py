"""Finding servers: those announced over mDNS and those used before, if they answer now."""

import asyncio
import json
import logging
import os
import ssl
import sys
from collections.abc import Callable, Iterable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from itertools import product

from zeroconf import Error as ZeroconfError
from zeroconf import ServiceStateChange, Zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from battleship_client import terminal
from battleship_client.errors import SessionError
from battleship_client.settings import Settings
from battleship_shared import SERVICE_TYPE
from battleship_shared.adapters import address_batches
from battleship_shared.address import Address, UnreadableAddress, parse_address
from battleship_shared.text import printable

NONE_FOUND = (
    "No game was found. Ask the host for the address on their screen and use "
    "`battleship join ADDRESS`: some networks block the search."
)

_SEARCH_SECONDS = 1.2
_GRACE_SECONDS = 5
_REMEMBERED = 20
_MOST_PROBES = 64
_HEALTH_BYTES = 4096

logging.getLogger("zeroconf").setLevel(logging.CRITICAL)


@dataclass(frozen=True, slots=True)
class FoundServer:
    name: str
    identity: str
    address: Address


async def find_servers(
    settings: Settings,
    on_news: Callable[[list[FoundServer]], None] = lambda _: None,
) -> list[FoundServer]:
    """Each server that answers in time, once, at its best address."""
    search = _Search(on_news)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(search.stop)
        for identity, address in _remembered(settings):
            search.try_address(identity, address, announced_first=False)
        if os.environ.get("BATTLESHIP_NO_DISCOVERY", "") in ("", "0"):
            # A firewall may drop either kind of answer, and the mDNS port may be taken.
            for unicast, batch in product((True, False), address_batches(4) + address_batches(6)):
                with suppress(OSError, RuntimeError, ZeroconfError):
                    mdns = AsyncZeroconf(batch, unicast=unicast)
                    await stack.enter_async_context(mdns)
                    browser = AsyncServiceBrowser(mdns.zeroconf, SERVICE_TYPE, [search.hear])
                    await stack.enter_async_context(browser)
        await asyncio.sleep(_SEARCH_SECONDS)
        # A busy machine is slow to hear answers, and should not report that there were none.
        with suppress(TimeoutError):
            await asyncio.wait_for(search.until_one_answers(), _GRACE_SECONDS)
    return search.found


async def probe(address: Address) -> FoundServer | None:
    """The Battleship server at that address, if there is one."""
    # It takes several MiB, in every SSH guest's process, and a guest never searches.
    import httpx

    try:
        # Python's own context honours SSL_CERT_FILE, as joining does. Loading it is slow, and
        # plain HTTP has no use for it.
        trusted = ssl.create_default_context() if address.secure else False
        async with (
            httpx.AsyncClient(trust_env=False, verify=trusted, timeout=2) as http,
            http.stream("GET", f"{address.page}health") as response,
        ):
            body = await anext(response.aiter_raw(_HEALTH_BYTES), b"")
        health = json.loads(body)
        return FoundServer(printable(health["name"])[:40], printable(health["identity"]), address)
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, LookupError, TypeError, AttributeError):
        return None


def print_servers(settings: Settings) -> None:
    servers = asyncio.run(find_servers(settings))
    for warning in settings.new_warnings():
        print(warning, file=sys.stderr)
    for server in servers:
        terminal.write_line(f"{server.address}  {server.name}")
    if not servers:
        raise SessionError(NONE_FOUND)


class _Search:
    def __init__(self, on_news: Callable[[list[FoundServer]], None]) -> None:
        self._on_news = on_news
        self._tasks: list[asyncio.Task[None]] = []
        self._answered: dict[Address, FoundServer] = {}
        self._tried: set[tuple[str, Address]] = set()
        self._favourites: set[Address] = set()

    @property
    def found(self) -> list[FoundServer]:
        def rank(server: FoundServer) -> tuple[bool, bool, str]:
            address = server.address
            return ":" in address.host, address not in self._favourites, str(address)

        best: dict[str, FoundServer] = {}
        for server in sorted(self._answered.values(), key=rank):
            best.setdefault(server.identity, server)
        return list(best.values())

    def hear(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        if state_change is not ServiceStateChange.Removed:
            self._tasks.append(asyncio.create_task(self._resolve(zeroconf, name)))

    def try_address(self, identity: str, address: Address, announced_first: bool) -> None:
        if announced_first:
            self._favourites.add(address)
        if (identity, address) not in self._tried and len(self._tried) < _MOST_PROBES:
            self._tried.add((identity, address))
            self._tasks.append(asyncio.create_task(self._probe(identity, address)))

    async def until_one_answers(self) -> None:
        """Wait until a server has answered, or every try has failed."""
        while not self._answered and (tries := [task for task in self._tasks if not task.done()]):
            await asyncio.wait(tries, return_when=asyncio.FIRST_COMPLETED)

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _resolve(self, zeroconf: Zeroconf, name: str) -> None:
        service = AsyncServiceInfo(SERVICE_TYPE, name)
        if await service.async_request(zeroconf, 2000) and service.port:
            told = service.decoded_properties
            for host in service.parsed_addresses():
                address = Address(host, service.port)
                self.try_address(told.get("identity") or "", address, host == told.get("best"))

    async def _probe(self, identity: str, address: Address) -> None:
        # A Docker address may well reach some other server, such as one on this machine.
        if (server := await probe(address)) and server.identity == identity:
            self._answered[address] = server
            self._on_news(self.found)


def _remembered(settings: Settings) -> Iterable[tuple[str, Address]]:
    for identity, server in list(settings.saved.servers.items())[-_REMEMBERED:]:
        for address in server.addresses[:1]:
            with suppress(UnreadableAddress):
                yield identity, parse_address(address)

"""Starting the server, saying where it is, and stopping it."""

import asyncio
import contextlib
import gc
import json
import logging
import math
import os
import signal
import socket
import sys
import threading
from collections.abc import Iterator

import uvicorn

from battleship_server.config import FRAME_BYTES, Config
from battleship_server.net import transport
from battleship_server.net.addresses import Whereabouts
from battleship_server.net.connection import Service
from battleship_server.net.gate import Gate
from battleship_server.net.listen import allow_many_sockets, listen
from battleship_server.night.night import Night
from battleship_server.storage import folder
from battleship_server.storage.database import Database
from battleship_server.web.app import make_app


def serve(config: Config) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(message)s")
    logging.getLogger("zeroconf").setLevel(logging.CRITICAL)
    # Its warnings are all about what some guest sent, so a guest could fill the log with them.
    logging.getLogger("uvicorn.error").setLevel(logging.ERROR)
    allow_many_sockets()
    with folder.claim(config.data):
        sockets = listen(config.host, config.port)
        with contextlib.closing(Database(config.data / folder.DATABASE)) as db:
            asyncio.run(_run(config, db, sockets))


async def _run(config: Config, db: Database, sockets: list[socket.socket]) -> None:
    host_key = folder.host_key(config.data)
    gate = Gate(config.password, host_key, config.advertise)
    service = Service(config, Night(db, config), gate, Whereabouts(sockets, config.advertise))
    server = _Server(
        uvicorn.Config(
            make_app(service),
            http=transport.Http,
            ws=transport.WebSocket,
            ws_max_size=FRAME_BYTES,
            ws_per_message_deflate=False,
            ws_ping_interval=5,
            ws_ping_timeout=5,
            timeout_keep_alive=math.ceil(config.limits.hello_seconds),
            timeout_graceful_shutdown=1,
            lifespan="off",
            proxy_headers=False,
            access_log=False,
            log_config=None,
        )
    )
    async with service.night.running():
        if config.announce:
            from battleship_server.net.announce import announce

            service.night.background.start(announce(config.name, db.identity, service.whereabouts))
        service.night.background.start(_keep_address_fresh(service))
        _say_where(service, host_key)
        if config.attached:
            threading.Thread(target=_stop_with_parent, args=[server], daemon=True).start()
        _spare_the_collector()
        await server.serve(sockets)


class _Server(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn raises a signal again once it has stopped, which would skip our own tidying."""
        for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), self.handle_exit)
        yield


def _say_where(service: Service, host_key: str) -> None:
    config, where = service.config, service.whereabouts
    card = {"address": str(where.local), "host_key": host_key}
    folder.leave_card(config.data, json.dumps(card))
    if config.attached:
        print(json.dumps({**card, "started": True}), flush=True)
        return
    print(
        f"{config.name} is open. Games are kept in {config.data}",
        f"  To play:       battleship join {where.public}",
        f"  New guests:    {where.public.page}",
        f"  Wall display:  {where.public.page}wall",
        "Ctrl+C stops the server. Every game goes on when it starts again.",
        sep="\n",
        flush=True,
    )


async def _keep_address_fresh(service: Service) -> None:
    """Guests check a new address against the host's screen, so that must not go stale."""
    lobby = service.night.lobby
    while True:
        if lobby.address != (address := service.whereabouts.address):
            if lobby.address and not service.config.attached:
                print(f"The address has changed. To play: battleship join {address}", flush=True)
            lobby.show_ways_in(address)
        await asyncio.sleep(1)


def _stop_with_parent(server: uvicorn.Server) -> None:
    with contextlib.suppress(OSError):
        while os.read(sys.stdin.fileno(), 1024):
            pass
    server.should_exit = True


def _spare_the_collector() -> None:
    """A collection pauses every game for as long as it takes to visit its objects.

    So the young ones stay frequent and small. Play makes almost no cycles, so full ones can be
    rare and can skip what start-up made.
    """
    gc.freeze()
    gc.set_threshold(300, 3, 1000)

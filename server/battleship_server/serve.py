"""Putting the server together, and running it until it is stopped."""

import asyncio
import json
import logging
import socket
import sys
import time
from contextlib import AsyncExitStack, closing

from battleship_server import console, stopping
from battleship_server.awake import StayAwake
from battleship_server.config import CannotStart, Config
from battleship_server.net.addresses import OwnAddresses
from battleship_server.net.gate import Gate
from battleship_server.net.listen import listen
from battleship_server.net.service import Service
from battleship_server.net.transport import WebServer
from battleship_server.night.night import Night
from battleship_server.storage import data_folder, forgetting
from battleship_server.storage.database import Database
from battleship_server.web.app import make_app

log = logging.getLogger(__name__)


def serve(config: Config) -> None:
    with data_folder.claim(config.data):
        console.start_logging(config)
        parent = console.WarningsToParent() if config.attached else None
        listeners = listen(config.host, config.port)
        with closing(Database(config.data / data_folder.DATABASE)) as db:
            asyncio.run(_run(config, db, listeners, parent))


async def _run(
    config: Config,
    db: Database,
    listeners: list[socket.socket],
    parent: console.WarningsToParent | None,
) -> None:
    host_key = data_folder.host_key(config.data)
    addresses = OwnAddresses(listeners, config.advertise, is_bridged=config.bridged)
    night = Night(db, config)
    db.keep_upgrade()
    forgetting.scrub(db)
    gate = Gate(config.password, host_key, config.advertise, addresses.port)
    service = Service(config, night, gate, addresses)
    server = WebServer(make_app(service), config.limits, night.say_goodbye)

    stopping.stop_on_signals(server.stop)
    if parent:
        stopping.stop_with_parent(server.stop)

    async with night.running(), AsyncExitStack() as doors:
        await _open_ssh_door(service, doors)
        night.lobby.address = addresses.public
        night.background.start(_watch_the_machine(service))
        if config.announce:
            from battleship_server.net.announce import Announcer

            night.background.start(Announcer(config.name, db.identity, addresses).run())

        log_path = str(config.data / data_folder.LOG)
        contact = {"address": str(addresses.local), "host_key": host_key, "log": log_path}
        data_folder.leave_contact(config.data, json.dumps(contact))
        if parent:
            console.say(json.dumps({**contact, "started": True}))
            parent.start()
        else:
            console.say_open(config, addresses.public, night.lobby.ssh_for(None))

        await server.serve_until_stopped(listeners)


async def _open_ssh_door(service: Service, doors: AsyncExitStack) -> None:
    """Open the SSH door, if it was asked for. If it cannot open, the server runs on."""
    if service.config.ssh is None:
        return
    try:
        if sys.platform == "win32":
            raise CannotStart("Windows has no terminals to run guests on.")
        from battleship_server.ssh.door import open_door

        door = await doors.enter_async_context(open_door(service, service.config.ssh))
        service.night.lobby.ssh_door = door.way_in
    except CannotStart as reason:
        log.warning("Guests cannot join by SSH. %s", reason)


async def _watch_the_machine(service: Service) -> None:
    """Each second, note a change of address or a lost network, and keep the machine awake."""
    night, lobby = service.night, service.night.lobby
    awake = StayAwake(warns=not service.addresses.is_loopback_only)
    while True:
        if (address := service.addresses.public) != lobby.address:
            lobby.address = address
            lobby.changed()
            # Guests check a new address against the host's screen, so that must not go stale.
            if not service.config.attached:
                console.say_moved(address, lobby.ssh_for(None))
        night.note_network(service.addresses.is_cut_off, time.monotonic())
        awake.want(bool(night.roster.connected))
        await asyncio.sleep(1)

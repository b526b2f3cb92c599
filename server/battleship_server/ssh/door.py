"""Listening for SSH, and taking each guest from sign-in to their own client, within the limits."""

import asyncio
import logging
import os
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import asyncssh

from battleship_server.config import GOODBYE_SECONDS, SSH_SILENCE_SECONDS, CannotStart
from battleship_server.net.listen import accept_forever, listen
from battleship_server.net.service import Service
from battleship_server.night.background import BackgroundTasks
from battleship_server.ssh.client_process import ClientProcess
from battleship_server.ssh.guest_settings import open_folder
from battleship_server.ssh.keys import KeyChoice, KeyChoosingConnection
from battleship_server.ssh.line import MeteredLine
from battleship_server.ssh.sign_in import NAME_TO_REPLACE, Seat, SignIn
from battleship_server.ssh.terminal import Left, Terminal
from battleship_server.ssh.visit import Visit
from battleship_server.storage import data_folder, ssh
from battleship_shared.address import Address
from battleship_shared.errors import Refusal
from battleship_shared.lobby import SshDoor

log = logging.getLogger(__name__)

_KEEPALIVES = 3
_FEWEST_SIGNING_IN = 4

# asyncssh hangs up on a user name with an emoji or a control character. Here it is a player's
# name, which the game checks, and asks for again if need be.
asyncssh.connection.saslprep = str  # type: ignore[attr-defined, assignment]


@asynccontextmanager
async def open_door(service: Service, port: int) -> AsyncIterator["Door"]:
    """Listen for SSH guests while this is entered, or raise `CannotStart`."""
    night = service.night
    try:
        key = asyncssh.import_private_key(ssh.secret(night.db, "ssh_key", _new_key))
        token_secret = ssh.secret(night.db, "ssh_tokens", secrets.token_hex)
    except (Refusal, asyncssh.KeyImportError) as error:
        raise CannotStart(f"Its key could not be saved or read ({error}).") from None

    listeners = listen(service.config.host, port, "--ssh")
    door = Door(service, key, SignIn(night, service.gate, token_secret), listeners)
    try:
        yield door
    finally:
        await door.close()


class Door:
    def __init__(
        self,
        service: Service,
        key: asyncssh.SSHKey,
        sign_in: SignIn,
        listeners: list[socket.socket],
    ) -> None:
        self._folders = service.config.data.absolute() / data_folder.SSH_GUESTS
        self._limits = service.config.limits
        self._addresses = service.addresses
        self._sign_in = sign_in
        self._port: int = listeners[0].getsockname()[1]
        self._fingerprint = key.get_fingerprint()
        self._options = _options(key)
        self._visits: set[Visit] = set()
        self._playing: dict[str, Visit] = {}
        """By token."""
        self._lifeline, self._lifeline_held = os.pipe()
        self._tasks = BackgroundTasks()
        for listener in listeners:
            self._tasks.start(accept_forever(listener, self._admit))

    def way_in(self, address: Address) -> SshDoor:
        command = f"ssh -p {self._port} {NAME_TO_REPLACE}@{address.host}"
        return SshDoor(command, self._fingerprint)

    async def close(self) -> None:
        await self._tasks.stop()
        serving = [it.task for it in {*self._visits, *self._playing.values()} if it.task]
        for visit in list(self._visits):
            visit.end("The host has stopped the server. Connect again when it is back.")
        if serving:
            await asyncio.wait(serving, timeout=2 * GOODBYE_SECONDS)
            # Time for the farewells to go out, and for clients to hang up without an error.
            await asyncio.sleep(0.2)
        os.close(self._lifeline_held)
        os.close(self._lifeline)

    def _admit(self) -> MeteredLine | None:
        """Return a new guest's line, unless as many are signing in as could play."""
        most = self._limits.ssh_guests + max(self._limits.ssh_guests, _FEWEST_SIGNING_IN)
        if len(self._visits) >= most:
            return None

        def forget() -> None:
            visit.lift_deadline()
            self._visits.remove(visit)

        visit = Visit(self._serve, KeyChoice(self._sign_in.fit), self._limits.ssh_sign_in_seconds)
        self._visits.add(visit)
        options = asyncssh.SSHServerConnectionOptions(self._options, server_factory=lambda: visit)
        connection = KeyChoosingConnection(asyncio.get_running_loop(), options)
        connection.keys = visit.keys
        return MeteredLine(connection, forget)

    async def _serve(self, visit: Visit, terminal: Terminal) -> None:
        try:
            seat = await self._sign_in.seat_for(visit, terminal)
            # The guest's client joins over loopback, so only the door knows where they are.
            self._addresses.note_arrival(visit.address)
            visit.lift_deadline()
            status = await self._play(visit, terminal, seat)
            terminal.close(status if status >= 0 else 1)
        except (Left, Refusal) as reason:
            terminal.say(str(reason))
        except OSError as error:
            log.warning("Cannot start the game for an SSH guest: %s.", error.strerror)
            terminal.say("The host's computer could not start your game. Try again in a while.")

    async def _play(self, visit: Visit, terminal: Terminal, seat: Seat) -> int:
        # A line that has dropped may not be known to be dead yet, and must not keep its guest out.
        if older := self._playing.get(seat.token):
            older.end("You have connected from somewhere else, so this session is over.")
        elif len(self._playing) >= self._limits.ssh_guests:
            raise Left("There is no room for another SSH guest. Try later, or play in a browser.")

        self._playing[seat.token] = visit
        try:
            home = await asyncio.to_thread(
                open_folder,
                self._folders,
                seat.token,
                self._limits.ssh_folders,
                in_use=list(self._playing),
            )
            if older and older.task:
                await asyncio.wait([older.task])
            server = self._addresses.local
            return await ClientProcess(terminal).run(server, seat, home, self._lifeline)
        finally:
            if self._playing.get(seat.token) is visit:
                del self._playing[seat.token]


def _new_key() -> str:
    return asyncssh.generate_private_key("ssh-ed25519").export_private_key().decode()


def _options(key: asyncssh.SSHKey) -> asyncssh.SSHServerConnectionOptions:
    return asyncssh.SSHServerConnectionOptions(
        config=None,
        server_host_keys=[key],
        server_version="Battleship",
        gss_host=None,
        agent_forwarding=False,
        x11_forwarding=False,
        line_editor=False,
        # Input is metered before it is unpacked, and these exchanges are quick enough for the loop.
        compression_algs=["none"],
        kex_algs="mlkem768x25519*,curve25519-sha256*,ecdh-sha2-nistp256",
        # The door keeps its own deadline, which also covers its questions.
        login_timeout=0,
        keepalive_interval=SSH_SILENCE_SECONDS / (_KEEPALIVES + 1),
        keepalive_count_max=_KEEPALIVES,
    )

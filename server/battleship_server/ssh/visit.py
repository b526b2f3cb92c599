"""One SSH connection: who signed it, and the one session that it may open."""

import asyncio
from collections.abc import Awaitable, Callable

import asyncssh

from battleship_server.config import GOODBYE_SECONDS
from battleship_server.ssh.keys import KeyChoice
from battleship_server.ssh.terminal import Terminal

_WINDOW_BYTES = 64 * 1024


class Visit(asyncssh.SSHServer):
    """One SSH connection. asyncssh refuses forwarding and tunnels unless a method allows them."""

    def __init__(
        self,
        serve: Callable[["Visit", Terminal], Awaitable[None]],
        keys: KeyChoice,
        sign_in_seconds: float,
    ) -> None:
        self.address = ""
        self.user = ""
        self.key: str | None = None
        """The fingerprint of the key that the guest proved is theirs."""
        self.task: asyncio.Future[None] | None = None
        self._serve = serve
        self._connection: asyncssh.SSHServerConnection | None = None
        self.keys = keys
        self._terminal: Terminal | None = None
        self._farewell: str | None = None
        """Set once the visit is being ended."""
        self._deadline = self._give_up_at(asyncio.get_running_loop().time() + sign_in_seconds)

    def put_off_deadline(self, seconds: float) -> None:
        self._deadline.cancel()
        self._deadline = self._give_up_at(self._deadline.when() + seconds)

    def lift_deadline(self) -> None:
        self._deadline.cancel()

    def end(self, farewell: str = "") -> None:
        """Stop whatever the guest is doing, tell them why, and hang up."""
        if not self.task:
            self._hang_up()
        elif not self.task.done() and self._farewell is None:
            self._farewell = farewell
            self.task.cancel()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self.address = (conn.get_extra_info("peername") or [""])[0]

    # Everyone is let in. The password and the name are asked for in the session.

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        return self.keys.wants(key.get_fingerprint(), username)

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Let in a client that has no key, or could not sign with the one that it offered."""
        self.keys.note_no_more_keys()
        return True

    def auth_completed(self) -> None:
        assert self._connection
        self.user = self._connection.get_extra_info("username")
        self.key = self.keys.proved

    def session_requested(self) -> tuple[asyncssh.SSHServerChannel[bytes], Terminal] | bool:
        assert self._connection
        if self._terminal:
            return False
        self._terminal = Terminal(self._start, self.end)
        channel = self._connection.create_server_channel(encoding=None, window=_WINDOW_BYTES)
        return channel, self._terminal

    def _give_up_at(self, when: float) -> asyncio.TimerHandle:
        farewell = "Signing in took too long. Connect again."
        return asyncio.get_running_loop().call_at(when, self.end, farewell)

    def _start(self, terminal: Terminal) -> None:
        self.task = asyncio.ensure_future(self._serve(self, terminal))
        self.task.add_done_callback(lambda _: self._finish(terminal))

    def _finish(self, terminal: Terminal) -> None:
        if self._farewell:
            terminal.say(f"\n{self._farewell}")
        terminal.close(1)
        # A client hangs up by itself once it has shown the last of the session.
        asyncio.get_running_loop().call_later(5 * GOODBYE_SECONDS, self._hang_up)

    def _hang_up(self) -> None:
        if self._connection:
            self._connection.abort()

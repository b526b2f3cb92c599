"""Choosing among a guest's keys, in whatever order their client offers them."""

from collections.abc import Callable
from enum import IntEnum

import asyncssh


class Fit(IntEnum):
    """How well a key suits the user name that came with it."""

    NEW = 0
    OTHER_NAME = 1
    THAT_NAME = 2


class KeyChoice:
    def __init__(self, fit: Callable[[str, str], Fit]) -> None:
        self.proved: str | None = None
        """The fingerprint of the best key that has signed so far."""
        self.is_final = False
        self._fit = fit
        self._offered: tuple[str, Fit] | None = None
        self._to_beat = Fit.NEW

    def wants(self, key: str, user: str) -> bool:
        """Whether to accept a key. This is asked when it is offered, and again when it signs."""
        fit = self._fit(key, user)
        self._offered = key, fit
        self.is_final = key == self.proved
        return not self.proved or fit > self._to_beat

    def note_signature(self) -> None:
        if self._offered:
            self.proved, self._to_beat = self._offered
            self.is_final = self._to_beat is Fit.THAT_NAME

    def note_no_more_keys(self) -> None:
        self._offered, self.is_final = None, True


class KeyChoosingConnection(asyncssh.SSHServerConnection):
    """A connection that sees all of a client's keys, though a client stops at one that works.

    Told that a signature was a partial success, OpenSSH offers its other keys and then that one
    again. It is let in then, without signing twice. Other clients get in by their first key.
    """

    keys: KeyChoice

    async def send_userauth_success(self) -> None:
        self.keys.note_signature()
        if self.keys.is_final or "OpenSSH" not in self.get_extra_info("client_version"):
            await super().send_userauth_success()
        else:
            super().send_userauth_failure(partial_success=True)

    def send_userauth_failure(self, partial_success: bool) -> None:
        if self.keys.is_final:
            self.create_task(super().send_userauth_success())
        else:
            super().send_userauth_failure(partial_success)

"""The commands that await an answer, and how long each may wait."""

import asyncio
import itertools
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from battleship_client.clock import Clock
from battleship_shared.commands import AskReview, Command
from battleship_shared.messages import Error, Ok
from battleship_shared.wire import read_reply

ANSWER_SECONDS = 20.0
THINKING_SECONDS = 60.0
"""For a hint, and for each turn of a review: the server may have a queue of them to work out."""

_UNANSWERED = "The host's computer did not answer. Try again."
_UNANSWERED_IN_DOUBT = "The host's computer did not answer. Check whether that went through."
_DROPPED = "The connection dropped just then. Check whether that went through."


@dataclass
class PendingRequest:
    command: Command
    answer: asyncio.Future[Ok | Error]
    clock: Clock
    _timer: asyncio.Handle | None = None

    def start_clock(self) -> None:
        """Give the server its whole time, from now."""
        self.stop_clock()
        seconds = THINKING_SECONDS if self.command.is_slow else ANSWER_SECONDS
        message = _UNANSWERED if self.command.is_safe_to_resend else _UNANSWERED_IN_DOUBT
        self._timer = self.clock.call_later(seconds, lambda: self.fail(message))

    def stop_clock(self) -> None:
        if self._timer:
            self._timer.cancel()

    def resolve(self, reply: Ok | Error) -> None:
        if not self.answer.done():
            self.answer.set_result(reply)

    def fail(self, message: str) -> None:
        self.resolve(Error(id=self.command.id, code="unanswered", message=message))


class PendingRequests:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._ids = itertools.count(1)
        self._by_id: dict[int | None, PendingRequest] = {}

    def unanswered(self) -> list[PendingRequest]:
        """The requests with no answer yet, oldest first."""
        return [request for request in self._by_id.values() if not request.answer.done()]

    @contextmanager
    def track(self, command: Command) -> Iterator[PendingRequest]:
        """Number the command, and keep it for as long as its sender waits."""
        numbered = command.model_copy(update={"id": next(self._ids)})
        request = PendingRequest(numbered, asyncio.get_running_loop().create_future(), self._clock)
        self._by_id[numbered.id] = request
        try:
            yield request
        finally:
            request.stop_clock()
            del self._by_id[numbered.id]

    def resolve(self, answer: Ok | Error, frame: str | bytes) -> None:
        if request := self._by_id.get(answer.id):
            request.resolve(
                read_reply(request.command, frame) if isinstance(answer, Ok) else answer
            )

    def extend_reviews(self) -> None:
        """Restart the timeout of every review, since the server has reported progress."""
        for request in self.unanswered():
            if isinstance(request.command, AskReview):
                request.start_clock()

    def suspend(self) -> None:
        """On a lost connection, fail what cannot be resent and stop the timeouts of the rest."""
        for request in self.unanswered():
            request.stop_clock()
            if not request.command.is_safe_to_resend:
                request.fail(_DROPPED)

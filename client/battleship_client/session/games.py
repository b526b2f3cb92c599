"""The games that this client plays or watches, and what it asks the server about them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from battleship_client.clock import Clock
from battleship_client.errors import CommandFailed
from battleship_client.model.record import BadView, Record
from battleship_client.model.replay import Replay
from battleship_client.session.connection import Connection
from battleship_client.session.events import Event, GameChanged, GameStale
from battleship_client.settings import Settings
from battleship_shared import commands
from battleship_shared.view import View

FIRST_REWATCH_PAUSE = 1.0
_LONGEST_REWATCH_PAUSE = 30.0


class Games:
    def __init__(
        self,
        connection: Connection,
        settings: Settings,
        clock: Clock,
        tell: Callable[[Event], None],
    ) -> None:
        self.records: dict[str, Record] = {}
        self._connection = connection
        self._settings = settings
        self._clock = clock
        self._tell = tell
        self._latest_game: str | None = None
        self._watched: set[str] = set()
        self._stale: set[str] = set()
        """The games whose latest view was refused."""
        self._rewatching: set[str] = set()

    @property
    def latest(self) -> Record | None:
        """The player's latest game, finished or not."""
        return self.records.get(self._latest_game or "")

    @property
    def unfinished(self) -> Record | None:
        return self.latest if self.latest and not self.latest.is_over else None

    def record(self, code: str) -> Record:
        if code not in self.records:
            raise CommandFailed(f"The server has sent no usable view of game {code}. Try again.")
        return self.records[code]

    def turn_of(self, code: str | None) -> int:
        record = self.records.get(code or "")
        return record.view.turn if record else 0

    async def watch(self, code: str) -> Record:
        watched = await self._connection.request(commands.Watch(game=code))
        self._watched.add(watched.game)
        return self.record(watched.game)

    def unwatch_all(self, but: str | None = None) -> None:
        for code in self._watched - {but}:
            self._watched.remove(code)
            self._connection.send(commands.Unwatch(game=code))

    async def review(self, code: str) -> Replay:
        review = await self._connection.request(commands.AskReview(game=code))
        record = self.records.get(code)
        if not record or not record.is_over:
            record = await self.watch(code)
        return Replay(record, review)

    def on_online(self) -> None:
        left_off, self._latest_game = self.unfinished, self._connection.welcome.game
        # A tournament can end one game and start another while a player is away.
        if left_off and left_off.code != self._latest_game:
            self._connection.send(commands.Watch(game=left_off.code))

    def on_offline(self) -> None:
        for code, record in self.records.items():
            self.records[code] = replace(record, stopped_at=record.stopped_at or self._clock.now())
        for code in self._watched:
            self._connection.send(commands.Watch(game=code))

    def on_view(self, view: View) -> None:
        before = self.records.get(view.game)
        try:
            after = Record.merge(before, view, self._clock)
        except BadView:
            self.on_bad_view(view.game)
            return
        self._stale.discard(view.game)
        self.records[view.game] = after

        change = GameChanged(before, after)
        if change.seats_me:
            self._latest_game = view.game
        if change.ends_it and after.action("reveal") and self._settings.saved.always_reveal:
            self._connection.send(commands.Reveal(game=view.game))
        self._tell(change)

    def on_bad_view(self, code: str) -> None:
        """The last good record stays in use until a fresh `watch` brings a whole one."""
        self._stale.add(code)
        if code not in self._rewatching:
            self._rewatching.add(code)
            self._connection.in_background(self._rewatch(code))

    async def _rewatch(self, code: str) -> None:
        """A pause follows every try, so that a server which stays faulty is not flooded."""
        pause = FIRST_REWATCH_PAUSE
        while code in self._stale:
            with suppress(CommandFailed):
                await self._connection.request(commands.Watch(game=code))
            if code in self._stale and pause == FIRST_REWATCH_PAUSE:
                self._tell(GameStale(code))
            await self._clock.sleep(pause)
            pause = min(2 * pause, _LONGEST_REWATCH_PAUSE)
        self._rewatching.remove(code)
        if code not in self._watched:
            self._connection.send(commands.Unwatch(game=code))

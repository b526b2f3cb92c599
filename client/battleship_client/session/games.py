"""The games that this client plays or watches, and what it asks the server about them."""

from collections.abc import Callable
from dataclasses import replace

from battleship_client.clock import Clock
from battleship_client.model.fleet_draft import FleetDraft
from battleship_client.model.record import Record
from battleship_client.model.replay import Replay
from battleship_client.session.connection import Connection
from battleship_client.session.events import Event, GameChanged
from battleship_client.session.picks import TeamPicks
from battleship_client.settings import Settings
from battleship_shared import commands
from battleship_shared.view import View


class Games:
    def __init__(
        self,
        connection: Connection,
        settings: Settings,
        clock: Clock,
        tell: Callable[[Event], None],
    ) -> None:
        self.records: dict[str, Record] = {}
        self.picks = TeamPicks(connection)
        self._connection = connection
        self._settings = settings
        self._clock = clock
        self._tell = tell
        self._latest_game: str | None = None
        self._draft: tuple[str, FleetDraft] | None = None
        self._watched: set[str] = set()

    @property
    def latest(self) -> Record | None:
        """The player's latest game, finished or not."""
        return self.records.get(self._latest_game or "")

    @property
    def unfinished(self) -> Record | None:
        return self.latest if self.latest and not self.latest.is_over else None

    def draft(self, record: Record) -> FleetDraft:
        """The fleet being arranged. One from a game that never began is kept, if it is legal."""
        code, draft = self._draft or ("", None)
        rules, fleet = record.view.rules, record.view.fleet
        if draft and code == record.code and draft.rules == rules:
            return draft
        last = self.records.get(code)
        is_secret = last and not last.view.turn and not any(last.view.revealed)
        if not fleet and draft and is_secret and draft.fits(rules):
            fleet = draft.fleet
        self._draft = record.code, FleetDraft(rules, fleet)
        return self._draft[1]

    def turn_of(self, code: str | None) -> int:
        record = self.records.get(code or "")
        return record.view.turn if record else 0

    async def watch(self, code: str) -> Record:
        watched = await self._connection.request(commands.Watch(game=code))
        self._watched.add(watched.game)
        return self.records[watched.game]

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
        after = self.records[view.game] = Record.merge(before, view, self._clock)

        change = GameChanged(before, after)
        if change.seats_me:
            self._latest_game = view.game
        elif change.unseats_me and self._latest_game == view.game:
            self._latest_game = None
        self.picks.follow(change)
        if change.ends_it and after.action("reveal") and self._settings.saved.always_reveal:
            self._connection.send(commands.Reveal(game=view.game))
        self._tell(change)

"""Everything this client knows about the night, kept up to date from the connection."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace

from battleship_client.errors import CommandFailed, SessionError
from battleship_client.model.brackets import is_still_in
from battleship_client.model.history import BadView
from battleship_client.model.record import Record
from battleship_client.own_server import OwnServer
from battleship_client.session.chat import ChatLog
from battleship_client.session.connection import Connection, News, UnreadableView
from battleship_client.session.events import (
    ConnectionChanged,
    Event,
    GameChanged,
    GameStale,
    LobbyChanged,
)
from battleship_client.session.sign_in import Prompter, SignIn
from battleship_client.session_plan import USUAL_LEVEL, SessionPlan
from battleship_client.settings import Settings
from battleship_shared import commands
from battleship_shared.address import UnreadableAddress, parse_address
from battleship_shared.cells import OCEAN, Cell
from battleship_shared.commands import ItsReply
from battleship_shared.lobby import Bracket, Lobby, Table, Wait
from battleship_shared.messages import Chat, ChatHistory, Progress, Stopping, Welcome
from battleship_shared.replies import Reply
from battleship_shared.review import Review
from battleship_shared.view import View

Client = Callable[[], Coroutine[object, object, None]]

FIRST_REWATCH_PAUSE = 1.0
_LONGEST_REWATCH_PAUSE = 30.0
_NEWS_SECONDS = 45


class Session:
    def __init__(self, plan: SessionPlan, settings: Settings, prompter: Prompter) -> None:
        self.plan = plan
        self.settings = settings
        self.lobby = Lobby()
        self.records: dict[str, Record] = {}
        self.chat = ChatLog()
        self.listener: Callable[[Event], None] = lambda _: None
        self.host_stopped = False
        """The server is down because its host said so, and not through a fault."""

        self._own_server = OwnServer(plan, settings) if plan.runs_own_server else None
        sign_in = SignIn(plan, settings, prompter)
        self._connection = Connection(sign_in, settings, self._own_server, self._receive)
        self._latest_game: str | None = None
        self._lobby_heard_at = time.monotonic()
        self._offline_since: float | None = None
        self._announcement, self._announced_at = "", 0.0
        self._crowned: tuple[str, float] = ("", 0.0)
        self._players_seen: set[str] = set()
        self._watched: set[str] = set()
        self._stale: set[str] = set()
        """The games whose latest view was refused."""
        self._rewatching: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def online(self) -> bool:
        return self._connection.online

    @property
    def clocks_run(self) -> bool:
        """The server's clock decides, so no countdown runs without it, or while it is paused."""
        return self.online and not self.lobby.paused

    @property
    def announcement(self) -> str:
        """The host's latest, while it is news."""
        return self._announcement if _is_news(self._announced_at) else ""

    @property
    def just_won(self) -> Bracket | None:
        """The tournament that has crowned a champion, while that is news."""
        code, crowned_at = self._crowned
        bracket = self.bracket(code)
        return bracket if bracket and bracket.champion and _is_news(crowned_at) else None

    @property
    def welcome(self) -> Welcome:
        return self._connection.welcome

    @property
    def name(self) -> str | None:
        return self.welcome.name

    @property
    def game(self) -> Record | None:
        """The player's latest game, finished or not."""
        return self.records.get(self._latest_game or "")

    @property
    def unfinished_game(self) -> Record | None:
        return self.game if self.game and not self.game.is_over else None

    @property
    def challenges(self) -> list[Table]:
        return [table for table in self.lobby.tables if self.name and table.invited == self.name]

    @property
    def open_tables(self) -> list[Table]:
        """Those that this player could join, with the ones whose owner is here first."""
        here = self.lobby.here
        tables = [t for t in self.lobby.tables if not t.invited and self.name not in t.players]
        return sorted(tables, key=lambda table: table.players[0] not in here)

    @property
    def guests_playing(self) -> list[str]:
        """Those whose evening would stop if this client did."""
        if not self._own_server or not self._own_server.is_ours:
            return []
        # Someone whose Wi-Fi has just dropped is still playing. Last week's game is not.
        seated = {name for table in self.lobby.games for name in table.players} & self._players_seen
        return sorted((self.lobby.here | seated) - {self.name or ""})

    def bracket(self, code: str | None) -> Bracket | None:
        return next((b for b in self.lobby.tournaments if b.tournament == code), None)

    def waits(self, tournament: str | None = None) -> list[Wait]:
        """Who is awaited, in that tournament or in any, with the times as they are now."""
        now = self._offline_since or time.monotonic()
        passed = 0 if self.lobby.paused else max(0, now - self._lobby_heard_at)
        return [
            replace(
                wait,
                waited=wait.waited + passed,
                time_left=None if wait.time_left is None else max(0, wait.time_left - passed),
            )
            for bracket in self.lobby.tournaments
            if tournament in (None, bracket.tournament)
            for wait in bracket.waits
        ]

    def play_page(self, *, game: str | None = None, link: str | None = None) -> str | None:
        """Where a phone joins, if there is such an address."""
        with suppress(UnreadableAddress):
            if not self.plan.is_solo:
                return parse_address(self.lobby.address).play_page(game=game, link=link)
        return None

    def may_manage(self, bracket: Bracket) -> bool:
        return self.welcome.host or self.name == bracket.organiser

    def is_still_in(self, bracket: Bracket) -> bool:
        """Whether that tournament may yet bring this player a game."""
        return is_still_in(bracket, self.name)

    async def run(self, client: Client) -> None:
        """Connect, then run the client until it returns or the connection fails for good."""
        tasks: list[asyncio.Task[None]] = []
        try:
            await self._connection.open(self.plan.address)
            tasks.append(asyncio.create_task(self._connection.run()))
            tasks.append(asyncio.create_task(self._run_client(client)))
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in (*tasks, *self._tasks):
                task.cancel()
            await self._connection.close()
            if self._own_server:
                await self._own_server.stop()

    async def request(self, command: commands.Request[ItsReply]) -> ItsReply:
        """Send a command and wait for its reply. Raises `CommandFailed` if there is none."""
        return await self._connection.request(command)

    async def follow_plan(self) -> Record | None:
        """Go where the command line said to, and return the game to show first."""
        plan = self.plan
        if plan.game and plan.mode == "watch":
            return await self.watch(plan.game)

        # Run again after a crash, the same command names a game that a rematch has followed.
        resumed = self.unfinished_game
        if plan.game and not (resumed and any(resumed.view.score)):
            await self.request(commands.Join(game=plan.game))
            return self.unfinished_game or self._record(plan.game)

        if plan.is_solo and not self.unfinished_game:
            rules, level = plan.rules or "classic", plan.level or USUAL_LEVEL
            await self.request(commands.Create(rules=rules, opponent=level))
        return self.unfinished_game

    async def refresh_lobby(self) -> None:
        """The lobby is sent a moment after each change, which is too late for a script."""
        await self.request(commands.Follow())

    async def whole_bracket(self, listed: Bracket) -> Bracket:
        """With the pairings that a crowded lobby left out."""
        if not listed.omitted_pairings:
            return listed
        return (await self.request(commands.AskBracket(tournament=listed.tournament))).bracket

    async def rename(self, wanted: str) -> str:
        renamed = await self.request(commands.Rename(name=wanted))
        self._connection.renamed(renamed.name)
        return renamed.name

    async def watch(self, code: str) -> Record:
        watched = await self.request(commands.Watch(game=code))
        self._watched.add(watched.game)
        return self._record(watched.game)

    def unwatch_all(self, but: str | None = None) -> None:
        for code in self._watched - {but}:
            self._watched.remove(code)
            self._send(commands.Unwatch(game=code))

    async def resign(self, as_asked: Record) -> None:
        """What the player agreed to may have changed since: a cancelling may now be a loss."""
        if self.records[as_asked.code].view.phase != as_asked.view.phase:
            raise CommandFailed("The game moved on while you chose, so nothing was done.")
        await self.request(commands.Resign(game=as_asked.code))

    async def hint(self, code: str) -> tuple[Cell, ...]:
        """At least one cell."""
        suggestion = await self.request(commands.Hint(game=code))
        if not suggestion.cells:
            raise CommandFailed("The server has no tip to give.")
        return suggestion.cells

    async def review(self, code: str) -> tuple[Record, Review]:
        """A finished game, and a review with the chances for every cell at each of its turns."""
        review = await self.request(commands.AskReview(game=code))
        record = self.records.get(code)
        if not record or not record.is_over:
            record = await self.watch(code)

        is_whole = [len(chances) for chances in review.heat] == [len(OCEAN)] * record.view.turn
        if not is_whole or not all(0 <= chance <= 1 for turn in review.heat for chance in turn):
            raise CommandFailed("The server's review does not fit this game.")
        return record, review

    async def _run_client(self, client: Client) -> None:
        try:
            # By the time this is answered, the lobby and the player's own game have both arrived.
            await self.refresh_lobby()
        except CommandFailed as failure:
            raise SessionError(str(failure)) from None
        await client()

    def _record(self, code: str) -> Record:
        if code not in self.records:
            raise CommandFailed(f"The server has sent no usable view of game {code}. Try again.")
        return self.records[code]

    def _turn_of(self, code: str | None) -> int:
        record = self.records.get(code or "")
        return record.view.turn if record else 0

    def _receive(self, news: News) -> None:
        match news:
            case View():
                self._on_view(news)
            case UnreadableView():
                self._on_bad_view(news.game)
            case Lobby():
                self._on_lobby(news)
            case Chat():
                self._on_chat(news)
            case ChatHistory():
                unheard = self.chat.catch_up(news, self._turn_of(news.game))
                self.listener(replace(news, lines=unheard))
            case ConnectionChanged():
                self._on_connection(news)
            case Stopping():
                self.host_stopped = True
            case Progress() if 0 <= news.done < news.total:
                self.listener(news)

    def _on_connection(self, change: ConnectionChanged) -> None:
        self._offline_since = None if change.online else time.monotonic()
        if change.online:
            self.host_stopped = False
            left_off = self.unfinished_game
            self._latest_game = self.welcome.game
            # A tournament can end one game and start another while a player is away.
            if left_off and left_off.code != self._latest_game:
                self._send(commands.Watch(game=left_off.code))
        else:
            for code, record in self.records.items():
                stopped_at = record.stopped_at or self._offline_since
                self.records[code] = replace(record, stopped_at=stopped_at)
            # These wait, and go out as soon as the connection is back.
            self._send(commands.Follow())
            for code in self._watched:
                self._send(commands.Watch(game=code))
        self.listener(change)

    def _on_lobby(self, lobby: Lobby) -> None:
        before = self.lobby
        # A table goes by the name of its first player.
        self.lobby = replace(lobby, tables=tuple(table for table in lobby.tables if table.players))
        self._lobby_heard_at = time.monotonic()
        self._players_seen |= lobby.here
        change = LobbyChanged(before, self.lobby)
        for bracket in change.newly_won:
            self._crowned = bracket.tournament, time.monotonic()
        self.listener(change)

        # It was made before this player came, or while they were offline.
        missed = lobby.announcement
        if missed and missed not in (before.announcement, self._announcement):
            self._on_chat(Chat(game=None, name="Announcement", text=missed, announcement=True))

    def _on_chat(self, line: Chat) -> None:
        if line.announcement:
            self._announcement, self._announced_at = line.text, time.monotonic()
        self.chat.add(line, self._turn_of(line.game))
        self.listener(line)

    def _on_view(self, view: View) -> None:
        before = self.records.get(view.game)
        try:
            after = Record.merge(before, view)
        except BadView:
            self._on_bad_view(view.game)
            return
        self._stale.discard(view.game)
        self.records[view.game] = after

        change = GameChanged(before, after)
        if change.seats_me:
            self._latest_game = view.game
        if change.ends_it and after.is_mine and view.turn and self.settings.saved.always_reveal:
            self._send(commands.Reveal(game=view.game))
        self.listener(change)

    def _on_bad_view(self, code: str) -> None:
        """The last good record stays in use until a fresh `watch` brings a whole one."""
        self._stale.add(code)
        if code not in self._rewatching:
            self._rewatching.add(code)
            self._start(self._rewatch(code))

    async def _rewatch(self, code: str) -> None:
        """A pause follows every try, so that a server which stays faulty is not flooded."""
        pause = FIRST_REWATCH_PAUSE
        while code in self._stale:
            with suppress(CommandFailed):
                await self.request(commands.Watch(game=code))
            if code in self._stale and pause == FIRST_REWATCH_PAUSE:
                self.listener(GameStale(code))
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_REWATCH_PAUSE)
        self._rewatching.remove(code)
        if code not in self._watched:
            self._send(commands.Unwatch(game=code))

    def _send(self, command: commands.Request[Reply]) -> None:
        """For housekeeping, whose answer nobody waits for."""

        async def send() -> None:
            with suppress(CommandFailed):
                await self.request(command)

        self._start(send())

    def _start(self, work: Coroutine[object, object, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def _is_news(heard_at: float) -> bool:
    return time.monotonic() - heard_at < _NEWS_SECONDS

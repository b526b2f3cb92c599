"""One player on one server: it runs the connection, and hands what arrives to its parts."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import replace

from battleship_client.clock import Clock
from battleship_client.errors import CommandFailed, SessionError
from battleship_client.model.record import Record
from battleship_client.own_server import OwnServer
from battleship_client.session.chat import ChatLog
from battleship_client.session.connection import Connection, News
from battleship_client.session.events import ConnectionChanged, Event
from battleship_client.session.games import Games
from battleship_client.session.night import Night
from battleship_client.session.prompter import Prompter
from battleship_client.session.sign_in import SignIn
from battleship_client.session_plan import USUAL_LEVEL, SessionPlan
from battleship_client.settings import Settings
from battleship_shared import commands
from battleship_shared.address import UnreadableAddress, parse_address
from battleship_shared.commands import ItsReply
from battleship_shared.guidance import Notice, find_action
from battleship_shared.lobby import Bracket, Lobby, Table
from battleship_shared.messages import Chat, ChatHistory, Picks, Progress, Stopping, Welcome
from battleship_shared.rules import LEVELS, Level
from battleship_shared.view import View

Client = Callable[[], Coroutine[object, object, None]]


class Session:
    def __init__(
        self, plan: SessionPlan, settings: Settings, prompter: Prompter, clock: Clock
    ) -> None:
        self.plan = plan
        self.settings = settings
        self.clock = clock
        self.listener: Callable[[Event], None] = lambda _: None
        self.host_stopped = False
        """The server is down because its host said so, and not through a fault."""

        self._own_server = (
            OwnServer(plan, settings, prompter.tell) if plan.runs_own_server else None
        )
        self._prompter = prompter
        sign_in = SignIn(plan, settings, prompter)
        self._connection = Connection(sign_in, settings, self._own_server, clock, self._receive)
        self.games = Games(self._connection, settings, clock, lambda event: self.listener(event))
        self.night = Night(clock)
        self.chat = ChatLog()

    @property
    def lobby(self) -> Lobby:
        return self.night.lobby

    @property
    def online(self) -> bool:
        return self._connection.online

    @property
    def unseated(self) -> str:
        """Why a host, whose server is still running, is not playing in this terminal."""
        return self._connection.unseated

    @property
    def is_host(self) -> bool:
        """Whether to offer the host's controls."""
        return self.welcome.host and not self.plan.is_solo and not self.plan.is_guest

    @property
    def usual_level(self) -> Level:
        """The computer's level from the command line or, failing that, the one last chosen."""
        terms = self.settings.saved.terms.get("computer")
        last = terms.get("opponent") if isinstance(terms, dict) else None
        return self.plan.level or next((it for it in LEVELS if it == last), USUAL_LEVEL)

    @property
    def clocks_run(self) -> bool:
        """Whether countdowns should run, which they do not while offline or paused."""
        return self.online and not self.lobby.paused

    @property
    def welcome(self) -> Welcome:
        return self._connection.welcome

    @property
    def name(self) -> str | None:
        return self.welcome.name

    @property
    def challenges(self) -> list[Table]:
        return [table for table in self.lobby.tables if find_action(table.actions, "decline")]

    @property
    def open_tables(self) -> list[Table]:
        """Other people's open tables, with those whose owner is here first."""
        here = self.lobby.here
        tables = [t for t in self.lobby.tables if not t.invited and self.name not in t.players]
        return sorted(tables, key=lambda table: table.players[0] not in here)

    @property
    def entered(self) -> list[Bracket]:
        """The unfinished tournaments that the player is an entrant of."""
        return [it for it in self.lobby.tournaments if not it.over and self.name in it.entrants]

    @property
    def guests_playing(self) -> list[str]:
        """The names of the guests whose evening would stop if this client did."""
        if not self._own_server or not self._own_server.is_ours:
            return []
        # Someone whose Wi-Fi has just dropped is still playing. Last week's game is not.
        seated = {name for table in self.lobby.games for name in table.players}
        seated &= self.night.players_seen
        return sorted((self.lobby.here | seated) - {self.name or ""})

    def play_page(self, **codes: str | None) -> str | None:
        """Where a phone joins, if there is such an address, with any `game`, `link` or `host`."""
        with suppress(UnreadableAddress):
            if not self.plan.is_solo:
                return parse_address(self.lobby.address).play_page(**codes)
        return None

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
            for task in tasks:
                task.cancel()
            await self._connection.close()
            if self._own_server:
                await self._own_server.stop()

    async def request(self, command: commands.Request[ItsReply]) -> ItsReply:
        """Send a command and wait for its reply. Raises `CommandFailed` if there is none."""
        return await self._connection.request(command)

    async def keep_fresh(self, fetch: Callable[[], Awaitable[None]]) -> None:
        """Fetch a list now, and again whenever it may be stale, until this is cancelled."""
        while True:
            outdated = self.night.lists_outdated
            await fetch()
            await outdated.wait()

    def dismiss(self, notice: Notice) -> None:
        """Hide a notice here at once, and on the player's other devices if the server allows."""
        self.night.dismissed.add(notice.id)
        if find_action(notice.actions, "dismiss"):
            self._connection.send(commands.Dismiss(notice=notice.id))

    async def follow_plan(self) -> Record | None:
        """Go where the command line said to, and return the game to show first."""
        plan = self.plan
        if plan.game and plan.mode == "watch":
            return await self.games.watch(plan.game)

        # Run again after a crash, the same command names a game that a rematch has followed.
        resumed = self.games.unfinished
        if plan.game and not (resumed and any(resumed.view.score)):
            await self.request(commands.Join(game=plan.game))
            return self.games.unfinished or self.games.records[plan.game]

        if plan.is_solo and not resumed and (level := await self._solo_level()):
            await self.request(commands.Create(rules=plan.rules or "classic", opponent=level))
        return self.games.unfinished

    async def play_here(self) -> None:
        """Take the seat back from the player's other device, and wait until that is done."""
        self._connection.play_here()
        await self.refresh_lobby()

    async def refresh_lobby(self) -> None:
        """Get the lobby now. It otherwise comes a moment after a change, too late for a script."""
        await self.request(commands.Follow())

    async def rename(self, wanted: str) -> str:
        renamed = await self.request(commands.Rename(name=wanted))
        self._connection.renamed(renamed.name)
        return renamed.name

    async def _solo_level(self) -> Level | None:
        """The level for a solo game. The player is asked before the first, and it is kept."""
        if self.plan.level or self.games.latest:
            return self.usual_level
        if level := await self._prompter.choose_level(self.usual_level):
            with self.settings.editing() as saved:
                saved.terms["computer"] = {"opponent": level}
        return level

    async def _run_client(self, client: Client) -> None:
        try:
            # By the time this is answered, the lobby and the player's own game have both arrived.
            await self.refresh_lobby()
        except CommandFailed as failure:
            raise SessionError(str(failure)) from None
        self._connection.in_background(self.keep_fresh(self._connection.drop_forgotten_players))
        await client()

    def _receive(self, news: News) -> None:
        match news:
            case View():
                self.games.on_view(news)
            case Lobby():
                self.listener(self.night.hear_lobby(news))
            case Chat():
                self.chat.add(news, self.games.turn_of(news.game))
                self.listener(news)
            case ChatHistory():
                unheard = self.chat.replace(news, self.games.turn_of(news.game))
                self.listener(replace(news, lines=unheard))
            case ConnectionChanged():
                self._on_connection(news)
            case Stopping():
                self.host_stopped = True
            case Picks():
                self.games.picks.tallies[news.game] = news
                self.listener(news)
            case Progress():
                self.listener(news)

    def _on_connection(self, change: ConnectionChanged) -> None:
        self.night.set_online(change.online)
        if change.online:
            self.host_stopped = False
            self.games.on_online()
        else:
            # What is sent now waits, and goes out as soon as the connection is back.
            self._connection.send(commands.Follow())
            self.games.on_offline()
        self.listener(change)

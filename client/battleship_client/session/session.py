"""Everything this client knows about the night, kept up to date from the line."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import replace

from battleship_client.own_server import OwnServer
from battleship_client.plan import USUAL_LEVEL, Plan
from battleship_client.session.admission import Admission, Questions
from battleship_client.session.events import Event, GameChanged, LinkChanged, LobbyChanged
from battleship_client.session.line import Line
from battleship_client.session.record import Record
from battleship_client.settings import Settings
from battleship_client.troubles import NotDone
from battleship_shared import commands
from battleship_shared.lobby import Bracket, Lobby, Table
from battleship_shared.messages import Chat, ChatHistory, Message, Progress
from battleship_shared.view import View

_CHAT_KEPT = 200


class Session:
    def __init__(self, plan: Plan, settings: Settings, questions: Questions) -> None:
        self.plan = plan
        self.settings = settings
        self.lobby = Lobby()
        self.records: dict[str, Record] = {}
        self.chat: defaultdict[str | None, list[tuple[int, Chat]]] = defaultdict(list)
        """Each table's lines, or the lobby's under None, with the turn at which each was heard."""
        self.listener: Callable[[Event], None] = lambda _: None
        self._own_server = OwnServer(plan, settings) if plan.mode in ("host", "solo") else None
        self.line = Line(Admission(plan, settings, questions), settings, self._own_server, self._on)
        self.ask = self.line.ask
        self._latest: str | None = None
        self._seen: set[str] = set()
        self._watched: set[str] = set()
        self._errands: set[asyncio.Task[None]] = set()

    @property
    def name(self) -> str | None:
        return self.line.welcome.name

    @property
    def game(self) -> Record | None:
        """The player's latest game, finished or not."""
        return self.records.get(self._latest or "")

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
        seated = {name for table in self.lobby.games for name in table.players} & self._seen
        return sorted((self.lobby.here | seated) - {self.name or ""})

    def bracket(self, code: str | None) -> Bracket | None:
        return next((b for b in self.lobby.tournaments if b.tournament == code), None)

    def is_still_in(self, bracket: Bracket) -> bool:
        """Whether that tournament may yet bring this player a game."""
        name = self.name
        beaten = any(name in p.players and p.winner not in (None, name) for p in bracket.pairings)
        out = name in bracket.withdrawn or (beaten and bracket.format == "knockout")
        return name in bracket.entrants and not out and not bracket.champion

    async def run(self, attend: Callable[[], Coroutine[object, object, None]]) -> None:
        """Connect, then run the client until it returns or the line meets lasting trouble."""
        tasks: list[asyncio.Task[None]] = []
        try:
            await self.line.open(self.plan.address)
            tasks += map(asyncio.create_task, (self.line.run(), self._attend(attend)))
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in (*tasks, *self._errands):
                task.cancel()
            await self.line.close()
            if self._own_server:
                await self._own_server.stop()

    async def follow_plan(self) -> Record | None:
        """Go where the command line said to, and return the game to show first."""
        plan = self.plan
        if plan.game and plan.mode == "watch":
            return await self.watch(plan.game)
        # Run again after a crash, the same command names a game that a rematch has followed.
        resumed = self.unfinished_game
        if plan.game and not (resumed and any(resumed.view.score)):
            await self.ask(commands.Join(game=plan.game))
            return self.unfinished_game or self.records[plan.game]
        if plan.mode == "solo" and not self.unfinished_game:
            rules, level = plan.rules or "classic", plan.level or USUAL_LEVEL
            await self.ask(commands.Create(rules=rules, opponent=level))
        return self.unfinished_game

    async def refresh_lobby(self) -> None:
        """The lobby is sent a moment after each change, which is too late for a script."""
        await self.ask(commands.Follow())

    async def watch(self, code: str) -> Record:
        code = (await self.ask(commands.Watch(game=code))).game or code
        self._watched.add(code)
        return self.records[code]

    def unwatch_all(self, but: str | None = None) -> None:
        for code in self._watched - {but}:
            self._watched.remove(code)
            self._send(commands.Unwatch(game=code))

    async def _attend(self, attend: Callable[[], Coroutine[object, object, None]]) -> None:
        # By the time this is answered, the lobby and the player's own game have both arrived.
        await self.refresh_lobby()
        await attend()

    def _on(self, news: Message | LinkChanged) -> None:
        match news:
            case View():
                self._on_view(news)
            case Lobby():
                before, self.lobby = self.lobby, news
                self._seen |= news.here
                self.listener(LobbyChanged(before, news))
            case Chat():
                self._hear(news)
                self.listener(news)
            case ChatHistory():
                self._catch_up(news)
            case LinkChanged():
                self._on_link(news)
            case Progress():
                self.listener(news)

    def _on_link(self, change: LinkChanged) -> None:
        if change.online:
            left_off, self._latest = self.unfinished_game, self.line.welcome.game
            # A tournament can end one game and start another while a player is away.
            if left_off and left_off.code != self._latest:
                self._send(commands.Watch(game=left_off.code))
        else:
            # These wait in the line, and go out as soon as it is mended.
            self._send(commands.Follow())
            for code in self._watched:
                self._send(commands.Watch(game=code))
        self.listener(change)

    def _on_view(self, view: View) -> None:
        before = self.records.get(view.game)
        after = self.records[view.game] = Record.merge(before, view)
        change = GameChanged(before, after)
        if change.seats_me:
            self._latest = view.game
        if change.ends_it and after.is_mine and view.turn and self.settings.saved.always_reveal:
            self._send(commands.Reveal(game=view.game))
        self.listener(change)

    def _hear(self, line: Chat) -> None:
        record, heard = self.records.get(line.game or ""), self.chat[line.game]
        heard.append((record.view.turn if record else 0, line))
        del heard[:-_CHAT_KEPT]

    def _catch_up(self, history: ChatHistory) -> None:
        """Take the lines that follow the longest stretch already heard."""
        heard, lines = [line for _, line in self.chat[history.game]], list(history.lines)
        known = next((n for n in range(len(lines), 0, -1) if heard[-n:] == lines[:n]), 0)
        for line in lines[known:]:
            self._hear(line)
        self.listener(replace(history, lines=history.lines[known:]))

    def _send(self, command: commands.Command) -> None:
        """For housekeeping, whose answer nobody waits for."""

        async def errand() -> None:
            with suppress(NotDone):
                await self.ask(command)

        self._errands.add(task := asyncio.create_task(errand()))
        task.add_done_callback(self._errands.discard)

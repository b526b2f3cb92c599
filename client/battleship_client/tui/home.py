"""The first screen: servers nearby, and the other ways to start."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content

from battleship_client.model.typed import typed_code
from battleship_client.session_plan import SessionPlan
from battleship_client.settings import Settings
from battleship_client.tui.dialogs.basic import Prompt, keep_asking, offer
from battleship_client.tui.dialogs.options import OptionsDialog
from battleship_client.tui.look.artwork import headline, seascape
from battleship_client.tui.look.text import muted
from battleship_client.tui.messages import Post, StartSession
from battleship_client.tui.shell.page import Page
from battleship_client.tui.widgets.keys import QUIT_KEY, Key
from battleship_client.tui.widgets.menu import Item, Menu, item
from battleship_client.tui.widgets.text import TextView
from battleship_shared.address import Address, parse_address
from battleship_shared.text import check_name

if TYPE_CHECKING:
    from battleship_client.discovery import FoundServer

_SEARCH_PAUSE = 3
_WIDTH = 28
_LARGE_COLUMNS, _LARGE_ROWS = 120, 33


class HomePage(Page):
    def __init__(
        self, plan: SessionPlan, settings: Settings, post: Post, takes_only_server: bool
    ) -> None:
        super().__init__(post)
        self._settings = settings
        self._plan = plan
        self._takes_only_server = takes_only_server
        self._logo = TextView(id="logo")
        self._menu = Menu(classes="panel")
        self._servers: list[FoundServer] = []
        self._has_looked = False

    def compose(self) -> ComposeResult:
        yield self._logo
        yield Container(self._menu, id="choices")

    def on_mount(self) -> None:
        self.call_after_refresh(self.run_worker, self._keep_looking)

    @property
    def corner(self) -> Content:
        return Content(self._player)

    @property
    def _player(self) -> str:
        if self._plan.link:
            return f"Sign-in code {self._plan.link}"
        return self._plan.name or self._settings.saved.name

    def keys(self) -> list[Key]:
        is_playing = self._plan.mode != "watch"
        return [
            Key("↑↓", "move"),
            Key("Enter", "choose"),
            *([Key("P", "switch player", self._switch_player)] if is_playing else []),
            Key("O", "options", lambda: self.prompt(OptionsDialog(self._settings))),
            QUIT_KEY,
        ]

    def draw(self) -> None:
        columns, rows = self.app.size
        scale = 2 if columns >= _LARGE_COLUMNS and rows >= _LARGE_ROWS else 1
        title, sea = headline("BATTLESHIP", scale), seascape(self.app, columns, scale)
        self._logo.show_lines([title, Content(), sea])

        nearby = [self._server_row(server) for server in self._servers]
        nothing = "No game found yet. Still looking…" if self._has_looked else "Looking for games…"
        host = StartSession(replace(self._plan, mode="host"))
        solo = StartSession(replace(self._plan, mode="solo"))
        others = [
            item("Host a game", "friends here can join you", host, width=_WIDTH),
            item("Play the computer", "no network needed", solo, width=_WIDTH),
            item(
                "Enter an address", "as shown on the host's screen", self._ask_address, width=_WIDTH
            ),
        ]
        # An early Enter must not host a second game just before the first one shows up.
        self._menu.show(
            [*(nearby or [Item(muted(nothing))]), Item(Content(" ")), *others],
            highlight=bool(nearby) or self._has_looked,
        )

    def _server_row(self, server: "FoundServer") -> Item:
        title = f"{'Watch' if self._plan.mode == 'watch' else 'Join'} {server.name}"
        return item(
            title, str(server.address), self._go_to(server.address), server.identity, _WIDTH
        )

    async def _keep_looking(self) -> None:
        # mDNS is slow to import, and the page is drawn by now.
        from battleship_client.discovery import find_servers

        while True:
            self._servers = await find_servers(self._settings, on_news=self._add_servers)
            if self._takes_only_server and len(self._servers) == 1 and self.screen.is_active:
                self.post(self._go_to(self._servers[0].address))
            self._has_looked = True
            self.draw()
            await asyncio.sleep(_SEARCH_PAUSE)

    def _add_servers(self, found: list["FoundServer"]) -> None:
        self._servers = list({s.identity: s for s in (*self._servers, *found)}.values())
        self.draw()

    async def _switch_player(self) -> None:
        """Ask which of the people who share this computer is playing."""
        saved = self._settings.saved
        names = filter(None, dict.fromkeys([saved.name, *saved.players]))
        choices = [
            *(item(name, "", partial(self._play_as, name)) for name in names),
            item("Someone new", "", self._ask_name),
            item("A sign-in code", "from your other device", self._ask_link),
        ]
        await offer(self.post, "Who is playing?", choices)

    def _play_as(self, name: str) -> None:
        self._plan = replace(self._plan, name=name, link=None)

    async def _ask_name(self) -> None:
        async def take(typed: str) -> None:
            self._play_as(check_name(typed))

        await keep_asking(self.post, "What is your name?", take)

    async def _ask_link(self) -> None:
        where = "In your other device's lobby, choose Your name, then Link another device."
        if code := typed_code(await self.prompt(Prompt("What is the sign-in code?", where)) or ""):
            self._plan = replace(self._plan, name=None, link=code)

    async def _ask_address(self) -> None:
        async def take(typed: str) -> None:
            self.post(StartSession(self._plan.visiting(parse_address(typed), was_found=False)))

        await keep_asking(self.post, "The host's address", take)

    def _go_to(self, address: Address) -> StartSession:
        return StartSession(self._plan.visiting(address, was_found=True))


class ConnectingPage(Page):
    def __init__(self, plan: SessionPlan, post: Post) -> None:
        super().__init__(post)
        self._doing = f"Connecting to {plan.address}…" if plan.address else "Starting…"
        if plan.is_guest:
            self._doing = "Connecting…"

    def compose(self) -> ComposeResult:
        yield TextView(muted(self._doing))

    def keys(self) -> list[Key]:
        return [QUIT_KEY]

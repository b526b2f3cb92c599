"""The first screen: servers nearby, and the other ways to start."""

import asyncio
import importlib
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from battleship_client.plan import Plan
from battleship_client.tui.dialogs import Prompt
from battleship_client.tui.preferences import Preferences
from battleship_client.tui.stage import Page
from battleship_client.tui.widgets import NEWLINE, Item, Key, Line, Menu, item, muted, styled
from battleship_shared.address import Address, UnreadableAddress, parse_address

if TYPE_CHECKING:
    from battleship_client.discovery import Found

_SHIP = (
    "             ▗▌              ",
    "        ▄▖  ▟██▙  ▗▄         ",
    "  ━━▄▄ ▐██▄██████▄██▌ ▄▄━━   ",
    "▀███████████████████████████▀",
)
_SEARCH_PAUSE = 3


def _logo() -> Content:
    ship = [styled(row, "$muted") for row in _SHIP]
    sea = styled("~ " * 24 + "~", "$calm")
    return NEWLINE.join([*ship, sea, Content(), styled(" ".join("BATTLESHIP"), "bold $gold")])


class HomePage(Page):
    def __init__(self, plan: Plan, *, takes_only_server: bool) -> None:
        super().__init__()
        self.choice: asyncio.Future[Plan] = asyncio.get_running_loop().create_future()
        self._plan = plan
        self._takes_only_server = takes_only_server
        self._menu = Menu()
        self._servers: list[Found] = []
        self._has_looked = False

    def compose(self) -> ComposeResult:
        yield Static(_logo(), id="logo")
        yield self._menu

    def on_mount(self) -> None:
        self.call_after_refresh(self.run_worker, self._keep_looking)

    def keys(self) -> list[Key]:
        return [
            Key("↑↓", "move"),
            Key("Enter", "choose"),
            Key("O", "options", lambda: self.shell.ask(Preferences(self.shell))),
            Key("Ctrl+Q", "quit", self.shell.action_quit),
        ]

    def draw(self) -> None:
        verb = "Watch" if self._plan.mode == "watch" else "Join"
        nearby = [
            item(
                f"{verb} {s.name}", str(s.address), partial(self._visit, s.address), s.identity, 28
            )
            for s in self._servers
        ]
        nothing = "No game found yet. Still looking…" if self._has_looked else "Looking for games…"
        host, solo = (partial(self._pick, replace(self._plan, mode=m)) for m in ("host", "solo"))
        others = [
            item("Host a game", "friends here can join you", host, width=28),
            item("Play the computer", "no network needed", solo, width=28),
            item("Enter an address", "as shown on the host's screen", self._ask, width=28),
        ]
        # An early Enter must not host a second game just before the first one shows up.
        self._menu.show(
            [*(nearby or [Item(muted(nothing))]), Item(Content(" ")), *others],
            highlight=bool(nearby) or self._has_looked,
        )

    async def _keep_looking(self) -> None:
        await asyncio.to_thread(importlib.import_module, "battleship_client.discovery")
        from battleship_client.discovery import look

        while True:
            self._servers = await look(self.shell.settings, on_news=self._hear)
            if self._takes_only_server and len(self._servers) == 1 and self.screen.is_active:
                self._visit(self._servers[0].address)
            self._has_looked = True
            self.draw()
            await asyncio.sleep(_SEARCH_PAUSE)

    def _hear(self, found: "list[Found]") -> None:
        self._servers = list({s.identity: s for s in (*self._servers, *found)}.values())
        self.draw()

    async def _ask(self) -> None:
        typed, problem = "", ""
        while typed := await self.shell.ask(Prompt("The host's address", problem, typed)):
            try:
                self._visit(parse_address(typed))
                return
            except UnreadableAddress as error:
                problem = str(error)

    def _visit(self, address: Address) -> None:
        mode = self._plan.mode
        self._pick(
            replace(self._plan, mode="watch" if mode == "watch" else "join", address=address)
        )

    def _pick(self, plan: Plan) -> None:
        if not self.choice.done():
            self.choice.set_result(plan)


class WaitPage(Page):
    def __init__(self, plan: Plan) -> None:
        super().__init__()
        self._doing = f"Connecting to {plan.address}…" if plan.address else "Starting the server…"

    def compose(self) -> ComposeResult:
        yield Line(muted(self._doing))

    def keys(self) -> list[Key]:
        return [Key("Ctrl+Q", "quit", self.shell.action_quit)]

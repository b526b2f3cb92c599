"""The Textual application. It sets up the terminal, reads keys in order, and starts the router."""

import asyncio
import os
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from battleship_client.errors import SessionError
from battleship_client.plan import Plan
from battleship_client.settings import Settings
from battleship_client.tui.keyboard import SplitArrows
from battleship_client.tui.messages import Leave
from battleship_client.tui.palettes import PALETTES, apply_palette
from battleship_client.tui.router import Router
from battleship_client.tui.screen import MainScreen
from battleship_client.tui.textual_internals import QuietApp, read_keys_leniently

_QUIT_KEYS = ("ctrl+q", "ctrl+c")


def run_full_screen(plan: Plan, settings: Settings) -> None:
    read_keys_leniently()
    # Where a shell has exported these, Textual believes them over every resize.
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)
    app = BattleshipApp(plan, settings)
    if error := app.run() or app.fault:
        raise error


class BattleshipApp(QuietApp[SessionError]):
    CSS_PATH = ["style.tcss", "game/game.tcss", "night/night.tcss"]  # noqa: RUF012
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, "quit", priority=True) for key in _QUIT_KEYS
    ]

    main_screen: MainScreen
    router: Router

    def __init__(self, plan: Plan, settings: Settings) -> None:
        if not os.environ.get("NO_COLOR"):
            os.environ.pop("NO_COLOR", None)
        # Unless told to use the terminal's colours, Textual answers NO_COLOR by painting in greys.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.plan = plan
        self.settings = settings
        self.animation_level = "none"
        self._split_arrows = SplitArrows()

        for palette in PALETTES.values():
            self.register_theme(palette.theme)
        apply_palette(self, settings.saved.theme)

    def get_default_screen(self) -> MainScreen:
        self.main_screen = MainScreen(self.settings)
        self.router = Router(self.main_screen, self.plan, self.settings)
        return self.main_screen

    def on_mount(self) -> None:
        # Textual turns eager tasks on, and with them Python 3.13.0 crashes on connecting.
        asyncio.get_running_loop().set_task_factory(None)
        self.run_worker(self._run_router())

    async def on_event(self, event: events.Event) -> None:
        """Pages take their keys here, in order, and a dialog is up before the next key is read.

        Left to Textual's queues, a quick "/d7" would aim a shot instead of starting a chat line.
        """
        if isinstance(event, events.Key) and not event.is_forwarded:
            await self.main_screen.settle()
            if event.key not in _QUIT_KEYS and self._takes(event):
                return
        elif isinstance(event, events.MouseDown | events.Paste) and not event.is_forwarded:
            await self.main_screen.settle()
            if self.main_screen.drops(event):
                return
        await super().on_event(event)

    async def action_quit(self) -> None:
        self.router.post(Leave())

    def _takes(self, key: events.Key) -> bool:
        """Whether the key is used up before Textual's widgets see it."""
        screen = self.main_screen
        if screen.drops(key):
            return True
        return self.screen is screen and screen.press(self._split_arrows.mend(key))

    async def _run_router(self) -> None:
        self.exit(await self.router.run())

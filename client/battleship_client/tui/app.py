"""The Textual application. It sets up the terminal, reads keys in order, and starts the router."""

import asyncio
import os
import sys
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.widgets import Input
from textual.worker import WorkType

from battleship_client.clock import Clock
from battleship_client.errors import SessionError
from battleship_client.session_plan import SessionPlan
from battleship_client.settings import Settings
from battleship_client.signals import ending_on_signals
from battleship_client.tui.look.palettes import PALETTES, apply_palette
from battleship_client.tui.messages import Leave
from battleship_client.tui.router import Router
from battleship_client.tui.shell.screen import MainScreen
from battleship_client.tui.terminal.key_order import KeyOrder
from battleship_client.tui.terminal.keyboard import as_shortcut
from battleship_client.tui.terminal.suspending import follow_job_control, suspend
from battleship_client.tui.terminal.textual_internals import QuietApp, read_keys_leniently
from battleship_client.tui.terminal.widths import anchored

_QUIT_KEYS = ("ctrl+q", "ctrl+c")


def run_full_screen(plan: SessionPlan, settings: Settings) -> None:
    read_keys_leniently()
    # Where a shell has exported these, Textual believes them over every resize.
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)
    app = BattleshipApp(plan, settings, Clock())
    if error := asyncio.run(_run_until_signalled(app)) or app.fault:
        # There may have been no page to show them on.
        for warning in settings.warnings:
            print(f"Warning: {warning}", file=sys.stderr)
        raise error


async def _run_until_signalled(app: "BattleshipApp") -> SessionError | None:
    with ending_on_signals(app.exit):
        return await app.run_async()


class BattleshipApp(QuietApp[SessionError]):
    CSS_PATH = ["look/style.tcss", "night/night.tcss", "game/game.tcss"]  # noqa: RUF012
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, "quit", priority=True) for key in _QUIT_KEYS
    ]

    main_screen: MainScreen
    router: Router

    def __init__(self, plan: SessionPlan, settings: Settings, clock: Clock) -> None:
        if not os.environ.get("NO_COLOR"):
            os.environ.pop("NO_COLOR", None)
        # Unless told to use the terminal's colours, Textual answers NO_COLOR by painting in greys.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.plan = plan
        self.settings = settings
        self.clock = clock
        self.animation_level = "none"
        self._key_order = KeyOrder(self, self._deliver_input)

        for palette in PALETTES.values():
            self.register_theme(palette.theme)
        apply_palette(self, settings.saved.theme)

    def get_default_screen(self) -> MainScreen:
        self.main_screen = MainScreen(self.settings, self.clock, is_over_ssh=self.plan.is_guest)
        self.router = Router(self.main_screen, self.plan, self.settings, self.clock)
        return self.main_screen

    def get_driver_class(self) -> type[Driver]:
        class AnchoringDriver(super().get_driver_class()):  # type: ignore[misc]
            def write(self, data: str) -> None:
                super().write(anchored(data))

        return AnchoringDriver

    def on_mount(self) -> None:
        if not self.is_headless:
            follow_job_control(self)
        self.settings.on_warning = self.main_screen.show_warnings
        # Textual turns eager tasks on, and with them Python 3.13.0 crashes on connecting.
        asyncio.get_running_loop().set_task_factory(None)
        # Not called here: if the app ends first, Python would warn that it never ran.
        run_router: WorkType[None] = self._run_router
        self.run_worker(run_router)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            await self._key_order.take(event)
        # A key can still be bubbling up when the last screen has closed.
        elif self.screen_stack or not isinstance(event, events.InputEvent):
            await super().on_event(event)

    async def action_quit(self) -> None:
        self.router.post(Leave())

    async def _deliver_input(self, event: events.Event) -> bool:
        """Give input to the page, or else to Textual, once any dialog that was asked for is up.

        Left to Textual's queues, a quick "/d7" would aim a shot instead of starting a chat line.
        """
        await self.main_screen.wait_for_dialog()
        if not self.screen_stack:
            # The app is closing.
            return False
        if isinstance(event, events.Key):
            event = self._as_meant(event)
        if isinstance(event, events.Key | events.MouseDown | events.Paste) and self._uses_up(event):
            return False
        is_letter = isinstance(event, events.Key) and event.is_printable and self._is_typing
        await super().on_event(event)
        return isinstance(event, events.Key) and not is_letter

    @property
    def _is_typing(self) -> bool:
        return isinstance(self.focused, Input)

    def _as_meant(self, key: events.Key) -> events.Key:
        if key.is_printable and self._is_typing:
            return key
        screen = self.main_screen
        takes_cells = screen.expects_cells or (self.screen is screen and screen.page.takes_cells)
        return as_shortcut(key, takes_cells=takes_cells)

    def _uses_up(self, event: events.Key | events.MouseDown | events.Paste) -> bool:
        """Offer an event to the page, and say whether Textual's widgets need not see it."""
        screen = self.main_screen
        if not isinstance(event, events.Key):
            return screen.drops(event)
        if event.key in _QUIT_KEYS:
            return False
        if event.key == "ctrl+z" and not self.plan.is_guest:
            suspend(self)
            return True
        return screen.drops(event) or (self.screen is screen and screen.press(event))

    async def _run_router(self) -> None:
        self.exit(await self.router.run())

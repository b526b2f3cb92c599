"""The Textual application: from the first screen to a visit, and back."""

import asyncio
import itertools
import os
from collections.abc import Awaitable, Coroutine
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.worker import WorkerFailed

from battleship_client import terminal
from battleship_client.plan import Plan
from battleship_client.settings import Settings
from battleship_client.troubles import GaveUp, NotDone, Trouble
from battleship_client.tui.dialogs import Dialog, Note, Prompt, confirmation
from battleship_client.tui.encodings import read_keys_leniently
from battleship_client.tui.home import HomePage, WaitPage
from battleship_client.tui.looks import LOOKS, Look, pick_look
from battleship_client.tui.stage import Page, Stage
from battleship_client.tui.widgets import Action

if TYPE_CHECKING:
    from battleship_client.tui.visit import Visit

_QUIT_KEYS = ("ctrl+q", "ctrl+c")


def run_full_screen(plan: Plan, settings: Settings) -> None:
    read_keys_leniently()
    # Where a shell has exported these, Textual believes them over every resize.
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)
    app = BattleshipApp(plan, settings)
    trouble = app.run()
    if fault := trouble or app.fault:
        raise fault


class BattleshipApp(App[Trouble]):
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, "quit", priority=True) for key in _QUIT_KEYS
    ]

    look: Look
    stage: Stage

    def __init__(self, plan: Plan, settings: Settings) -> None:
        if not os.environ.get("NO_COLOR"):
            os.environ.pop("NO_COLOR", None)
        # Unless told to use the terminal's colours, Textual answers NO_COLOR by painting in greys.
        super().__init__(ansi_color=True if "NO_COLOR" in os.environ else None)
        self.plan = plan
        self.settings = settings
        self.visit: Visit | None = None
        self.animation_level = "none"
        self._opening: Awaitable[None] | None = None
        self._errands: set[asyncio.Task[object]] = set()
        for look in LOOKS.values():
            self.register_theme(look.theme)
        self.dress()

    @property
    def fault(self) -> BaseException | None:
        fault = self._exception
        return fault.error if isinstance(fault, WorkerFailed) else fault

    def dress(self) -> None:
        rich = self.console.color_system in ("256", "truecolor") and terminal.is_unicode()
        preference = self.settings.saved.theme
        self.look = pick_look(preference, has_many_colours=rich and not self.no_color)
        self.theme = self.look.theme.name

    def get_default_screen(self) -> Stage:
        self.stage = Stage(self)
        return self.stage

    def on_mount(self) -> None:
        # Textual turns eager tasks on, and with them Python 3.13.0 crashes on connecting.
        asyncio.get_running_loop().set_task_factory(None)
        self.run_worker(self._live())

    async def on_event(self, event: events.Event) -> None:
        """Pages take their keys here, in order, and a dialog is up before the next key is read.

        Left to Textual's queues, a quick "/d7" would aim a shot instead of starting a chat line.
        """
        if isinstance(event, events.Key) and not event.is_forwarded:
            await asyncio.sleep(0)
            if opening := self._opening:
                self._opening = None
                await opening
            is_ours = self.screen is self.stage and event.key not in _QUIT_KEYS
            if is_ours and self.stage.press(event):
                return
        await super().on_event(event)

    def attempt(self, act: Action) -> None:
        """Do what a key or menu item stands for. A refusal becomes a line on the screen."""
        if waiting := act():
            self._errands.add(errand := asyncio.create_task(self._see_through(waiting)))
            errand.add_done_callback(self._errands.discard)
        self.stage.draw()

    async def ask(self, dialog: Dialog) -> Any:
        answers: asyncio.Queue[Any] = asyncio.Queue()
        self._opening = self.push_screen(dialog, answers.put_nowait)
        return await answers.get()

    async def text(self, question: str, problem: str, *, secret: bool) -> str | None:
        answer: str | None = await self.ask(Prompt(question, problem, secret=secret))
        return answer

    async def confirm(self, question: str) -> bool:
        if not (
            trusted := await self.ask(confirmation("A new address", question, "Yes, trust it"))
        ):
            self.stage.tell("Nothing was sent there. To be asked again, quit and join afresh.")
        return bool(trusted)

    def ring(self) -> None:
        if self.settings.saved.bell:
            self.bell()

    def show_warnings(self) -> None:
        if self.settings.warnings:
            self.stage.tell(f"Warning: {' '.join(self.settings.warnings)}")

    async def action_quit(self) -> None:
        if self.visit and self.visit.has_arrived:
            self.attempt(self.visit.leave)
        else:
            self.exit()

    async def _live(self) -> None:
        """Visit what the command line named or, failing that, whatever the player picks."""
        named = self.plan.address or self.plan.mode in ("host", "solo")
        for tries in itertools.count():
            plan = self.plan if named else await self._choose(is_first_try=not tries)
            try:
                await self._visit(plan)
            except Trouble as trouble:
                if named:
                    self.exit(trouble)
                    return
                if not isinstance(trouble, GaveUp):
                    await self.ask(Note("No luck", Content(str(trouble))))
            else:
                self.exit()
                return

    async def _choose(self, *, is_first_try: bool) -> Plan:
        home = HomePage(self.plan, takes_only_server=is_first_try and self.plan.mode != "choose")
        self.stage.show(home)
        self.show_warnings()
        return await home.choice

    async def _visit(self, plan: Plan) -> None:
        # Most connections are made before there is time to read that they are being made.
        if type(self.stage.page) is not Page:
            self.stage.show(Page())
        waiting = self.set_timer(0.5, lambda: self._show_waiting(plan))
        # Imported late, so that the first screen does not wait for pydantic and websockets.
        from battleship_client.tui.visit import Visit

        self.visit = Visit(self, plan)
        try:
            await self.visit.run()
        finally:
            waiting.stop()
            self.visit = None
            for errand in self._errands:
                errand.cancel()
            while len(self.screen_stack) > 1:
                self.pop_screen()

    def _show_waiting(self, plan: Plan) -> None:
        if type(self.stage.page) is Page:
            self.stage.show(WaitPage(plan))
            self.show_warnings()

    async def _see_through(self, waiting: Coroutine[Any, Any, object]) -> None:
        try:
            await waiting
        except NotDone as refusal:
            self.stage.complain(str(refusal))
        except Exception as fault:
            self._handle_exception(fault)
        self.stage.draw()

    def _print_error_renderables(self) -> None:
        """Players never see a traceback. `run_full_screen` raises the fault, which gets logged."""

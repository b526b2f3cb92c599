"""The plain client's loop: take lines as each becomes usable."""

import asyncio
import signal

from battleship_client.clock import Clock
from battleship_client.errors import CommandFailed, SessionError, SignedOut
from battleship_client.model.record import Record
from battleship_client.plain import tty
from battleship_client.plain.choose_server import choose_server
from battleship_client.plain.commands.game import propose
from battleship_client.plain.commands.lobby import lobby
from battleship_client.plain.commands.reader import is_command, read_line
from battleship_client.plain.commands.registry import COMMANDS, PlainCommand
from battleship_client.plain.console import Console
from battleship_client.plain.context import Context
from battleship_client.plain.last_moment import watch_the_clock
from battleship_client.plain.narrator.events import narrate
from battleship_client.plain.narrator.night import on_arrival, unseated
from battleship_client.session.actions import next_game
from battleship_client.session.events import Event, GameChanged
from battleship_client.session.session import Session
from battleship_client.session_plan import SessionPlan
from battleship_client.settings import Settings
from battleship_client.signals import ending_on_signals
from battleship_client.words import game, night
from battleship_shared.cells import SIZE, UnreadableCell

NOTICING_SECONDS = 3.0
"""How long after a game ends a line may still have been typed for it."""
_MOVES = ("fire", "resign", "claim")
_WITHOUT_A_SEAT = ("here", "invite", "help", "quit")


def run_plain(plan: SessionPlan, settings: Settings) -> None:
    with tty.marking_pastes():
        asyncio.run(_play_until_signalled(plan, settings))


async def _play_until_signalled(plan: SessionPlan, settings: Settings) -> None:
    playing = asyncio.create_task(_play(plan, settings))
    with ending_on_signals(playing.cancel):
        await playing


async def _play(plan: SessionPlan, settings: Settings) -> None:
    console = Console(is_command)
    console.listen()

    def show_warnings() -> None:
        console.say(*(f"Warning: {warning}" for warning in settings.new_warnings()))

    settings.on_warning = show_warnings
    show_warnings()
    if not plan.has_server:
        plan = await choose_server(plan, settings, console)
    while True:
        session = Session(plan, settings, console, Clock())
        try:
            return await session.run(PlainClient(Context(session, console)).run)
        except SignedOut:
            plan = plan.signed_out()


class PlainClient:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._session = context.session
        self._console = context.console
        self._early = context.early
        self._has_read = self._is_staying = False
        self._noticed_by = 0.0
        """When the player can be trusted to know that their last game has ended."""
        self._unanswered: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        watching = asyncio.create_task(watch_the_clock(self._context))
        try:
            await self._introduce()
            await self._take_lines()
        finally:
            for task in (watching, *self._unanswered):
                task.cancel()

    async def _take_lines(self) -> None:
        while True:
            await self._console.until(lambda: self._can_go_on() or self._is_done())
            if self._is_done():
                return
            if self._can_run_early_line():
                await self._dispatch(self._early.pop(0))
            else:
                await self._take_line(self._console.lines.popleft())

    async def _introduce(self) -> None:
        session, context = self._session, self._context
        welcome = session.welcome
        role = f"as {welcome.name}" if welcome.name else "as a spectator"
        context.say(f"Connected to {welcome.server} {role}. Type help at any time.")
        if session.plan.mode == "host":
            context.say(*night.invitation(session.lobby.address))
            self._guard_interrupt()
        context.say(*on_arrival(session))
        session.listener = self._on_event
        if resumed := session.games.unfinished:
            self._on_event(GameChanged(None, resumed))
        if notice := game.where_you_left_off(session.games.latest, session.plan):
            context.say(notice)
        elif (last := session.games.latest) and last.view.winner is not None:
            context.say(f"Your last game was {last.code}. {last.view.ending}")
        try:
            first = await session.follow_plan()
        except CommandFailed as refusal:
            if not self._console.is_typed:
                raise SessionError(str(refusal)) from None
            context.say(str(refusal))
            first = None
        if first:
            context.focus = first.code
        else:
            await lobby(context, "")

    def _guard_interrupt(self) -> None:
        """While guests are playing, the first Ctrl+C only warns."""
        usual, loop = signal.getsignal(signal.SIGINT), asyncio.get_running_loop()

        def warn(*_: object) -> None:
            signal.signal(signal.SIGINT, usual)
            if warning := night.stopping_warning(self._session):
                loop.call_soon_threadsafe(self._context.say, f"{warning} Ctrl+C again stops it.")
            else:
                signal.raise_signal(signal.SIGINT)

        signal.signal(signal.SIGINT, warn)

    def _on_event(self, event: Event) -> None:
        self._context.say(*narrate(event, self._session))
        if isinstance(event, GameChanged) and event.ends_it and event.after.is_mine:
            self._drop_early_moves()
        if isinstance(event, GameChanged) and event.unseats_me and not self._session.games.latest:
            self._context.focus = None
        if isinstance(event, GameChanged) and event.seats_me:
            record = event.after
            self._context.focus = record.code
            if record.must_place:
                propose(self._context, record)
        self._console.wake()

    def _drop_early_moves(self) -> None:
        """Drop a person's waiting moves when their game ends. A script's are for the next."""
        if self._console.is_typed:
            self._noticed_by = self._session.clock.now() + NOTICING_SECONDS
            if self._early:
                self._context.say(f"Dropped, since that game is over: {', '.join(self._early)}.")
                self._early.clear()

    def _is_for_last_game(self, command: PlainCommand) -> bool:
        is_move = command in (COMMANDS[word] for word in _MOVES)
        record = self._session.games.unfinished
        is_fighting = record is not None and record.is_fighting
        return is_move and not is_fighting and self._session.clock.now() < self._noticed_by

    def _can_go_on(self) -> bool:
        """Whether a line can be taken. Only a person's may overtake a move that is waiting."""
        may_read = self._console.is_typed or not self._early
        return self._can_run_early_line() or (may_read and self._console.has_line)

    def _can_run_early_line(self) -> bool:
        return bool(self._early) and read_line(self._early[0])[0].can_run(self._session)

    def _is_done(self) -> bool:
        """Whether the player has quit, or input has ended with nothing left to stay for."""
        session, console = self._session, self._console
        if self._context.leaving:
            return True
        if not console.ended or self._can_go_on():
            return False
        if self._early and not console.is_typed and not _waits_for_nobody(session.games.latest):
            return False
        if session.plan.mode == "watch" and not console.is_typed:
            return self._context.shown.is_over if self._context.focus else self._has_read
        if session.unseated:
            # There is no telling who is playing.
            return False
        if session.guests_playing and not self._is_staying:
            self._is_staying = True
            self._context.say(
                "Input has ended, but guests are playing. The server runs until they go."
            )
        return not session.guests_playing

    async def _take_line(self, line: str) -> None:
        self._has_read = True
        if not (line := line.strip() or self._meaning_of_enter()):
            return
        record = self._session.games.unfinished
        try:
            command, _ = read_line(line, record.view.rules.size if record else SIZE)
        except UnreadableCell as error:
            self._context.say(str(error))
            return
        if self._session.unseated and command not in (COMMANDS[it] for it in _WITHOUT_A_SEAT):
            self._context.say(unseated(self._session))
            return
        if self._is_for_last_game(command):
            self._context.say("That game had just ended, so nothing was done.")
            return
        # A person who asks too soon for anything but a move would rather be told so.
        may_wait = not self._console.is_typed or command in (COMMANDS["fire"], COMMANDS["ready"])
        if not may_wait or (command.can_run(self._session) and not self._early):
            await self._dispatch(line)
            return
        self._early.append(line)
        if self._console.is_typed:
            self._context.say("That will wait until it can be played. Type cancel to drop it.")

    def _meaning_of_enter(self) -> str:
        """The command that a person's empty line stands for, if any."""
        entry = next_game(self._session) if self._console.is_typed else None
        return f"enter {entry.command['tournament']}" if entry else ""

    async def _dispatch(self, line: str) -> None:
        """Run a line. A script waits out a break in the connection, but a person can type on."""
        console, task = self._console, asyncio.create_task(self._act(line))
        self._unanswered.add(task)
        task.add_done_callback(self._unanswered.discard)
        task.add_done_callback(lambda _: console.wake())
        await asyncio.sleep(0)
        await console.until(lambda: task.done() or (console.is_typed and not self._session.online))
        if task.done():
            task.result()
        elif not console.is_asking and not self._session.unseated:
            self._context.say("That will be sent once the connection is back.")

    async def _act(self, line: str) -> None:
        command, words = read_line(line)
        try:
            await command.act(self._context, words)
        except (CommandFailed, UnreadableCell) as problem:
            self._context.say(str(problem))


def _waits_for_nobody(last: Record | None) -> bool:
    """Whether the last opponent has left, so that no rematch can come."""
    if not last or not last.is_over or last.view.tournament:
        return False
    return last.opponent is not None and not last.opponent.online

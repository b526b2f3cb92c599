"""The plain client's loop: pick a server, then take lines as each becomes usable."""

import asyncio
import re
import signal
from dataclasses import replace

from battleship_client.plain import looking_back, mingling, narrator, organising, playing, terms
from battleship_client.plain.console import Console
from battleship_client.plain.orders import ORDERS, Desk, Order, order
from battleship_client.plan import Plan
from battleship_client.session.events import Event, GameChanged
from battleship_client.session.session import Session
from battleship_client.settings import Settings
from battleship_client.troubles import NotDone, Trouble
from battleship_client.words import game, night
from battleship_shared.address import UnreadableAddress, parse_address
from battleship_shared.cells import UnreadableCell, parse_cells

# Importing these fills the table of orders.
__all__ = ["looking_back", "organising", "run_plain"]

_TOPICS = ("game", "lobby", "tournaments", "review", "host")


def run_plain(plan: Plan, settings: Settings) -> None:
    asyncio.run(_visit(plan, settings))


async def _visit(plan: Plan, settings: Settings) -> None:
    console = Console(commands=ORDERS)
    console.listen()
    console.say(*(f"Warning: {warning}" for warning in settings.new_warnings()))
    if plan.mode in ("choose", "join", "watch") and not plan.address:
        plan = await _choose(plan, settings, console)
    session = Session(plan, settings, console)
    await session.run(PlainClient(Desk(session, console)).attend)


async def _choose(plan: Plan, settings: Settings, console: Console) -> Plan:
    from battleship_client.discovery import NONE_FOUND, look

    servers = await look(settings)
    visit = replace(plan, mode="watch" if plan.mode == "watch" else "join")
    if plan.mode != "choose" and len(servers) == 1:
        return replace(visit, address=servers[0].address)
    choices = {str(n): replace(visit, address=s.address) for n, s in enumerate(servers, 1)}
    choices |= {"host": replace(plan, mode="host"), "solo": replace(plan, mode="solo")}
    console.say(*(f"{n}: {s.name}, at {s.address}." for n, s in enumerate(servers, 1)))
    number, problem = ("a server's number, ", "") if servers else ("", NONE_FOUND)
    question = f"Type {number}an address, host to host a game, or solo to play the computer."
    while (line := await console.text(question, problem, secret=False)) not in (None, "quit"):
        try:
            return choices.get(line.strip().lower()) or replace(visit, address=parse_address(line))
        except UnreadableAddress as error:
            problem = str(error)
    raise Trouble("No server was chosen.")


class PlainClient:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._session = desk.session
        self._console = desk.console
        self._early = desk.early

    async def attend(self) -> None:
        await self._arrive()
        while not self._desk.leaving:
            await self._console.until(lambda: self._can_go_on() or self._is_done())
            if self._early and self._early[0][0].can_run(self._session):
                await self._obey(*self._early.pop(0))
            elif self._can_go_on():
                await self._take(self._console.lines.popleft())
            else:
                return

    async def _arrive(self) -> None:
        session, desk = self._session, self._desk
        welcome = session.line.welcome
        role = f"as {welcome.name}" if welcome.name else "as a spectator"
        desk.say(f"Connected to {welcome.server} {role}. Type help at any time.")
        desk.say(*(f"Warning: {warning}" for warning in session.settings.new_warnings()))
        if session.plan.mode == "host":
            desk.say(*night.invitation(session.lobby.address))
            self._guard_interrupt()
        session.listener = self._hear
        if resumed := session.unfinished_game:
            self._hear(GameChanged(None, resumed))
        if notice := game.where_you_left_off(session.game, session.plan):
            desk.say(notice)
        elif session.game and session.game.view.winner is not None:
            desk.say(f"Your last game was {session.game.code}. {game.result(session.game)}")
        try:
            first = await session.follow_plan()
        except NotDone as refusal:
            if not self._console.is_typed:
                raise Trouble(str(refusal)) from None
            desk.say(str(refusal))
            first = None
        if first:
            desk.focus = first.code
        else:
            await mingling.lobby(desk, "")

    def _guard_interrupt(self) -> None:
        """While guests are playing, the first Ctrl+C only warns."""
        usual, loop = signal.getsignal(signal.SIGINT), asyncio.get_running_loop()

        def warn(*_: object) -> None:
            signal.signal(signal.SIGINT, usual)
            if warning := night.stopping_warning(self._session.guests_playing):
                loop.call_soon_threadsafe(self._desk.say, f"{warning} Ctrl+C again stops it.")
            else:
                signal.raise_signal(signal.SIGINT)

        signal.signal(signal.SIGINT, warn)

    def _hear(self, event: Event) -> None:
        self._desk.say(*narrator.narrate(event, self._session))
        if isinstance(event, GameChanged) and event.seats_me:
            record = event.after
            self._desk.focus = record.code
            if record.must_place:
                playing.propose(self._desk, record)
        self._console.stir()

    def _can_go_on(self) -> bool:
        """A script's lines keep their order. A person's may overtake a move that is waiting."""
        if self._early and self._early[0][0].can_run(self._session):
            return True
        return self._console.has_line and (self._console.is_typed or not self._early)

    def _is_done(self) -> bool:
        """Input has ended, and nothing is left that this client should stay for."""
        session, console = self._session, self._console
        if not console.ended or console.lines or (self._early and not console.is_typed):
            return False
        if session.plan.mode == "watch" and not console.is_typed:
            return self._desk.focus is not None and self._desk.shown.is_over
        if session.guests_playing and not self._desk.is_staying:
            self._desk.is_staying = True
            self._desk.say(
                "Input has ended, but guests are playing. The server runs until they go."
            )
        return not session.guests_playing

    async def _take(self, line: str) -> None:
        try:
            found, words = _read_order(line)
        except UnreadableCell as error:
            self._desk.say(str(error))
            return
        if found.can_run(self._session) and not (self._early and found is ORDERS["fire"]):
            await self._obey(found, words)
            return
        self._early.append((found, words))
        if self._console.is_typed:
            self._desk.say("That will wait until it can be played. Type cancel to drop it.")

    async def _obey(self, found: Order, words: str) -> None:
        try:
            await found.act(self._desk, words)
        except (NotDone, UnreadableCell) as problem:
            self._desk.say(str(problem))


def _read_order(line: str) -> tuple[Order, str]:
    word, _, rest = line.strip().partition(" ")
    if found := ORDERS.get(word.lower().lstrip("/")):
        return found, rest.strip()
    try:
        parse_cells(line)
    except UnreadableCell as error:
        if re.match(r"[^\W\d]{3}", word):
            advice = "Type help for the commands, or a cell, such as D7."
            raise UnreadableCell(f"{word[:30]} is not a command. {advice}") from error
        raise
    return ORDERS["fire"], line


@order("game", "cancel")
async def _cancel(desk: Desk, _: str) -> None:
    """drop any move that was typed early."""
    desk.early.clear()
    desk.say("No move is waiting.")


@order("", "help [TOPIC]", "?")
async def _help(desk: Desk, words: str) -> None:
    """list commands."""
    topic = words.lower() or ("game" if desk.session.unfinished_game else "lobby")
    if topic == "terms":
        desk.say("After new, challenge or tournament, add any of these.", *terms.HELP)
        return
    known = dict.fromkeys(entry.help for entry in ORDERS.values() if topic in (entry.topic, "all"))
    desk.say(*known, ORDERS["quit"].help)
    desk.say(f"For more, type help and one of: {', '.join(_TOPICS)}, terms, all.")


@order("", "quit", "exit")
async def _quit(desk: Desk, _: str) -> None:
    """leave. Your seat is kept."""
    warning = night.stopping_warning(desk.session.guests_playing)
    desk.leaving = not warning or await desk.console.confirm(f"{warning} Stop it?")
    if desk.leaving and desk.session.unfinished_game:
        desk.say("Your seat is kept. Run the same command to come back to it.")

"""The full-screen client inside this process, driven by keys and mouse at 80 by 24."""

import re
import secrets
from contextlib import asynccontextmanager

from textual import events
from textual._context import active_message_pump, visible_screen_stack
from textual.geometry import Offset
from textual.widgets import OptionList

from battleship_client.clock import Clock
from battleship_client.errors import OtherRelease
from battleship_client.session_plan import SessionPlan
from battleship_client.settings import Settings
from battleship_client.tui.app import BattleshipApp
from battleship_client.tui.dialogs.basic import Dialog
from battleship_client.tui.game.board import _LEFT, _TOP
from battleship_client.tui.shell.page import Page
from battleship_client.tui.shell.session_page import SessionPage
from battleship_shared.address import parse_address
from battleship_shared.cells import parse_cell
from battleship_shared.folders import settings_folder
from tests.support.fake_server import fake_server
from tests.support.players import FLEET, eventually


def _offset_of(board, cell):
    (row, column), scale = parse_cell(cell), board._scale
    return Offset(_LEFT + column * scale.columns + 1, _TOP + row * scale.rows)


def _has_a_timer(widget):
    return any(timer._task and not timer._task.done() for timer in widget._timers)


class Screen:
    def __init__(self, pilot, choices):
        self.app = app = pilot.app
        self._pilot = pilot
        self._choices = choices
        self.bells = []
        app.bell = lambda: self.bells.append(True)
        self._text = None
        app._display = self._forget_text

    def _forget_text(self, *_):
        self._text = None

    @property
    def strips(self):
        # As Textual does. A dialog drawn without the screens behind it keeps a blank backdrop.
        visible_screen_stack.set(self.app._background_screens)
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        """It is rendered again only once the app has drawn, since tests look at it often."""
        if self._text is None:
            self._text = "\n".join(strip.text for strip in self.strips)
        return self._text

    @property
    def page(self):
        return self.app.main_screen.page

    async def shows(self, pattern):
        return await self._until(lambda: re.search(pattern, self.text), pattern)

    async def hides(self, pattern):
        await self._until(lambda: not re.search(pattern, self.text), f"the end of {pattern}")

    async def resize(self, columns, rows):
        await self._pilot.resize_terminal(columns, rows)

    def lets_pass(self, seconds):
        """Move a `HandClock`, and have the page act on the time at once."""
        self.app.clock.advance(seconds)
        with self.app._context():
            self.app.main_screen._tick()

    async def is_heard_out(self):
        """Wait until the server has all that the client has sent, or has begun to send."""
        await self._pilot.pause()
        await self.page.session.refresh_lobby()

    async def comes_to_rest(self):
        """Wait until every key, answer and resize is drawn, and the page's effects are over."""
        app = self.app
        await self._until(lambda: not app._key_order._is_holding, "end to the keys")
        await self._until(lambda: app.screen.size == app.size, "resize")
        if isinstance(self.page, SessionPage):
            await self.is_heard_out()
        widgets = self.page.walk_children(with_self=True)
        await self._until(lambda: not any(map(_has_a_timer, widgets)), "end to the effects")
        await self._pilot.pause()

    def press(self, *keys):
        """All at once, as from a fast typist. A key is a character or one of Textual's names."""
        for key in keys:
            name = {" ": "space", "[": "left_square_bracket"}.get(key, key)
            self.app.post_message(events.Key(name, key if len(key) == 1 else None))

    def type(self, text):
        self.press(*text, "enter")

    async def choose(self, label):
        """Click the menu row that starts with this, and wait for what that does."""
        await self.shows(f"[▸ ] {re.escape(label)}")
        before, chosen = self.text, len(self._choices)
        await self.click(label)
        # The screen alone would not do: it changes as soon as the row is highlighted.
        await self._until(lambda: self._choices[chosen:], f"the choice of {label}")
        await self._until(lambda: self.text != before, f"an answer to {label}")

    async def click(self, label):
        await self.shows(re.escape(label))
        await self._pilot.pause()
        rows = (await self.shows(re.escape(label))).string.splitlines()
        y = max(y for y, row in enumerate(rows) if label in row)
        self._mouse(rows[y].index(label), y, events.MouseDown, events.MouseUp)

    def point(self, board, cell, *kinds, button=1):
        x, y = board.region.offset + _offset_of(board, cell)
        self._mouse(x, y, *kinds or (events.MouseDown, events.MouseUp), button=button)

    def mark(self, board, cell, row=0):
        """The characters that stand for a cell, in one of its rows."""
        x, y = _offset_of(board, cell)
        return board.render_line(y + row).text[x - 1 :][: board._scale.columns]

    def _mouse(self, x, y, *kinds, button=1):
        for kind in kinds:
            self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False))

    async def _until(self, condition, wanted):
        try:
            return await eventually(condition)
        except TimeoutError:
            raise AssertionError(f"No {wanted!r} on:\n{self.text}") from None


@asynccontextmanager
async def client(server=None, mode="join", clock=None, **plan):
    plan = {"name": f"Ada{secrets.token_hex(2)}", **plan}
    address = server and parse_address(server.address)
    app = BattleshipApp(
        SessionPlan(mode, address, **plan), Settings(settings_folder()), clock or Clock()
    )
    choices = []

    def note(message):
        has_arrived = isinstance(active_message_pump.get(), Page | Dialog)
        if has_arrived and isinstance(message, OptionList.OptionSelected):
            choices.append(message)

    async with app.run_test(size=(80, 24), message_hook=note) as pilot:
        yield Screen(pilot, choices)
    assert not isinstance(app.return_value, OtherRelease), "a frame could not be read"


@asynccontextmanager
async def at_table(server, opponent, rules="classic", fleet=FLEET, clock=None, **create):
    """The client, placing its fleet at the table of an opponent who is ready and moves second."""
    game = (await opponent.do("create", rules=rules, first="opponent", **create))["game"]
    await opponent.place(fleet)
    async with client(server, clock=clock, game=game) as screen:
        await screen.shows("PLACE YOUR SHIPS")
        yield screen


@asynccontextmanager
async def in_battle(server, opponent, rules="classic", **create):
    async with at_table(server, opponent, rules, **create) as screen:
        screen.press("enter")
        await screen.shows("YOUR TURN")
        await opponent.sees(phase="battle")
        yield screen


@asynccontextmanager
async def on_fake_server(game=None, clock=None, **lobby):
    """Ada's screen, and the fake server that she has joined."""
    async with (
        fake_server(game, **lobby) as server,
        client(server, name="Ada", clock=clock) as screen,
    ):
        await screen.shows("connected")
        yield screen, server

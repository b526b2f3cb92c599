"""Questions and notes that open above the page. Escape always closes one and does nothing else."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from battleship_client.errors import CommandFailed
from battleship_client.tui.look.text import styled
from battleship_client.tui.messages import OpenDialog, Post, message_for
from battleship_client.tui.widgets.menu import Item, Menu
from battleship_client.tui.widgets.text import TextView
from battleship_client.tui.widgets.text_field import TextField
from battleship_shared.address import UnreadableAddress
from battleship_shared.errors import Refusal
from battleship_shared.text import printable


class Dialog(ModalScreen[Any]):
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "answer")]
    hint = "Enter choose · Esc back"

    def __init__(self, title: str, text: str | Content = "") -> None:
        super().__init__()
        self._title = title
        self._text = Content(text) if isinstance(text, str) else text

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as frame:
            frame.border_title = Content(self._title)
            frame.border_subtitle = Content(self.hint)
            if self._text:
                yield Static(self._text, classes="prose")
            yield from self.body()

    def body(self) -> ComposeResult:
        yield from ()

    def on_mount(self) -> None:
        self.set_focus(next(iter(self.focus_chain), None))

    def action_answer(self, answer: object = None) -> None:
        # A held key can deliver a second answer after the first has closed the dialog.
        if self.app.screen is self:
            self.dismiss(answer)


class Choice(Dialog):
    """Answers with the value of the item chosen."""

    def __init__(self, title: str, items: Sequence[Item], text: str = "") -> None:
        super().__init__(title, text)
        self.menu = Menu()
        self._items = items

    def body(self) -> ComposeResult:
        yield self.menu

    def on_mount(self) -> None:
        self.menu.show(self._items)

    def on_option_list_option_selected(self, choice: Menu.OptionSelected) -> None:
        self.choose(self.menu.value_at(choice.option_index))

    def choose(self, value: Any) -> None:
        self.action_answer(value)


def confirmation(title: str, question: str, answers: Mapping[str, object]) -> Choice:
    """A question whose first answer, which Enter alone gives, is no."""
    rows = {"No, go back": False, **answers}
    return Choice(title, [Item(Content(text), value) for text, value in rows.items()], question)


class Prompt(Dialog):
    hint = "Enter done · Esc back"

    def __init__(self, question: str, problem: str = "", value: str = "", secret: bool = False):
        super().__init__(question, styled(problem, "$gold"))
        self.input = TextField(value, secret=secret)

    def body(self) -> ComposeResult:
        yield self.input

    def on_input_submitted(self, line: Input.Submitted) -> None:
        self.action_answer(printable(line.value))


class ChatPrompt(Prompt):
    """Takes the place of the key bar, so that the game stays in sight."""

    def compose(self) -> ComposeResult:
        yield Horizontal(Static(styled(f"{self._title} ", "bold $gold"), id="say"), self.input)


class Note(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [("enter,question_mark,space,q", "answer")]
    hint = "Enter close"

    def __init__(self, title: str, text: Content) -> None:
        super().__init__(title)
        self.text = TextView(text, classes="prose")

    def body(self) -> ComposeResult:
        yield VerticalScroll(self.text)

    def on_click(self) -> None:
        self.action_answer()


async def prompt(post: Post, dialog: Dialog) -> Any:
    """Open the dialog and wait for its answer, which is None if it is closed with Escape."""
    answers: asyncio.Queue[Any] = asyncio.Queue()
    post(OpenDialog(dialog, answers.put_nowait))
    return await answers.get()


async def offer(post: Post, title: str, rows: Sequence[Item], text: str = "") -> None:
    """Open a menu of things to do, and do the one that is chosen."""
    if chosen := await prompt(post, Choice(title, rows, text)):
        post(message_for(chosen))


async def keep_asking(
    post: Post, question: str, send: Callable[[str], Awaitable[object]], typed: str = ""
) -> None:
    """Ask for text and hand it to `send`. If it is refused, ask again with the reason."""
    problem = ""
    while typed := (await prompt(post, Prompt(question, problem, typed)) or "").strip():
        try:
            await send(typed)
            return
        except (CommandFailed, Refusal, UnreadableAddress) as refusal:
            problem = str(refusal)

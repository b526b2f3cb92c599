"""Keeping a list that was asked for true, for as long as it is on the screen."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.widget import Widget
from textual.worker import WorkType

from battleship_client.errors import CommandFailed
from battleship_client.tui.dialogs.basic import Choice
from battleship_client.tui.look.text import muted
from battleship_client.tui.messages import Complain, Redraw
from battleship_client.tui.shell.session_page import SessionPage
from battleship_client.tui.widgets.menu import Item
from battleship_shared.commands import ItsReply, Request


def show_live(
    page: SessionPage,
    command: Request[ItsReply],
    show: Callable[[ItsReply], None],
    owner: Widget | None = None,
    if_refused: Callable[[], None] = lambda: None,
) -> None:
    """Hand `show` each fresh reply, until its owner closes or asks for another list."""

    async def fetch() -> None:
        try:
            show(await page.session.request(command))
        except CommandFailed as failure:
            if_refused()
            page.post(Complain(str(failure)))
        page.post(Redraw())

    follow: WorkType[None] = partial(page.session.keep_fresh, fetch)
    owner = owner or page
    # A dialog can run a worker only once it is open.
    owner.call_later(owner.run_worker, follow, group="live list", exclusive=True)


async def offer_live(
    page: SessionPage,
    title: str,
    command: Request[ItsReply],
    rows: Callable[[ItsReply], Sequence[Item]],
    if_empty: str,
) -> None:
    """Open a menu of things to do, whose rows are made from each fresh reply."""

    dialog = Choice(title, [Item(muted("One moment…"))])
    nothing = [Item(muted(if_empty))]
    show_live(page, command, lambda it: dialog.menu.show(rows(it) or nothing), owner=dialog)
    if chosen := await page.prompt(dialog):
        page.perform(chosen)

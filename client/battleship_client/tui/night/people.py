"""Getting people in: the invitation, a new name, and a link to another device."""

from functools import partial

from textual.content import Content

from battleship_client.errors import CommandFailed
from battleship_client.tui.dialogs.basic import keep_asking, offer
from battleship_client.tui.dialogs.qr import QrDialog
from battleship_client.tui.look.text import muted, styled
from battleship_client.tui.messages import Notify
from battleship_client.tui.shell.actions import carry_out
from battleship_client.tui.shell.session_page import SessionPage
from battleship_client.tui.widgets.menu import item
from battleship_client.words import night
from battleship_shared import commands
from battleship_shared.guidance import find_action


def labelled(line: str, between: str = " ") -> Content:
    """A line such as "Guests type: ...", with the part to copy in bold."""
    label, _, value = line.partition(": ")
    return muted(f"{label}:{between}") + styled(value, "bold")


async def show_invitation(page: SessionPage) -> None:
    if not (url := page.session.play_page()):
        raise CommandFailed(night.NO_WAY_IN)
    lines = (*night.ways_in(page.session), *night.ssh_fingerprint(page.session.lobby.ssh))
    spaced = [labelled(line, "\n") + "\n" for line in lines]
    await page.prompt(QrDialog("Join this game night", url, spaced))


async def player_controls(page: SessionPage) -> None:
    choices = [item("Change my name", "your game and results follow", partial(_rename, page))]
    if page.session.play_page():
        link = partial(_link, page)
        choices.append(item("Link another device", "play on as you, on a phone or laptop", link))
    if forget := find_action(page.session.lobby.actions, "forget_me"):
        erase = partial(carry_out, page.session, page.post, forget)
        choices.append(item(forget.title, "for good", erase))
    await offer(page.post, page.session.name or "", choices)


async def _rename(page: SessionPage) -> None:
    async def rename(wanted: str) -> None:
        page.post(Notify(night.renamed(await page.session.rename(wanted))))

    await keep_asking(page.post, "Your new name", rename, page.session.name or "")


async def _link(page: SessionPage) -> None:
    session = page.session
    code = (await session.request(commands.AskLink())).link
    if not (url := session.play_page(link=code)):
        raise CommandFailed(night.NO_WAY_IN)
    ways = night.ways_to_link(code, session)
    lines = [
        styled(f" {code} ", "bold reverse $gold"),
        Content(f"\n{night.LINK_TERMS}\n"),
        *(labelled(way, "\n") + "\n" for way in ways),
    ]
    await page.prompt(QrDialog("Your sign-in code", url, lines))

"""The host's controls."""

from functools import partial

from textual.content import Content

from battleship_client.errors import CommandFailed
from battleship_client.model.typed import typed_name
from battleship_client.tui.dialogs.basic import Prompt, offer
from battleship_client.tui.dialogs.qr import QrDialog
from battleship_client.tui.look.text import muted
from battleship_client.tui.night.people import labelled
from battleship_client.tui.shell.actions import action_rows, carry_out
from battleship_client.tui.shell.live_lists import offer_live
from battleship_client.tui.shell.session_page import SessionPage
from battleship_client.tui.widgets.menu import Item, item
from battleship_client.words import night
from battleship_shared import commands
from battleship_shared.guidance import Action
from battleship_shared.lobby import Pairing, PastGame, Table
from battleship_shared.replies import PastGames

_FORGET_WARNING = "That erases the name, with its chat and devices. It cannot be undone."


async def host_controls(page: SessionPage) -> None:
    controls = [it for it in page.session.lobby.actions if it.official and it.kind != "host_link"]
    rows = [
        *action_rows(page.session, page.post, controls),
        item("Erase another name", "of someone who is not listed", partial(_forget, page)),
        item("A game", "change its result, or show it on the TV", partial(_overrule, page)),
        item("Make a phone a host", "shows a QR code (L)", partial(show_host_link, page)),
    ]
    await offer(page.post, "Host controls", rows)


async def show_host_link(page: SessionPage) -> None:
    code = (await page.session.request(commands.AskHostLink())).link
    if not (url := page.session.play_page(host=code)):
        raise CommandFailed(night.NO_WAY_IN)
    lines = [
        Content(f"{night.HOST_LINK_TERMS}\n"),
        labelled(f"In a browser: {url}", "\n"),
        muted("\nTo undo that later, press H."),
    ]
    await page.prompt(QrDialog("Make a phone a host", url, lines))


def rulings(game: Table | PastGame | Pairing) -> list[Action]:
    return [action for action in game.actions if action.official]


async def rule_on(page: SessionPage, game: Table | PastGame | Pairing, about: str) -> None:
    rows = action_rows(page.session, page.post, rulings(game))
    await offer(page.post, "This game", rows, about)


async def _forget(page: SessionPage) -> None:
    if name := typed_name(await page.prompt(Prompt("Erase which name?")) or "").strip():
        command = {"type": "forget", "name": name}
        unlisted = Action("forget", f"Erase {name}", command, _FORGET_WARNING, done="It is erased.")
        listed = (it for it in page.session.lobby.actions if it.command == command)
        await carry_out(page.session, page.post, next(listed, unlisted))


async def _overrule(page: SessionPage) -> None:
    def rows(past: PastGames) -> list[Item]:
        lobby = page.session.lobby
        games: list[tuple[Table | PastGame, str]] = [
            *((table, table.title) for table in (*lobby.games, *lobby.tables)),
            *((game, night.past_game(game)) for game in past.games),
        ]
        return [
            Item(Content(about), partial(rule_on, page, game, about), game.game)
            for game, about in games
            if rulings(game)
        ]

    nothing = "No game has been played yet."
    await offer_live(page, "Which game?", commands.AskGames(), rows, nothing)

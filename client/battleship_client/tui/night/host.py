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
from battleship_client.tui.shell.session_page import SessionPage
from battleship_client.tui.widgets.menu import Item, item
from battleship_client.words import night
from battleship_shared import commands
from battleship_shared.guidance import Action
from battleship_shared.lobby import Pairing, PastGame, Table

_OFFERED_ELSEWHERE = (
    "enter",
    "quick",
    "create",
    "challenge",
    "tournament",
    "forget_me",
    "host_link",
)
_RULINGS = ("void", "award")
_WARNINGS = {
    "release": "Whoever next joins under that name takes over its seat, so be sure who is asking.",
    "forget": "That erases the name, with its chat and devices. It cannot be undone.",
}


async def host_controls(page: SessionPage) -> None:
    controls = [it for it in page.session.lobby.actions if it.kind not in _OFFERED_ELSEWHERE]
    unlisted = "of someone who has not been here"
    rows = [
        *action_rows(page.session, page.post, controls),
        item("Release another name", unlisted, partial(_by_name, page, "release")),
        item("Forget another name", unlisted, partial(_by_name, page, "forget")),
        item("Void or award a game", "live or finished", partial(_overrule, page)),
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
        muted("\nTo revoke it later, press H."),
    ]
    await page.prompt(QrDialog("Make a phone a host", url, lines))


def rulings(game: Table | PastGame | Pairing) -> list[Action]:
    return [action for action in game.actions if action.kind in _RULINGS]


async def rule_on(page: SessionPage, game: Table | PastGame | Pairing, about: str) -> None:
    rows = action_rows(page.session, page.post, rulings(game))
    await offer(page.post, f"Game {game.game}", rows, about)


async def _by_name(page: SessionPage, kind: str) -> None:
    verb = kind.title()
    if name := typed_name(await page.prompt(Prompt(f"{verb} which name?")) or "").strip():
        command = {"type": kind, "name": name}
        unlisted = Action(kind, f"{verb} {name}", command, _WARNINGS[kind])
        listed = (it for it in page.session.lobby.actions if it.command == command)
        await carry_out(page.session, page.post, next(listed, unlisted))


async def _overrule(page: SessionPage) -> None:
    past = (await page.session.request(commands.AskGames())).games
    lobby = page.session.lobby
    games: list[tuple[Table | PastGame, str]] = [
        *((table, table.title) for table in (*lobby.games, *lobby.tables)),
        *((game, night.past_game(game)) for game in past),
    ]
    rows = [
        Item(Content(f"{game.game}  {about}"), partial(rule_on, page, game, about))
        for game, about in games
        if rulings(game)
    ]
    if not rows:
        raise CommandFailed("There is no game to void or award.")
    await offer(page.post, "Which game?", rows)

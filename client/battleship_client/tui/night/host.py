"""The host's controls."""

from functools import partial

from textual.content import Content

from battleship_client.errors import CommandFailed
from battleship_client.model.typed import typed_name
from battleship_client.tui.dialogs.basic import Prompt
from battleship_client.tui.shell.actions import action_rows, carry_out, offer
from battleship_client.tui.shell.session_page import SessionPage
from battleship_client.tui.widgets.menu import Item, item
from battleship_client.words import night
from battleship_shared import commands
from battleship_shared.guidance import Action
from battleship_shared.lobby import Pairing, PastGame, Table

_IN_THE_LOBBYS_MENU = ("quick", "create", "tournament")
_RULINGS = ("void", "award")
_ON_RELEASING = "Whoever next joins under that name takes over its seat, so be sure who is asking."


async def host_controls(page: SessionPage) -> None:
    controls = [it for it in page.session.lobby.actions if it.kind not in _IN_THE_LOBBYS_MENU]
    rows = [
        *action_rows(page.session, page.post, controls),
        item("Release another name", "of someone who has not been here", partial(_release, page)),
        item("Void or award a game", "live or finished", partial(_overrule, page)),
    ]
    await offer(page.post, "Host controls", rows)


def rulings(game: Table | PastGame | Pairing) -> list[Action]:
    return [action for action in game.actions if action.kind in _RULINGS]


async def rule_on(page: SessionPage, game: Table | PastGame | Pairing, about: str) -> None:
    rows = action_rows(page.session, page.post, rulings(game))
    await offer(page.post, f"Game {game.game}", rows, about)


async def _release(page: SessionPage) -> None:
    if name := typed_name(await page.prompt(Prompt("Release which name?")) or "").strip():
        command = {"type": "release", "name": name}
        release = Action("release", f"Release {name}", command, _ON_RELEASING)
        listed = (it for it in page.session.lobby.actions if it.command == command)
        await carry_out(page.session, page.post, next(listed, release))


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

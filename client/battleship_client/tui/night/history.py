"""Looking back: past games, past nights, and the player's own record."""

from functools import partial

from textual.content import Content

from battleship_client.errors import CommandFailed
from battleship_client.tui.dialogs.basic import Note, offer
from battleship_client.tui.look.text import NEWLINE, muted, styled
from battleship_client.tui.messages import ShowReview, ShowStandings
from battleship_client.tui.shell.actions import open_game
from battleship_client.tui.shell.session_page import SessionPage
from battleship_client.tui.widgets.menu import Item, item
from battleship_client.words import night as words
from battleship_shared import commands
from battleship_shared.lobby import PAGE_OF_GAMES, PAGE_OF_NIGHTS

_DATE_COLUMNS = 16


async def past_games(
    page: SessionPage, night: int | None = None, before: str | None = None
) -> None:
    games = (await page.session.request(commands.AskGames(before=before, night=night))).games
    if not games:
        raise CommandFailed("No game has been finished yet.")
    choices = [
        Item(
            muted(f"{past.game}  ") + words.past_game(past),
            partial(open_game, page.session, page.post, past.game, ShowReview),
        )
        for past in games
    ]
    if len(games) == PAGE_OF_GAMES:
        choices.append(item("Earlier games", "", partial(past_games, page, night, games[-1].game)))
    await offer(page.post, "Past games", choices)


async def past_nights(page: SessionPage, before: int | None = None) -> None:
    nights = (await page.session.request(commands.AskNights(before=before))).nights
    if not nights:
        raise CommandFailed("There is no earlier night with a finished game.")
    choices = [
        item(words.past_night(it), it.title, ShowStandings(it), str(it.night), _DATE_COLUMNS)
        for it in nights
    ]
    if len(nights) == PAGE_OF_NIGHTS:
        choices.append(item("Earlier nights", "", partial(past_nights, page, nights[-1].night)))
    await offer(page.post, "Past nights", choices)


async def own_record(page: SessionPage) -> None:
    lines = words.own_record(await page.session.request(commands.AskRecord()))
    shown = (Content(it) if it.startswith(" ") else styled(it, "bold $calm") for it in lines)
    await page.prompt(Note("Your record, of all time", NEWLINE.join(shown)))

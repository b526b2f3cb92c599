"""Looking back: past games, past nights, and the player's own record."""

from functools import partial

from textual.content import Content

from battleship_client.tui.dialogs.basic import Note
from battleship_client.tui.look.emblems import emblem
from battleship_client.tui.look.text import muted, styled
from battleship_client.tui.messages import ShowReview, ShowStandings
from battleship_client.tui.shell.actions import open_game
from battleship_client.tui.shell.live_lists import offer_live, show_live
from battleship_client.tui.shell.session_page import SessionPage
from battleship_client.tui.widgets.menu import Item, item
from battleship_client.words import night as words
from battleship_shared import commands
from battleship_shared.lobby import PAGE_OF_GAMES, PAGE_OF_NIGHTS
from battleship_shared.replies import OwnRecord, PastGames, PastNights

_DATE_COLUMNS = 23


async def past_games(
    page: SessionPage, night: int | None = None, before: str | None = None
) -> None:
    def rows(past: PastGames) -> list[Item]:
        review = partial(open_game, page.session, page.post, page=ShowReview)
        choices = [
            Item(Content(words.past_game(it)), partial(review, it.game), it.game)
            for it in past.games
        ]
        if len(choices) == PAGE_OF_GAMES:
            earlier = partial(past_games, page, night, past.games[-1].game)
            choices.append(item("Earlier games", "", earlier))
        return choices

    asked = commands.AskGames(before=before, night=night)
    await offer_live(page, "Past games", asked, rows, "No game has been finished yet.")


async def past_nights(page: SessionPage, before: int | None = None) -> None:
    def rows(past: PastNights) -> list[Item]:
        choices = [
            item(words.past_night(it), it.title, ShowStandings(it), str(it.night), _DATE_COLUMNS)
            for it in past.nights
        ]
        if len(choices) == PAGE_OF_NIGHTS:
            earlier = partial(past_nights, page, past.nights[-1].night)
            choices.append(item("Earlier nights", "", earlier))
        return choices

    asked = commands.AskNights(before=before)
    await offer_live(page, "Past nights", asked, rows, "No night has a finished game yet.")


async def record(page: SessionPage, name: str) -> None:
    def show(reply: OwnRecord) -> None:
        lines = words.own_record(reply)
        heading = emblem(reply.record.badge, name) + styled(reply.record.name, "bold")
        shown = (Content(it) if it.startswith(" ") else styled(it, "bold $calm") for it in lines)
        note.text.show_lines([heading, *shown])

    note = Note("Record, of all time", muted("One moment…"))
    asked = commands.AskRecord(name=None if name == page.session.name else name)
    show_live(page, asked, show, owner=note, if_refused=note.action_answer)
    await page.prompt(note)

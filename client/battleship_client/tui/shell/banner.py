"""The news that stays up on every page for as long as it holds, and the key that answers it."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from textual.content import Content

from battleship_client.session.calls_to_play import (
    Call,
    Challenged,
    GameReady,
    LeaveYourPractice,
    RematchWanted,
    calls,
)
from battleship_client.session.session import Session
from battleship_client.tui.dialogs.basic import Choice, prompt
from battleship_client.tui.look.text import styled
from battleship_client.tui.messages import Action, Post, ShowGame, ShowTournament
from battleship_client.tui.widgets.menu import item
from battleship_client.words import calls_to_play as call_words
from battleship_client.words import night, tournaments
from battleship_shared import commands

ANSWER_KEY = "N"


class Headline(NamedTuple):
    subject: str
    """The code of the game or tournament that it is about."""
    text: Content
    action: Action | None = None
    call: Call | None = None


def broadcasts(session: Session) -> Iterator[Content]:
    """What the host has to say to everyone."""
    if session.host_stopped and not session.online:
        yield styled(night.HOST_STOPPED, "$calm")
    elif session.night.announcement:
        yield announcement(session.night.announcement)


def announcement(text: str) -> Content:
    return Content.assemble((" HOST ", "bold reverse $gold"), " ", (text, "bold"))


def headlines(session: Session, post: Post) -> Iterator[Headline]:
    """The most pressing first. A page shows the first that it does not already tell of."""
    if not session.online:
        return
    for call in calls(session):
        yield _calling(call, session, post)

    current = session.games.unfinished
    for bracket in session.lobby.tournaments:
        for wait in session.night.waits(bracket.tournament):
            # An opponent who is missing from the player's own game is that page's business.
            is_at_my_table = current and wait.why == "away" and wait.game == current.code
            if session.name in (wait.name, wait.opponent) and not is_at_my_table:
                text = styled(tournaments.wait(wait, session.name), "$calm")
                yield Headline(bracket.tournament, text)

    if (won := session.night.just_won) and current:
        yield Headline(won.tournament, styled(f"★ {night.crowning(won)}", "bold $gold"))
    elif won:
        text = _with_key(f"★ {night.crowning(won)}", "podium")
        yield Headline(won.tournament, text, ShowTournament(won.tournament))


async def answer_challenge(session: Session, post: Post, call: Challenged) -> None:
    choices = [
        item("Accept", "", commands.Join(game=call.table.game)),
        item("Decline", "", commands.Decline(game=call.table.game)),
    ]
    if answer := await prompt(post, Choice("A challenge", choices, call_words.describe(call))):
        await session.request(answer)


async def _answer_rematch(session: Session, post: Post, call: RematchWanted) -> None:
    choices = [item("Accept", "", True), item("Not now", "", False)]
    if await prompt(post, Choice("A rematch", choices, call_words.describe(call))):
        await session.request(commands.Rematch(game=call.record.code))


def _calling(call: Call, session: Session, post: Post) -> Headline:
    news = call_words.describe(call)
    match call:
        case LeaveYourPractice(game):
            text = _with_key(news, "go, with no loss", call_words.practice_deadline(call))
            go = partial(session.request, commands.LeavePractice(game=game))
            return Headline("", text, go, call)
        case GameReady(record):
            return Headline(record.code, _with_key(news, "go there"), ShowGame(record.code), call)
        case Challenged():
            answer = partial(answer_challenge, session, post, call)
            return Headline("", _with_key(news, "answer"), answer, call)
        case RematchWanted():
            accept = partial(_answer_rematch, session, post, call)
            return Headline("", _with_key(news, "answer"), accept, call)


def _with_key(news: str, effect: str, afterword: str = "") -> Content:
    key = (f" {ANSWER_KEY} {effect} ", "bold reverse $gold")
    return Content.assemble((news, "bold $gold"), " ", key, (f" {afterword}".rstrip(), "$muted"))

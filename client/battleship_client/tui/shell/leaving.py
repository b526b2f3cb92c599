"""The questions that Ctrl+Q asks when a game, a tournament or a guest depends on this client."""

from functools import partial

from battleship_client.model.record import Record
from battleship_client.session.session import Session
from battleship_client.tui.dialogs.basic import Choice, confirmation, prompt
from battleship_client.tui.messages import Action, Post, Quit, ShowLobby
from battleship_client.tui.widgets.menu import item
from battleship_client.words import night, tournaments
from battleship_shared import commands
from battleship_shared.lobby import Bracket


async def ask_how_to_leave(session: Session, post: Post) -> Action | None:
    """What the player chose, or None if they stay."""
    action: Action | None = Quit()
    if record := session.games.unfinished:
        action = await prompt(post, _ways_out(session, post, record)) or None

    if isinstance(action, Quit) and (warning := night.stopping_warning(session.guests_playing)):
        stop = confirmation("Stop the server?", warning, "Yes, stop the server")
        return action if await prompt(post, stop) else None
    return action


async def withdraw(session: Session, post: Post, bracket: Bracket) -> None:
    sure = confirmation("Withdraw?", tournaments.on_withdrawing(bracket, None), "Yes, withdraw")
    if not bracket.started or await prompt(post, sure):
        await session.request(commands.Withdraw(tournament=bracket.tournament))


def _ways_out(session: Session, post: Post, record: Record) -> Choice:
    loses = record.resigning_loses
    give_up = ("Resign", "you lose this game") if loses else ("Cancel the game", "nobody wins")
    choices = [
        item("Keep playing", "", False),
        item("Quit for now", "your seat is kept for when you come back", Quit()),
        item("Look at the lobby", "the game goes on", ShowLobby()),
        item(*give_up, partial(session.games.resign, record)),
    ]
    for bracket in filter(session.is_still_in, session.lobby.tournaments):
        leave = partial(withdraw, session, post, bracket)
        choices.append(item("Withdraw", f"from {night.tournament_title(bracket)}", leave))
    return Choice("Leave the game?", choices)

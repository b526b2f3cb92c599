"""The questions that Ctrl+Q asks when a game, a tournament or a guest depends on this client."""

from functools import partial

from battleship_client.model.record import Record
from battleship_client.session.actions import send
from battleship_client.session.session import Session
from battleship_client.tui.dialogs.basic import Choice, confirmation, prompt
from battleship_client.tui.messages import Intent, Post, Quit, ShowLobby
from battleship_client.tui.shell.actions import action_rows, carry_out
from battleship_client.tui.widgets.menu import item
from battleship_client.words import night
from battleship_shared.guidance import find_action


async def ask_how_to_leave(session: Session, post: Post) -> Intent | None:
    """Ask how to leave, and return the choice, or None if the player stays."""
    action: Intent | None = Quit()
    if (record := session.games.unfinished) and not session.unseated:
        action = await prompt(post, _ways_out(session, post, record)) or None

    if isinstance(action, Quit) and (warning := night.stopping_warning(session)):
        stop = confirmation("Stop hosting?", warning, {"Yes, stop hosting": True})
        return action if await prompt(post, stop) else None
    return action


def _ways_out(session: Session, post: Post, record: Record) -> Choice:
    choices = [
        item("Keep playing", "", False),
        item("Quit for now", "your game is kept for when you come back", Quit()),
        item("Look at the lobby", "the game goes on", ShowLobby()),
    ]
    on_teams = [it for it in record.view.actions if it.kind in ("join_team", "leave")]
    choices += action_rows(session, post, on_teams)
    if resign := record.action("resign"):
        # The row shows the warning, so this menu is the question.
        choices.append(item(resign.title, resign.warning or "", partial(send, session, resign)))
    for bracket in session.lobby.tournaments:
        if withdraw := find_action(bracket.actions, "withdraw"):
            leave = partial(carry_out, session, post, withdraw)
            choices.append(item(withdraw.title, f"from the {bracket.title.lower()}", leave))
    return Choice("Leave the game?", choices)

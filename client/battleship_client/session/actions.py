"""Carrying out what the server has offered."""

from collections.abc import Iterator

from battleship_client.errors import CommandFailed
from battleship_client.session.session import Session
from battleship_shared.guidance import Action, find_action
from battleship_shared.messages import Ok
from battleship_shared.wire import command_for


def offered(session: Session) -> Iterator[Action]:
    """Every action on offer in the player's latest game and in the lobby."""
    lobby = session.lobby
    if latest := session.games.latest:
        yield from latest.view.actions
    yield from lobby.actions
    for notice in lobby.notices:
        yield from notice.actions
    for table in (*lobby.tables, *lobby.games, *lobby.team_battles):
        yield from table.actions
    for bracket in lobby.tournaments:
        yield from bracket.actions
        for pairing in bracket.pairings:
            yield from pairing.actions


def next_game(session: Session) -> Action | None:
    """The action that asks an arena for another game, for an entrant between games."""
    offers = (it for bracket in session.entered if bracket.started for it in bracket.actions)
    return None if session.games.unfinished else find_action(offers, "enter")


async def send(session: Session, action: Action, **chosen: object) -> Ok:
    """Send an action's command, unless its warning has changed since the player agreed."""
    offers = [it for offer in offered(session) for it in (offer, offer.alternative) if it]
    warnings = {it.warning for it in offers if it.command == action.command}
    if warnings and action.warning not in warnings:
        raise CommandFailed("Things moved on while you chose, so nothing was done.")
    return await session.request(command_for(action, **chosen))

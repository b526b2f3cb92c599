"""What only the host may do."""

from battleship_server.engine.moves import Ending
from battleship_server.night.hall import Hall
from battleship_server.night.match import Match
from battleship_shared.commands import Award, HostCommand, NewNight, Release, Remove, Void
from battleship_shared.errors import Close, Refusal
from battleship_shared.text import name_key


async def preside(hall: Hall, command: HostCommand) -> None:
    match command:
        case Remove():
            await _remove(hall, hall.names.find(command.name))
        case Release():
            await hall.names.release(hall.names.find(command.name))
        case Void():
            await _overrule(hall, hall.matches.find(command.game), None)
        case Award():
            await _overrule(hall, hall.matches.find(command.game), command.name)
        case NewNight():
            await hall.db.start_new_night()
            hall.tournaments.forget_finished()


async def _remove(hall: Hall, name: str) -> None:
    await hall.names.remove(name)
    if guest := hall.roster.online.get(name):
        guest.outbox.close(Close.REMOVED)
    # The lock lets a seat or an entry that they had already asked for land first.
    async with hall.seating.lock:
        for bracket in hall.tournaments.unfinished:
            await hall.tournaments.withdraw_locked(name, bracket)
        while match := hall.matches.seated.get(name):
            if match.game.phase == "battle" or match.game.must_be_won:
                ending = Ending(1 - match.game.names.index(name), "forfeit", "removed")
            else:
                ending = Ending(None, "cancelled", "removed")
            await hall.matches.rule(match, ending)


async def _overrule(hall: Hall, match: Match, winner: str | None) -> None:
    """Void a game or award it, even a finished one, unless a bracket rests on its result."""
    async with match.lock:
        ending = Ending(None, "cancelled", "voided")
        if winner is not None:
            keys = [name_key(name) for name in match.game.names]
            if len(keys) < 2 or name_key(winner) not in keys:
                raise Refusal("no_such_player", "Award the game to one of its two players.")
            ending = Ending(keys.index(name_key(winner)), "forfeit", "awarded")
        if match.setup.tournament and match.game.ending not in (None, ending):
            raise Refusal("not_allowed", "That game is over and the tournament has moved on.")
        await hall.matches.play_locked(match, ending)

"""What only the host may do."""

from battleship_server.engine.moves import Ending
from battleship_server.night.games.match import Match
from battleship_server.night.night import Night
from battleship_shared.commands import Award, HostCommand, NewNight, Release, Remove, Void
from battleship_shared.errors import Close, Refusal
from battleship_shared.text import name_key


async def run_host_command(night: Night, command: HostCommand) -> None:
    match command:
        case Remove():
            await _remove(night, night.names.find(command.name))
        case Release():
            await night.names.release(night.names.find(command.name))
        case Void():
            await _overrule(night, night.matches.find(command.game), None)
        case Award():
            await _overrule(night, night.matches.find(command.game), command.name)
        case NewNight():
            await night.db.start_new_night()
            night.tournaments.forget_finished()


async def _remove(night: Night, name: str) -> None:
    await night.names.remove(name)
    if guest := night.roster.online.get(name):
        guest.outbox.close(Close.REMOVED)
    # The lock lets a seat or an entry that they had already asked for land first.
    async with night.seating_lock:
        for bracket in night.tournaments.unfinished:
            await night.tournaments.withdraw_locked(name, bracket)
        while match := night.matches.seated.get(name):
            if match.game.phase == "battle" or match.game.must_be_won:
                ending = Ending(1 - match.game.names.index(name), "forfeit", "removed")
            else:
                ending = Ending(None, "cancelled", "removed")
            await night.matches.rule(match, ending)


async def _overrule(night: Night, match: Match, winner: str | None) -> None:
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
        await night.matches.play_locked(match, ending)

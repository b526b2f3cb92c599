"""What only the host may do."""

from battleship_server.engine.moves import Ending
from battleship_server.night.night import Night
from battleship_server.storage import notices
from battleship_shared import commands as c
from battleship_shared.errors import Close


async def run_host_command(night: Night, command: c.HostCommand) -> None:
    match command:
        case c.Remove():
            await _remove(night, command.name)
        case c.Release():
            await night.names.release(command.name)
        case c.Void():
            await night.rulings.void(night.matches.find(command.game))
        case c.Award():
            await night.rulings.award(night.matches.find(command.game), command.name)
        case c.Pause():
            await _set_paused(night, True)
        case c.Resume():
            await _set_paused(night, False)
        case c.Announce():
            await night.announcements.make(command.text)
        case c.NewNight():
            await _start_new_night(night)


async def _remove(night: Night, typed: str) -> None:
    # The lock lets a seat, an entry or a new name that they had already asked for land first.
    async with night.seating_lock:
        name = night.names.find(typed)
        await night.names.remove(name)
        night.rematches.drop_requests_of(name)
        if guest := night.roster.online.get(name):
            guest.outbox.close(Close.REMOVED)

    # And again, for whatever they asked for while that was being saved.
    async with night.seating_lock:
        for bracket in night.tournaments.unfinished:
            await night.organising.withdraw_locked(name, bracket)
        while match := night.matches.seated.get(name):
            if match.game.phase == "battle" or match.game.must_be_won:
                ending = Ending(1 - match.game.names.index(name), "forfeit", "removed")
            else:
                ending = Ending(None, "cancelled", "removed")
            await night.matches.rule(match, ending)


async def _set_paused(night: Night, paused: bool) -> None:
    # With the lock, no pairing is half begun when the `ok` goes out.
    async with night.seating_lock:
        if night.time.paused == paused:
            return
        await night.db.commit(notices.set_paused(paused))
        night.time.set_paused(paused)
        night.lobby.changed()
        for match in night.matches.live.values():
            night.audience.tell(match)


async def _start_new_night(night: Night) -> None:
    async with night.seating_lock:
        await night.db.start_new_night()
        night.tournaments.forget_finished()
        for guest in night.lobby.followers:
            night.chat.catch_up(guest, None)
    await night.announcements.clear()

"""The host's controls, beyond rulings; and forgetting someone, which they may ask for too."""

import asyncio
import math

from battleship_server.engine.moves import Ending, PlayerId
from battleship_server.night.night import Night
from battleship_server.night.people.guest import Guest
from battleship_server.storage import hosts, notices
from battleship_shared.errors import Close, Refusal
from battleship_shared.messages import Chat
from battleship_shared.text import check_chat
from battleship_shared.view import Detail


async def forget(night: Night, sender: Guest, player: PlayerId) -> None:
    if player != sender.id and not sender.is_host:
        raise Refusal("not_host", "Only the host can have someone else forgotten.")
    await remove(night, player, "withdrew", spared=sender)
    for match in [it for it in night.matches.live.values() if it.setup.invited == player]:
        await night.matches.rule(match, Ending(None, "cancelled", "declined"))
    with night.telling_of_new_name(player):
        await night.names.forget(player)
    if sender.id == player:
        # After the `ok`.
        asyncio.get_running_loop().call_soon(sender.outbox.close, Close.REMOVED)


async def remove(
    night: Night, player: PlayerId, why: Detail = "removed", spared: Guest | None = None
) -> None:
    # The lock lets a seat or an entry that they had already asked for land first.
    async with night.seating_lock:
        await night.names.remove(player)
        night.rematches.drop_requests_of(player)
        if (guest := night.roster.online.get(player)) and guest is not spared:
            guest.outbox.close(Close.REMOVED)

    # And again, for whatever they asked for while that was being saved.
    async with night.seating_lock:
        for tournament in night.tournaments.unfinished:
            if player in tournament.entrants:
                await night.tournaments.save(tournament)
        while match := night.matches.seated.get(player):
            if match.game.phase == "battle" or match.game.must_be_won:
                ending = Ending(1 - match.game.players.index(player), "forfeit", why)
            else:
                ending = Ending(None, "cancelled", why)
            await night.matches.rule(match, ending)
    night.lobby.changed()


async def release(night: Night, player: PlayerId) -> None:
    await night.names.release(player)
    night.lobby.changed()


async def revoke(night: Night, device: str) -> None:
    await night.db.commit(hosts.revoke(device))
    for guest in night.roster.connected:
        if guest.device == device:
            guest.is_host = guest.has_host_key
    night.lobby.changed()


async def set_paused(night: Night, paused: bool) -> None:
    # With the lock, no pairing is half begun when the `ok` goes out.
    async with night.seating_lock:
        await night.db.commit(notices.set_paused(paused))
        night.hold_time(paused=paused, cut_off=night.time.cut_off)


async def announce(night: Night, text: str) -> None:
    text = check_chat(text)
    await night.db.commit(notices.post(notices.EVERYONE, "announcement", text))
    night.lobby.changed()
    for guest in night.roster.connected:
        guest.send(Chat(game=None, name="Announcement", text=text, announcement=True))


async def start_new_night(night: Night) -> None:
    async with night.seating_lock:
        await night.db.start_new_night()
        night.tournaments.forget_finished()
        for guest in night.lobby.followers:
            night.chat.catch_up(guest, None)
    await night.db.commit(*notices.clear(until=math.inf))
    night.lobby.changed()

"""The host's controls, beyond rulings; and forgetting someone, which they may ask for too."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from battleship_server.engine.moves import Ending, PlayerId
from battleship_server.engine.tournaments import steps
from battleship_server.night.changes import Change
from battleship_server.night.games.match import Match
from battleship_server.night.night import Night
from battleship_server.night.people.directory import FORGOTTEN
from battleship_server.night.people.guest import Guest
from battleship_server.storage import hosts, nights, notices
from battleship_shared.errors import Close, Refusal
from battleship_shared.messages import Chat, Error
from battleship_shared.text import check_chat
from battleship_shared.view import Detail


async def forget(night: Night, sender: Guest, player: PlayerId) -> None:
    if player != sender.id and not sender.is_host:
        raise Refusal("not_host", "Only the host can have someone else forgotten.")
    async with _leaving(night, player, "withdrew") as changes:
        await night.names.forget(player, *changes)
    night.tell_of_new_name(player, night.chat.rooms())
    if guest := night.roster.online.get(player):
        # Later, since the sender may be that player, and has an `ok` to come.
        asyncio.get_running_loop().call_soon(_sign_out, guest)


async def remove(night: Night, player: PlayerId) -> None:
    async with _leaving(night, player, "removed") as changes:
        await night.names.remove(player, *changes)
    if guest := night.roster.online.get(player):
        guest.outbox.close(Close.REMOVED)


@asynccontextmanager
async def _leaving(night: Night, player: PlayerId, why: Detail) -> AsyncIterator[list[Change]]:
    """The changes that take someone out of every game and tournament, for one commit."""
    async with night.seating_lock:
        live = night.matches.live.values()
        games = [it for it in live if player in (*it.game.players, it.setup.invited)]
        async with night.matches.holding(games):
            unfinished = (it for it in games if not it.game.ending)
            endings = (night.matches.moving(it, _without(player, it, why)) for it in unfinished)
            entered = (it for it in night.tournaments.unfinished if it.is_in(player))
            exits = (night.tournaments.saving(steps.expel(it, player)) for it in entered)
            yield [*exits, *filter(None, endings)]
    night.rematches.drop_requests_of(player)
    night.reclaims.refuse_all(player)
    night.lobby.changed()


def _without(player: PlayerId, match: Match, why: Detail) -> Ending:
    if (seat := match.seat_of(player)) is None:
        return Ending(None, "cancelled", "declined")
    if match.game.phase == "battle" or match.game.must_be_won:
        return Ending(1 - seat, "forfeit", why)
    return Ending(None, "cancelled", why)


def _sign_out(guest: Guest) -> None:
    guest.send(Error(id=None, code="forgotten", message=FORGOTTEN))
    guest.outbox.close(Close.REMOVED)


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
        night.hold_time("pause", paused)


async def announce(night: Night, text: str) -> None:
    text = check_chat(text)
    await night.db.commit(notices.post(notices.EVERYONE, "announcement", text))
    night.lobby.changed()
    for guest in night.roster.connected:
        guest.send(Chat(game=None, name="Announcement", text=text, announcement=True))


async def start_new_night(night: Night) -> None:
    async with night.seating_lock:
        if night.tournaments.running_arena:
            raise Refusal(
                "wrong_phase",
                "An arena is on, and its games would be split over two nights. Finish it first.",
            )
        await night.db.commit(nights.begin_next(), *notices.clear(until=math.inf))
        night.db.night += 1
        night.tournaments.forget_finished()
    night.scoreboard.changed()
    night.lobby.changed()
    for room in night.chat.rooms():
        night.chat.retell(room)

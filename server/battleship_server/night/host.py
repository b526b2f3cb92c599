"""The host's controls, beyond rulings; and forgetting someone, which they may ask for too."""

import asyncio
import math
from collections.abc import Iterator

from battleship_server.engine.moves import Ending, PlayerId
from battleship_server.engine.tournaments import steps
from battleship_server.night.changes import Change
from battleship_server.night.games.match import Match
from battleship_server.night.night import Night
from battleship_server.night.people.guest import Guest
from battleship_server.night.people.names import FORGOTTEN
from battleship_server.storage import hosts, nights, notices
from battleship_shared.errors import Close, Refusal
from battleship_shared.messages import Chat, Error
from battleship_shared.text import check_chat
from battleship_shared.view import Detail


def forget(night: Night, sender: Guest, player: PlayerId) -> None:
    if player != sender.id and not sender.is_host:
        raise Refusal("not_host", "Only the host can have someone else forgotten.")
    rooms = night.chat.rooms_that_heard(player)
    night.names.forget(player, *_leaving(night, player, "withdrew"))
    night.tell_of_new_name(player)
    night.chat.retell(rooms)
    if player == sender.id:
        # After their `ok`.
        asyncio.get_running_loop().call_soon(_sign_out, sender)
    elif guest := night.roster.online.get(player):
        _sign_out(guest)


def remove(night: Night, player: PlayerId) -> None:
    night.names.remove(player, *_leaving(night, player, "removed"))
    if guest := night.roster.online.get(player):
        guest.outbox.close(Close.REMOVED)


def _leaving(night: Night, player: PlayerId, why: Detail) -> Iterator[Change]:
    """The changes that take someone out of every game and tournament, for one commit."""
    for tournament in night.tournaments.unfinished:
        if tournament.is_in(player):
            yield night.tournaments.saving(steps.expel(tournament, player))
    yield night.matches.leaving_team(player)
    for match in night.matches.duels:
        if player in (*match.game.players, match.setup.invited):
            yield from filter(None, [night.matches.moving(match, _without(player, match, why))])
    yield Change([], lambda: night.reclaims.refuse_all(player))
    yield Change([], night.lobby.changed)


def _without(player: PlayerId, match: Match, why: Detail) -> Ending:
    if (seat := match.seat_of(player)) is None:
        return Ending(None, "cancelled", "declined")
    if match.game.phase == "battle" or match.game.must_be_won:
        return Ending(1 - seat, "forfeit", why)
    return Ending(None, "cancelled", why)


def _sign_out(guest: Guest) -> None:
    guest.send(Error(id=None, code="forgotten", message=FORGOTTEN))
    guest.outbox.close(Close.REMOVED)


def release(night: Night, player: PlayerId) -> None:
    night.names.release(player)
    night.lobby.changed()


def revoke(night: Night, device: str) -> None:
    night.db.commit(hosts.revoke(device))
    for guest in night.roster.connected:
        if guest.device == device:
            guest.is_host = guest.has_host_key
    night.lobby.changed()


def set_paused(night: Night, paused: bool) -> None:
    night.db.commit(notices.set_paused(paused))
    night.hold_time("pause", paused)


def announce(night: Night, text: str) -> None:
    text = check_chat(text)
    night.db.commit(notices.post(notices.EVERYONE, "announcement", text))
    for guest in night.roster.connected:
        guest.send(Chat(game=None, name="Announcement", text=text, announcement=True))


def start_new_night(night: Night) -> None:
    if night.tournaments.running_arena:
        raise Refusal(
            "wrong_phase",
            "An arena is on, and its games would be split over two nights. Finish it first.",
        )
    text = "The host has started a new night, so the standings and the chat start afresh."
    news = notices.post(notices.EVERYONE, "new_night", text, seconds=120)
    night.db.commit(nights.begin_next(), notices.set_paused(False), *notices.clear(math.inf), news)
    night.db.night += 1
    night.hold_time("pause", False)
    night.tournaments.forget_finished()
    night.scoreboard.changed()
    night.lobby.changed()
    night.chat.retell(night.chat.rooms())

"""Sending each of the lobby's followers their picture of the night, whenever it changes."""

import asyncio
import time
from collections.abc import Callable

from battleship_server.engine.moves import PlayerId
from battleship_server.night.background import paced
from battleship_server.night.frames.lobby import SharedLobby
from battleship_server.night.frames.notices import notices
from battleship_server.night.games.match import Match
from battleship_server.night.people.guest import Guest
from battleship_server.night.state import NightState
from battleship_server.storage import notices as stored
from battleship_shared.address import Address
from battleship_shared.guidance import find_action
from battleship_shared.lobby import SshDoor
from battleship_shared.wire import write_message

_SHORTEST_PAUSE = 0.1


class LobbyFeed:
    def __init__(self, night: NightState) -> None:
        self.followers: dict[Guest, int] = {}
        """Each follower, with a hash of the last frame it was sent."""
        self.address: Address | None = None
        self.ssh_door: Callable[[Address], SshDoor] | None = None
        """If the door is open: the way to it, on the machine at an address."""
        self._night = night
        self._news: list[int] = []
        self._stale = asyncio.Event()
        night.reclaims.listeners.append(self._tell_of_reclaim)
        night.matches.listeners.append(self._match_changed)
        for part in (night.tournaments, night.waits, night.spotlight):
            part.listeners.append(self.changed)

    def follow(self, guest: Guest) -> None:
        self.followers[guest] = 0
        self._send(guest)

    def unfollow(self, guest: Guest) -> None:
        self.followers.pop(guest, None)

    def address_for(self, reached_at: Address | None) -> Address | None:
        """The address for guests: the one that this visitor used, if ours is only loopback."""
        is_useless = self.address and self.address.is_loopback
        return reached_at if reached_at and is_useless else self.address

    def ssh_for(self, reached_at: Address | None) -> SshDoor | None:
        address = self.address_for(reached_at)
        return self.ssh_door(address) if self.ssh_door and address else None

    def changed(self) -> None:
        self._stale.set()

    def dismiss(self, guest: Guest, id: str) -> None:
        for notice in notices(self._night, guest):
            if notice.id == id and find_action(notice.actions, "dismiss"):
                self._night.db.commit(stored.dismiss(guest.player, id))
                if guest in self.followers:
                    self._send(guest)

    def tick(self) -> None:
        """Notice when any part of the night has posted news, or news has gone stale."""
        if (news := stored.fresh_ids(self._night.db)) != self._news:
            self._news = news
            self.changed()
            self._night.db.commit(*stored.clear(until=time.time()))

    async def run(self) -> None:
        while await self._stale.wait():
            self._stale.clear()
            shared = SharedLobby(self._night)
            async for guest in paced(list(self.followers)):
                if guest in self.followers:
                    self._send(guest, shared)
            await asyncio.sleep(_SHORTEST_PAUSE)

    def _send(self, guest: Guest, shared: SharedLobby | None = None) -> None:
        address, ssh = self.address_for(guest.reached_at), self.ssh_for(guest.reached_at)
        shared = shared or SharedLobby(self._night)
        frame = write_message(shared.for_viewer(guest, str(address or ""), ssh))
        if hash(frame) != self.followers.get(guest):
            guest.outbox.put(frame)
        if guest in self.followers:
            self.followers[guest] = hash(frame)

    def _match_changed(self, match: Match) -> None:
        """Nothing in the lobby changes between a duel's first shot and its last."""
        if match.teams or match.game.phase != "battle" or not match.game.volleys:
            self.changed()

    def _tell_of_reclaim(self, player: PlayerId) -> None:
        """Send the lobby to whoever can answer for that name, even if they do not follow it."""
        for guest in self._night.roster.connected:
            if guest.is_host or guest.id == player:
                self._send(guest)

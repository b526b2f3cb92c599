"""Who is here, and how long the others have been gone."""

from battleship_server.engine.moves import PlayerId
from battleship_server.night.people.directory import Directory
from battleship_server.night.people.guest import Guest
from battleship_server.night.running_time import RunningTime
from battleship_shared.errors import Close


class Roster:
    def __init__(self, directory: Directory, time: RunningTime) -> None:
        self.online: dict[PlayerId, Guest] = {}
        self.connected: set[Guest] = set()
        """Every welcomed connection, spectators included."""
        self.left_at: dict[PlayerId, float] = {}
        self._directory = directory
        self._time = time

    def arrive(self, guest: Guest) -> None:
        """Add a connection, and close any older one of the same player."""
        self.connected.add(guest)
        if guest.id is None:
            return
        if older := self.online.get(guest.id):
            older.outbox.close(Close.REPLACED)
        self.online[guest.id] = guest
        self.left_at.pop(guest.id, None)

    def leave(self, guest: Guest) -> bool:
        """Whether a player has left, as opposed to a spectator or a replaced connection."""
        self.connected.discard(guest)
        if guest.id is None or self.online.get(guest.id) is not guest:
            return False
        del self.online[guest.id]
        self.left_at[guest.id] = self._time.now()
        return True

    def is_here(self, player: PlayerId) -> bool:
        return player in self.online or not self._directory[player].is_person

    def gone_for(self, player: PlayerId) -> float:
        """Seconds since they left, or since this server started if they have not been back."""
        return 0 if self.is_here(player) else self._time.now() - self.left_at.get(player, 0)

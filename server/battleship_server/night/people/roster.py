"""Who is here, and how long the others have been gone."""

from battleship_server.night.people.guest import Guest
from battleship_server.night.running_time import RunningTime
from battleship_shared.errors import Close
from battleship_shared.rules import level_of


class Roster:
    def __init__(self, time: RunningTime) -> None:
        self.online: dict[str, Guest] = {}
        self.connected: set[Guest] = set()
        """Every welcomed connection, spectators included."""
        self._time = time
        self._left_at: dict[str, float] = {}

    def arrive(self, guest: Guest) -> None:
        """The newest connection with a name wins."""
        self.connected.add(guest)
        if guest.name is None:
            return
        if older := self.online.get(guest.name):
            older.outbox.close(Close.REPLACED)
        self.online[guest.name] = guest
        self._left_at.pop(guest.name, None)

    def leave(self, guest: Guest) -> bool:
        """Whether a player has left, as opposed to a spectator or a replaced connection."""
        self.connected.discard(guest)
        if guest.name is None or self.online.get(guest.name) is not guest:
            return False
        del self.online[guest.name]
        self._left_at[guest.name] = self._time.now()
        return True

    def rename(self, old: str, new: str) -> None:
        if old in self.online:
            self.online[new] = self.online.pop(old)
        if old in self._left_at:
            self._left_at[new] = self._left_at.pop(old)
        for guest in self.connected:
            if guest.name == old:
                guest.name = new

    def is_here(self, name: str) -> bool:
        return name in self.online or level_of(name) is not None

    def gone_for(self, name: str) -> float:
        """Seconds since they left, or since this server started if they have not been back."""
        return 0 if self.is_here(name) else self._time.now() - self._left_at.get(name, 0)

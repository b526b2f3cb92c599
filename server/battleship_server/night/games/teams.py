"""The two teams of one battle: who is in them, what they have picked, and who called what."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, field

from battleship_server.engine.game import Game
from battleship_server.engine.moves import PlayerId
from battleship_server.engine.picks import Pick, called_hits
from battleship_server.night.running_time import Stopwatch
from battleship_shared.cells import Cell


@dataclass
class Teams:
    members: dict[PlayerId, int]
    """Each member's seat. This and `callers` are stored, and the rest is not."""
    callers: dict[int, Sequence[PlayerId | None]] = field(default_factory=dict)
    picks: list[Pick] = field(default_factory=list)
    """Those of both teams, in the order made."""
    idle: set[PlayerId] = field(default_factory=set)
    """Who let their last turn pass, and so is not waited for."""
    deserted: Stopwatch = field(default_factory=Stopwatch)
    """How long no member has been online."""

    def members_of(self, seat: int) -> list[PlayerId]:
        return [player for player, side in self.members.items() if side == seat]

    def remove(self, player: PlayerId) -> None:
        self.pick(player, ())
        del self.members[player]

    def pick(self, player: PlayerId, cells: Sequence[Cell]) -> None:
        """Replace a member's picks. One that they keep also keeps its place in the order."""
        kept = [pick for pick in self.picks if pick[0] != player or pick[1] in cells]
        self.picks = list(dict.fromkeys([*kept, *((player, cell) for cell in cells)]))
        if cells:
            self.idle.discard(player)

    def picks_of(self, seat: int, shots: int) -> list[Pick]:
        """A team's picks. If a sinking has cost it shots, each member's earliest ones count."""
        made: Counter[PlayerId] = Counter()
        counted = []
        for player, cell in self.picks:
            made[player] += 1
            if self.members[player] == seat and made[player] <= shots:
                counted.append((player, cell))
        return counted

    def progress(self, seat: int, shots: int, online: Container[PlayerId]) -> tuple[int, int]:
        """How many members have a full pick, and how many the team waits for in all."""
        made = Counter(player for player, _ in self.picks)
        awaited = [it for it in self.members_of(seat) if it in online and it not in self.idle]
        return sum(made[player] >= shots for player in awaited), len(awaited)

    def fired(self, turn: int, seat: int, callers: Sequence[PlayerId | None]) -> None:
        self.callers[turn] = callers
        self.idle |= {*self.members_of(seat)} - {player for player, _ in self.picks}
        self.picks = [pick for pick in self.picks if self.members[pick[0]] != seat]

    def points(self, game: Game) -> Counter[PlayerId]:
        return Counter(it for turn in self.callers for it in called_hits(game, self.callers, turn))

    def last_side(self, game: Game, player: PlayerId) -> int:
        """The seat for which someone last called a cell."""
        return game.volleys[max(turn for turn, who in self.callers.items() if player in who)].by

"""A team battle's picks: the player's own, which are sent as they change, and everyone's."""

from battleship_client.model.aim import check_new
from battleship_client.model.record import Record
from battleship_client.session.connection import Connection
from battleship_client.session.events import GameChanged
from battleship_shared.cells import Cell, parse_cell
from battleship_shared.commands import Pick
from battleship_shared.messages import Picks


class TeamPicks:
    def __init__(self, connection: Connection) -> None:
        self.own: list[Cell] = []
        """Oldest first."""
        self.tallies: dict[str, Picks] = {}
        """The latest for each battle, by its code."""
        self._connection = connection

    def counts(self, record: Record, seat: int) -> dict[Cell, int]:
        """How many of that seat's team have picked each cell."""
        tally = self.tallies.get(record.code) if record.is_fighting else None
        return {parse_cell(it): n for it, n in tally.counts[seat].items()} if tally else {}

    def choose(self, record: Record, cells: list[Cell]) -> None:
        """Pick these in place of the oldest picks. One picked cell, given alone, is taken back."""
        check_new(cells, record)
        kept = [cell for cell in self.own if cell not in cells]
        is_taken_back = len(cells) == 1 and cells[0] in self.own
        wanted = kept if is_taken_back else [*kept, *dict.fromkeys(cells)]
        self.replace(record, wanted[-record.my_shots :])

    def replace(self, record: Record, cells: list[Cell]) -> None:
        self.own = cells
        self._connection.send(Pick(game=record.code, cells=tuple(cells), turn=record.view.turn))

    def follow(self, change: GameChanged) -> None:
        """Drop the picks that are spent, and send the rest again after a lost connection."""
        before, after = change.before, change.after
        if not after.my_team or after.is_over:
            return
        has_fired = any(volley.by == after.near for volley in change.new_volleys)
        if has_fired or change.seats_me or change.replaces_it:
            self.own = []
        del self.own[after.my_shots :]
        if self.own and before and before.stopped_at is not None:
            self.replace(after, self.own)

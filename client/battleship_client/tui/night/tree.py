"""Drawing a knockout bracket as a tree, with the champion at its root."""

from dataclasses import dataclass

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Region, Size

from battleship_client.model.brackets import is_live
from battleship_client.tui.look.artwork import trophy
from battleship_client.tui.look.text import muted, styled
from battleship_shared.lobby import Bracket, Pairing

_NARROWEST, _WIDEST = 17, 48
_AROUND_A_NAME = 4
_MOST_STRETCH = 3


@dataclass(frozen=True)
class Drawing:
    lines: list[Content]
    spots: dict[int, Region]
    """Where each pairing is, by its place in the bracket's list."""


def draw_tree(bracket: Bracket, room: Size, me: str | None, picked: int | None = None) -> Drawing:
    """Draw the bracket to fill the room. No name is cut, so a large one has to be scrolled."""
    rounds = bracket.pairings[-1].round
    longest = max(cell_len(name or "") for pair in bracket.pairings for name in pair.players)
    column = max(_NARROWEST, longest + _AROUND_A_NAME, min(_WIDEST, room.width // (rounds + 1)))
    gaps = 2 ** (rounds + 1) - 2
    stretch = max(1, min(_MOST_STRETCH, (room.height - 2) // gaps))
    awaited = {wait.name for wait in bracket.waits}

    rows = [Content() for _ in range(gaps * stretch + 1)]
    spots: dict[int, Region] = {}
    for round in range(1, rounds + 1):
        reach, start = 2 ** (round - 1) * stretch, (round - 1) * column
        for index, pairing in enumerate(p for p in bracket.pairings if p.round == round):
            number, middle = len(spots), (4 * index + 2) * reach - stretch
            spots[number] = Region(start, middle - reach + 1, column, 2 * reach + 1)
            fork = _Fork(pairing, column, me, number == picked, bool(awaited & {*pairing.players}))
            for y in range(middle - reach, middle + reach + 1):
                rows[y] = rows[y].truncate(start, pad=True) + fork.row((y - middle) / reach)
    _add_prize(rows, bracket.champion, rounds * column, room.width)

    header = "".join(f" {title.upper():<{column - 1}}" for title in bracket.rounds)
    return Drawing([styled(header.rstrip(), "bold $calm"), *rows], spots)


def _add_prize(rows: list[Content], champion: str | None, root: int, width: int) -> None:
    middle = len(rows) // 2
    rows[middle] += styled(f" ★ {champion or ''}".rstrip(), "bold $gold")
    cup = trophy().split()
    if len(cup) < middle and root + cup[0].cell_length + 2 <= width:
        for y, line in enumerate(cup, middle - len(cup)):
            rows[y] = rows[y].truncate(root + 2, pad=True) + line


@dataclass(frozen=True)
class _Fork:
    pairing: Pairing
    width: int
    me: str | None
    is_picked: bool
    is_held_up: bool

    def row(self, height: float) -> Content:
        """One row of the fork: -1 is the first player's, 0 the middle and 1 the second's."""
        ink = "bold $gold" if self.is_picked else "$rule"
        if abs(height) < 1:
            note = Content() if height else self._note()
            stem = styled("│" if height else "├", ink)
            return note.pad_left(self.width - 1 - note.cell_length) + stem
        label = self._name(self.pairing.players[height > 0])
        line = "─" * (self.width - 1 - label.cell_length) + ("╮" if height < 0 else "╯")
        return label + styled(line, ink)

    def _name(self, name: str | None) -> Content:
        winner = self.pairing.winner
        if not name:
            return muted(" (goes through) " if self.pairing.outcome == "bye" else "")
        style = "bold $good" if winner == name else "$muted" if winner else "bold"
        return Content.assemble(
            " ", (name, f"{style} underline" if name == self.me else style), " "
        )

    def _note(self) -> Content:
        """What stands beside the fork."""
        pairing, note = self.pairing, Content()
        if pairing.outcome not in (None, "played", "bye"):
            note = muted("host's call " if pairing.outcome == "awarded" else f"{pairing.outcome} ")
        elif self.is_held_up and not pairing.outcome and all(pairing.players):
            note = styled("○ waiting ", "$gold")
        elif is_live(pairing):
            note = styled("● playing ", "bold $bad")
        elif pairing.shots:
            note = muted(f"{pairing.shots} shots ")
        return Content.assemble(("▸ " if self.is_picked else "", "bold $gold"), note)

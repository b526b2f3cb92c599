"""A fleet being arranged. Ships may clash for a while, since the next move often clears that."""

from random import Random, SystemRandom

from battleship_shared.cells import Cell
from battleship_shared.fleet import Direction, Fleet, Placement, fault, random_fleet
from battleship_shared.rules import Rules


class FleetDraft:
    def __init__(self, rules: Rules, fleet: Fleet | None = None, rng: Random | None = None) -> None:
        self.rules = rules
        self._rng = rng or SystemRandom()
        self.fleet = fleet or random_fleet(rules, self._rng)
        self.selected = 0
        self._grip = 0
        """How far along the selected ship it is held. It moves and rotates about that cell."""

    def hull(self, index: int) -> list[Cell]:
        return self.fleet[index].cells(self.rules.ships[index].length)

    def fault(self, index: int) -> str | None:
        return fault(self.rules, self.fleet, index)

    @property
    def problem(self) -> str | None:
        """Why the fleet cannot be accepted, starting with the selected ship."""
        faults = map(self.fault, self._selected_first())
        return next(filter(None, faults), None)

    def fits(self, rules: Rules) -> bool:
        """Whether this fleet would be legal under those rules too."""
        is_same = [it.length for it in rules.ships] == [it.length for it in self.rules.ships]
        return is_same and not FleetDraft(rules, self.fleet).problem

    @property
    def held_cell(self) -> Cell:
        return self.hull(self.selected)[self._grip]

    def ship_at(self, cell: Cell) -> int | None:
        """The index of the ship on that cell. Where two overlap, it is the selected one."""
        return next((index for index in self._selected_first() if cell in self.hull(index)), None)

    def ship_named(self, text: str) -> int | None:
        """The index of the only ship whose name begins with that text."""
        names = (ship.name.lower() for ship in self.rules.ships)
        found = [index for index, name in enumerate(names) if name.startswith(text.lower())]
        return found[0] if len(found) == 1 else None

    def shuffle(self) -> None:
        self.fleet = random_fleet(self.rules, self._rng)

    def select(self, index: int) -> None:
        self.selected = index % len(self.fleet)
        self._grip = 0

    def grab(self, cell: Cell) -> None:
        """Hold the ship on that cell or, on open water, the selected ship by its end."""
        index = self.ship_at(cell)
        if index is None:
            self._grip = 0
        else:
            self.selected = index
            self._grip = self.hull(index).index(cell)

    def place(self, index: int, placement: Placement) -> None:
        """Put a ship exactly there, even if it runs off the board."""
        self.fleet = (*self.fleet[:index], placement, *self.fleet[index + 1 :])

    def nudge(self, rows: int, columns: int) -> None:
        placement = self.fleet[self.selected]
        self._slide_to(placement.at.step(rows, columns, self.rules.size), placement.direction)

    def drag_to(self, cell: Cell) -> None:
        self._hold_at(cell, self.fleet[self.selected].direction)

    def rotate(self) -> None:
        is_across = self.fleet[self.selected].direction == "across"
        self._hold_at(self.held_cell, "down" if is_across else "across")

    def _hold_at(self, cell: Cell, direction: Direction) -> None:
        to_its_end = (0, -self._grip) if direction == "across" else (-self._grip, 0)
        self._slide_to(cell.step(*to_its_end, self.rules.size), direction)

    def _slide_to(self, at: Cell, direction: Direction) -> None:
        """Put the selected ship there, or as near as it fits on the board."""
        last = self.rules.size - self.rules.ships[self.selected].length
        if direction == "across":
            at = Cell(at.row, min(at.column, last))
        else:
            at = Cell(min(at.row, last), at.column)
        self.place(self.selected, Placement(at, direction))

    def _selected_first(self) -> list[int]:
        return sorted(range(len(self.fleet)), key=lambda index: index != self.selected)

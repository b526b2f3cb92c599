"""A fleet being arranged. Ships may clash for a while, since the next move often clears that."""

from collections import Counter
from random import Random, SystemRandom

from battleship_shared.cells import Cell
from battleship_shared.fleet import Direction, Fleet, Placement, berths, fault, random_fleet
from battleship_shared.rules import Rules

_CROWDED_TRIES = 200


class FleetDraft:
    def __init__(self, rules: Rules, fleet: Fleet | None = None, rng: Random | None = None) -> None:
        self.rules = rules
        self._rng = rng or SystemRandom()
        self.fleet = fleet or _random_layout(rules, self._rng)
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

    @property
    def held_cell(self) -> Cell:
        return self.hull(self.selected)[self._grip]

    def ship_at(self, cell: Cell) -> int | None:
        """Where two ships overlap, the selected one is on top."""
        return next((index for index in self._selected_first() if cell in self.hull(index)), None)

    def ship_named(self, text: str) -> int | None:
        """The one ship whose label is that text, or begins with it."""
        labels = [label.lower() for label in ship_labels(self.rules)]
        wanted = text.lower()
        if wanted in labels:
            return labels.index(wanted)
        found = [index for index, label in enumerate(labels) if label.startswith(wanted)]
        return found[0] if len(found) == 1 else None

    def shuffle(self) -> None:
        self.fleet = _random_layout(self.rules, self._rng)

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
        """The selected ship slides back onto the board rather than off it."""
        last = self.rules.size - self.rules.ships[self.selected].length
        if direction == "across":
            at = Cell(at.row, min(at.column, last))
        else:
            at = Cell(min(at.row, last), at.column)
        self.place(self.selected, Placement(at, direction))

    def _selected_first(self) -> list[int]:
        return sorted(range(len(self.fleet)), key=lambda index: index != self.selected)


def ship_labels(rules: Rules) -> list[str]:
    """The ships' names, with a number after any that several share: `Destroyer 2`."""
    total = Counter(ship.name for ship in rules.ships)
    seen: Counter[str] = Counter()
    labels = []
    for ship in rules.ships:
        seen[ship.name] += 1
        labels.append(ship.name if total[ship.name] == 1 else f"{ship.name} {seen[ship.name]}")
    return labels


def _random_layout(rules: Rules, rng: Random) -> Fleet:
    """A uniform draw starts again on any clash, so it might never finish a crowded fleet."""
    if not _is_crowded(rules):
        return random_fleet(rules, rng)
    for _ in range(_CROWDED_TRIES):
        fleet = _ship_by_ship(rules, rng)
        if not any(fault(rules, fleet, index) for index in range(len(fleet))):
            break
    return fleet


def _is_crowded(rules: Rules) -> bool:
    """Whether it needs more of the board than the Russian fleet does when ships may not touch."""
    room = sum(ship.length + rules.no_touching for ship in rules.ships)
    return room / len(rules.ocean) > 0.3


def _ship_by_ship(rules: Rules, rng: Random) -> Fleet:
    """Each ship in a free place or, if none is left, in one for the player to put right."""
    fleet = []
    taken = 0
    for ship in rules.ships:
        places = list(berths(ship.length, rules.size).values())
        berth = rng.choice([place for place in places if not place.hull & taken] or places)
        fleet.append(berth.placement)
        taken |= berth.halo if rules.no_touching else berth.hull
    return tuple(fleet)

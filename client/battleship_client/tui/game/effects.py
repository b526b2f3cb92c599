"""What a board plays when a volley lands. An effect only changes how cells look for a moment."""

from typing import NamedTuple

from battleship_client.model.marks import mark_waters
from battleship_client.model.record import Record
from battleship_shared.cells import Cell
from battleship_shared.volley import Volley

_BEAT = 0.1
_RIPPLES = 4


class Frame(NamedTuple):
    seconds: float
    tones: dict[Cell, str]


def landing(record: Record, volley: Volley) -> list[Frame]:
    """The frames for a volley: misses splash, hits flash, and a sinking sends out a wave."""
    marks, ocean = mark_waters(record, 1 - volley.by), record.view.rules.ocean
    struck = [cell for cell in volley.cells if volley.hits and marks[cell].kind != "miss"]

    def ripple(around: list[Cell], reach: int) -> Frame:
        return Frame(_BEAT, {cell: "wake" for cell in ocean if _distance(cell, around) == reach})

    if not struck:
        return [ripple(list(volley.cells), 1)] * 2
    if not volley.sunk:
        return [Frame(_BEAT, dict.fromkeys(struck, "flash")), Frame(_BEAT, {})] * 2

    wreck = [cell for cell, it in marks.items() if it.kind == "sunk" and it.ship in volley.sunk]
    blast = sorted(wreck or struck, key=lambda cell: _distance(cell, struck))
    frames = [Frame(_BEAT, dict.fromkeys(blast[: n + 1], "flash")) for n in range(len(blast))]
    return [*frames, *(ripple(blast, reach) for reach in range(1, _RIPPLES + 1))]


def _distance(cell: Cell, others: list[Cell]) -> int:
    gaps = (abs(complex(*cell) - complex(*other)) for other in others)
    return round(min(gaps, default=0))

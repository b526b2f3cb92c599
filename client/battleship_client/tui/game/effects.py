"""What a board plays when a volley lands. An effect only changes how cells look for a moment."""

from typing import NamedTuple

from battleship_client.model.marks import mark_waters
from battleship_client.model.record import Record
from battleship_client.tui.game.picture import Caption
from battleship_shared.cells import Cell
from battleship_shared.volley import Volley

_BEAT = 0.1
_RIPPLES = 4
_HEADLINE_SECONDS = 2.5


class Frame(NamedTuple):
    seconds: float
    tones: dict[Cell, str]
    caption: Caption = ()


def landing(record: Record, volley: Volley) -> list[Frame]:
    """The frames for a volley: hits flash, and a sinking blows up and sends out a wave."""
    marks = mark_waters(record, 1 - volley.by)
    struck = [cell for cell in volley.cells if volley.hits and marks[cell].kind != "miss"]
    blink = [Frame(_BEAT, dict.fromkeys(struck, "flash")), Frame(_BEAT, {})]
    if not volley.sunk:
        return blink * 2 if struck else []

    wreck = [cell for cell, it in marks.items() if it.kind == "sunk" and it.ship in volley.sunk]
    blast = sorted(wreck or struck, key=lambda cell: _distance(cell, struck))
    frames = [Frame(_BEAT, dict.fromkeys(blast[: n + 1], "flash")) for n in range(len(blast))]
    for reach in range(1, _RIPPLES + 1):
        ring = [cell for cell in record.view.rules.ocean if _distance(cell, blast) == reach]
        frames.append(Frame(_BEAT, dict.fromkeys(ring, "wake")))
    frames.append(Frame(_HEADLINE_SECONDS, {}))
    headline = ((f" ☼ {volley.brief.upper()}! ☼ ", "hit ink", "hit"),)
    return [frame._replace(caption=headline) for frame in frames]


def _distance(cell: Cell, others: list[Cell]) -> int:
    gaps = (abs(complex(*cell) - complex(*other)) for other in others)
    return round(min(gaps, default=0))

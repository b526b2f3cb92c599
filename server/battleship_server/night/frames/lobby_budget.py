"""Cutting a crowded lobby down to a frame that every guest can take.

A party never comes near these budgets. Together they keep the frame under 1 MiB, which is half of a
guest's outbox and the default frame limit of some WebSocket libraries.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from typing import TypeVar

from pydantic import TypeAdapter

from battleship_shared.lobby import Standing

PLAYERS_BYTES = 130_000
TABLES_BYTES = 120_000
GAMES_BYTES = 160_000
STANDINGS_BYTES = 60_000
TOURNAMENTS_BYTES = 440_000
ACTIONS_BYTES = 50_000

Row = TypeVar("Row")


def fitted(rows: Iterable[Row], budget: int) -> tuple[Row, ...]:
    """The first rows, as many as fit."""
    kept = []
    for row in rows:
        budget -= _size(row)
        if budget < 0:
            break
        kept.append(row)
    return tuple(kept)


def fitted_standings(rows: Sequence[Standing]) -> tuple[Standing, ...]:
    """The head-to-head records go before any player does."""
    whole = fitted(rows, STANDINGS_BYTES)
    if len(whole) == len(rows):
        return whole
    return fitted((replace(row, against=()) for row in rows), STANDINGS_BYTES)


def _size(row: object) -> int:
    """In the frame, with its comma."""
    kind: type = type(row)
    return len(_adapter(kind).dump_json(row)) + 1


@cache
def _adapter(kind: type) -> TypeAdapter[object]:
    return TypeAdapter(kind)

"""Cutting a crowded lobby down to a frame that every guest can take.

A party never comes near these budgets. Together they keep the frame under 1 MiB, which is half of a
guest's outbox and the default frame limit of some WebSocket libraries.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import TypeVar

from pydantic import TypeAdapter

from battleship_shared.lobby import Bracket, Standing

PLAYERS_BYTES = 160_000
TABLES_BYTES = 120_000
GAMES_BYTES = 160_000
STANDINGS_BYTES = 60_000
TOURNAMENTS_BYTES = 440_000
# A round robin of 32 has 496.
_MOST_PAIRINGS = 500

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


def fitted_tournaments(tournaments: Sequence[Bracket]) -> tuple[Bracket, ...]:
    """Unfinished ones come before finished ones, and a place for each before all its pairings."""
    won = [bracket for bracket in tournaments if bracket.champion]
    wanted = [*(bracket for bracket in tournaments if not bracket.champion), *reversed(won)]
    outlines = fitted(map(_outline, wanted), TOURNAMENTS_BYTES)
    spare = TOURNAMENTS_BYTES - sum(map(_size, outlines))
    kept = {bracket.tournament: bracket for bracket in _filled(outlines, wanted, spare)}
    return tuple(kept[bracket.tournament] for bracket in tournaments if bracket.tournament in kept)


def _outline(bracket: Bracket) -> Bracket:
    """A round robin with only its games under way. A knockout is small, and means nothing cut."""
    if bracket.format == "knockout":
        return bracket
    live = tuple(pairing for pairing in bracket.pairings if pairing.game and not pairing.outcome)
    return replace(bracket, pairings=live, omitted_pairings=len(bracket.pairings) - len(live))


def _filled(
    outlines: Sequence[Bracket], wholes: Sequence[Bracket], spare: int
) -> Iterator[Bracket]:
    for outline, whole in zip(outlines, wholes, strict=False):
        small = len(whole.pairings) <= _MOST_PAIRINGS
        if small and (extra := _size(whole) - _size(outline)) <= spare:
            spare -= extra
            yield whole
        else:
            yield outline


def _size(row: object) -> int:
    """In the frame, with its comma."""
    kind: type = type(row)
    return len(_adapter(kind).dump_json(row)) + 1


@cache
def _adapter(kind: type) -> TypeAdapter[object]:
    return TypeAdapter(kind)

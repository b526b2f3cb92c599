"""Who ranks above whom, and why: for tournament tables, standings, podiums and files."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from battleship_server.engine.moves import PlayerId
from battleship_shared.cells import SIZE
from battleship_shared.rules import SMALL_SIZE

_TIE_BREAKS = "Ties go to the games between those tied, then to the quickest sinking of a fleet."
BY_WINS = f"Ranked by most wins, then fewest losses. {_TIE_BREAKS}"
BY_MARGIN = f"Ranked by wins minus losses, then most wins. {_TIE_BREAKS}"


class Tiebreak(NamedTuple):
    words: str
    """With `{}` where the rival's name goes."""
    rival: PlayerId

    def told(self, name_of: Callable[[PlayerId], str]) -> str:
        return self.words.format(name_of(self.rival))


class Row(NamedTuple):
    """One player's results. `rank` fills in the last two fields."""

    player: PlayerId
    wins: int
    losses: int
    fewest_shots: int | None = None
    fewest_shots_small: int | None = None
    withdrawn: bool = False
    place: int = 0
    tiebreak: Tiebreak | None = None

    @property
    def has_played(self) -> bool:
        return bool(self.wins or self.losses)

    @property
    def quickest(self) -> tuple[float, int]:
        """The share of the board that their quickest sinking took, and that board's size."""
        boards = {SIZE: self.fewest_shots, SMALL_SIZE: self.fewest_shots_small}
        shares = ((shots / size**2, size) for size, shots in boards.items() if shots)
        return min(shares, default=(math.inf, 0))


def rank(
    rows: Iterable[Row],
    wins_against: Callable[[PlayerId], Mapping[PlayerId, int]],
    *,
    by_margin: bool = False,
) -> tuple[Row, ...]:
    """Best first. Those who are wholly level share a place, and keep the order they came in."""
    tied: dict[tuple[int, int], list[Row]] = defaultdict(list)
    for row in rows:
        tied[row.wins, row.losses].append(row)

    scored: list[tuple[tuple[float, ...], Row]] = []
    for group in tied.values():
        beaten = {it.player: wins_against(it.player) if group[1:] else {} for it in group}
        scores = {row: _score(row, beaten, by_margin) for row in group}
        group.sort(key=scores.__getitem__)
        for index, row in enumerate(group):
            tiebreak = _tiebreak(group, index, scores, beaten) if row.has_played else None
            scored.append((scores[row], row._replace(tiebreak=tiebreak)))

    scored.sort(key=lambda it: it[0])
    places: dict[tuple[float, ...], int] = {}
    return tuple(
        row._replace(place=places.setdefault(score, place))
        for place, (score, row) in enumerate(scored, 1)
    )


_Beaten = Mapping[PlayerId, Mapping[PlayerId, int]]
"""For each of those with the same wins and losses, their wins against each opponent."""


def _score(row: Row, beaten: _Beaten, by_margin: bool) -> tuple[float, ...]:
    """The lowest ranks highest."""
    record = (row.losses - row.wins, -row.wins) if by_margin else (-row.wins, row.losses)
    return not row.has_played, row.withdrawn, *record, -_among_tied(row, beaten), row.quickest[0]


def _among_tied(row: Row, beaten: _Beaten) -> int:
    return sum(wins for rival, wins in beaten[row.player].items() if rival in beaten)


def _tiebreak(
    group: list[Row], index: int, scores: Mapping[Row, tuple[float, ...]], beaten: _Beaten
) -> Tiebreak | None:
    """How a row compares with the tied one below it or, for the last of them, above it."""
    row, above, below = group[index], group[max(index - 1, 0) : index], group[index + 1 : index + 2]
    for rival in (*above, *below):
        if scores[rival] == scores[row]:
            return Tiebreak("Level with {}", rival.player)
    for rival in below:
        return Tiebreak(f"Ahead of {{}}: {_reason(row, rival, beaten)[0]}", rival.player)
    for rival in above:
        return Tiebreak(f"Behind {{}}: {_reason(rival, row, beaten)[1]}", rival.player)
    return None


def _reason(ahead: Row, behind: Row, beaten: _Beaten) -> tuple[str, str]:
    """What separates two rows, as said of the one ahead and of the one behind."""
    if behind.withdrawn and not ahead.withdrawn:
        return "stayed in", "withdrew"
    if _among_tied(ahead, beaten) > _among_tied(behind, beaten):
        won = beaten[ahead.player].get(behind.player, 0)
        if won > beaten[behind.player].get(ahead.player, 0):
            return "beat them", "lost to them"
        return "more wins against those tied", "fewer wins against those tied"
    (_, board), (_, their_board) = ahead.quickest, behind.quickest
    if not their_board:
        return "sank a whole fleet", "sank no whole fleet"
    allowing = "" if board == their_board else ", for the size of the board"
    return f"sank a fleet in fewer shots{allowing}", f"needed more shots{allowing}"

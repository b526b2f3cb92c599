"""The confetti around a winner's verdict and a champion's podium."""

from collections.abc import Iterable
from random import Random

from textual.content import Content

_FLAKES = "*+·•♦"
_INKS = ("$gold", "$good", "$calm", "$bad")
_DENSITY = 0.09
_CLEARANCE = 2


def amid_confetti(lines: Iterable[Content], width: int, moment: int) -> list[Content]:
    """The lines, centred. The confetti is a row lower with each moment."""
    return [_over(_sky(width, Random(y - moment)), line) for y, line in enumerate(lines)]


def _sky(width: int, rng: Random) -> Content:
    flakes = ((rng.choice(_FLAKES), rng.choice(_INKS)) for _ in range(width))
    return Content.assemble(*(flake if rng.random() < _DENSITY else " " for flake in flakes))


def _over(sky: Content, line: Content) -> Content:
    left = max(0, len(sky) - line.cell_length) // 2
    gap = min(_CLEARANCE, left) if line else 0
    return sky[: left - gap] + line.pad(gap, gap) + sky[left + line.cell_length + gap :]

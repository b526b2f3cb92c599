"""A fleet by name, with its damage, in the room that there is beneath its board."""

from collections.abc import Sequence

from textual.content import Content

from battleship_client.model.damage import Damage
from battleship_client.tui.game.layout import Layout
from battleship_client.tui.look.text import muted, styled

_CARDS_A_ROW = 5
_NARROWEST_CARD = 11


def roster(fleet: Sequence[Damage], layout: Layout) -> list[Content]:
    width, is_roomy = layout.side, layout.is_roomy
    most_rows = 1 if layout.is_tight else 2
    card = width // _CARDS_A_ROW
    if most_rows > 1 and card >= _NARROWEST_CARD and (is_roomy or len(fleet) <= _CARDS_A_ROW):
        rows = [fleet[at : at + _CARDS_A_ROW] for at in range(0, len(fleet), _CARDS_A_ROW)]
        has_states = is_roomy and len(rows) == 1
        return [line for row in rows[:2] for line in _cards(row, card, has_states)]
    # Pips give way to a figure, and only then are names cut, as far as they must be.
    for letters, damage in ((width, _pips), (width, _figure), (4, _pips), (3, _pips), (2, _pips)):
        lines = _flowing([_name(it, letters) + " " + damage(it) for it in fleet], width)
        if len(lines) <= most_rows:
            break
    return lines[:most_rows]


def _flowing(entries: list[Content], width: int) -> list[Content]:
    lines: list[list[Content]] = [[]]
    for entry in entries:
        if lines[-1] and sum(it.cell_length + 1 for it in lines[-1]) + entry.cell_length > width:
            lines.append([])
        lines[-1].append(entry)
    return [Content(" ").join(line) for line in lines]


def _cards(fleet: Sequence[Damage], width: int, has_states: bool) -> list[Content]:
    scale = max(1, (width - 1) // max(len(ship.hits) for ship in fleet))
    rows = [
        [_name(ship, width) for ship in fleet],
        [_silhouette(ship, min(scale, 3)) for ship in fleet],
        *([[_state(ship) for ship in fleet]] if has_states else []),
    ]
    return [
        Content("  ") + Content().join(it.truncate(width, pad=True) for it in row) for row in rows
    ]


def _name(ship: Damage, letters: int) -> Content:
    return styled(ship.name[:letters], "strike $muted" if ship.is_sunk else "")


def _pips(ship: Damage) -> Content:
    if ship.is_sunk:
        return styled("×" * len(ship.hits), "$bad")
    return Content().join(styled("X", "bold $bad") if hit else muted("■") for hit in ship.hits)


def _figure(ship: Damage) -> Content:
    """How many of the ship's cells are not known to be hit."""
    if ship.is_sunk:
        return styled("×", "$bad")
    return styled(str(ship.hits.count(False)), "bold $bad" if any(ship.hits) else "$muted")


def _silhouette(ship: Damage, scale: int) -> Content:
    length = scale * len(ship.hits)
    if ship.is_sunk:
        return styled(("×░░"[:scale] * len(ship.hits))[: length - 1] + "►", "$bad")
    cells = [
        styled("X".center(scale), "bold reverse $bad") if hit else muted("■" * scale)
        for hit in ship.hits
    ]
    if not ship.hits[-1]:
        cells[-1] = muted("■" * (scale - 1) + "►")
    return Content().join(cells)


def _state(ship: Damage) -> Content:
    if ship.is_sunk:
        return styled("sunk", "$bad")
    if hits := sum(ship.hits):
        return styled(f"{hits} of {len(ship.hits)} hit", "$gold")
    return muted("afloat")

"""Volleys as one viewer is told them: with sentences, and with the wrecks that they prove."""

from collections.abc import Sequence
from dataclasses import replace

from battleship_server.engine.game import Game
from battleship_server.engine.wrecks import proven_wrecks
from battleship_shared.cells import Cell
from battleship_shared.fleet import Fleet, ship_cells
from battleship_shared.text import count, listed, possessive
from battleship_shared.volley import Volley


def told(
    game: Game,
    turn: int,
    names: Sequence[str],
    you: int | None,
    own_fleet: Fleet | None,
    own_side: str = "You",
) -> Volley:
    volley = game.volleys[turn]
    shooter, owner = names[volley.by], possessive(names[1 - volley.by])
    ships = volley.ships or (None,) * len(volley.cells)
    if you == volley.by:
        shooter, owner = own_side, "their"
    elif you is not None:
        shooter, owner = "They", "your"
        # They can see for themselves which of their ships were hit, whatever the rules tell.
        covered = ship_cells(game.rules, own_fleet) if own_fleet else {}
        named = {cell: game.rules.ships[index].name for cell, index in covered.items()}
        ships = tuple(map(named.get, volley.cells)) if own_fleet else ships

    text = f"{_opening(volley, shooter)}: {_outcome(volley, ships, owner)}."
    if not volley.sunk:
        return replace(volley, text=text, brief=f"{shooter} {_brief(volley, ships, owner)}")
    sank = f"{shooter} sank {owner} {listed(list(volley.sunk))}"
    so_far = [it for it in game.volleys[: turn + 1] if it.by == volley.by]
    return replace(
        volley,
        text=f"{text} {sank}!",
        brief=f"{shooter} sank {len(volley.sunk)} ships" if volley.sunk[1:] else sank,
        wrecks=proven_wrecks(game.rules, so_far),
    )


def _opening(volley: Volley, shooter: str) -> str:
    """`You fired at D7`."""
    chosen = len(volley.cells) - volley.filled
    fired = "ran out of time and fired" if volley.timed_out else "fired"
    added = f", and at random at {_spaced(volley.cells[chosen:])}" if volley.filled else ""
    extra = "Extra turn: " if volley.extra else ""
    return f"{extra}{shooter} {fired} at {_spaced(volley.cells[:chosen])}{added}"


def _outcome(volley: Volley, ships: Sequence[str | None], owner: str) -> str:
    """`hit on your Cruiser`, `2 hits (A1 Carrier, B4 Cruiser)`."""
    if len(volley.cells) == 1 and volley.marks:
        return f"hit on {owner} {ships[0]}" if ships[0] and not volley.sunk else volley.marks[0]
    if not volley.hits:
        return "all missed"
    answers = zip(volley.cells, ships, volley.marks or ("miss",) * len(ships), strict=True)
    struck = [
        f"{cell} {ship or ''}".strip() for cell, ship, mark in answers if ship or mark == "hit"
    ]
    return count(volley.hits, "hit") + (f" ({', '.join(struck)})" if struck else "")


def _brief(volley: Volley, ships: Sequence[str | None], owner: str) -> str:
    """`missed at D7`, `hit your Cruiser`, `hit with 2 of 5`."""
    if volley.cells[1:]:
        return f"hit with {volley.hits} of {len(volley.cells)}" if volley.hits else "missed"
    if ships[0]:
        return f"hit {owner} {ships[0]}"
    return f"{'hit' if volley.hits else 'missed'} at {volley.cells[0]}"


def _spaced(cells: Sequence[Cell]) -> str:
    return " ".join(map(str, cells))

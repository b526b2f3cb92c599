"""The tips that explain a player's first game. Each is given once ever."""

from collections.abc import Iterator
from typing import Literal

from battleship_client.model.record import Record
from battleship_client.settings import Settings
from battleship_shared.text import count

Tip = Literal["goal", "placing", "shot", "hit"]


def due(record: Record) -> Iterator[Tip]:
    """The tips that suit this moment of the game."""
    if record.must_place:
        yield from ("goal", "placing")
    elif record.is_mine and record.is_fighting and not record.my_team:
        own = record.volleys_by(record.near)
        if record.is_my_turn and not own:
            yield "shot"
        elif own and own[-1].hits and not own[-1].sunk and not any(it.hits for it in own[:-1]):
            yield "hit"


def take_new(record: Record, settings: Settings) -> list[Tip]:
    """The tips that are due and have never been given. They count as given from now on."""
    if new := [tip for tip in due(record) if tip not in settings.saved.tips_given]:
        with settings.editing() as saved:
            saved.tips_given = list(dict.fromkeys([*saved.tips_given, *new]))
    return new


def sentence(tip: Tip, record: Record, *, is_plain: bool = False) -> str:
    """A tip's words, which fit one line of 80 columns."""
    match tip:
        case "goal":
            return "The goal: find and sink the other fleet before yours is sunk."
        case "placing" if is_plain:
            return "First hide your ships. Only you can see where they lie."
        case "placing":
            return "First hide your ships: move them with the arrows, or just press Enter."
        case "shot" if record.view.rules.salvo:
            shots = count(record.my_shots, "square")
            then = "" if is_plain else ", then Enter"
            return f"Guess where ships hide: type {shots}, B2 D4 and so on{then}."
        case "shot":
            return "Guess where a ship hides: type a square, such as D4, and press Enter."
        case "hit" if record.view.rules.marks_cells:
            return "You found a ship! The rest of it lies in line: try the squares next to it."
        case "hit":
            return "You found a ship! A digit is how many of that salvo hit, but not which."

"""A whole ship or wreck, seen from above. One that lies across heads right; one down, up."""

from collections.abc import Sequence
from functools import lru_cache

from battleship_client.model.marks import Hull
from battleship_client.tui.game.art.canvas import Canvas, Scale

DeckPlan = dict[tuple[int, int], str]
"""A role for each pixel, by its distance from the stern and from the keel."""

_DECKS = ("deck", "second deck", "third deck")
_BURNT = {"hull": "char", "shadow": "", "fitting": "char", "bridge": "rust", "runway": "wreck"}


@lru_cache(maxsize=256)
def draw_ship(hull: Hull, scale: Scale, deck: str, is_painted: bool) -> Canvas:
    """Draw a whole ship. `deck` is its colour, or `wreck` if it is sunk."""
    across, down = (hull.length, 1) if hull.is_across else (1, hull.length)
    canvas = Canvas(scale.columns * across, scale.rows * down)
    if scale.rows == 1 and hull.is_across:
        _small_across(canvas, hull, deck)
    elif scale.rows == 1:
        _small_down(canvas, hull, deck, is_painted)
    elif is_painted:
        _in_pixels(canvas, hull, scale, deck)
    else:
        _in_lines(canvas, hull, scale, deck)
    return canvas


def deck_of(shade: int) -> str:
    """The deck's colour for a shade, which tells apart ships that touch."""
    return _DECKS[shade % len(_DECKS)]


def _lettering(deck: str) -> str:
    return "ember" if deck == "wreck" else "name"


def _pennant(hull: Hull) -> str:
    return hull.name[:3].upper()


def _named_part(hull: Hull, deck: str, choices: Sequence[int]) -> int:
    """The first of those parts that no hit has taken, so that the name can be read."""
    struck = () if deck == "wreck" else hull.struck
    return next((part for part in choices if part not in struck), choices[0])


def _from_the_stern(hull: Hull) -> range:
    return range(hull.length)[:: 1 if hull.is_across else -1]


def _small_across(canvas: Canvas, hull: Hull, deck: str) -> None:
    inside = canvas.columns - 2
    canvas.write(0, 0, "▐", deck)
    canvas.write(canvas.columns - 1, 0, "►", deck)
    if deck == "wreck":
        canvas.write(1, 0, ("×░░" * hull.length)[:inside], "ember", deck)
        if hull.length > 1:
            canvas.write(3 if hull.length > 2 else 1, 0, hull.name[:3], "ember", deck)
        return
    canvas.write(1, 0, "═" * inside, "trim", deck)
    if not hull.struck:
        name = hull.name if len(hull.name) <= inside else hull.name[: min(3, inside)]
        canvas.write(1 + (inside - len(name)) // 2, 0, name, "name", deck)
        return
    # The stern and the bow have room for only two letters.
    part = _named_part(hull, deck, [*range(1, hull.length - 1), 0, hull.length - 1])
    start, end = max(1, 3 * part), min(3 * part + 3, inside + 1)
    canvas.write(start, 0, hull.name[: end - start], "name", deck)


def _small_down(canvas: Canvas, hull: Hull, deck: str, is_painted: bool) -> None:
    is_wreck, last = deck == "wreck", hull.length - 1
    for row in range(1, hull.length):
        plating = " ║ " if is_painted else "└─┘" if row == last else "│║│"
        canvas.write(0, row, "░×░" if is_wreck else plating, "ember" if is_wreck else "trim", deck)
    canvas.write(0, 0, "▄█▄" if is_painted else "/▲\\", deck)
    if is_wreck:
        canvas.write(1, 0, "×", "ember", deck)
    if part := _named_part(hull, deck, [*range(1, hull.length), 0]):
        canvas.write(0, part, hull.name[:3].ljust(3), _lettering(deck), deck)
    elif not is_wreck:
        canvas.write(1, 0, hull.name[:1], "name", deck)


def _in_pixels(canvas: Canvas, hull: Hull, scale: Scale, deck: str) -> None:
    half = scale.rows - 1
    length = canvas.columns if hull.is_across else 2 * canvas.rows
    plan = _outline(hull, length, half)
    plan |= {at: role for at, role in _fittings(hull, length, half).items() if at in plan}
    if deck == "wreck":
        plan = _burnt(plan, length)
    keel = 2 if hull.is_across else (canvas.columns - 1) // 2
    for (along, out), role in plan.items():
        x, y = (along, keel + out) if hull.is_across else (keel + out, length - 1 - along)
        if deck != "wreck" and (along, out + 1) not in plan:
            canvas.dot(x + (not hull.is_across), y + hull.is_across, "shadow")
        canvas.dot(x, y, _coat(role, deck))

    if hull.length > 1:
        column, row = _name_spot(hull, scale, deck)
        x, row = (column, 1) if hull.is_across else (keel - 1, row)
        canvas.write(x, row, _pennant(hull), _lettering(deck), deck)
    elif deck != "wreck":
        canvas.centre(1, hull.name[:1], "name", deck)
    if deck == "wreck":
        for cell in range(hull.length > 1, hull.length):
            along = (2 * cell + 1) * length // (2 * hull.length) - (cell == hull.length - 1)
            x, y = (along, keel) if hull.is_across else (keel, length - 1 - along)
            canvas.write(x, y // 2, "×", "ember", deck)


def _name_spot(hull: Hull, scale: Scale, deck: str) -> tuple[int, int]:
    """The name's first column on a ship that lies across, and its row on one that lies down."""
    part = _named_part(hull, deck, _from_the_stern(hull))
    if part == _from_the_stern(hull)[-1]:
        # The bow tapers, so the name keeps to its wide end.
        return part * scale.columns, scale.rows - 1
    return part * scale.columns + min(2, scale.columns - 3), (part + 1) * scale.rows - 2


def _coat(role: str, deck: str) -> str:
    """The colour for a pixel. A ship being moved is all one colour, but for its fittings."""
    is_plain = role == "deck" or (role in ("hull", "runway") and deck != "deck")
    return deck if is_plain else role


def _outline(hull: Hull, length: int, half: int) -> DeckPlan:
    """The hull's pixels, one short at the stern so that water shows between ships in line."""
    is_round = hull.name == "Submarine"
    plan = {}
    for along in range(1, length):
        to_bow = length - 1 - along
        bow = to_bow if hull.name == "Carrier" or length < 8 else to_bow // 2
        stern = along - 1 if is_round else along + half - 2 if half > 1 else half
        reach = min(half, to_bow if is_round else bow, stern)
        for out in range(-reach, reach + 1):
            plan[along, out] = "hull" if abs(out) == reach and (out or half > 1) else "deck"
    return plan


def _fittings(hull: Hull, length: int, half: int) -> DeckPlan:
    """What stands on the deck, forward of the name."""
    first, last, inner = 6, length - half - 2, range(1 - half, half)
    middle = (first + last) // 2
    plan: DeckPlan = {}
    if hull.name == "Carrier":
        plan |= {(along, out): "runway" for along in range(first, last + 1) for out in inner}
        plan |= {(along, 0): "bridge" for along in range(first, last) if along % 4 in (0, 1)}
        return plan | {(middle + step, -half): "bridge" for step in range(-1, half + 1)}
    if hull.name == "Submarine":
        plan |= {(along, 0): "hull" for along in range(first, last + 1)}
        plan |= {(middle + step, out): "fitting" for step in (-1, 0, 1) for out in inner}
        return plan | {(middle, 0): "bridge"}

    turrets = [last - 3] if hull.length > 1 else []
    if hull.length > 2:
        bridge = first + (last - first) // 4 + (hull.length > 3) * half
        plan |= {(bridge + step, out): "bridge" for step in (-1, 0, 1) for out in inner}
        plan[bridge, 0] = "fitting"
    if hull.length > 3 and last - 8 > first + (last - first) // 4 + half + 1:
        turrets.append(last - 8)
    for turret in turrets:
        plan |= {(turret, out): "fitting" for out in inner}
        plan |= {(turret + step, 0): "fitting" for step in range(1, half + 1)}
    return plan


def _burnt(plan: DeckPlan, length: int) -> DeckPlan:
    """The ship as a wreck: blackened, glowing here and there, and broken in two."""
    crack = length * 3 // 5
    burnt = {}
    for (along, out), role in plan.items():
        if along != crack + out % 2:
            is_glowing = abs(along - crack - out % 2) == 1 or (along * 7 + out * 3) % 11 == 0
            burnt[along, out] = "rust" if is_glowing else _BURNT.get(role, role)
    return burnt


def _in_lines(canvas: Canvas, hull: Hull, scale: Scale, deck: str) -> None:
    """Draw a ship in outline, for terminals that paint no backgrounds."""
    plate = "░" if deck == "wreck" else " "
    name_column, name_row = _name_spot(hull, scale, deck)
    if hull.is_across:
        inside = canvas.columns - 3
        name = hull.name if len(hull.name) <= inside else hull.name[: min(3, inside)]
        if hull.struck and deck != "wreck":
            fill = "─" if canvas.rows == 2 else " "
            name = f"{fill * (name_column - 1)}{hull.name[:3]}".ljust(inside, fill)[:inside]
        if canvas.rows == 2:
            keel = name.center(inside, "░" if deck == "wreck" else "─")
            lines = [f"┌{('×' if deck == 'wreck' else '─') * inside}\\", f"└{keel}/"]
        else:
            lines = [f"┌{'─' * inside}\\", f"│{name.center(inside, plate)} ►", f"└{'─' * inside}/"]
        for row, line in enumerate(lines):
            canvas.write(0, row, line, deck)
        return

    inside = 3 if canvas.columns > 5 else 1
    sides = [f"│{plate * inside}│"] * (canvas.rows - 2)
    for row, line in enumerate(["/▲\\", *sides, f"└{'─' * inside}┘"]):
        canvas.centre(row, line, deck)
    if inside == 3:
        canvas.centre(min(name_row, canvas.rows - 2), _pennant(hull), deck)
        return
    rows = range(1, max(2, canvas.rows - 1))
    # A wreck keeps a row of its plating.
    free = rows[:-1] if deck == "wreck" else [r for r in rows if r // scale.rows not in hull.struck]
    for row, letter in zip(free, _pennant(hull), strict=False):
        canvas.centre(row, letter, deck)

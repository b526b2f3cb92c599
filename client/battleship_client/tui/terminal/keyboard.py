"""Making the shortcut keys work on a keyboard that is not typing Latin letters."""

from textual import events

from battleship_shared.cells import is_part_of_a_cell

_SAME_KEY = {
    letter: latin
    for layout, places in (
        ("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm"),
        ("ію", "s."),
        ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
    )
    for letter, latin in zip(layout, places, strict=True)
}


def as_shortcut(key: events.Key, *, takes_cells: bool = False) -> events.Key:
    """The Latin key in the same place, unless the letter could be meant for a row."""
    modifiers, plus, letter = key.key.rpartition("+")
    if not (latin := _SAME_KEY.get(letter.lower())):
        return key
    if modifiers:
        return events.Key(f"{modifiers}{plus}{latin}", None)
    if takes_cells and (is_part_of_a_cell(letter) or is_part_of_a_cell(latin)):
        return key
    # The T key gives Е, which is a row there, so the letter that looks like T stands in for it.
    latin = "t" if takes_cells and letter.lower() == "т" else latin
    return events.Key(latin, latin)

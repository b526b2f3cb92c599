"""The knockout bracket as a drawing."""

import pytest
from textual.geometry import Size

from battleship_client.tui.night.tree import draw_tree
from battleship_shared.lobby import Bracket, Pairing
from battleship_shared.rules import make_rules


def knockout_won_by_the_first_of(names):
    rounds = (len(names) - 1).bit_length()
    field, pairings = [*names, *[None] * (2**rounds - len(names))], []
    for round in range(1, rounds + 1):
        field, others = field[: len(field) // 2], field[len(field) // 2 :]
        for one, other in zip(field, others, strict=True):
            outcome = "played" if other else "bye"
            pairings.append(Pairing(round, (one, other), winner=one, outcome=outcome))
    drawn = {"pairings": pairings, "champion": names[0], "rounds": ["Round"] * rounds}
    return Bracket("KQXT", "knockout", make_rules("classic"), None, "Ada", **drawn)


@pytest.mark.parametrize("entrants", [2, 3, 8, 21, 32])
@pytest.mark.parametrize("room", [Size(75, 18), Size(195, 49)])
def test_every_name_is_whole_however_little_room_there_is(entrants, room):
    names = [f"李 has a long name {number:02}" for number in range(entrants)]
    bracket = knockout_won_by_the_first_of(names)
    drawing = draw_tree(bracket, room, None)
    text = "\n".join(row.plain for row in drawing.lines)
    assert all(name in text for name in names)
    assert f"├ ★ {bracket.champion}" in text
    for number, spot in drawing.spots.items():
        top = drawing.lines[spot.y].plain
        assert (bracket.pairings[number].players[0] or "(bye)") in top

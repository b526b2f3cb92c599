"""The knockout bracket as a drawing."""

import pytest
from textual.geometry import Size

from battleship_client.tui.night.tree import draw_tree
from battleship_server.engine import brackets
from battleship_shared.lobby import Bracket
from battleship_shared.rules import make_rules


@pytest.mark.parametrize("entrants", [2, 3, 8, 21, 32])
@pytest.mark.parametrize("room", [Size(75, 18), Size(195, 49)])
def test_every_name_is_whole_however_little_room_there_is(entrants, room):
    names = [f"李 has a long name {number:02}" for number in range(entrants)]
    bracket = brackets.draw(Bracket("KQXT", "knockout", make_rules("classic"), None, "Ada"), names)
    while not bracket.champion:
        index, _, winner = next(brackets.due(bracket))
        bracket = brackets.decide(bracket, index, winner, "played")
    drawing = draw_tree(bracket, room, None)
    text = "\n".join(row.plain for row in drawing.lines)
    assert all(name in text for name in names)
    assert f"├ ★ {bracket.champion}" in text
    for number, spot in drawing.spots.items():
        top = drawing.lines[spot.y].plain
        assert (bracket.pairings[number].players[0] or "(bye)") in top

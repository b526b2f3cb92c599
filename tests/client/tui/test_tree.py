"""The knockout bracket as a drawing."""

import pytest

from battleship_client.tui.night.tree import draw_tree
from battleship_server.engine import brackets
from battleship_shared.lobby import Bracket
from battleship_shared.rules import make_rules


@pytest.mark.parametrize("entrants", [2, 3, 8, 21, 32])
def test_every_entrant_and_the_champion_fit_an_80_column_terminal(entrants):
    names = [f"李{number:02}" for number in range(entrants)]
    bracket = brackets.draw(Bracket("KQXT", "knockout", make_rules("classic"), None, "Ada"), names)
    while not bracket.champion:
        index, _, winner = next(brackets.due(bracket))
        bracket = brackets.decide(bracket, index, winner, "played")
    rows = draw_tree(bracket, 75, None)
    text = "\n".join(row.plain for row in rows)
    assert all(name in text for name in names)
    assert f"├ ★ {bracket.champion}" in text
    assert max(row.cell_length for row in rows) <= 75

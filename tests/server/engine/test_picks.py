"""Which of a team's picks are fired, and who called them."""

from battleship_server.engine.picks import choose
from battleship_shared.cells import parse_cell


def chosen(picks, shots, earlier=""):
    """Each pick is a member's letter and a cell. `earlier` has a letter for each cell fired."""
    made = [(pick[0], parse_cell(pick[1:])) for pick in picks.split()]
    return " ".join(f"{who}{cell}" for cell, who in choose(made, {0: earlier}, shots).items())


def test_the_most_picked_go_and_the_first_to_pick_one_called_it():
    assert chosen("aA1 aA2 bA3 bA2 cA3 cA2", 2) == "aA2 bA3"


def test_among_equals_whoever_has_had_fewest_fired_goes_first_and_then_the_earlier_pick():
    assert chosen("aA1 bA2 cA3", 1, earlier="aab") == "cA3"
    assert chosen("aA1 bA2 cA3", 1, earlier="aabbcc") == "aA1"


def test_the_quickest_thumb_does_not_get_a_whole_volley():
    assert chosen("aA1 aA2 aA3 bB1 bB2 cC1", 4) == "aA1 bB1 cC1 aA2"


def test_too_few_picks_give_a_short_volley():
    assert (chosen("aA1", 5), chosen("", 5)) == ("aA1", "")

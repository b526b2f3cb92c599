"""The shared cases in Python. tests/browser/test_cases.py runs them in JavaScript."""

import pytest
from pydantic import TypeAdapter

from battleship_client.words.game import percent
from battleship_client.words.review import to_win
from battleship_shared.fleet import Fleet, fault
from battleship_shared.rules import Rules
from tests.cases.reader import CHANCES, FLEETS


def read(kind, value):
    return TypeAdapter(kind).validate_python(value)


@pytest.mark.parametrize("case", FLEETS.values(), ids=FLEETS)
def test_whether_a_fleet_is_legal(case):
    rules, fleet = read(Rules, case["rules"]), read(Fleet, case["fleet"])
    assert [fault(rules, fleet, index) for index in range(len(fleet))] == case["faults"]


@pytest.mark.parametrize("case", CHANCES, ids=lambda case: case["chance"])
def test_a_chance_is_never_rounded_into_a_certainty(case):
    assert (to_win(case["chance"]), percent(case["chance"])) == (case["to_win"], case["on_a_cell"])

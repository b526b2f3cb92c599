"""What a review's chances say about the last turn."""

import pytest

from battleship_client.model.replay import Replay
from battleship_shared.review import Review, ReviewedMove
from tests.support.fake_server import finished

SHOTS = ("I1", "B7")
# Seat 1 fires last, and gains ten points by it.
MOVES = (ReviewedMove(0, 0, "best", "", swing=-0.1), ReviewedMove(1, 1, "best", "", swing=0.1))


@pytest.mark.parametrize(
    ("reason", "after"),
    [("resigned", 0.3), ("fleet sunk", 1)],
)
def test_the_last_turn_moves_the_chance_by_its_own_answer(record_of, reason, after):
    review = Review((), (), (), winning=(0.5, 0.4), moves=MOVES)
    replay = Replay(record_of(finished(*SHOTS, reason=reason)), review)
    assert replay.winning(0) == pytest.approx([0.5, 0.4, after])
    assert replay.winning(1) == pytest.approx([0.5, 0.6, 1 - after])

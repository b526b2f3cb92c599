"""How a chance of winning is put."""

from types import SimpleNamespace

import pytest

from battleship_client.model.replay import Replay
from battleship_client.words.review import swing
from tests.support.fake_server import finished


@pytest.mark.parametrize(
    ("winning", "sentence"),
    [
        ((0.492, 0.488), "That left your chance of winning at 49%."),
        ((0.6, 0.998), "That took your chance of winning from 60% to >99%."),
        ((0.003, 0.2), "That took your chance of winning from <1% to 20%."),
    ],
)
def test_rounding_claims_no_change_and_no_certainty(record_of, winning, sentence):
    record = record_of(finished("I1", "B7"))
    assert swing(Replay(record, SimpleNamespace(graph=winning)), 0) == sentence

import json

import pytest

from battleship_client.model.record import Record
from battleship_shared.wire import read_message
from tests.support.hand_clock import HandClock


@pytest.fixture
def record_of():
    """The record that a client holds after these views."""

    def merge(*views):
        record = None
        for view in views:
            record = Record.merge(record, read_message(json.dumps(view)), HandClock())
        return record

    return merge


@pytest.fixture
def clock():
    return HandClock()

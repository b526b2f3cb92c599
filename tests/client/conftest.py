import json

import pytest

from battleship_client.model.record import Record
from battleship_shared.wire import read_message


@pytest.fixture
def record_of():
    """The record that a client holds after these views."""

    def merge(*views):
        record = None
        for view in views:
            record = Record.merge(record, read_message(json.dumps(view)))
        return record

    return merge

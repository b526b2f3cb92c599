"""A server with its guards up, shared by the tests of those guards."""

import pytest

from tests.support.server import QuickServer


@pytest.fixture(scope="module")
def guarded_server(tmp_path_factory):
    """Its password is `sésame`, and its rate limit is low."""
    options = "--password", "sésame", "--rate-limit", "1", "--advertise", "https://games.example"
    server = QuickServer(tmp_path_factory.mktemp("guarded") / "server", *options).start()
    yield server
    server.kill()
    assert not server.log

"""The OpenSSH client, and a server with its door open."""

import pytest

from tests.support.server import QuickServer
from tests.support.ssh import ssh

__all__ = ["ssh"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = QuickServer(tmp_path_factory.mktemp("ssh") / "server", "--ssh", "0").start()
    yield server
    server.kill()
    assert server.log == ""

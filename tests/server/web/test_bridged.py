"""A server in a bridged container shows each visitor the address at which they reached it."""

import sys

import httpx
import pytest

from tests.support.patience import PATIENCE

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SSH door")


def front_page(server, host):
    return httpx.get(server.url, headers={"host": host}, trust_env=False, timeout=PATIENCE).text


def test_the_address_that_one_visitor_asks_for_is_shown_to_no_other(start_server):
    server = start_server("--bridged", "--ssh", "0")
    for host in ("192.168.1.66", "192.168.1.20"):
        assert f"@{host}" in front_page(server, f"{host}:9000")
    assert "192.168.1." not in front_page(server, "localhost:9000")


def test_an_advertised_address_is_never_replaced(start_server):
    server = start_server("--bridged", "--ssh", "0", "--advertise", "den-pc")
    assert "@den-pc" in front_page(server, "192.168.1.20:9000")

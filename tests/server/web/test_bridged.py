"""A server in a bridged container shows guests the address at which it is really reached."""

import sys

import httpx
import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SSH door")


def front_page(server, host):
    return httpx.get(server.url, headers={"host": host}, trust_env=False).text


def test_the_first_lan_address_that_is_asked_for_is_shown_to_all(start_server):
    server = start_server("--bridged", "--ssh", "0")
    for host in ("localhost:9000", "elsewhere.example", "8.8.8.8:9000"):
        assert "@127.0.0.1" in front_page(server, host)
    for host in ("192.168.1.20:9100", "192.168.1.66:9000"):
        assert "@192.168.1.20" in front_page(server, host)
    assert "192.168.1.20:9100" in front_page(server, "localhost:9000")


def test_an_advertised_address_is_never_replaced(start_server):
    server = start_server("--bridged", "--ssh", "0", "--advertise", "den-pc")
    assert "@den-pc" in front_page(server, "192.168.1.20:9000")

"""Announcing, with a stand-in for Zeroconf so that nothing is sent."""

import asyncio
from ipaddress import ip_address
from types import SimpleNamespace

from battleship_server.net import announce
from tests.support.players import eventually


async def test_each_family_has_its_own_announcer_and_one_failing_spares_the_other(
    monkeypatch, caplog
):
    opened, announced = [], []

    class Zeroconf:
        def __init__(self, interfaces):
            (self.family,) = interfaces
            opened.append(self.family)

        async def __aenter__(self):
            if self.family == 6 and opened.count(self.family) < 5:
                raise OSError("Cannot assign requested address")
            return self

        async def __aexit__(self, *_):
            pass

        async def async_register_service(self, service, **_):
            announced.append(self.family)

    monkeypatch.setattr(announce, "AsyncZeroconf", Zeroconf)
    monkeypatch.setattr(announce, "ready_interfaces", lambda version: set())
    monkeypatch.setattr(announce, "address_batches", lambda version: [[version]])
    monkeypatch.setattr(announce, "_LOOK_SECONDS", 0.001)
    own = SimpleNamespace(port=9000, ips=[ip_address("192.168.1.5"), ip_address("fd00::5")])
    running = asyncio.create_task(announce.Announcer("Den", "0" * 32, own).run())
    await eventually(lambda: len(announced) == 2)
    running.cancel()
    assert (announced, caplog.text) == ([4, 6], "")

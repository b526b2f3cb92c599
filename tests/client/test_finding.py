"""Finding a server that was used before. tests/e2e covers those that are announced."""

import httpx
import ifaddr

from battleship_client import discovery
from battleship_client.settings import KnownServer, Settings
from tests.support.patience import PATIENCE


async def test_a_search_with_nothing_yet_waits_for_an_answer_on_its_way(
    shared_server, home, monkeypatch
):
    monkeypatch.setattr(discovery, "_SEARCH_SECONDS", 0)
    identity = httpx.get(f"{shared_server.url}/health", trust_env=False, timeout=PATIENCE).json()[
        "identity"
    ]
    settings = Settings(home)
    settings.saved.servers[identity] = KnownServer(addresses=[shared_server.address])
    found = await discovery.find_servers(settings)
    assert [str(server.address) for server in found] == [shared_server.address]


async def test_every_adapter_is_browsed_twenty_at_a_time_and_each_family_apart(home, monkeypatch):
    asked = []

    def no_multicast(interfaces, unicast):
        asked.extend([] if unicast else [interfaces])
        raise OSError

    bridges = [f"172.18.{number}.1" for number in range(30)]
    ips = [ifaddr.IP(ip, 24, "") for ip in (("fd00::5", 0, 0), *bridges)]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("", "", ips)])
    monkeypatch.setattr(discovery, "AsyncZeroconf", no_multicast)
    monkeypatch.setattr(discovery, "_SEARCH_SECONDS", 0)
    monkeypatch.delenv("BATTLESHIP_NO_DISCOVERY")
    await discovery.find_servers(Settings(home))
    assert asked == [bridges[:20], bridges[20:], ["fd00::5"]]

"""Finding a server that was used before. tests/e2e covers those that are announced."""

import httpx

from battleship_client import discovery
from battleship_client.settings import KnownServer, Settings


async def test_a_search_with_nothing_yet_waits_for_an_answer_on_its_way(
    shared_server, home, monkeypatch
):
    monkeypatch.setattr(discovery, "_SEARCH_SECONDS", 0)
    identity = httpx.get(f"{shared_server.url}/health", trust_env=False).json()["identity"]
    settings = Settings(home)
    settings.saved.servers[identity] = KnownServer(addresses=[shared_server.address])
    found = await discovery.find_servers(settings)
    assert [str(server.address) for server in found] == [shared_server.address]

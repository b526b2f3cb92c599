"""A game through nginx and through Caddy, each set up as docs/hosting.md says."""

import os
import re
import socket
import subprocess
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from tests.support import players
from tests.support.patience import PATIENCE
from tests.support.players import eventually, play_out, start_battle

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"
NAME = "laptop.fritz.box"


def example(language):
    return re.search(f"```{language}\n(.*?)```", HOSTING.read_text("utf-8"), re.DOTALL)[1]


def nginx(folder, site):
    site = site.replace("listen ", "listen 127.0.0.1:")
    frame = "daemon off; master_process off; pid pid; events {}"
    (folder / "conf").write_text(f"{frame} http {{ access_log off; {site} }}")
    return ["nginx", "-p", folder, "-c", "conf", "-e", "stderr"]


def caddy(folder, site):
    (folder / "Caddyfile").write_text(f"{{\nadmin off\ndefault_bind 127.0.0.1\n}}\n{site}")
    return ["caddy", "run", "--config", folder / "Caddyfile"]


def is_listening(port):
    with socket.socket() as caller:
        return caller.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def behind(start_server, tmp_path, monkeypatch):
    """Start a server behind a proxy, which players then reach as a page at `NAME` would."""
    with ExitStack() as running:

        async def start(proxy, site):
            with socket.create_server(("127.0.0.1", 0)) as spare:
                port = spare.getsockname()[1]
            command = re.search(r"battleship-server (.*:8080.*)", HOSTING.read_text("utf-8"))[1]
            server = start_server(*command.replace("8080", str(port)).split())
            ports = {"8080": str(port), "9000": str(server.port)}
            site = re.sub("8080|9000", lambda found: ports[found[0]], site)
            own_folders = {"XDG_DATA_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
            process = subprocess.Popen(proxy(tmp_path, site), env=os.environ | own_folders)
            running.callback(process.wait)
            running.callback(process.terminate)
            await eventually(lambda: is_listening(port))

            origin = f"http://{NAME}:{port}"
            dial = partial(connect, host="127.0.0.1", port=port, origin=origin, proxy=None)
            monkeypatch.setattr(players, "connect", dial)
            web = httpx.Client(
                base_url=f"http://127.0.0.1:{port}/battleship",
                headers={"host": f"{NAME}:{port}"},
                follow_redirects=True,
                trust_env=False,
                timeout=PATIENCE,
            )
            return SimpleNamespace(
                server=server,
                origin=origin,
                socket_url=f"ws://{NAME}:{port}/battleship/ws",
                dial=dial,
                web=running.enter_context(web),
            )

        yield start


@pytest.mark.parametrize(
    ("proxy", "site"),
    [
        (nginx, example("nginx")),
        (nginx, example("nginx").replace("$http_host", "$host")),
        (nginx, re.sub(r".* Host .*", "", example("nginx"))),
        (caddy, example("caddyfile")),
    ],
    ids=["nginx", "nginx with $host", "nginx without Host", "Caddy"],
)
async def test_a_game_is_played_through_the_proxy(behind, arrive, proxy, site):
    way = await behind(proxy, site)
    for page in ("play", "wall"):
        shown = way.web.get(f"{page}/").raise_for_status()
        assert shown.url.path == f"/battleship/{page}"
        way.web.get(re.search(r'type="module" src="(.*?)"', shown.text)[1]).raise_for_status()
    assert 'data-advice=""' in shown.text
    assert f"battleship join {way.origin}/battleship<" in way.web.get("").text

    ada, lin = await arrive(way), await arrive(way)
    await start_battle(ada, lin)
    assert (await play_out(ada, lin))["reason"] == "fleet sunk"
    assert way.server.log == ""
    with pytest.raises(InvalidStatus, match="403"):
        await way.dial(way.socket_url, origin="https://other.example")


async def test_a_proxy_that_passes_no_websockets_is_named_to_the_host_and_the_page(behind):
    way = await behind(nginx, re.sub(r".*upgrade.*", "", example("nginx")))
    with pytest.raises(InvalidStatus, match="400"):
        await way.dial(way.socket_url)
    assert "must pass on the Upgrade" in way.server.log
    assert way.web.get("why-no-socket", params={"origin": way.origin}).json()["cause"] == "blocked"

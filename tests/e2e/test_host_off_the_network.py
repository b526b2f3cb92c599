"""The host's own link goes down in a clocked game, between network namespaces."""

import subprocess
from types import SimpleNamespace

import asyncssh
import pytest

from tests.support.players import start_battle

CLOCKED = {"clock": {"turn": 300}}


@pytest.fixture
def laptop(lan):
    """It has a second network, which stays up and which no guest comes over."""
    machine = lan.machine()
    machine.add_dead_end("wlan0", "192.168.1.5")
    return machine


@pytest.fixture
def server(laptop, start_server):
    with laptop.inside():
        return start_server("--host", "0.0.0.0", "--ssh", "9022")


def set_link(machine, state):
    subprocess.run(["ip", "-n", machine.namespace, "link", "set", "eth0", state], check=True)


async def test_no_clock_or_absence_runs_against_a_guest_until_the_link_is_back(
    lan, laptop, server, arrive
):
    phone = lan.machine()
    with laptop.inside():
        host = await arrive(server, host_key=server.host_key)
    with phone.inside():
        lin = await arrive(SimpleNamespace(socket_url=f"ws://{laptop.ip}:{server.port}/ws"))
    await start_battle(lin, host, options=CLOCKED)
    await lin.drop()
    await host.until(lambda: host.view.get("claim_in"))

    set_link(laptop, "down")
    stopped = await host.sees(paused=True)
    set_link(laptop, "up")
    # Ten seconds pass here, in which guests may reconnect.
    resumed = await host.sees(paused=False)
    for countdown in ("time_left", "claim_in"):
        assert resumed[countdown] == pytest.approx(stopped[countdown], abs=2)

    with phone.inside():
        await lin.connect()
    await lin.fire("A1")
    await host.sees(turn=1)


async def test_the_network_that_an_ssh_guest_came_over_counts(lan, laptop, server, arrive):
    with laptop.inside():
        host = await arrive(server, host_key=server.host_key)
    game = (await host.do("create", options=CLOCKED))["game"]
    key = asyncssh.generate_private_key("ssh-ed25519")
    alone = {"known_hosts": None, "agent_path": None, "config": None}
    with lan.machine().inside():
        line = await asyncssh.connect(laptop.ip, 9022, username="Lin", client_keys=[key], **alone)
    try:
        (await line.create_process()).stdin.write(f"join {game}\n")
        await host.sees(phase="placing", paused=False)
        set_link(laptop, "down")
        await host.sees(paused=True)
    finally:
        line.abort()

"""Who is nearby, and when the host is off the network, between network namespaces."""

import socket
import subprocess
from contextlib import closing

import asyncssh
import httpx
import pytest

from battleship_server.net import adapters
from battleship_server.net.addresses import OwnAddresses
from tests.support.patience import PATIENCE
from tests.support.players import Player, eventually


def ip(namespace, *commands):
    subprocess.run(
        ["ip", "-n", namespace, "-b", "-"], input="\n".join(commands).encode(), check=True
    )


@pytest.mark.parametrize(
    ("own", "peer", "password", "admitted"),
    [
        ("2001:db8:1::1/64", "2001:db8:1::2/64", "", True),
        ("2001:db8:1::1/64", "2001:db8:2::2/64", "", False),
        ("2001:db8:1::1/64", "2001:db8:2::2/64", "sesame", True),
        ("203.0.113.1/24", "100.64.0.2/24", "", True),
        ("203.0.113.1/24", "198.51.100.2/24", "", False),
    ],
)
async def test_a_distant_guest_gets_in_only_where_there_is_a_password(
    lan, start_server, own, peer, password, admitted
):
    host, guest = lan.machine(), lan.machine()
    for machine, near, far in ((host, own, peer), (guest, peer, own)):
        ip(machine.namespace, "address flush dev eth0 scope global", f"address add {near} dev eth0")
        ip(machine.namespace, f"route add {far.partition('/')[0]} dev eth0")
    address = own.partition("/")[0]
    options = "--host", address, "--ssh", "9022", "--password", password
    with host.inside():
        server = start_server(*options)
    with guest.inside():
        reply = await (ada := Player(server, "Ada", password=password)).connect()
        await ada.drop()
        page = httpx.get(f"{server.url}/play", trust_env=False, timeout=PATIENCE)
        keyless = {"client_keys": None, "agent_path": None, "config": None, "password": ""}
        async with asyncssh.connect(address, 9022, known_hosts=None, **keyless) as line:
            greeting = await (await line.create_process()).stdout.readuntil(".")
    assert reply.get("code") == (None if admitted else "not_allowed")
    assert page.status_code == (200 if admitted else 403)
    assert ("admits only its own network" in greeting) != admitted


@pytest.fixture
def host(lan, monkeypatch):
    """A laptop with Docker and a VPN, which is looked at afresh each time."""
    monkeypatch.setattr(adapters, "_adapters_at", adapters._adapters_at.__wrapped__)
    machine = lan.machine()
    machine.add_dead_end("docker0", "172.17.0.1")
    machine.add_dead_end("tun0", "10.8.0.2")
    with machine.inside():
        yield machine


def listening_on(address, advertised=None):
    with closing(socket.create_server((address, 0))) as listener:
        return OwnAddresses([listener], advertised)


@pytest.mark.parametrize("guest", [None, "10.77.0.9", "10.8.0.9"], ids=["none yet", "LAN", "VPN"])
@pytest.mark.parametrize("loss", ["address", "link", "carrier"])
async def test_the_host_is_cut_off_while_its_network_is_gone(host, loss, guest):
    where, lose, regain = {
        "address": (host.namespace, "address del 10.77.0.1/24", "address add 10.77.0.7/24"),
        "link": (host.namespace, "link set down", "link set up"),
        "carrier": (host.switch, "link set down", "link set up"),
    }[loss]
    device = host.port if loss == "carrier" else "eth0"
    own, private = listening_on("0.0.0.0", "games.example"), listening_on("127.0.0.1")
    await eventually(lambda: not own.is_cut_off)
    own.note_arrival(guest or "127.0.0.1")

    ip(where, f"{lose} dev {device}")
    await eventually(lambda: own.is_cut_off)
    assert not private.is_cut_off
    ip(where, f"{regain} dev {device}")
    await eventually(lambda: not own.is_cut_off)


async def test_only_a_network_that_guests_came_over_counts(host):
    host.add_dead_end("wlan0", "192.168.1.5")
    await eventually(lambda: sum(each.is_on_a_network for each in adapters.adapters()) == 2)
    wired, wireless = listening_on("0.0.0.0"), listening_on("0.0.0.0")
    wired.note_arrival("10.77.0.9")
    wireless.note_arrival("192.168.1.9")
    ip(host.namespace, "link delete wlan0")
    assert (wired.is_cut_off, wireless.is_cut_off) == (False, True)
    wireless.note_arrival("10.77.0.9")
    assert not wireless.is_cut_off


def test_a_container_with_only_virtual_adapters_is_never_cut_off(host):
    ip(host.namespace, "link delete eth0")
    own = listening_on("0.0.0.0")
    assert not own.is_cut_off
    own.note_arrival("10.8.0.9")
    assert not own.is_cut_off


def test_a_peer_is_remote_unless_it_has_one_of_this_machines_addresses(host):
    own = ["127.0.0.1", "::1", "::ffff:127.0.0.1", "10.77.0.1", "::ffff:10.77.0.1", "172.17.0.1"]
    others = ["10.77.0.2", "::ffff:10.77.0.2", "fe80::9%eth0"]
    assert list(filter(listening_on("0.0.0.0").is_remote, own + others)) == others

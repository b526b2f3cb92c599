"""Which address guests are told, and which peers are nearby."""

import ctypes
import socket
import struct
from ipaddress import ip_interface
from types import SimpleNamespace

import ifaddr
import pytest

from battleship_server.net import adapters as adapter_module
from battleship_server.net import addresses
from battleship_server.net.adapters import Adapter
from battleship_server.net.addresses import OwnAddresses, is_nearby, ranked


def adapters(text, with_gateway=()):
    pairs = (pair.split("=") for pair in text.split())
    return [Adapter(name, [ip_interface(ip)], name in with_gateway) for name, ip in pairs]


@pytest.mark.parametrize(
    ("machine", "gateway"),
    [
        ("docker0=172.17.0.1 wlan0=172.20.0.5", set()),
        ("virbr0=192.168.122.1 eth0=10.0.0.5", set()),
        ("tun0=10.8.0.2 wlan0=192.168.1.5", {"tun0"}),
        ("vEthernet=192.168.80.1 Wi-Fi=10.0.0.5", set()),
        ("eth1=192.168.1.5 eth0=10.0.0.5", {"eth0"}),
        ("eth0=fd00::5 eth0=192.168.1.5", set()),
        ("eth0=169.254.3.4 wlan0=10.0.0.5", set()),
        ("docker0=172.17.0.1 eth0=169.254.3.4", set()),
        ("Bluetooth_Device=169.254.9.9 Ethernet=169.254.3.4", set()),
        ("Microsoft_Wi-Fi_Direct=192.168.137.1 Wi-Fi=10.0.0.5", set()),
        ("Ethernet=169.254.3.4 Microsoft_Wi-Fi_Direct=192.168.137.1", set()),
        ("Cisco_AnyConnect_Adapter=192.168.50.2 Wi-Fi=172.20.10.2", set()),
        ("Work=192.168.50.2/32 Wi-Fi=10.0.0.5/24", set()),
        ("Juniper_Networks_Virtual_Adapter=10.8.0.2/24 Wi-Fi=172.20.10.2/28", set()),
        ("Wintun_Userspace_Tunnel=10.8.0.2 Wi-Fi=172.20.10.2", set()),
    ],
)
def test_the_real_network_outranks_containers_vpns_and_ipv6(machine, gateway):
    worse, better = adapters(machine, gateway)
    assert ranked([worse, better]) == [better.addresses[0].ip, worse.addresses[0].ip]


def test_on_windows_a_vpn_and_an_unplugged_adapter_are_off_the_network(monkeypatch):
    # By index: the address, then the interface's type and status as Windows numbers them.
    cards = {1: ("192.168.1.5", 6, 0), 2: ("192.168.7.2", 53, 5), 3: ("10.0.0.5", 71, 5)}

    def get_if_entry(row):
        _, kind, status = cards[struct.unpack_from("I", row, 512)[0]]
        struct.pack_into("I", row, 516, kind)
        struct.pack_into("I", row, 544, status)
        return 0 if len(row) >= 860 else 87

    listed = [
        ifaddr.Adapter("{GUID}", "A card", [ifaddr.IP(ip, 24, "")], index)
        for index, (ip, _, _) in cards.items()
    ]
    windll = SimpleNamespace(iphlpapi=SimpleNamespace(GetIfEntry=get_if_entry))
    monkeypatch.setattr(ctypes, "windll", windll, raising=False)
    monkeypatch.setattr(adapter_module, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(adapter_module, "ask_system", lambda: listed)

    machine = adapter_module._adapters_at.__wrapped__(0)
    assert [adapter.is_on_a_network for adapter in machine] == [False, False, True]
    assert str(ranked(machine)[0]) == "10.0.0.5"


def test_addresses_that_no_guest_can_use_are_left_out():
    assert ranked(adapters("lo=127.0.0.1 lo=::1 eth0=fe80::1")) == []


def test_guests_are_told_the_advertised_address_or_one_that_is_listened_on(monkeypatch):
    monkeypatch.setattr(addresses, "adapters", lambda: adapters("eth0=192.168.1.5"))
    with socket.create_server(("127.0.0.1", 0)) as listening:
        port = listening.getsockname()[1]
        assert str(OwnAddresses([listening], None).public) == f"127.0.0.1:{port}"
        assert str(OwnAddresses([listening], "den-pc").public) == f"den-pc:{port}"


NEARBY = """127.0.0.2 ::1 10.1.2.3 172.31.0.1 192.168.9.9 fd00::5 169.254.3.4 fe80::1%eth0
    100.64.0.1 100.127.255.255 ::ffff:192.168.9.9 203.0.113.9 ::ffff:203.0.113.9 2001:db8:1::9"""
DISTANT = """172.32.0.1 100.128.0.1 203.0.114.9 ::ffff:203.0.114.9 2001:db8:2::9 198.18.0.1
    2001::1 2002:c0a8:101::1 64:ff9b::10.0.0.1 0.0.0.0 unknown"""


def test_only_private_shared_and_on_link_peers_are_nearby(monkeypatch):
    machine = adapters("eth0=203.0.113.5/24 eth0=2001:db8:1::5/64")
    monkeypatch.setattr(addresses, "adapters", lambda: machine)
    assert list(filter(is_nearby, f"{NEARBY} {DISTANT}".split())) == NEARBY.split()

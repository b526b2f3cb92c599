"""Which address guests are told."""

import socket
from ipaddress import ip_address

import pytest

from battleship_server.net import addresses
from battleship_server.net.addresses import OwnAddresses, ranked


def interfaces(text):
    return [(name, ip_address(ip)) for name, ip in (pair.split("=") for pair in text.split())]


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
        ("Wintun_Userspace_Tunnel=10.8.0.2 Wi-Fi=172.20.10.2", set()),
    ],
)
def test_the_real_network_outranks_containers_vpns_and_ipv6(machine, gateway):
    worse, better = interfaces(machine)
    assert ranked([worse, better], gateway) == [better[1], worse[1]]


def test_addresses_that_no_guest_can_use_are_left_out():
    assert ranked(interfaces("lo=127.0.0.1 lo=::1 eth0=fe80::1"), set()) == []


def test_guests_are_told_the_advertised_address_or_one_that_is_listened_on(monkeypatch):
    monkeypatch.setattr(addresses, "_interfaces", lambda: interfaces("eth0=192.168.1.5"))
    with socket.create_server(("127.0.0.1", 0)) as listening:
        port = listening.getsockname()[1]
        assert str(OwnAddresses([listening], None).public) == f"127.0.0.1:{port}"
        assert str(OwnAddresses([listening], "den-pc").public) == f"den-pc:{port}"

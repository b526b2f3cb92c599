"""Which of this machine's addresses a guest is likeliest to reach."""

import re
import socket
import time
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from pathlib import Path

import ifaddr

from battleship_shared.address import Address, parse_address

Ip = IPv4Address | IPv6Address

_VIRTUAL = re.compile(
    r"^(docker|br-|virbr|lxc|lxd|cni|podman|flannel|vmnet|vbox|bridge\d|tun|tap|utun|wg|zt|ppp)"
    r"|tailscale|vpn|wireguard|zerotier|virtualbox|vmware|hyper-v|vethernet|wsl"
    r"|bluetooth|tap-windows|wintun|nordlynx|anyconnect|fortinet|pangp|hamachi|loopback",
    re.IGNORECASE,
)
# Windows keeps this address for its hotspot, whether or not anyone is on it.
_HOTSPOT = ip_address("192.168.137.1")
# Home routers favour the first two. Docker takes the third.
_LIKELIEST = [ip_network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_FRESH_SECONDS = 2


class OwnAddresses:
    """Looked up again as time passes, since a laptop's address can change under a server."""

    def __init__(self, sockets: Iterable[socket.socket], advertised: str | None) -> None:
        bound = [sock.getsockname() for sock in sockets]
        self.port: int = bound[0][1]
        self._bound = [ip_address(host.partition("%")[0]) for host, *_ in bound]
        self._advertised = parse_address(advertised, self.port) if advertised else None
        self._ips: list[Ip] = []
        self._looked_at = -float("inf")

    @property
    def ips(self) -> list[Ip]:
        """Every address that another machine might use, best first."""
        if time.monotonic() - self._looked_at > _FRESH_SECONDS:
            self._looked_at = time.monotonic()
            self._ips = [ip for ip in ranked(_interfaces(), _gateway_names()) if self._hears(ip)]
        return self._ips

    @property
    def local(self) -> Address:
        """Where a client on this machine connects."""
        ip = self._bound[0]
        loopback = "127.0.0.1" if ip.version == 4 else "::1"
        return Address(loopback if ip.is_unspecified else str(ip), self.port)

    @property
    def public(self) -> Address:
        """What to tell guests."""
        if self._advertised:
            return self._advertised
        return Address(str(self.ips[0]), self.port) if self.ips else self.local

    def _hears(self, ip: Ip) -> bool:
        return any(b == ip or (b.is_unspecified and b.version == ip.version) for b in self._bound)


def ranked(interfaces: Iterable[tuple[str, Ip]], with_gateway: set[str]) -> list[Ip]:
    """Real interfaces before Docker's and VPNs', IPv4 before IPv6, the routed one first."""

    def rank(interface: tuple[str, Ip]) -> tuple[bool, bool, bool, int, bool, int]:
        name, ip = interface
        habit = next((i for i, net in enumerate(_LIKELIEST) if ip in net), len(_LIKELIEST))
        virtual = bool(_VIRTUAL.search(name))
        return (
            virtual,
            ip.is_link_local,
            ip == _HOTSPOT,
            ip.version,
            name not in with_gateway,
            habit,
        )

    # A link-local IPv6 address means nothing without the guest's own interface name.
    return [
        ip
        for _, ip in sorted(interfaces, key=rank)
        if not ip.is_loopback and not (ip.version == 6 and ip.is_link_local)
    ]


def ready_interfaces(version: int) -> set[tuple[int | None, str]]:
    """The adapter number and address of each interface that can send in that family now.

    An adapter that is plugged in again has a new number, even with its old address. A new IPv6
    address cannot be bound until the system has checked that no neighbour has it.
    """
    family = socket.AF_INET if version == 4 else socket.AF_INET6
    ready = set()
    for adapter in _adapters():
        for found in adapter.ips:
            if found.is_IPv4 != (version == 4):
                continue
            host, *scope = (found.ip,) if isinstance(found.ip, str) else found.ip
            with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as trial:
                trial.bind((host, 0, *scope))
                ready.add((adapter.index, str(host)))
    return ready


def _adapters() -> list[ifaddr.Adapter]:
    try:
        return list(ifaddr.get_adapters())
    except OSError:
        return []


def _interfaces() -> list[tuple[str, Ip]]:
    return [
        (adapter.nice_name, ip_address(found.ip if isinstance(found.ip, str) else found.ip[0]))
        for adapter in _adapters()
        for found in adapter.ips
    ]


def _gateway_names() -> set[str]:
    """The interfaces that have a default route. Only Linux says so this cheaply."""
    try:
        routes = [line.split() for line in Path("/proc/net/route").read_text().splitlines()]
    except OSError:
        return set()
    return {route[0] for route in routes if route[1:2] == ["00000000"]}

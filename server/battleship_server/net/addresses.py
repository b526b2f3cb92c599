"""This machine's addresses: which to give guests, and how near a peer is to them."""

import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from battleship_server.net.adapters import Adapter, adapters, ask_system
from battleship_shared.address import Address, parse_address

Ip = IPv4Address | IPv6Address

# Windows keeps this address for its hotspot, whether or not anyone is on it.
_HOTSPOT = ip_address("192.168.137.1")
# Home routers favour the first two. Docker takes the third.
_LIKELIEST = [ip_network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# Not `is_private`, which lacks the shared range, and has tunnels from the internet such as Teredo.
_PRIVATE = [*_LIKELIEST, ip_network("100.64.0.0/10"), ip_network("fc00::/7")]


class OwnAddresses:
    def __init__(
        self, sockets: Iterable[socket.socket], advertised: str | None, *, is_bridged: bool = False
    ) -> None:
        bound = [sock.getsockname() for sock in sockets]
        self.port: int = bound[0][1]
        self._bound = [_read(host) for host, *_ in bound]
        self._advertised = parse_address(advertised, self.port) if advertised else None
        self._is_bridged = is_bridged
        self._came_over: set[str] | None = None
        """The real adapters that remote guests have used, once there has been such a guest."""

    @property
    def ips(self) -> list[Ip]:
        """Every address that another machine might use, best first."""
        return [ip for ip in ranked(adapters()) if self._hears(ip)]

    @property
    def local(self) -> Address:
        """The address at which a client on this machine connects."""
        ip = self._bound[0]
        loopback = "127.0.0.1" if ip.version == 4 else "::1"
        return Address(loopback if ip.is_unspecified else str(ip), self.port)

    @property
    def public(self) -> Address:
        """The address to give to guests."""
        if self._advertised:
            return self._advertised
        # A bridged container's own addresses lead nowhere, and a visitor's word could be forged.
        if self._is_bridged:
            return self.local
        return next((Address(str(ip), self.port) for ip in self.ips), self.local)

    @property
    def is_loopback_only(self) -> bool:
        return all(ip.is_loopback for ip in self._bound)

    @property
    def is_cut_off(self) -> bool:
        """Whether every adapter that guests came over is off the network; before any came, all."""
        if self.is_loopback_only:
            return False
        real = {adapter.name for adapter in adapters() if adapter.is_real}
        working = {adapter.name for adapter in adapters() if adapter.is_on_a_network}
        needed = real if self._came_over is None else self._came_over
        return bool(needed) and needed.isdisjoint(working)

    def is_remote(self, peer: str) -> bool:
        """Whether a peer is another machine. Ask as it arrives, since our addresses change."""
        own = (address.ip for adapter in adapters() for address in adapter.addresses)
        # A peer that hung up as it was accepted has no address.
        return bool(peer) and not (ip := _read(peer)).is_loopback and ip not in own

    def note_arrival(self, peer: str) -> None:
        """Note a guest's adapter. One from beyond a router may have used any that works."""
        if self.is_remote(peer):
            working = [adapter for adapter in adapters() if adapter.is_on_a_network]
            used = [adapter for adapter in working if _is_on_link(_read(peer), adapter)] or working
            self._came_over = {adapter.name for adapter in used}.union(self._came_over or ())

    def _hears(self, ip: Ip) -> bool:
        return any(b == ip or (b.is_unspecified and b.version == ip.version) for b in self._bound)


def is_nearby(peer: str) -> bool:
    """Whether that is an address which the internet at large cannot connect from."""
    try:
        ip = _read(peer)
    except ValueError:
        return False
    is_private = ip.is_loopback or ip.is_link_local or any(ip in net for net in _PRIVATE)
    return is_private or any(_is_on_link(ip, adapter) for adapter in adapters())


def ranked(among: Iterable[Adapter]) -> list[Ip]:
    """The addresses, best first: real and plugged in, then IPv4, then the one with a gateway."""

    def rank(pair: tuple[Adapter, Ip]) -> tuple[int, ...]:
        adapter, ip = pair
        habit = next((i for i, net in enumerate(_LIKELIEST) if ip in net), len(_LIKELIEST))
        return (
            not adapter.is_real,
            not adapter.has_carrier,
            ip.is_link_local,
            ip == _HOTSPOT,
            ip.version,
            adapter.is_point_to_point,
            not adapter.has_gateway,
            habit,
        )

    pairs = [(adapter, address.ip) for adapter in among for address in adapter.addresses]
    # A link-local IPv6 address means nothing without the guest's own interface name.
    return [
        ip
        for _, ip in sorted(pairs, key=rank)
        if not ip.is_loopback and not (ip.version == 6 and ip.is_link_local)
    ]


def ready_interfaces(version: int) -> set[tuple[int | None, str]]:
    """The adapter number and address of each interface that can send in that family now.

    An adapter that is plugged in again has a new number, even with its old address. A new IPv6
    address cannot be bound until the system has checked that no neighbour has it.
    """
    family = socket.AF_INET if version == 4 else socket.AF_INET6
    ready = set()
    for adapter in ask_system():
        for found in adapter.ips:
            if found.is_IPv4 != (version == 4):
                continue
            host, *scope = (found.ip,) if isinstance(found.ip, str) else found.ip
            with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as trial:
                trial.bind((host, 0, *scope))
                ready.add((adapter.index, str(host)))
    return ready


def _read(host: str) -> Ip:
    ip = ip_address(host.partition("%")[0])
    return (ip.ipv4_mapped or ip) if isinstance(ip, IPv6Address) else ip


def _is_on_link(ip: Ip, adapter: Adapter) -> bool:
    return any(ip in address.network for address in adapter.addresses)

"""What the system says of this machine's network adapters."""

import re
import socket
import struct
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Interface, IPv6Interface, ip_interface
from pathlib import Path

import ifaddr

_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lxc|lxd|cni|podman|flannel|vmnet|vbox|bridge\d|lo\d*$)"
    r"|^(tun|tap|utun|wg|zt|ppp)"
    r"|tailscale|vpn|wireguard|zerotier|virtualbox|vmware|hyper-v|vethernet|wsl"
    r"|bluetooth|tap-windows|wintun|nordlynx|anyconnect|fortinet|pangp|hamachi|loopback"
    r"|tunnel|\btap\b|juniper|check point|sonicwall|zscaler|cloudflare|mullvad",
    re.IGNORECASE,
)
_SIOCGIFFLAGS, _IFF_RUNNING = 0x8913, 0x40
# Windows's record of an interface, of which these are dwIndex, dwType and dwOperStatus.
_MIB_IFROW = struct.Struct("=512xII24xI312x")
_CONNECTED_OR_OPERATIONAL, _PPP_VIRTUAL_OR_TUNNEL = (4, 5), (23, 53, 131)


@dataclass(frozen=True)
class Adapter:
    name: str
    addresses: list[IPv4Interface | IPv6Interface]
    has_gateway: bool = False
    has_carrier: bool = True
    is_tunnel: bool = False

    @property
    def is_real(self) -> bool:
        """Whether it is not loopback, Docker's or a VPN's, which stay up without a network."""
        return not self.is_tunnel and not _VIRTUAL.search(self.name)

    @property
    def is_point_to_point(self) -> bool:
        """Whether its IPv4 network has no room for guests, which marks a VPN of any name."""
        networks = (address.network for address in self.addresses if address.version == 4)
        return all(network.num_addresses <= 4 for network in networks)

    @property
    def is_on_a_network(self) -> bool:
        """Whether it is connected. A link-local address is no proof: an adapter makes one up."""
        has_address = any(not address.is_link_local for address in self.addresses)
        return self.is_real and self.has_carrier and has_address


def adapters() -> list[Adapter]:
    """The adapters, as of at most a second ago: a laptop's address can change at any time."""
    return _adapters_at(int(time.monotonic()))


@lru_cache(1)
def _adapters_at(_second: int) -> list[Adapter]:
    with_gateway = _gateway_names()
    return [
        Adapter(
            found.nice_name,
            [_with_network(ip) for ip in found.ips],
            found.name in with_gateway,
            *_ask_about_link(found),
        )
        for found in ask_system()
    ]


def ask_system() -> list[ifaddr.Adapter]:
    try:
        return list(ifaddr.get_adapters(include_unconfigured=True))
    except OSError:
        return []


def _with_network(found: ifaddr.IP) -> IPv4Interface | IPv6Interface:
    host, bits = (found.ip, 32) if isinstance(found.ip, str) else (found.ip[0], 128)
    # A prefix that the system does not know is 0, or on Windows 255.
    return ip_interface(f"{host}/{min(found.network_prefix or bits, bits)}")


def _ask_about_link(adapter: ifaddr.Adapter) -> tuple[bool, bool]:
    """Whether it has a carrier, and whether it is a tunnel. An unplugged one keeps its address."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as asker:
            answer = fcntl.ioctl(asker, _SIOCGIFFLAGS, struct.pack("16s24x", adapter.name.encode()))
            return bool(struct.unpack_from("16xH", answer)[0] & _IFF_RUNNING), False
    if sys.platform == "win32":
        import ctypes

        row = ctypes.create_string_buffer(_MIB_IFROW.pack(adapter.index or 0, 0, 0))
        if ctypes.windll.iphlpapi.GetIfEntry(row) == 0:
            _, kind, status = _MIB_IFROW.unpack_from(row)
            return status in _CONNECTED_OR_OPERATIONAL, kind in _PPP_VIRTUAL_OR_TUNNEL
    return True, False


def _gateway_names() -> set[str]:
    """The interfaces that have a default route. Only Linux says so this cheaply."""
    try:
        routes = [line.split() for line in Path("/proc/net/route").read_text().splitlines()]
    except OSError:
        return set()
    return {route[0] for route in routes if route[1:2] == ["00000000"]}

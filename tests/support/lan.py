"""A home network on one Linux machine: network namespaces joined by a bridge."""

import ctypes
import itertools
import os
import secrets
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

OWN_NAMESPACE = Path("/proc/thread-self/ns/net")


@cache
def why_no_lan() -> str | None:
    if sys.platform != "linux" or os.geteuid() != 0:
        return "network namespaces need Linux and root"
    if not (shutil.which("ip") and shutil.which("nft")):
        return "network namespaces need iproute2 and nftables"
    try:
        Lan().close()
    except subprocess.CalledProcessError:
        return "this machine does not allow network namespaces"
    return None


def _ip(command: str) -> None:
    subprocess.run(["ip", *command.split()], check=True, capture_output=True)


def enter(namespace: int) -> None:
    """Move this thread to the namespace behind that descriptor. `os.setns` needs Python 3.12."""
    if ctypes.CDLL(None, use_errno=True).setns(namespace, 0):
        raise OSError(ctypes.get_errno(), "Cannot enter the network namespace")


@dataclass
class Machine:
    namespace: str
    switch: str
    port: str
    ip: str

    @property
    def prefix(self) -> list[str]:
        return ["ip", "netns", "exec", self.namespace]

    @contextmanager
    def inside(self) -> Iterator[None]:
        """Meanwhile, the sockets and processes that this thread makes are on this machine."""
        with (
            OWN_NAMESPACE.open("rb") as home,
            Path("/run/netns", self.namespace).open("rb") as here,
        ):
            enter(here.fileno())
            try:
                yield
            finally:
                enter(home.fileno())

    def unplug(self) -> None:
        """Packets vanish, ARP and all, while the machine still sees its link as up."""
        _ip(f"-n {self.switch} link set {self.port} nomaster")

    def plug_in(self) -> None:
        _ip(f"-n {self.switch} link set {self.port} master lan up")

    def move_to(self, ip: str) -> None:
        _ip(f"-n {self.namespace} -4 address flush dev eth0")
        self._take(ip, "eth0")
        self.ip = ip

    def add_dead_end(self, name: str, ip: str) -> None:
        """An interface like Docker's or a VPN's, whose address no other machine can reach."""
        _ip(f"-n {self.namespace} link add {name} type veth peer name {name}p")
        _ip(f"-n {self.namespace} link set {name}p up")
        self._take(ip, name)

    def firewall(self, match: str) -> None:
        hook = "type filter hook input priority 0"
        rules = f"table inet wall {{ chain incoming {{ {hook}; {match} drop; }}; }}"
        subprocess.run([*self.prefix, "nft", rules], check=True)

    def _take(self, ip: str, interface: str) -> None:
        network = f"{ip}/64 nodad" if ":" in ip else f"{ip}/24"
        _ip(f"-n {self.namespace} address add {network} dev {interface}")
        _ip(f"-n {self.namespace} link set {interface} up")


class Lan:
    def __init__(self) -> None:
        self._switch = f"bs{secrets.token_hex(4)}"
        self._numbers = itertools.count(1)
        self._namespaces = [self._switch]
        _ip(f"netns add {self._switch}")
        _ip(f"-n {self._switch} link add lan up type bridge mcast_snooping 0")

    def machine(self, *, ipv6_only: bool = False) -> Machine:
        number = next(self._numbers)
        ip = f"fd77::{number}" if ipv6_only else f"10.77.0.{number}"
        machine = Machine(f"{self._switch}-{number}", self._switch, f"port{number}", ip)
        _ip(f"netns add {machine.namespace}")
        self._namespaces.append(machine.namespace)
        # Without this, an interface cannot send IPv6 multicast for its first two seconds.
        dad = "echo 0 > /proc/sys/net/ipv6/conf/default/accept_dad"
        subprocess.run([*machine.prefix, "sh", "-c", dad], check=False)
        veth = f"type veth peer name eth0 netns {machine.namespace}"
        _ip(f"-n {self._switch} link add {machine.port} {veth}")
        _ip(f"-n {machine.namespace} link set lo up")
        machine.plug_in()
        machine.move_to(ip)
        return machine

    def close(self) -> None:
        for namespace in self._namespaces:
            _ip(f"netns delete {namespace}")

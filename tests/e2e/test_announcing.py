"""A server is found whatever its machine's adapters do, between network namespaces."""

import subprocess

import pytest

from tests.support.players import eventually


def ip(namespace, command):
    return subprocess.check_output(["ip", "-n", namespace, *command.split()], text=True)


def hears_mdns(machine, adapter, group="224.0.0.251"):
    return group in ip(machine.namespace, f"maddress show dev {adapter}")


async def is_found(programs, guest, host):
    """From a new home each time, since a remembered server is listed without its announcement."""
    for attempt in range(10):
        search = await programs.client("find", home=f"{host.ip}-{attempt}", on=guest)
        if await search.ends() == 0:
            return search.output.endswith("  Den")
    return False


@pytest.mark.parametrize("ipv6_only", [False, True])
async def test_a_replugged_adapter_with_its_old_address_is_announced_on(lan, programs, ipv6_only):
    host, guest = lan.machine(ipv6_only=ipv6_only), lan.machine(ipv6_only=ipv6_only)
    server = await programs.server(host, "--name", "Den")
    assert await is_found(programs, guest, host)

    # For its first seconds, each IPv6 address of the new adapter is listed but cannot be used.
    slow = "cd /proc/sys/net/ipv6/conf/default && echo 1 > accept_dad && echo 3 > dad_transmits"
    subprocess.run([*host.prefix, "sh", "-c", slow], check=True)
    ip(host.switch, f"link delete {host.port}")
    ip(host.switch, f"link add {host.port} type veth peer name eth0 netns {host.namespace}")
    host.plug_in()
    ip(host.namespace, f"address add {host.ip}/{64 if ipv6_only else 24} dev eth0")
    ip(host.namespace, "link set eth0 up")

    await eventually(lambda: hears_mdns(host, "eth0", "ff02::fb" if ipv6_only else "224.0.0.251"))
    assert await is_found(programs, guest, host)
    assert "Cannot announce" not in server.output


async def test_no_adapter_is_left_out_on_machines_with_thirty_bridges(lan, programs):
    host, guest = lan.machine(), lan.machine()
    bridges = {f"br-{number}": f"172.18.{number}.1" for number in range(30)}
    for machine in (host, guest):
        for bridge in bridges.items():
            machine.add_dead_end(*bridge)
    # Only multicast answers get through, so the guest too must have joined the group on its LAN.
    guest.firewall("udp dport != 5353")
    await programs.server(host, "--name", "Den")
    await eventually(lambda: all(hears_mdns(host, adapter) for adapter in ("eth0", *bridges)))
    assert await is_found(programs, guest, host)

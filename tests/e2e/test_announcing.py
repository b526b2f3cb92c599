"""A server is found again after its adapter comes back, between network namespaces."""

import asyncio
import subprocess

import pytest


def ip(namespace, command):
    subprocess.run(["ip", "-n", namespace, *command.split()], check=True)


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

    await asyncio.sleep(1)
    assert await is_found(programs, guest, host)
    assert "Cannot announce" not in server.output

"""Finding the host, between network namespaces."""

import asyncio
import sys


async def find(programs, on, expected=0):
    """The lines of `battleship find`. A busy machine can miss a server in one short search."""
    for _ in range(8):
        search = await programs.client("find", home=on.namespace, on=on)
        lines = sorted(search.lines) if await search.ends() == 0 else []
        if len(lines) >= expected:
            break
    return lines


async def test_two_servers_of_one_name_are_both_listed_and_a_dead_one_is_not(lan, programs):
    one, other, guest = lan.machine(), lan.machine(), lan.machine()
    name = "[b]Den\x1b[31m\u202e"
    doomed, _ = await asyncio.gather(*(programs.server(on, "--name", name) for on in (one, other)))
    both = [f"{one.ip}:9000  [b]Den[31m", f"{other.ip}:9000  [b]Den[31m"]
    assert await find(programs, guest, 2) == both
    await doomed.kill()
    assert await find(programs, guest, 1) == both[1:]


async def test_docker_and_vpn_addresses_are_passed_over(lan, programs):
    host, guest = lan.machine(), lan.machine()
    for machine in (host, guest):
        machine.add_dead_end("docker0", "172.17.0.1")
    host.add_dead_end("tun0", "192.168.200.2")
    server = await programs.server(host, "--name", "Den")
    await server.hears(f"battleship join {host.ip}:9000")
    # The guest's own Docker address answers too, but as another server.
    await programs.server(guest, "--no-announce")
    assert await find(programs, guest, 1) == [f"{host.ip}:9000  Den"]


async def test_a_network_with_only_ipv6_works(lan, programs):
    host, guest = lan.machine(ipv6_only=True), lan.machine(ipv6_only=True)
    await programs.server(host, "--name", "Den")
    assert await find(programs, guest, 1) == [f"[{host.ip}]:9000  Den"]
    ada = await programs.client("join", f"[{host.ip}]", "--name", "Ada", on=guest)
    await ada.hears("Connected to Den as Ada")


async def test_with_multicast_blocked_an_address_works_and_is_then_remembered(lan, programs):
    host, guest = lan.machine(), lan.machine()
    for machine in (host, guest):
        machine.firewall("udp dport 5353")
    await programs.server(host, "--name", "Den")
    search = await programs.client("find", home=guest.namespace, on=guest)
    assert await search.ends() == 1
    assert "battleship join ADDRESS" in search.output

    ada = await programs.client("join", host.ip, "--name", "Ada", home=guest.namespace, on=guest)
    await ada.hears("Connected to Den")
    assert await find(programs, guest, 1) == [f"{host.ip}:9000  Den"]


async def test_hosting_and_finding_go_on_when_the_mdns_port_is_taken(lan, programs):
    host, guest = lan.machine(), lan.machine()
    hog = "import socket; s = socket.socket(type=2); s.bind(('', 5353)); print(flush=True); input()"
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *guest.prefix, sys.executable, "-c", hog, stdin=pipe, stdout=pipe
    )
    await process.stdout.readline()
    await programs.server(host, "--name", "Den")
    unheard = await programs.server(guest)
    await unheard.hears("Cannot announce")
    assert await find(programs, guest, 1) == [f"{host.ip}:9000  Den"]
    ada = await programs.client("join", guest.ip, "--name", "Ada", on=host)
    await ada.hears("Connected")
    await process.communicate(b"\n")


async def test_a_firewall_an_unknown_name_and_a_wrong_network_are_told_apart(lan, programs):
    host, guest = lan.machine(), lan.machine()
    host.firewall("tcp dport 9000")
    causes = {
        host.ip: "timed out. A firewall",
        "den.invalid": "is unknown",
        "10.78.0.1": "no route",
    }
    for address, cause in causes.items():
        ada = await programs.client("join", address, "--name", "Ada", on=guest)
        assert await ada.ends() == 1
        assert cause in ada.output


async def test_a_returning_guest_fires_within_five_key_presses(lan, programs, terminal):
    host, laptop = lan.machine(), lan.machine()
    lin = await programs.client(
        "host", "--name", "Lin", "--server-name", "Den", home="lin", on=host
    )
    await lin.hears(f"Guests type: battleship join {host.ip}:9000")
    earlier = await programs.client("join", host.ip, "--name", "Ada", on=laptop)
    assert await earlier.ends() == 0
    lin.type("new second", "ready")
    await lin.hears("You are ready")

    ada = terminal(on=laptop)
    for prompt in ("▸ Join Den", "▸ Join Lin", "PLACE YOUR SHIPS", "YOUR TURN", "Fire at: E5"):
        await ada.shows(prompt)
        ada.press("Enter")
    await lin.hears("They fired at E5")

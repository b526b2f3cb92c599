"""Picking a server when the command line names none."""

from dataclasses import replace

from battleship_client.discovery import NONE_FOUND, find_servers
from battleship_client.errors import SessionError
from battleship_client.plain.console import Console
from battleship_client.plan import Plan
from battleship_client.settings import Settings
from battleship_shared.address import UnreadableAddress, parse_address


async def choose_server(plan: Plan, settings: Settings, console: Console) -> Plan:
    servers = await find_servers(settings)
    as_guest = replace(plan, mode="watch" if plan.mode == "watch" else "join")
    if plan.mode != "choose" and len(servers) == 1:
        return replace(as_guest, address=servers[0].address)
    choices = {str(n): replace(as_guest, address=s.address) for n, s in enumerate(servers, 1)}
    choices |= {"host": replace(plan, mode="host"), "solo": replace(plan, mode="solo")}
    console.say(*(f"{n}: {s.name}, at {s.address}." for n, s in enumerate(servers, 1)))
    number, problem = ("a server's number, ", "") if servers else ("", NONE_FOUND)
    question = f"Type {number}an address, host to host a game, or solo to play the computer."
    while (line := await console.prompt(question, problem, secret=False)) is not None:
        if line.strip().lower() in ("quit", "exit"):
            break
        try:
            return choices.get(line.strip().lower()) or replace(
                as_guest, address=parse_address(line)
            )
        except UnreadableAddress as error:
            problem = str(error)
    raise SessionError("No server was chosen.")

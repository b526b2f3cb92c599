"""Picking a server when the command line names none."""

from dataclasses import replace
from functools import partial

from battleship_client.discovery import NONE_FOUND, find_servers
from battleship_client.errors import SessionError
from battleship_client.plain.console import Console
from battleship_client.session_plan import SessionPlan
from battleship_client.settings import Settings
from battleship_shared.address import UnreadableAddress, parse_address
from battleship_shared.text import parse_code


async def choose_server(plan: SessionPlan, settings: Settings, console: Console) -> SessionPlan:
    servers = await find_servers(settings)
    if plan.mode != "choose" and len(servers) == 1:
        return plan.visiting(servers[0].address, was_found=True)

    numbered = {str(number): server.address for number, server in enumerate(servers, 1)}
    console.say(*(f"{n}: {s.name}, at {s.address}." for n, s in enumerate(servers, 1)))
    number, news = ("a server's number, ", "") if servers else ("", NONE_FOUND)
    question = (
        f"Type {number}an address, host to host a game, or solo to play the computer. "
        "To play as someone else, first type player NAME or link CODE."
    )
    ask = partial(console.prompt, question, secret=False, offered=["link"])
    while (line := await ask(news)) is not None:
        match line.lower().split():
            case ["quit" | "exit"]:
                break
            case ["host"]:
                return replace(plan, mode="host")
            case ["solo"]:
                return replace(plan, mode="solo")
            case ["player", _, *_]:
                plan = replace(plan, name=line.split(maxsplit=1)[1].strip(), link=None)
                news = f"You will play as {plan.name}."
            case ["link", first, *rest]:
                plan = replace(plan, link=parse_code("".join([first, *rest])))
                news = "That code will sign you in."
            case _:
                try:
                    address = numbered.get(line.strip()) or parse_address(line)
                except UnreadableAddress as error:
                    news = str(error)
                else:
                    return plan.visiting(address, was_found=line.strip() in numbered)
    raise SessionError("No server was chosen.")

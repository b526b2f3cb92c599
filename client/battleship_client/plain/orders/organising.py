"""Orders for tournaments, and for the host."""

from battleship_client.plain.desk import Desk
from battleship_client.plain.orders.mingling import pick, ranking
from battleship_client.plain.orders.table import order
from battleship_client.plain.orders.terms import read_terms
from battleship_client.troubles import NotDone
from battleship_client.words import night, rules
from battleship_shared import commands
from battleship_shared.rules import LEVELS
from battleship_shared.text import listed, name_key, parse_code


@order("tournaments", "tournament knockout|round-robin [TERMS]")
async def tournament(desk: Desk, words: str) -> None:
    """organise one. Enter it yourself if you want to play."""
    kind, _, rest = words.lower().replace("round robin", "round-robin").partition(" ")
    if not (format := next((name for name in night.FORMATS if name == kind), None)):
        raise NotDone("Say which kind: tournament knockout, or tournament round-robin.")
    terms = read_terms(rest)
    reply = await desk.ask(
        commands.Organise(format=format, rules=terms.rules, options=terms.options)
    )
    desk.say(f"Players type enter {reply.tournament}. Then you type start {reply.tournament}.")


@order("tournaments", "enter [CODE] [LEVEL]")
async def enter(desk: Desk, words: str) -> None:
    """enter a tournament or, as its organiser, add a computer of that level."""
    level = next((level for level in LEVELS if level in words.lower()), None)
    code = await _which(desk, words.lower().replace(level or " ", ""))
    await desk.ask(commands.Enter(tournament=code, computer=level))
    await desk.session.refresh_lobby()
    desk.say(f"{LEVELS[level].title + ' is' if level else 'You are'} entered in {code}.")


@order("tournaments", "start [CODE]")
async def start(desk: Desk, words: str) -> None:
    """as the organiser, make the draw and begin."""
    await desk.ask(commands.Start(tournament=await _which(desk, words)))


@order("tournaments", "withdraw [CODE]")
async def withdraw(desk: Desk, words: str) -> None:
    """leave a tournament, forfeiting your remaining games."""
    code = await _which(desk, words)
    await desk.ask(commands.Withdraw(tournament=code))
    desk.say(f"You are out of {code}.")


@order("tournaments", "calloff [CODE]")
async def call_off(desk: Desk, words: str) -> None:
    """as the organiser, drop a tournament that has not started."""
    code = await _which(desk, words)
    await desk.ask(commands.CallOff(tournament=code))
    desk.say(f"{code} is called off.")


@order("tournaments", "bracket [CODE]")
async def bracket(desk: Desk, words: str) -> None:
    """say who meets whom, and the results so far."""
    found = desk.session.bracket(await _which(desk, words))
    if not found:
        raise NotDone("No tournament tonight has that code.")
    terms = rules.summary(found.rules, found.clock)
    desk.say(f"{night.FORMATS[found.format]} {found.tournament} ({terms}): {night.stage(found)}.")
    desk.say(f"Entrants: {listed(list(found.entrants)) or 'none yet'}.")
    desk.say(*(f"{night.round_name(found, p.round)}: {night.pairing(p)}" for p in found.pairings))
    if found.table:
        desk.say(*ranking(found.table), night.TIE_BREAKS)


@order("host", "remove NAME")
async def remove(desk: Desk, words: str) -> None:
    """send a player away. They forfeit their games."""
    if name_key(words) == name_key(desk.session.name or ""):
        raise NotDone("That is you. Type quit to leave.")
    await desk.ask(commands.Remove(name=words[:99]))
    desk.say(f"{words} is removed.")


@order("host", "release NAME")
async def release(desk: Desk, words: str) -> None:
    """let someone on another computer take back that name and seat."""
    await desk.ask(commands.Release(name=words[:99]))
    desk.say(night.released(words))


@order("host", "void CODE")
async def void(desk: Desk, words: str) -> None:
    """end a game with no result. In a tournament it is played again."""
    await desk.ask(commands.Void(game=parse_code(words)[:20]))
    desk.say("The game is void.")


@order("host", "award CODE NAME")
async def award(desk: Desk, words: str) -> None:
    """give a game to one of its players."""
    code, _, name = words.partition(" ")
    await desk.ask(commands.Award(game=code[:20], name=name[:99]))
    desk.say(f"The game goes to {name}.")


@order("host", "newnight")
async def new_night(desk: Desk, _: str) -> None:
    """clear tonight's standings. Those of all time stay."""
    await desk.ask(commands.NewNight())
    desk.say("A new night has begun.")


async def _which(desk: Desk, words: str) -> str:
    await desk.session.refresh_lobby()
    brackets = desk.session.lobby.tournaments
    running = [b for b in brackets if not b.champion] or brackets[-1:]
    return pick(words, [b.tournament for b in running], "tournament")

"""Commands for organising, entering and following tournaments."""

from battleship_client.errors import CommandFailed
from battleship_client.plain.commands.lobby import pick, ranking
from battleship_client.plain.commands.registry import command
from battleship_client.plain.commands.terms import read_terms
from battleship_client.plain.context import Context
from battleship_client.words import night, rules
from battleship_shared import commands
from battleship_shared.rules import LEVELS
from battleship_shared.text import listed


@command("tournaments", "tournament knockout|round-robin [TERMS]")
async def tournament(context: Context, words: str) -> None:
    """organise one. Enter it yourself if you want to play."""
    kind, _, rest = words.lower().replace("round robin", "round-robin").partition(" ")
    if not (format := next((name for name in night.FORMATS if name == kind), None)):
        raise CommandFailed("Say which kind: tournament knockout, or tournament round-robin.")
    terms = read_terms(rest)
    reply = await context.request(
        commands.Organise(format=format, rules=terms.rules, options=terms.options)
    )
    context.say(f"Players type enter {reply.tournament}. Then you type start {reply.tournament}.")


@command("tournaments", "enter [CODE] [LEVEL]")
async def enter(context: Context, words: str) -> None:
    """enter a tournament or, as its organiser, add a computer of that level."""
    level = next((level for level in LEVELS if level in words.lower()), None)
    code = await _which(context, words.lower().replace(level or " ", ""))
    await context.request(commands.Enter(tournament=code, computer=level))
    await context.session.refresh_lobby()
    context.say(f"{LEVELS[level].title + ' is' if level else 'You are'} entered in {code}.")


@command("tournaments", "start [CODE]")
async def start(context: Context, words: str) -> None:
    """as the organiser, make the draw and begin."""
    await context.request(commands.Start(tournament=await _which(context, words)))


@command("tournaments", "withdraw [CODE]")
async def withdraw(context: Context, words: str) -> None:
    """leave a tournament, forfeiting your remaining games."""
    code = await _which(context, words)
    await context.request(commands.Withdraw(tournament=code))
    context.say(f"You are out of {code}.")


@command("tournaments", "calloff [CODE]")
async def call_off(context: Context, words: str) -> None:
    """as the organiser, drop a tournament that has not started."""
    code = await _which(context, words)
    await context.request(commands.CallOff(tournament=code))
    context.say(f"{code} is called off.")


@command("tournaments", "bracket [CODE]")
async def bracket(context: Context, words: str) -> None:
    """say who meets whom, and the results so far."""
    found = context.session.bracket(await _which(context, words))
    if not found:
        raise CommandFailed("No tournament tonight has that code.")
    terms = rules.summary(found.rules, found.clock)
    context.say(f"{night.tournament_title(found)} ({terms}): {night.progress(found)}.")
    context.say(f"Entrants: {listed(list(found.entrants)) or 'none yet'}.")
    context.say(
        *(f"{night.round_name(found, p.round)}: {night.pairing(p)}" for p in found.pairings)
    )
    if found.table:
        context.say(*ranking(found.table), night.TIE_BREAKS)


async def _which(context: Context, words: str) -> str:
    await context.session.refresh_lobby()
    brackets = context.session.lobby.tournaments
    running = [b for b in brackets if not b.champion] or brackets[-1:]
    return pick(words, [b.tournament for b in running], "tournament")

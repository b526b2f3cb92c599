"""Commands for organising, entering and following tournaments."""

import re

from battleship_client.errors import CommandFailed
from battleship_client.model.brackets import takes_entries
from battleship_client.model.typed import typed_name
from battleship_client.plain.commands.asking import make_sure, pick
from battleship_client.plain.commands.registry import command
from battleship_client.plain.commands.terms import read_terms
from battleship_client.plain.context import Context
from battleship_client.plain.narrator.night import ranking
from battleship_client.session.calls_to_play import GameReady, LeaveYourPractice, calls
from battleship_client.words import game, night, rules, tournaments
from battleship_shared import commands
from battleship_shared.lobby import Bracket, Pairing
from battleship_shared.rules import LEVELS
from battleship_shared.text import listed, name_key, parse_code

_BY = re.compile(r"\s+by\s+", re.IGNORECASE)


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
    """enter a tournament, even late, or as its organiser add a computer of that level."""
    level = next((level for level in LEVELS if level in words.lower()), None)
    code = await _chosen_code(context, words.lower().replace(level or " ", ""))
    found = context.session.night.bracket(code)
    is_newcomer = found and (level or context.session.name not in found.entrants)
    if found and found.started and is_newcomer and takes_entries(found):
        await make_sure(context, f"{tournaments.on_entering_late(found)} Enter?")

    await context.request(commands.Enter(tournament=code, computer=level))
    await context.session.refresh_lobby()
    context.say(f"{LEVELS[level].title + ' is' if level else 'You are'} entered in {code}.")


@command("tournaments", "start [CODE]")
async def start(context: Context, words: str) -> None:
    """as the organiser, make the draw and begin."""
    session, code = context.session, await _chosen_code(context, words)
    found = session.night.bracket(code)
    may_start = found and not found.started and session.may_manage(found) and found.entrants[1:]
    if found and may_start and session.name not in found.entrants:
        question = f"{tournaments.on_starting(found, session.name)} Start without you?"
        await make_sure(context, question)
    await context.request(commands.Start(tournament=code))


@command("tournaments", "go")
async def go(context: Context, _: str) -> None:
    """leave a game against the computer, with no loss, for the tournament game that is ready."""
    await context.session.refresh_lobby()
    match next(calls(context.session), None):
        case LeaveYourPractice(practice):
            await context.request(commands.LeavePractice(game=practice))
        case GameReady(record):
            context.focus = record.code
            context.say(f"You are at your tournament game. {game.waiting_for(record)}")
        case _:
            raise CommandFailed("No tournament game is waiting for you.")


@command("tournaments", "withdraw [CODE] [NAME]")
async def withdraw(context: Context, words: str) -> None:
    """leave a tournament, forfeiting your remaining games. Its organiser can name someone else."""
    found, typed = await _bracket_and_rest(context, words)
    name = _entrant(found, typed) if typed else None
    if found.started:
        await make_sure(context, f"{tournaments.on_withdrawing(found, name)} Withdraw?")
    await context.request(commands.Withdraw(tournament=found.tournament, name=name))
    context.say(f"{f'{name} is' if name else 'You are'} out of {found.tournament}.")


@command("tournaments", "substitute [CODE] NAME by NAME|LEVEL", "sub")
async def substitute(context: Context, words: str) -> None:
    """as the organiser, give an entrant's place to another player, or to a computer."""
    found, rest = await _bracket_and_rest(context, words)
    # A name can have "by" in it.
    splits = [(rest[: by.start()], rest[by.end() :]) for by in _BY.finditer(rest)]
    if not splits:
        raise CommandFailed("Say who by whom, as in: substitute Ada by Lin, or by captain.")
    entrants = set(map(name_key, found.entrants))
    typed, newcomer = next((s for s in splits if name_key(s[0]) in entrants), splits[0])

    name = _entrant(found, typed)
    level = next((level for level in LEVELS if level == newcomer.lower()), None)
    await make_sure(context, f"{tournaments.on_substituting(found, name, newcomer)} Go ahead?")
    by = None if level else typed_name(newcomer)
    await context.request(
        commands.Substitute(tournament=found.tournament, name=name, by=by, computer=level)
    )


@command("tournaments", "calloff [CODE]")
async def call_off(context: Context, words: str) -> None:
    """as the organiser, end a tournament with no champion. Its finished games stand."""
    found = _listed(context, await _chosen_code(context, words))
    await make_sure(context, f"{tournaments.on_calling_off(found)} Call it off?")
    await context.request(commands.CallOff(tournament=found.tournament))
    context.say(f"{found.tournament} is called off.")


@command("tournaments", "bracket [CODE]")
async def bracket(context: Context, words: str) -> None:
    """say who meets whom, who is awaited, and the results so far."""
    session, code = context.session, await _chosen_code(context, words)
    if found := session.night.bracket(code):
        found = await session.whole_bracket(found)
    elif session.lobby.omitted.tournaments:
        found = (await context.request(commands.AskBracket(tournament=code))).bracket
    else:
        found = _listed(context, code)

    terms = rules.summary(found.rules, found.clock)
    context.say(f"{night.tournament_title(found)} ({terms}): {night.progress(found)}.")
    context.say(f"Entrants: {listed(list(found.entrants)) or 'none yet'}.")
    context.say(*tournaments.changes(found), *tournaments.podium(found))
    context.say(*(_pairing(found, pairing) for pairing in found.pairings))
    if found.table:
        context.say(*ranking(found.table), night.TIE_BREAKS)
    context.say(*(tournaments.wait(wait, session.name) for wait in session.night.waits(code)))


def _pairing(found: Bracket, pairing: Pairing) -> str:
    line = f"{night.round_name(found, pairing.round)}: {night.pairing(pairing)}"
    if not pairing.game:
        return line
    return f"{line} Type {'review' if pairing.outcome else 'watch'} {pairing.game}."


async def _chosen_code(context: Context, words: str) -> str:
    await context.session.refresh_lobby()
    return _typed_or_only_code(context, words)


async def _bracket_and_rest(context: Context, words: str) -> tuple[Bracket, str]:
    """The tournament that the first word names or, failing that, the only one."""
    await context.session.refresh_lobby()
    first, _, rest = words.partition(" ")
    if found := context.session.night.bracket(parse_code(words)):
        return found, ""
    if found := context.session.night.bracket(parse_code(first)):
        return found, rest.strip()
    return _listed(context, _typed_or_only_code(context, "")), words


def _typed_or_only_code(context: Context, words: str) -> str:
    brackets = context.session.lobby.tournaments
    running = [b for b in brackets if not b.champion] or brackets[-1:]
    return pick(words, [b.tournament for b in running], "tournament")


def _listed(context: Context, code: str) -> Bracket:
    if found := context.session.night.bracket(code):
        return found
    raise CommandFailed("No tournament tonight has that code.")


def _entrant(found: Bracket, typed: str) -> str:
    for name in found.entrants:
        if name_key(name) == name_key(typed):
            return name
    raise CommandFailed(
        f"{typed[:30]} is neither a tournament nor an entrant of {found.tournament}. Type bracket."
    )

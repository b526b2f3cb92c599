"""Commands for organising, entering and following tournaments."""

import re

from battleship_client.errors import CommandFailed
from battleship_client.model.typed import typed_name
from battleship_client.plain.commands.asking import carry_out, pick
from battleship_client.plain.commands.registry import command
from battleship_client.plain.commands.terms import read_terms
from battleship_client.plain.context import Context
from battleship_client.plain.narrator.night import podium, ranking
from battleship_client.words import game, night
from battleship_shared import commands
from battleship_shared.guidance import find_action
from battleship_shared.lobby import Bracket, Pairing
from battleship_shared.rules import LEVELS
from battleship_shared.text import listed, name_key, parse_code

_BY = re.compile(r"\s+by\s+", re.IGNORECASE)


@command("tournaments", "tournament FORMAT [TERMS]")
async def tournament(context: Context, words: str) -> None:
    """organise one; alone, it lists the formats. Enter it yourself if you want to play."""
    formats = context.session.lobby.formats
    for format in formats:
        if typed := re.match(rf"{re.escape(format.name)}\b", words.lower().replace(" ", "-")):
            break
    else:
        context.say(*(f"tournament {it.name}: {it.help}" for it in formats))
        raise CommandFailed("Say which kind.")
    terms = read_terms(words[typed.end() :])
    reply = await context.request(
        commands.Organise(format=format.name, rules=terms.rules, options=terms.options)
    )
    context.say(f"Players type enter {reply.tournament}. Then you type start {reply.tournament}.")


@command("tournaments", "enter [CODE] [LEVEL]")
async def enter(context: Context, words: str) -> None:
    """enter a tournament, even late, or as its organiser add a computer of that level."""
    level = next((level for level in LEVELS if level in words.lower()), None)
    code = await _chosen_code(context, words.lower().replace(level or " ", ""))
    await carry_out(context, commands.Enter(tournament=code, computer=level))
    await context.session.refresh_lobby()
    context.say(f"{LEVELS[level].title + ' is' if level else 'You are'} entered in {code}.")


@command("tournaments", "start [CODE]")
async def start(context: Context, words: str) -> None:
    """as the organiser, make the draw and begin."""
    await carry_out(context, commands.Start(tournament=await _chosen_code(context, words)))


@command("tournaments", "go")
async def go(context: Context, _: str) -> None:
    """leave a game against the computer, with no loss, for the tournament game that is ready."""
    await context.session.refresh_lobby()
    record = context.session.games.unfinished
    offers = (it for notice in context.session.lobby.notices for it in notice.actions)
    if record and find_action(offers, "leave_practice"):
        await context.request(commands.LeavePractice(game=record.code))
    elif record and record.view.tournament:
        context.focus = record.code
        context.say(f"You are at your tournament game. {game.standing(record)}")
    else:
        raise CommandFailed("No tournament game is waiting for you.")


@command("tournaments", "withdraw [CODE] [NAME]")
async def withdraw(context: Context, words: str) -> None:
    """leave a tournament, forfeiting your remaining games. Its organiser can name someone else."""
    found, typed = await _bracket_and_rest(context, words)
    name = _entrant(found, typed) if typed else None
    withdrawal = commands.Withdraw(tournament=found.tournament, name=name)
    await carry_out(context, withdrawal, found.actions)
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
    by = None if level else typed_name(newcomer)
    swap = commands.Substitute(tournament=found.tournament, name=name)
    await carry_out(context, swap, found.actions, by=by, computer=level)


@command("tournaments", "calloff [CODE]")
async def call_off(context: Context, words: str) -> None:
    """as the organiser, end a tournament with no champion. Its finished games stand."""
    found = await _whole(context, await _chosen_code(context, words))
    await carry_out(context, commands.CallOff(tournament=found.tournament), found.actions)
    context.say(f"{found.tournament} is called off.")


@command("tournaments", "bracket [CODE]")
async def bracket(context: Context, words: str) -> None:
    """say who meets whom, who is awaited, and the results so far."""
    found = await _whole(context, await _chosen_code(context, words))
    context.say(f"{night.tournament_title(found)} ({found.terms}): {found.status}.")
    context.say(f"Entrants: {listed(list(found.entrants)) or 'none yet'}.")
    context.say(*found.notes, *podium(found))
    context.say(*(_pairing(found, pairing) for pairing in found.pairings))
    if found.table:
        context.say(*ranking(found.table), *filter(None, [found.ranked_by]))
    context.say(*(night.wait(wait, 0) for wait in found.waits))


def _pairing(found: Bracket, pairing: Pairing) -> str:
    look = find_action(pairing.actions, "watch", "review")
    how = f" Type {look.kind} {pairing.game}." if look else ""
    return f"{found.rounds[pairing.round - 1]}: {night.pairing(pairing)}{how}"


async def _chosen_code(context: Context, words: str) -> str:
    await context.session.refresh_lobby()
    return _typed_or_only_code(context, words)


async def _bracket_and_rest(context: Context, words: str) -> tuple[Bracket, str]:
    """The tournament that the first word names or, failing that, the only one."""
    await context.session.refresh_lobby()
    first, _, rest = words.partition(" ")
    for code, others in ((parse_code(words), ""), (parse_code(first), rest.strip())):
        if context.session.night.bracket(code):
            return await _whole(context, code), others
    return await _whole(context, _typed_or_only_code(context, "")), words


def _typed_or_only_code(context: Context, words: str) -> str:
    brackets = context.session.lobby.tournaments
    running = [b for b in brackets if not b.over] or brackets[-1:]
    return pick(words, [b.tournament for b in running], "tournament")


async def _whole(context: Context, code: str) -> Bracket:
    """With the pairings and actions that a crowded lobby leaves out."""
    if listed := context.session.night.bracket(code):
        return await context.session.whole_bracket(listed)
    return (await context.request(commands.AskBracket(tournament=code))).bracket


def _entrant(found: Bracket, typed: str) -> str:
    for name in found.entrants:
        if name_key(name) == name_key(typed):
            return name
    raise CommandFailed(
        f"{typed[:30]} is neither a tournament nor an entrant of {found.tournament}. Type bracket."
    )

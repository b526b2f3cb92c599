"""Commands for organising, entering and following tournaments."""

import re
from datetime import datetime

from battleship_client.errors import CommandFailed
from battleship_client.model.brackets import listing_order
from battleship_client.model.typed import TIME_OF_DAY, typed_name, typed_time
from battleship_client.plain.commands.asking import carry_out, pick
from battleship_client.plain.commands.registry import command
from battleship_client.plain.commands.terms import read_terms
from battleship_client.plain.context import Context
from battleship_client.plain.narrator.night import placings, podium
from battleship_client.session_plan import USUAL_MINUTES
from battleship_client.words import game, night
from battleship_client.words.game import counting_down
from battleship_shared import commands
from battleship_shared.guidance import find_action
from battleship_shared.lobby import Bracket, Pairing
from battleship_shared.rules import LEVELS
from battleship_shared.text import count, listed, name_key, parse_code
from battleship_shared.wire import command_for

_BY = re.compile(r"\s+by\s+", re.IGNORECASE)
_UNTIL = re.compile(rf"\buntil\s+({TIME_OF_DAY}(?!\S)|\S*)")
# Four digits are a year, which names rules or ships.
_MINUTES = re.compile(r"^\s*(?:for\s+)?(\d{1,3})(?:\s*m(?:in(?:ute)?s?)?)?\b|\b(\d{1,3})\s*min\w*")
_MOST_ARENA_GAMES = 15


@command("tournaments", "tournament FORMAT [MINUTES|until TIME] [TERMS]")
async def tournament(context: Context, words: str) -> None:
    """organise one; alone, it lists the formats. Enter it yourself if you want to play."""
    formats = context.session.lobby.formats
    for format in formats:
        if typed := re.match(rf"{re.escape(format.name)}\b", words.lower().replace(" ", "-")):
            break
    else:
        for it in formats:
            length = " MINUTES, or until TIME" if it.timed else ""
            context.say(f"tournament {it.name}{length}: {it.help} {it.estimate or ''}".strip())
        raise CommandFailed("Say which kind.")
    rest, duration, until = words[typed.end() :].lower(), None, None
    if format.timed:
        rest, duration, until = _read_length(rest)
    terms = read_terms(rest, format.clock)
    if terms.head_start:
        raise CommandFailed("A head start is for one game, not a tournament.")
    reply = await context.request(
        commands.Organise(
            format=format.name,
            duration=duration,
            until=until,
            rules=terms.rules,
            options=terms.options,
        )
    )
    if format.timed:
        context.say(_when_it_ends(duration, until, "from the start"))
    context.say(f"Players type enter {reply.tournament}. Then you type start {reply.tournament}.")


def _read_length(words: str) -> tuple[str, int | None, float | None]:
    """The other words, and either a duration or the time to end."""
    if found := _UNTIL.search(words):
        return _UNTIL.sub(" ", words), None, typed_time(found[1], datetime.now()).timestamp()
    found = _MINUTES.search(words)
    if not (minutes := int(found[1] or found[2]) if found else USUAL_MINUTES):
        raise CommandFailed("It must last a minute or more, as in: tournament arena 30.")
    return _MINUTES.sub(" ", words, count=1), 60 * minutes, None


def _when_it_ends(duration: int | None, until: float | None, since: str) -> str:
    if until:
        return f"It ends at {datetime.fromtimestamp(until):%H:%M}."
    return f"It lasts {night.duration(duration or 0)} {since}."


@command("tournaments", "enter [CODE] [LEVEL]", "again")
async def enter(context: Context, words: str) -> None:
    """enter a tournament, or ask an arena for a game. Its organiser can add a computer."""
    level = next((level for level in LEVELS if level in words.lower()), None)
    code = await _chosen_code(context, words.lower().replace(level or " ", ""))
    await carry_out(context, commands.Enter(tournament=code, computer=level))
    await context.session.refresh_lobby()
    context.say(f"{LEVELS[level].title + ' is' if level else 'You are'} entered in {code}.")


@command("tournaments", "start [CODE]")
async def start(context: Context, words: str) -> None:
    """as the organiser, make the draw and begin."""
    if not words and (own := context.session.games.unfinished) and own.is_gathering:
        await context.request(commands.Begin(game=own.code))
    else:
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
        context.say(f"You are at your tournament game. {game.status_line(record)}")
    else:
        raise CommandFailed("No tournament game is waiting for you.")


@command("tournaments", "withdraw [CODE] [NAME]")
async def withdraw(context: Context, words: str) -> None:
    """forfeit your games left or, in an arena, stop waiting. An organiser can name another."""
    found, typed = await _bracket_and_rest(context, words)
    name = _entrant(found, typed) if typed else None
    withdrawal = commands.Withdraw(tournament=found.tournament, name=name)
    await carry_out(context, withdrawal)
    who = f"{name} is" if name else "You are"
    if found.started and not found.drawn:
        context.say(f"{who} no longer waiting for a game. Wins are kept.")
    else:
        context.say(f"{who} out of {found.tournament}.")


@command("tournaments", "substitute [CODE] NAME by NAME|LEVEL", "sub")
async def substitute(context: Context, words: str) -> None:
    """as the organiser, give a player's place to someone else, or to a computer."""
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
    await carry_out(context, swap, by=by, computer=level)


@command("tournaments", "setend [CODE] MINUTES|until TIME")
async def set_end(context: Context, words: str) -> None:
    """as the organiser, end an arena that many minutes from now, or at that time."""
    found, length = await _bracket_and_rest(context, words)
    if not (_UNTIL.search(length := length.lower()) or _MINUTES.fullmatch(length)):
        raise CommandFailed("Say when, as in: setend 10, or setend until 22:30.")
    _, duration, until = _read_length(length)
    await context.request(
        commands.SetEnd(tournament=found.tournament, duration=duration, until=until)
    )
    context.say(_when_it_ends(duration, until, "from now" if found.started else "from the start"))


@command("tournaments", "finish [CODE]")
async def finish(context: Context, words: str) -> None:
    """as the organiser, end an arena or a round robin now. Its leader is champion."""
    await carry_out(context, commands.Finish(tournament=await _chosen_code(context, words)))
    await context.session.refresh_lobby()


@command("tournaments", "final [CODE]")
async def final(context: Context, words: str) -> None:
    """as the organiser of one that has finished, set up a final between its best players."""
    found, _ = await _bracket_and_rest(context, words)
    if not (offer := find_action(found.actions, "final")):
        raise CommandFailed("A final is for an organiser whose arena or round robin has finished.")
    await carry_out(context, command_for(offer))
    context.say(f"{offer.done} {offer.warning} Type start.")


@command("tournaments", "calloff [CODE]")
async def call_off(context: Context, words: str) -> None:
    """as the organiser, end a tournament with no champion. Its finished games stand."""
    code = await _chosen_code(context, words)
    await carry_out(context, commands.CallOff(tournament=code))
    context.say(f"{code} is called off.")


@command("tournaments", "bracket [CODE]", "table")
async def bracket(context: Context, words: str) -> None:
    """say who meets whom, who waits, the time left, the standings and the results."""
    code = await _chosen_code(context, words)
    found = (await context.request(commands.AskBracket(tournament=code))).bracket
    progress = night.progress(found, context.session)
    context.say(f"{night.tournament_title(found)} ({found.terms}): {progress}.")
    context.say(f"Players: {listed(list(found.entrants)) or 'none yet'}.")
    context.say(*filter(None, [found.estimate]), *found.notes, *podium(found))
    context.say(*map(night.award, found.awards))
    numbers = listing_order(found)[: None if found.drawn else _MOST_ARENA_GAMES]
    context.say(*(_pairing(found, found.pairings[number]) for number in numbers))
    if earlier := len(found.pairings) - len(numbers):
        context.say(f"And {count(earlier, 'earlier game')}. Type games.")
    if found.table:
        context.say(*placings(found), *filter(None, [found.ranked_by]))
    context.say(*(night.wait(wait, 0) for wait in found.waits))
    if found.yours:
        context.say(found.yours)
    if found.waiting:
        context.say(counting_down(found.waiting, 0))


def _pairing(found: Bracket, pairing: Pairing) -> str:
    look = find_action(pairing.actions, "watch", "review")
    how = f" Type {look.kind} {pairing.game}." if look else ""
    stage = f"{found.rounds[pairing.round - 1]}: " if found.rounds else ""
    return f"{stage}{pairing.text}{how}"


async def _chosen_code(context: Context, words: str) -> str:
    await context.session.refresh_lobby()
    brackets = context.session.lobby.tournaments
    running = [b for b in brackets if not b.over] or brackets[-1:]
    return pick(words, [b.tournament for b in running], "tournament")


async def _bracket_and_rest(context: Context, words: str) -> tuple[Bracket, str]:
    """The tournament that the first word names or, failing that, the only one."""
    await context.session.refresh_lobby()
    first, _, rest = words.partition(" ")
    for code, others in ((parse_code(words), ""), (parse_code(first), rest.strip())):
        if found := context.session.night.bracket(code):
            return found, others
    return await _bracket_and_rest(context, f"{await _chosen_code(context, '')} {words}")


def _entrant(found: Bracket, typed: str) -> str:
    for name in found.entrants:
        if name_key(name) == name_key(typed):
            return name
    raise CommandFailed(
        f"{typed[:30]} is neither a tournament nor a player in {found.tournament}. Type bracket."
    )

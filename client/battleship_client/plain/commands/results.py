"""Commands about results: the standings, past nights, and the player's own record."""

from battleship_client.errors import CommandFailed
from battleship_client.model.typed import typed_name
from battleship_client.plain.commands.registry import command
from battleship_client.plain.context import Context
from battleship_client.plain.narrator.night import ranking
from battleship_client.words import night
from battleship_shared.commands import AskGames, AskNights, AskRecord, AskStandings

_NIGHTS_LISTED = 12


@command("lobby", "standings [all]")
async def standings(context: Context, words: str) -> None:
    """tonight's wins and losses, or those of all time. Type help results for more."""
    title = "Standings of all time." if words else "Tonight's standings."
    await _tell_standings(context, title, AskStandings(span="all-time" if words else "tonight"))


@command("results", "nights [NUMBER]")
async def nights(context: Context, words: str) -> None:
    """list past nights, newest first; with a number, those before that one."""
    past = (await context.request(AskNights(before=_number(words) if words else None))).nights
    shown = past[:_NIGHTS_LISTED]
    context.say(*(f"Night {it.night}, {night.past_night(it)}: {it.title}" for it in shown))
    context.say("Type night and a number for its results." if past else "There are no such nights.")
    if past != shown:
        context.say(f"For earlier ones, type nights {shown[-1].night}.")


@command("results", "night NUMBER [games]")
async def one_night(context: Context, words: str) -> None:
    """that night's standings, awards and tournaments, or its games."""
    typed, _, wants_games = words.partition(" ")
    number = _number(typed)
    listed = (await context.request(AskNights(before=number + 1))).nights
    if not listed or listed[0].night != number:
        raise CommandFailed(f"No game was finished on a night {number}. Type nights.")
    if wants_games:
        games = (await context.request(AskGames(night=number))).games
        context.say(*(f"{it.game}: {night.past_game(it)}." for it in games))
        context.say("Type review and a code to go through one.")
    else:
        title = f"Night {number}, {night.past_night(listed[0])}."
        await _tell_standings(context, title, AskStandings(night=number))
        context.say(f"For its games, type night {number} games.")


@command("results", "record [NAME]")
async def record(context: Context, words: str) -> None:
    """your own or that player's wins and losses of all time, against each opponent."""
    context.say(*night.own_record(await context.request(AskRecord(name=typed_name(words) or None))))


async def _tell_standings(context: Context, title: str, asked: AskStandings) -> None:
    reply = await context.request(asked)
    title = f"{title} {reply.title}" if asked.night and reply.title else title
    context.say(title, *ranking(reply.standings) or [night.NO_STANDINGS])
    if reply.standings and reply.ranked_by:
        context.say(reply.ranked_by)
    if reply.computer_standings:
        context.say("In games with the computer.", *ranking(reply.computer_standings))
    context.say(*map(night.award, reply.awards))
    for it in reply.tournaments:
        context.say(f"{night.tournament_title(it)}: {it.status}. Type bracket {it.tournament}.")
    if files := night.result_files(context.session, asked):
        context.say(f"For a spreadsheet: {' and '.join(files)}")


def _number(typed: str) -> int:
    if not typed.isdecimal() or not (number := int(typed[:9])):
        raise CommandFailed("Say which night, by its number. Type nights to list them.")
    return number

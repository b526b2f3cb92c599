"""Orders for the lobby: finding a game, talking, and the standings."""

from battleship_client.plain import narrator
from battleship_client.plain.desk import Desk
from battleship_client.plain.orders.table import order
from battleship_client.plain.orders.terms import read_terms
from battleship_client.plan import USUAL_LEVEL
from battleship_client.troubles import NotDone
from battleship_client.words import night, rules
from battleship_shared import commands
from battleship_shared.lobby import Standing
from battleship_shared.text import count, listed, name_key, parse_code


@order("lobby", "lobby", "who", "list", "tables")
async def lobby(desk: Desk, _: str) -> None:
    """say who is here and what is on."""
    session = desk.session
    here = [f"{p.name} (playing)" if p.game else p.name for p in session.lobby.players]
    desk.say(f"Here: {listed(here) or 'nobody yet'}.")
    desk.say(*map(narrator.challenge, session.challenges))
    desk.say(*map(narrator.open_table, session.open_tables))
    for table in session.lobby.games:
        terms = rules.summary(table.rules, table.clock)
        desk.say(f"{night.matchup(table)} are playing {terms}. Type watch {table.game}.")
    for bracket in session.lobby.tournaments:
        desk.say(f"{night.FORMATS[bracket.format]} {bracket.tournament}: {night.stage(bracket)}.")
    if session.name:
        desk.say("Type quick to play whoever is waiting, new to open a table, or help.")


@order("lobby", "quick [RULES]", "play")
async def quick(desk: Desk, words: str) -> None:
    """play whoever has waited longest, or open a table."""
    await desk.ask(commands.Quick(rules=read_terms(words).rules if words else None))


@order("lobby", "new [TERMS]", "create")
async def new(desk: Desk, words: str) -> None:
    """open a table, as in: new salvo, or new 1967 admiral. Type help terms for more."""
    wanted = read_terms(words)
    if desk.session.plan.mode == "solo" and not wanted.opponent:
        wanted = wanted.model_copy(update={"opponent": desk.session.plan.level or USUAL_LEVEL})
    await desk.ask(wanted)


@order("lobby", "challenge NAME [TERMS]")
async def challenge(desk: Desk, words: str) -> None:
    """open a table for one player who is here."""
    key = name_key(words)
    names = [
        p.name for p in desk.session.lobby.players if f"{key} ".startswith(f"{name_key(p.name)} ")
    ]
    if not names:
        raise NotDone("Nobody of that name is here. Type lobby to see who is.")
    name = max(names, key=len)
    terms = read_terms(key.removeprefix(name_key(name)))
    await desk.ask(terms.model_copy(update={"invite": name}))


@order("lobby", "join [CODE]", "accept")
async def join(desk: Desk, words: str) -> None:
    """take a seat at an open table, or accept a challenge."""
    session = desk.session
    if not words and not desk.console.is_typed:
        await desk.console.until(lambda: session.challenges or session.open_tables)
    tables = session.challenges or session.open_tables
    await desk.ask(commands.Join(game=pick(words, [table.game for table in tables], "table")))


@order("lobby", "decline [CODE]")
async def decline(desk: Desk, words: str) -> None:
    """turn down a challenge."""
    codes = [table.game for table in desk.session.challenges]
    await desk.ask(commands.Decline(game=pick(words, codes, "challenge")))
    desk.say("You declined the challenge.")


@order("lobby", "watch [CODE]")
async def watch(desk: Desk, words: str) -> None:
    """follow a game as a spectator."""
    code = pick(words, [table.game for table in desk.session.lobby.games], "game")
    desk.session.unwatch_all(but=code)
    known = code in desk.session.records
    record = await desk.session.watch(code)
    desk.focus = record.code
    if known:
        desk.say(*narrator.introduce(record))


@order("lobby", "unwatch")
async def unwatch(desk: Desk, _: str) -> None:
    """stop following."""
    desk.session.unwatch_all()
    desk.focus = None
    desk.say("You are watching nothing.")


@order("lobby", "say TEXT", "chat")
async def say(desk: Desk, words: str) -> None:
    """talk at your table or, away from one, in the lobby."""
    table = desk.focus if desk.focus and (desk.shown.is_mine or not desk.shown.is_over) else None
    await desk.ask(commands.Say(text=words, game=table))


@order("lobby", "shout TEXT")
async def shout(desk: Desk, words: str) -> None:
    """talk in the lobby, wherever you are."""
    await desk.ask(commands.Say(text=words))


@order("lobby", "standings [all]")
async def standings(desk: Desk, words: str) -> None:
    """tonight's wins and losses, or those of all time."""
    reply = await desk.ask(commands.AskStandings(span="all-time" if words else "tonight"))
    desk.say("Standings of all time." if words else "Tonight's standings.")
    desk.say(*ranking(reply.standings or ()) or ["No game between people has been won yet."])
    if reply.computer_standings:
        desk.say("In games with the computer.", *ranking(reply.computer_standings))


def ranking(rows: tuple[Standing, ...]) -> list[str]:
    return [
        f"{place}. {row.name}: {count(row.wins, 'win')}, {count(row.losses, 'loss', 'losses')}."
        + (f" Fewest shots to win: {row.fewest_shots}." if row.fewest_shots else "")
        + (f" Head to head: {night.head_to_head(row)}." if row.against else "")
        for place, row in enumerate(rows, 1)
    ]


def pick(words: str, codes: list[str], noun: str) -> str:
    """The code that was typed or, where there is only one to choose, that one."""
    if code := parse_code(words)[:20] or (len(codes) == 1 and codes[0]):
        return code
    raise NotDone(f"Say which {noun}: {listed(codes)}." if codes else f"There is no {noun} now.")

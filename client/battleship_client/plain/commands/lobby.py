"""Commands for the lobby: finding a game, and talking."""

from battleship_client.errors import CommandFailed
from battleship_client.model.typed import typed_code
from battleship_client.plain.commands.asking import carry_out, pick
from battleship_client.plain.commands.registry import command
from battleship_client.plain.commands.terms import read_terms
from battleship_client.plain.context import Context
from battleship_client.plain.narrator import night as narrator
from battleship_client.plain.narrator.game import introduce
from battleship_client.session.actions import next_game
from battleship_client.words import night
from battleship_shared import commands
from battleship_shared.guidance import find_action
from battleship_shared.text import listed, name_key


@command("lobby", "lobby", "who", "list", "tables")
async def lobby(context: Context, _: str) -> None:
    """say who is here and what is on."""
    session = context.session
    here = [f"{p.name} (playing)" if p.game else p.name for p in session.lobby.players]
    if unlisted := session.lobby.omitted.players:
        here.append(f"{unlisted} more")
    context.say(f"Here: {listed(here) or 'nobody yet'}.")
    calls = (it for it in session.night.notices if it.pressing)
    context.say(*(narrator.notice_line(it, session) for it in calls))
    for battle in session.lobby.team_battles:
        how = "join" if find_action(battle.actions, "join_team") else "watch"
        context.say(f"Team battle, {battle.title}: {battle.status}. Type {how} {battle.game}.")
    context.say(*map(narrator.open_table, session.open_tables))
    for table in session.lobby.games:
        context.say(f"{table.title}: {table.terms}. Type watch {table.game}.")
    for bracket in session.lobby.tournaments:
        place = narrator.your_place(bracket, session) if bracket in session.entered else ""
        progress = bracket.status if place else night.progress(bracket, session)
        context.say(f"{night.tournament_title(bracket)}: {progress}. {place}".strip())
    if left_out := night.left_out(session.lobby.omitted):
        context.say(left_out)
    entry = find_action(session.lobby.actions, "enter")
    if entry and entry != next_game(session) and not session.games.unfinished:
        context.say(f"{entry.title}: type enter {entry.command['tournament']}.")
    if session.name:
        context.say("Type quick to play whoever is waiting, new to choose the rules, or help.")


@command("lobby", "quick [RULES]", "play")
async def quick(context: Context, words: str) -> None:
    """play whoever has waited longest, or wait for someone."""
    terms = read_terms(words)
    if terms.head_start or (terms.options and terms.options.small_board):
        raise CommandFailed("quick takes only a rule set. For other terms, type new.")
    await context.request(commands.Quick(rules=terms.rules if words else None))


@command("lobby", "new [TERMS]", "create")
async def new(context: Context, words: str) -> None:
    """start a game, as in: new salvo, or new small-board cadet. Type help terms for more."""
    wanted = read_terms(words)
    if context.session.plan.is_solo and not wanted.opponent:
        wanted = wanted.model_copy(update={"opponent": context.session.usual_level})
    # A script may be about to give this game's code to someone, so only a person is paired.
    is_open = context.console.is_typed and not wanted.opponent
    await context.request(wanted.model_copy(update={"pair": is_open}))


@command("lobby", "challenge NAME [TERMS]")
async def challenge(context: Context, words: str) -> None:
    """offer a game to one player who is here."""
    key = name_key(words)
    names = [
        p.name
        for p in context.session.lobby.players
        if f"{key} ".startswith(f"{name_key(p.name)} ")
    ]
    if not names:
        raise CommandFailed("Nobody of that name is here. Type lobby to see who is.")
    name = max(names, key=len)
    terms = read_terms(key.removeprefix(name_key(name)))
    await context.request(terms.model_copy(update={"invite": name}))


@command("lobby", "join [CODE]", "accept")
async def join(context: Context, words: str) -> None:
    """join an open game or a team battle, or accept a challenge."""
    session = context.session
    if not words and not context.console.is_typed:
        await context.console.until(lambda: session.challenges or session.open_tables)
    if session.night.bracket(typed_code(words)):
        raise CommandFailed(f"That is a tournament's code. Type enter {typed_code(words)}.")
    tables = session.challenges or session.open_tables or session.lobby.team_battles
    await context.request(
        commands.Join(game=pick(words, [table.game for table in tables], "open game"))
    )


@command("lobby", "decline [CODE]")
async def decline(context: Context, words: str) -> None:
    """turn down a challenge."""
    codes = [table.game for table in context.session.challenges]
    await carry_out(context, commands.Decline(game=pick(words, codes, "challenge")))
    context.say("You declined the challenge.")


@command("lobby", "watch [CODE]")
async def watch(context: Context, words: str) -> None:
    """follow a game as a spectator."""
    live = (*context.session.lobby.games, *context.session.lobby.team_battles)
    code = pick(words, [table.game for table in live], "game")
    context.session.games.unwatch_all(but=code)
    known = code in context.session.games.records
    record = await context.session.games.watch(code)
    context.focus = record.code
    if known:
        context.say(*introduce(record))


@command("lobby", "unwatch")
async def unwatch(context: Context, _: str) -> None:
    """stop following."""
    context.session.games.unwatch_all()
    context.focus = None
    context.say("You are watching nothing.")


@command("lobby", "say TEXT", "chat")
async def say(context: Context, words: str) -> None:
    """talk in your game or, away from one, in the lobby."""
    table = (
        context.focus
        if context.focus and (context.shown.is_mine or not context.shown.is_over)
        else None
    )
    await context.request(commands.Say(text=words, game=table))


@command("lobby", f"react {'|'.join(night.REACTIONS_BY_WORD)}")
async def react(context: Context, words: str) -> None:
    """send that to the TV, with your name."""
    emoji = night.REACTIONS_BY_WORD.get(words.lower(), words)
    if emoji not in night.REACTIONS_BY_WORD.values():
        raise CommandFailed(f"Say which: {', '.join(night.REACTIONS_BY_WORD)}.")
    await context.request(commands.React(emoji=emoji))
    context.say("That is sent to the TV.")


@command("lobby", "shout TEXT")
async def shout(context: Context, words: str) -> None:
    """talk in the lobby, wherever you are."""
    await context.request(commands.Say(text=words))

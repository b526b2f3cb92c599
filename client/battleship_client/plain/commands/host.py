"""Commands for the host."""

from battleship_client.errors import CommandFailed
from battleship_client.model.typed import typed_code, typed_name
from battleship_client.plain.commands.asking import carry_out
from battleship_client.plain.commands.registry import command
from battleship_client.plain.context import Context
from battleship_shared import commands
from battleship_shared.lobby import PastGame, Table
from battleship_shared.text import name_key


@command("host", "pause")
async def pause(context: Context, _: str) -> None:
    """stop every clock and new pairing. Moves are still allowed."""
    await context.request(commands.Pause())
    await context.session.refresh_lobby()


@command("host", "resume")
async def resume(context: Context, _: str) -> None:
    """end the pause."""
    await context.request(commands.Resume())
    await context.session.refresh_lobby()


@command("host", "announce TEXT")
async def announce(context: Context, words: str) -> None:
    """put a line on every screen, and on the wall."""
    await context.request(commands.Announce(text=words))
    await context.session.refresh_lobby()


@command("host", "remove NAME")
async def remove(context: Context, words: str) -> None:
    """send a player away. They forfeit their games."""
    if name_key(words) == name_key(context.session.name or ""):
        raise CommandFailed("That is you. Type quit to leave.")
    await carry_out(context, commands.Remove(name=typed_name(words)))
    context.say(f"{words} is removed.")


@command("host", "release NAME")
async def release(context: Context, words: str) -> None:
    """let someone on another computer take back that name and seat."""
    await carry_out(context, commands.Release(name=typed_name(words)))
    context.say(f"For 15 minutes, the next person to join as {words} gets that name and seat.")


@command("host", "void CODE")
async def void(context: Context, words: str) -> None:
    """strike out a game, live or finished. In a tournament it is played again."""
    await _rule(context, commands.Void(game=typed_code(words)))
    context.say("The game is void.")


@command("host", "award CODE NAME")
async def award(context: Context, words: str) -> None:
    """give a game, live or finished, to one of its players."""
    code, _, name = words.partition(" ")
    await _rule(context, commands.Award(game=typed_code(code), name=typed_name(name)))
    context.say(f"The game goes to {name}.")


@command("host", "newnight")
async def new_night(context: Context, _: str) -> None:
    """clear tonight's standings. Those of all time stay."""
    await carry_out(context, commands.NewNight())
    context.say("A new night has begun.")


async def _rule(context: Context, ruling: commands.Void | commands.Award) -> None:
    """The game is named first, since a code is easily mistaken."""
    lobby, past = context.session.lobby, (await context.request(commands.AskGames())).games
    games: list[Table | PastGame] = [*lobby.tables, *lobby.games, *past]
    found = next((it for it in games if it.game == ruling.game), None)
    if found:
        context.say(f"Game {found.game}: {found.title}.")
    await carry_out(context, ruling, found.actions if found else ())

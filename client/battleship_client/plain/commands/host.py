"""Commands for the host."""

from battleship_client.errors import CommandFailed
from battleship_client.plain.commands.registry import command
from battleship_client.plain.context import Context
from battleship_client.words import night
from battleship_shared import commands
from battleship_shared.text import name_key, parse_code


@command("host", "remove NAME")
async def remove(context: Context, words: str) -> None:
    """send a player away. They forfeit their games."""
    if name_key(words) == name_key(context.session.name or ""):
        raise CommandFailed("That is you. Type quit to leave.")
    await context.request(commands.Remove(name=words[:99]))
    context.say(f"{words} is removed.")


@command("host", "release NAME")
async def release(context: Context, words: str) -> None:
    """let someone on another computer take back that name and seat."""
    await context.request(commands.Release(name=words[:99]))
    context.say(night.released(words))


@command("host", "void CODE")
async def void(context: Context, words: str) -> None:
    """end a game with no result. In a tournament it is played again."""
    await context.request(commands.Void(game=parse_code(words)[:20]))
    context.say("The game is void.")


@command("host", "award CODE NAME")
async def award(context: Context, words: str) -> None:
    """give a game to one of its players."""
    code, _, name = words.partition(" ")
    await context.request(commands.Award(game=code[:20], name=name[:99]))
    context.say(f"The game goes to {name}.")


@command("host", "newnight")
async def new_night(context: Context, _: str) -> None:
    """clear tonight's standings. Those of all time stay."""
    await context.request(commands.NewNight())
    context.say("A new night has begun.")

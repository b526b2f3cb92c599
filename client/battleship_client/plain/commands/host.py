"""Commands for the host."""

from battleship_client.errors import CommandFailed
from battleship_client.model.typed import typed_code, typed_name
from battleship_client.plain.commands.asking import make_sure
from battleship_client.plain.commands.registry import command
from battleship_client.plain.context import Context
from battleship_client.words import night, tournaments
from battleship_shared import commands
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


@command("host", "remove NAME")
async def remove(context: Context, words: str) -> None:
    """send a player away. They forfeit their games."""
    if name_key(words) == name_key(context.session.name or ""):
        raise CommandFailed("That is you. Type quit to leave.")
    await _host_makes_sure(context, f"{night.ON_REMOVING} Remove {words}?")
    await context.request(commands.Remove(name=typed_name(words)))
    context.say(night.removed(words))


@command("host", "release NAME")
async def release(context: Context, words: str) -> None:
    """let someone on another computer take back that name and seat."""
    await _host_makes_sure(context, f"{night.on_releasing(words)} Release it?")
    await context.request(commands.Release(name=typed_name(words)))
    context.say(night.released(words))


@command("host", "void CODE")
async def void(context: Context, words: str) -> None:
    """strike out a game, live or finished. In a tournament it is played again."""
    code = typed_code(words)
    await _host_makes_sure_of_ruling(
        context, code, f"{night.ON_RULING} Void {_game(context, code)}?"
    )
    await context.request(commands.Void(game=code))
    context.say("The game is void.")


@command("host", "award CODE NAME")
async def award(context: Context, words: str) -> None:
    """give a game, live or finished, to one of its players."""
    first, _, name = words.partition(" ")
    code = typed_code(first)
    await _host_makes_sure_of_ruling(context, code, f"Award {_game(context, code)} to {name}?")
    await context.request(commands.Award(game=code, name=typed_name(name)))
    context.say(f"The game goes to {name}.")


@command("host", "newnight")
async def new_night(context: Context, _: str) -> None:
    """clear tonight's standings. Those of all time stay."""
    await _host_makes_sure(context, f"{night.ON_NEW_NIGHT} Start a new night?")
    await context.request(commands.NewNight())
    context.say(night.NEW_NIGHT)


async def _host_makes_sure(context: Context, question: str) -> None:
    """Anyone else is about to be refused, and need not be asked."""
    if context.session.welcome.host:
        await make_sure(context, question)


async def _host_makes_sure_of_ruling(context: Context, code: str, question: str) -> None:
    effect = tournaments.on_overturning(context.session.lobby.tournaments, code)
    await _host_makes_sure(context, f"{effect} {question}".strip())


def _game(context: Context, code: str) -> str:
    live = next((table for table in context.session.lobby.games if table.game == code), None)
    return f"{code} ({night.matchup(live)}, under way)" if live else code

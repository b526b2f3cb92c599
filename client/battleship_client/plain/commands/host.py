"""Commands for the host."""

import io

import segno

from battleship_client import terminal
from battleship_client.errors import CommandFailed
from battleship_client.model.typed import typed_code, typed_name
from battleship_client.plain.commands.asking import carry_out
from battleship_client.plain.commands.registry import command
from battleship_client.plain.context import Context
from battleship_client.words import night
from battleship_shared import commands
from battleship_shared.guidance import Action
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
    sent = await carry_out(context, commands.Remove(name=typed_name(words)))
    context.say(
        f"{words} is {'removed' if isinstance(sent, commands.Remove) else 'removed and erased'}."
    )


@command("host", "release NAME")
async def release(context: Context, words: str) -> None:
    """let a player who was removed come back."""
    await context.request(commands.Release(name=typed_name(words)))
    context.say(f"{words} may come back.")


@command("host", "void CODE")
async def void(context: Context, words: str) -> None:
    """cancel a game or its result. In a knockout or round robin it is played again."""
    await _rule(context, commands.Void(game=typed_code(words)))
    context.say("The game is cancelled.")


@command("host", "award CODE NAME")
async def award(context: Context, words: str) -> None:
    """give a game, live or finished, to one of its players."""
    code, _, name = words.partition(" ")
    await _rule(context, commands.Award(game=typed_code(code), name=typed_name(name)))
    context.say(f"The game goes to {name}.")


@command("host", "feature [CODE]", "pin")
async def feature(context: Context, words: str) -> None:
    """keep that game on the TV or, with no code, let the TV choose."""
    await context.request(commands.Feature(game=typed_code(words) or None))
    context.say("It is on the TV." if words else "The TV is choosing again.")


@command("host", "newnight")
async def new_night(context: Context, _: str) -> None:
    """clear tonight's standings. Those of all time stay."""
    await carry_out(context, commands.NewNight())
    context.say("A new night has begun.")


@command("host", "hostlink [qr]")
async def host_link(context: Context, words: str) -> None:
    """get a link that makes a phone a host; with qr, as a QR code too."""
    code = (await context.request(commands.AskHostLink())).link
    if not (url := context.session.play_page(host=code)):
        raise CommandFailed(night.NO_WAY_IN)
    if words:
        context.say(*_qr_lines(url))
    context.say(f"Open {url} on the phone. {night.HOST_LINK_TERMS}")
    if not words:
        context.say("For a QR code, type hostlink qr.")


@command("host", "devices")
async def devices(context: Context, _: str) -> None:
    """list the devices that have been made hosts."""
    offers = await _revocations(context)
    context.say(*(f"{it.title}: type revoke {number}." for number, it in offers.items()))


@command("host", "revoke NUMBER")
async def revoke(context: Context, words: str) -> None:
    """make one of those a host no longer."""
    if not (offer := (await _revocations(context)).get(words)):
        raise CommandFailed("Say which device, by its number. Type devices to list them.")
    await carry_out(context, commands.Revoke(device=offer.command["device"]))
    context.say("That device is a host no longer.")


@command("host", "here")
async def here(context: Context, _: str) -> None:
    """after you have moved to another device, play in this terminal again."""
    if not context.session.unseated:
        raise CommandFailed("You are playing here already.")
    await context.session.play_here()


async def _revocations(context: Context) -> dict[str, Action]:
    if not context.session.is_host:
        raise CommandFailed("Only the host can do that.")
    await context.session.refresh_lobby()
    offers = (it for it in context.session.lobby.actions if it.kind == "revoke")
    if not (numbered := {str(number): it for number, it in enumerate(offers, 1)}):
        raise CommandFailed("No device has been made a host. Type hostlink to make one.")
    return numbered


def _qr_lines(url: str) -> list[str]:
    """A QR code, drawn for light text on a dark background."""
    code = segno.make_qr(url, error="L")
    if not terminal.is_unicode():
        return ["".join("  " if dark else "##" for dark in row) for row in code.matrix_iter()]
    code.terminal(picture := io.StringIO(), compact=True)
    return picture.getvalue().splitlines()


async def _rule(context: Context, ruling: commands.Void | commands.Award) -> None:
    """Void or award a game, first saying whose it is, since a code is easily mistaken."""
    lobby, past = context.session.lobby, (await context.request(commands.AskGames())).games
    games: list[Table | PastGame] = [*lobby.tables, *lobby.games, *past]
    found = next((it for it in games if it.game == ruling.game), None)
    if found:
        context.say(f"Game {found.game}: {found.title}.")
    await carry_out(context, ruling, found.actions if found else ())

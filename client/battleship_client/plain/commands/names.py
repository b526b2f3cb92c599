"""Commands about who the player is, and how others get in."""

from battleship_client.errors import CommandFailed
from battleship_client.plain.commands.registry import command
from battleship_client.plain.context import Context
from battleship_client.words import night
from battleship_shared import commands


@command("lobby", "rename NAME")
async def rename(context: Context, words: str) -> None:
    """change your name. Your seat and results follow."""
    if not words:
        raise CommandFailed("Say which name, as in: rename Ada.")
    context.say(night.renamed(await context.session.rename(words)))


@command("lobby", "link")
async def link(context: Context, _: str) -> None:
    """get a code that moves your seat to a phone or another computer."""
    session = context.session
    if not session.play_page():
        raise CommandFailed(night.NO_WAY_IN)
    code = (await context.request(commands.AskLink())).link
    context.say(f"Your link code is {code}. {night.LINK_TERMS}")
    context.say(*night.ways_to_link(code, session))


@command("lobby", "invite")
async def invite(context: Context, _: str) -> None:
    """say how others can join."""
    if not context.session.play_page():
        raise CommandFailed(night.NO_WAY_IN)
    context.say(*night.ways_in(context.session), *night.ssh_fingerprint(context.session.lobby.ssh))

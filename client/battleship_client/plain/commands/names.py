"""Commands about who the player is, and how others get in."""

from battleship_client.errors import CommandFailed
from battleship_client.model.typed import typed_name
from battleship_client.plain.commands.asking import carry_out, pick
from battleship_client.plain.commands.registry import command
from battleship_client.plain.context import Context
from battleship_client.words import night
from battleship_shared import commands
from battleship_shared.text import name_key


@command("lobby", "rename NAME")
async def rename(context: Context, words: str) -> None:
    """change your name. Your game and results follow."""
    if not words:
        raise CommandFailed("Say which name, as in: rename Ada.")
    context.say(night.renamed(await context.session.rename(words)))


@command("lobby", "link")
async def link(context: Context, _: str) -> None:
    """get a code that signs you in on a phone or another computer."""
    session = context.session
    if not session.play_page():
        raise CommandFailed(night.NO_WAY_IN)
    code = (await context.request(commands.AskLink())).link
    context.say(f"Your sign-in code is {code}. {night.LINK_TERMS}")
    context.say(*night.ways_to_link(code, session))


@command("lobby", "invite")
async def invite(context: Context, _: str) -> None:
    """say how others can join."""
    if not context.session.play_page():
        raise CommandFailed(night.NO_WAY_IN)
    context.say(*night.ways_in(context.session), *night.ssh_fingerprint(context.session.lobby.ssh))


@command("lobby", "admit [WORD]")
async def admit(context: Context, words: str) -> None:
    """let in the device that shows that word and asks for your name or, for a host, anyone's."""
    await carry_out(context, commands.Admit(word=await _waiting_word(context, words)))
    context.say("They are let in.")


@command("lobby", "refuse [WORD]")
async def refuse(context: Context, words: str) -> None:
    """turn that device away."""
    await carry_out(context, commands.Refuse(word=await _waiting_word(context, words)))
    context.say("They are refused.")


@command("lobby", "forget me|NAME")
async def forget(context: Context, words: str) -> None:
    """erase your name, chat and devices or, as a host, someone else's."""
    if not words:
        raise CommandFailed("Say whom, as in: forget me.")
    me = context.session.name or ""
    name = me if words.lower() == "me" else typed_name(words)
    await carry_out(context, commands.Forget(name=name))
    if name_key(name) != name_key(me):
        context.say(f"{name} is erased. Backups made before now still hold the name.")


async def _waiting_word(context: Context, words: str) -> str:
    await context.session.refresh_lobby()
    offers = (it for notice in context.session.lobby.notices for it in notice.actions)
    return pick(words, [it.command["word"] for it in offers if it.kind == "admit"], "request")

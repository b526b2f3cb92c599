"""Commands about the client itself: help and quitting."""

from battleship_client.plain.commands import terms
from battleship_client.plain.commands.registry import COMMANDS, command
from battleship_client.plain.context import Context
from battleship_client.words import night

_TOPICS = ("game", "lobby", "teams", "tournaments", "results", "review", "host")


@command("", "help [TOPIC]", "?")
async def list_commands(context: Context, words: str) -> None:
    """list commands."""
    own = context.session.games.unfinished
    topic = words.lower() or ("lobby" if not own else "teams" if own.my_team else "game")
    if topic == "terms":
        context.say("After new, challenge or tournament, add any of these.", *terms.HELP)
        return
    topics = [it for it in _TOPICS if it != "host" or not context.session.plan.is_guest]
    known = dict.fromkeys(
        entry.help
        for entry in COMMANDS.values()
        if entry.topic in (*topics, "") and topic in (entry.topic, "all")
    )
    context.say(*known, COMMANDS["quit"].help)
    context.say(f"For more, type help and one of: {', '.join(topics)}, terms, all.")


@command("", "quit", "exit")
async def leave(context: Context, _: str) -> None:
    """leave. Your game is kept."""
    warning = night.stopping_warning(context.session)
    context.leaving = not warning or await context.console.confirm(f"{warning} Stop it?")
    if context.leaving and context.session.games.unfinished:
        context.say("Your game is kept. Run the same command to come back to it.")

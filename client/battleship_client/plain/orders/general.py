"""Orders about the client itself: help, dropping an early move, and quitting."""

from battleship_client.plain.desk import Desk
from battleship_client.plain.orders import terms
from battleship_client.plain.orders.table import ORDERS, order
from battleship_client.words import night

_TOPICS = ("game", "lobby", "tournaments", "review", "host")


@order("game", "cancel")
async def cancel(desk: Desk, _: str) -> None:
    """drop any move that was typed early."""
    desk.early.clear()
    desk.say("No move is waiting.")


@order("", "help [TOPIC]", "?")
async def list_orders(desk: Desk, words: str) -> None:
    """list commands."""
    topic = words.lower() or ("game" if desk.session.unfinished_game else "lobby")
    if topic == "terms":
        desk.say("After new, challenge or tournament, add any of these.", *terms.HELP)
        return
    known = dict.fromkeys(entry.help for entry in ORDERS.values() if topic in (entry.topic, "all"))
    desk.say(*known, ORDERS["quit"].help)
    desk.say(f"For more, type help and one of: {', '.join(_TOPICS)}, terms, all.")


@order("", "quit", "exit")
async def leave(desk: Desk, _: str) -> None:
    """leave. Your seat is kept."""
    warning = night.stopping_warning(desk.session.guests_playing)
    desk.leaving = not warning or await desk.console.confirm(f"{warning} Stop it?")
    if desk.leaving and desk.session.unfinished_game:
        desk.say("Your seat is kept. Run the same command to come back to it.")

"""Offering the server's actions in a menu, and carrying one out."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from functools import partial

from textual.content import Content

from battleship_client.errors import CommandFailed
from battleship_client.model.typed import typed_code, typed_time
from battleship_client.session.actions import offered, send
from battleship_client.session.session import Session
from battleship_client.tui.dialogs.basic import Choice, confirmation, keep_asking, offer, prompt
from battleship_client.tui.messages import Notify, Post, ShowGame, ShowReview, ShowTournament
from battleship_client.tui.widgets.menu import Item, item
from battleship_client.words import night
from battleship_shared.commands import LookUp
from battleship_shared.guidance import Action
from battleship_shared.replies import TournamentOpened
from battleship_shared.rules import LEVELS

# These come once for each person or level, so each kind has a menu of its own.
_GROUPS = {
    "add_computer": ("Add a computer", "as one more player"),
    "substitute": ("Replace a player", "someone else plays their games"),
    "drop": ("Take a player out", "someone who has gone home"),
    "release": ("Let back in", "someone who was removed"),
    "revoke": ("Stop a phone hosting", "it stays signed in"),
    "forget": ("Erase a name and chat", "for good"),
    "remove": ("Remove a player", "they lose any game that they are in"),
}


async def carry_out(session: Session, post: Post, action: Action) -> None:
    """Ask for whatever the player must choose, then whether they are sure, and send it."""
    chosen: dict[str, str] = {}
    match action.kind:
        case "watch":
            return await open_game(session, post, action.command["game"])
        case "review":
            return await open_game(session, post, action.command["game"], ShowReview)
        case "announce":
            question = "Announce to everyone"
            return await keep_asking(post, question, lambda it: send(session, action, text=it))
        case "set_end":
            return await _move_the_end(session, post, action)
        case "substitute":
            if not (chosen := await prompt(post, _newcomers(session, action))):
                return None

    if not (agreed := await prompt(post, _are_you_sure(action)) if action.warning else action):
        return None
    reply = await send(session, agreed, **chosen)
    if action.kind == "final" and isinstance(reply, TournamentOpened):
        await session.refresh_lobby()
        post(ShowTournament(reply.tournament))
    if agreed.done:
        post(Notify(agreed.done))
    return None


def action_rows(session: Session, post: Post, actions: Sequence[Action]) -> list[Item]:
    kinds = Counter(action.kind for action in actions)
    rows: list[Item] = []
    groups: dict[str, list[Item]] = {}
    for action in actions:
        row = Item(Content(action.title), partial(carry_out, session, post, action))
        if action.kind not in _GROUPS or kinds[action.kind] == 1:
            rows.append(row)
        elif action.kind in groups:
            groups[action.kind].append(row)
        else:
            title, note = _GROUPS[action.kind]
            group = groups[action.kind] = [row]
            rows.append(item(title, note, partial(offer, post, title, group)))
    return rows


async def open_game(
    session: Session, post: Post, code: str, page: type[ShowGame | ShowReview] = ShowGame
) -> None:
    """Go to a game that the session may not be following yet."""
    own = session.games.unfinished
    record = own if own and own.code == code else await session.games.watch(code)
    post(page(record.code))


async def follow_code(session: Session, post: Post, typed: str) -> None:
    """Go wherever a code leads: into a game if it has room, to watch one, or to a tournament."""
    found = await session.request(LookUp(code=typed_code(typed)))
    joins = (it for it in offered(session) if it.command == {"type": "join", "game": found.code})
    if found.kind == "tournament":
        post(ShowTournament(found.code))
    elif found.kind == "link":
        raise CommandFailed("That is a sign-in code. Quit, start again, and press P to use it.")
    elif found.kind == "host_link":
        raise CommandFailed("That code makes a phone a host. Open its link on the phone.")
    elif join := next(joins, None):
        await send(session, join)
    else:
        await open_game(session, post, found.code)


def _are_you_sure(action: Action) -> Choice:
    """The question that answers with the action, its alternative or, on Enter alone, no."""
    title, other = action.title, action.alternative
    answers = {f"Yes, {title[:1].lower()}{title[1:]}": action} | (
        {other.title: other} if other else {}
    )
    return confirmation(f"{title}?", action.warning or "", answers)


async def _move_the_end(session: Session, post: Post, action: Action) -> None:
    async def end(**when: float) -> None:
        await send(session, action, **when)
        post(Notify(action.done or ""))

    async def end_at(typed: str) -> None:
        await end(until=typed_time(typed, datetime.now()).timestamp())

    bracket = session.night.bracket(action.command["tournament"])
    since = "from now" if bracket and bracket.started else "from the start"
    rows = [
        item(night.duration(seconds), since, partial(end, duration=seconds))
        for seconds in sorted({seconds for it in session.lobby.formats for seconds in it.durations})
    ]
    until = partial(keep_asking, post, night.WHEN_DOES_IT_END, end_at)
    await offer(post, action.title, [*rows, item(night.UNTIL_A_TIME, "", until)])


def _newcomers(session: Session, action: Action) -> Choice:
    bracket = session.night.bracket(action.command["tournament"])
    people = sorted(session.lobby.here - set(bracket.entrants if bracket else ()))
    rows = [
        *(item(person, "", {"by": person}) for person in people),
        *(
            item(it.title, f"the {it.difficulty} computer", {"computer": level})
            for level, it in LEVELS.items()
        ),
    ]
    return Choice(f"Who comes in for {action.command['name']}?", rows)

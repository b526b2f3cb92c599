"""Entering, starting and changing a tournament, and the question that each asks first."""

from functools import partial

from textual.content import Content

from battleship_client.errors import CommandFailed
from battleship_client.model.brackets import is_still_in, takes_entries
from battleship_client.tui.dialogs.basic import Choice, confirmation
from battleship_client.tui.messages import Notify, ShowLobby
from battleship_client.tui.shell.session_page import SessionPage
from battleship_client.tui.widgets.menu import Item, item, name_item
from battleship_client.words import night, tournaments
from battleship_shared import commands
from battleship_shared.lobby import Bracket
from battleship_shared.rules import LEVELS, Level


async def enter(page: SessionPage, bracket: Bracket, computer: Level | None = None) -> None:
    sure = confirmation("Enter late?", tournaments.on_entering_late(bracket), "Yes, enter")
    if not bracket.started or await page.prompt(sure):
        await page.session.request(commands.Enter(tournament=bracket.tournament, computer=computer))


async def add_computer(page: SessionPage) -> None:
    levels = [item(it.title, it.help, level, width=10) for level, it in LEVELS.items()]
    if level := await page.prompt(Choice("Add a computer", levels)):
        await enter(page, _current(page), level)


async def start(page: SessionPage) -> None:
    session, bracket = page.session, _current(page)
    begin = commands.Start(tournament=page.code)
    is_left_out = session.name and session.name not in bracket.entrants
    if len(bracket.entrants) + bool(is_left_out) < 2:
        raise CommandFailed("A tournament needs at least two entrants.")

    choices = [Item(Content("Not yet"), ())]
    if is_left_out:
        join = commands.Enter(tournament=page.code)
        choices.append(Item(Content("Enter me, then start"), (join, begin)))
    if len(bracket.entrants) >= 2:
        choices.append(Item(Content("Start without me" if is_left_out else "Start"), (begin,)))
    question = Choice("Start it?", choices, tournaments.on_starting(bracket, session.name))
    for command in await page.prompt(question) or ():
        await session.request(command)


async def manage(page: SessionPage) -> None:
    add = item("Add a computer", "as one more entrant", partial(add_computer, page))
    choices = [
        *([add] if takes_entries(_current(page)) else []),
        item("Substitute", "someone else plays an entrant's games", partial(_substitute, page)),
        item("Withdraw an entrant", "they forfeit what is left", partial(_withdraw_another, page)),
        item("Call it off", "nobody is champion", partial(_call_off, page)),
    ]
    if action := await page.prompt(Choice(night.tournament_title(_current(page)), choices)):
        await action()


async def _call_off(page: SessionPage) -> None:
    effect = tournaments.on_calling_off(await page.session.whole_bracket(_current(page)))
    if await page.prompt(confirmation("Call it off?", effect, "Yes, call it off")):
        await page.session.request(commands.CallOff(tournament=page.code))
        page.post(ShowLobby())


async def _withdraw_another(page: SessionPage) -> None:
    if not (name := await _pick_entrant(page, "Withdraw whom?")):
        return
    effect = tournaments.on_withdrawing(_current(page), name)
    if await page.prompt(confirmation(f"Withdraw {name}?", effect, "Yes, withdraw them")):
        await page.session.request(commands.Withdraw(tournament=page.code, name=name))
        page.post(Notify(f"{name} is withdrawn."))


async def _substitute(page: SessionPage) -> None:
    if not (name := await _pick_entrant(page, "Who is leaving?")):
        return
    swap = partial(commands.Substitute, tournament=page.code, name=name)
    people = sorted(page.session.lobby.here - set(_current(page).entrants))
    newcomers = [
        *(name_item(person, swap(by=person)) for person in people),
        *(item(it.title, "the computer", swap(computer=level)) for level, it in LEVELS.items()),
    ]
    if not (chosen := await page.prompt(Choice(f"Who comes in for {name}?", newcomers))):
        return
    newcomer = chosen.by or LEVELS[chosen.computer].title
    effect = tournaments.on_substituting(_current(page), name, newcomer)
    if await page.prompt(confirmation("Substitute?", effect, "Yes, substitute")):
        await page.session.request(chosen)


async def _pick_entrant(page: SessionPage, question: str) -> str | None:
    bracket = _current(page)
    names = [name for name in sorted(bracket.entrants) if is_still_in(bracket, name)]
    if not names:
        raise CommandFailed("Nobody has entered yet.")
    name: str | None = await page.prompt(Choice(question, [name_item(n, n) for n in names]))
    return name


def _current(page: SessionPage) -> Bracket:
    """Read afresh after each question, since the tournament goes on meanwhile."""
    if bracket := page.session.night.bracket(page.code):
        return bracket
    raise CommandFailed("That tournament is no longer on.")

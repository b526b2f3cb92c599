"""The host's controls, as a few menus."""

from textual.content import Content

from battleship_client.errors import CommandFailed
from battleship_client.session.session import Session
from battleship_client.tui.dialogs import Choice, Prompt, confirmation
from battleship_client.tui.messages import Notify
from battleship_client.tui.session_page import SessionPage
from battleship_client.tui.widgets.menu import Item, item
from battleship_client.words import night
from battleship_shared import commands
from battleship_shared.rules import level_of


async def host_controls(page: SessionPage) -> None:
    choices = [
        item("Release a name", "for someone who has changed laptops", _release),
        item("Void or award a game", "live or finished", _overrule),
        item("Remove a player", "they forfeit their games", _remove),
        item("Start a new night", "clears tonight's standings", _new_night),
    ]
    if control := await page.prompt(Choice("Host controls", choices)):
        page.post(Notify(await control(page) or ""))


async def _release(page: SessionPage) -> str | None:
    choices = [*_name_rows(_other_people(page.session)), item("Another name", "", True)]
    name = await page.prompt(Choice("Release which name?", choices))
    if name is True:
        name = await page.prompt(Prompt("Release which name?"))
    if name:
        await page.session.request(commands.Release(name=name[:99]))
        return night.released(name)
    return None


async def _overrule(page: SessionPage) -> str | None:
    session = page.session
    past = (await session.request(commands.AskGames())).games
    games = [
        *(Item(Content(f"{t.game}  {night.matchup(t)}"), t) for t in session.lobby.games),
        *(Item(Content(f"{t.game}  {t.players[0]}'s table"), t) for t in session.lobby.tables),
        *(Item(Content(f"{g.game}  {night.past_game(g)}"), g) for g in past),
    ]
    if not games:
        raise CommandFailed("There is no game yet.")
    if not (chosen := await page.prompt(Choice("Which game?", games))):
        return None
    code, winners = chosen.game, chosen.players if len(chosen.players) == 2 else ()
    rulings = [
        item("Leave it be", "", False, width=30),
        item("Void it", "a tournament game is played again", commands.Void(game=code), width=30),
        *(
            item(f"Award it to {n}", "", commands.Award(game=code, name=n), width=34)
            for n in winners
        ),
    ]
    if ruling := await page.prompt(Choice(f"Game {code}", rulings)):
        await session.request(ruling)
        return f"Game {code} is settled."
    return None


def _other_people(session: Session) -> list[str]:
    lobby = session.lobby
    names = lobby.here | {row.name for row in lobby.standings}
    names.update(name for table in (*lobby.tables, *lobby.games) for name in table.players)
    names.update(name for bracket in lobby.tournaments for name in bracket.entrants)
    return [name for name in sorted(names) if name != session.name and not level_of(name)]


def _name_rows(names: list[str]) -> list[Item]:
    return [item(name, "", name, width=40) for name in names]


async def _remove(page: SessionPage) -> str | None:
    if not (others := _other_people(page.session)):
        raise CommandFailed("Nobody else is here.")
    name = await page.prompt(Choice("Remove whom?", _name_rows(others)))
    effect = "They forfeit their games, and cannot use that name until you release it."
    if name and await page.prompt(confirmation(f"Remove {name}?", effect, "Yes, remove them")):
        await page.session.request(commands.Remove(name=name))
        return f"{name} is removed."
    return None


async def _new_night(page: SessionPage) -> str | None:
    effect = "Tonight's standings start again from nothing. Those of all time stay."
    if await page.prompt(confirmation("Start a new night?", effect, "Yes, start one")):
        await page.session.request(commands.NewNight())
        return "A new night has begun."
    return None

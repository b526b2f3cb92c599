"""The host's controls, as a few menus."""

from typing import TYPE_CHECKING

from textual.content import Content

from battleship_client.troubles import NotDone
from battleship_client.tui.dialogs import Choice, Prompt, confirmation
from battleship_client.tui.widgets import Item, item
from battleship_client.words import night
from battleship_shared import commands
from battleship_shared.rules import level_of

if TYPE_CHECKING:
    from battleship_client.tui.visit import Visit


async def host_controls(visit: "Visit") -> None:
    choices = [
        item("Release a name", "for someone who has changed laptops", _release),
        item("Void or award a game", "live or finished", _overrule),
        item("Remove a player", "they forfeit their games", _remove),
        item("Start a new night", "clears tonight's standings", _new_night),
    ]
    if control := await visit.shell.ask(Choice("Host controls", choices)):
        visit.shell.stage.tell(await control(visit) or "")


async def _release(visit: "Visit") -> str | None:
    choices = [*(item(n, "", n, width=40) for n in _others(visit)), item("Another name", "", True)]
    name = await visit.shell.ask(Choice("Release which name?", choices))
    if name is True:
        name = await visit.shell.ask(Prompt("Release which name?"))
    if name:
        await visit.session.ask(commands.Release(name=name[:99]))
        return night.released(name)
    return None


async def _overrule(visit: "Visit") -> str | None:
    session = visit.session
    past = (await session.ask(commands.AskGames())).games or ()
    games = [
        *(Item(Content(f"{t.game}  {night.matchup(t)}"), t) for t in session.lobby.games),
        *(Item(Content(f"{t.game}  {t.players[0]}'s table"), t) for t in session.lobby.tables),
        *(Item(Content(f"{g.game}  {night.past_game(g)}"), g) for g in past),
    ]
    if not games:
        raise NotDone("There is no game yet.")
    if not (chosen := await visit.shell.ask(Choice("Which game?", games))):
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
    if ruling := await visit.shell.ask(Choice(f"Game {code}", rulings)):
        await session.ask(ruling)
        return f"Game {code} is settled."
    return None


def _others(visit: "Visit") -> list[str]:
    lobby = visit.session.lobby
    names = lobby.here | {row.name for row in lobby.standings}
    names.update(name for table in (*lobby.tables, *lobby.games) for name in table.players)
    names.update(name for bracket in lobby.tournaments for name in bracket.entrants)
    return [name for name in sorted(names) if name != visit.session.name and not level_of(name)]


async def _remove(visit: "Visit") -> str | None:
    if not (others := _others(visit)):
        raise NotDone("Nobody else is here.")
    name = await visit.shell.ask(Choice("Remove whom?", [item(n, "", n, width=40) for n in others]))
    effect = "They forfeit their games, and cannot use that name until you release it."
    if name and await visit.shell.ask(confirmation(f"Remove {name}?", effect, "Yes, remove them")):
        await visit.session.ask(commands.Remove(name=name))
        return f"{name} is removed."
    return None


async def _new_night(visit: "Visit") -> str | None:
    effect = "Tonight's standings start again from nothing. Those of all time stay."
    if await visit.shell.ask(confirmation("Start a new night?", effect, "Yes, start one")):
        await visit.session.ask(commands.NewNight())
        return "A new night has begun."
    return None

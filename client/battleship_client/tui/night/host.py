"""The host's controls, as a few menus."""

from collections.abc import Sequence

from textual.content import Content

from battleship_client.errors import CommandFailed
from battleship_client.model.typed import typed_name
from battleship_client.session.session import Session
from battleship_client.tui.dialogs.basic import Choice, Prompt, confirmation
from battleship_client.tui.messages import Notify
from battleship_client.tui.shell.session_page import SessionPage
from battleship_client.tui.widgets.menu import Item, item, name_item
from battleship_client.words import night, tournaments
from battleship_shared import commands
from battleship_shared.lobby import PastGame
from battleship_shared.rules import level_of


async def host_controls(page: SessionPage) -> None:
    pause = item("Pause the night", "stops clocks and new pairings", _pause)
    choices = [
        item("Resume the night", "", _resume) if page.session.lobby.paused else pause,
        item("Announce", "a line on every screen and the wall", _announce),
        item("Void or award a game", "live or finished", _overrule),
        item("Release a name", "for someone who has lost their device", _release),
        item("Remove a player", "they forfeit their games", _remove),
        item("Start a new night", "clears tonight's standings", _new_night),
    ]
    control = await page.prompt(Choice("Host controls", choices))
    if control and (outcome := await control(page)):
        page.post(Notify(outcome))


async def rule_on(
    page: SessionPage, code: str, players: Sequence[str], *, is_void: bool = False
) -> str | None:
    """Void or award that game, and say what was done."""
    winners = players if len(players) == 2 else ()
    rulings = [
        Item(Content("Leave it be"), False),
        *([] if is_void else [Item(Content("Void it"), commands.Void(game=code))]),
        *(Item(Content(f"Award it to {n}"), commands.Award(game=code, name=n)) for n in winners),
    ]
    title = f"Game {code}: {' v '.join(players)}"
    effect = tournaments.on_overturning(page.session.lobby.tournaments, code)
    if ruling := await page.prompt(Choice(title, rulings, f"{effect} {night.ON_RULING}".strip())):
        await page.session.request(ruling)
        return f"Game {code} is settled."
    return None


async def _pause(page: SessionPage) -> None:
    await page.session.request(commands.Pause())


async def _resume(page: SessionPage) -> None:
    await page.session.request(commands.Resume())


async def _announce(page: SessionPage) -> None:
    await page.keep_asking(
        "Announce to everyone", lambda text: page.session.request(commands.Announce(text=text))
    )


async def _release(page: SessionPage) -> str | None:
    choices = [*_other_people(page.session), item("Another name", "", True)]
    name = await page.prompt(Choice("Release which name?", choices))
    if name is True:
        name = await page.prompt(Prompt("Release which name?"))
    sure = confirmation(f"Release {name}?", night.on_releasing(name), "Yes, release it")
    if name and await page.prompt(sure):
        await page.session.request(commands.Release(name=typed_name(name)))
        return night.released(name)
    return None


async def _overrule(page: SessionPage) -> str | None:
    session = page.session
    past = filter(_can_be_overruled, (await session.request(commands.AskGames())).games)
    games = [
        *(Item(Content(f"{t.game}  {night.matchup(t)}"), t) for t in session.lobby.games),
        *(Item(Content(f"{t.game}  {t.players[0]}'s table"), t) for t in session.lobby.tables),
        *(Item(Content(f"{g.game}  {night.past_game(g)}"), g) for g in past),
    ]
    if not games:
        raise CommandFailed("There is no game to void or award.")
    chosen = await page.prompt(Choice("Which game?", games))
    if not chosen:
        return None
    is_void = isinstance(chosen, PastGame) and chosen.reason == "cancelled"
    return await rule_on(page, chosen.game, chosen.players, is_void=is_void)


def _can_be_overruled(game: PastGame) -> bool:
    """A cancelled game has left its tournament, where another takes its place."""
    return not (game.tournament and game.reason == "cancelled")


def _other_people(session: Session) -> list[Item]:
    lobby = session.lobby
    names = lobby.here | {row.name for row in lobby.standings}
    names.update(name for table in (*lobby.tables, *lobby.games) for name in table.players)
    names.update(name for bracket in lobby.tournaments for name in bracket.entrants)
    return [name_item(it, it) for it in sorted(names) if it != session.name and not level_of(it)]


async def _remove(page: SessionPage) -> str | None:
    if not (others := _other_people(page.session)):
        raise CommandFailed("Nobody else is here.")
    name = await page.prompt(Choice("Remove whom?", others))
    sure = confirmation(f"Remove {name}?", night.ON_REMOVING, "Yes, remove them")
    if name and await page.prompt(sure):
        await page.session.request(commands.Remove(name=name))
        return night.removed(name)
    return None


async def _new_night(page: SessionPage) -> str | None:
    if await page.prompt(confirmation("Start a new night?", night.ON_NEW_NIGHT, "Yes, start one")):
        await page.session.request(commands.NewNight())
        return night.NEW_NIGHT
    return None

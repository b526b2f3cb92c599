"""Commands for a team battle. `join`, `start` and a line of cells work in one too."""

import re

from battleship_client.errors import CommandFailed
from battleship_client.model.record import Record
from battleship_client.model.typed import typed_teams
from battleship_client.plain.commands.asking import carry_out
from battleship_client.plain.commands.registry import command
from battleship_client.plain.commands.terms import read_terms
from battleship_client.plain.context import Context
from battleship_client.session_plan import USUAL_TEAM_SECONDS
from battleship_client.words import game, teams
from battleship_shared import commands
from battleship_shared.cells import parse_cells
from battleship_shared.text import listed
from battleship_shared.view import Timing

_USUAL_CLOCK = Timing(placement=None, turn=USUAL_TEAM_SECONDS)
_CALLED = re.compile(r"\bcalled\s", re.IGNORECASE)
_MOST_LISTED = 10


@command("teams", "teambattle [TERMS] [called NAME and NAME]")
async def team_battle(context: Context, words: str) -> None:
    """open one for the whole room. It is Salvo unless you say otherwise."""
    terms, *names = _CALLED.split(words, maxsplit=1)
    wanted = read_terms(f"salvo {terms}", _USUAL_CLOCK)
    if names and wanted.opponent:
        raise CommandFailed("Against the computer, your team is Red. Leave out the names.")
    sides = typed_teams(*names) if names else True
    await context.request(wanted.model_copy(update={"teams": sides}))


@command("teams", "begin")
async def begin(context: Context, _: str) -> None:
    """start the team battle that you opened. start does that too."""
    await context.request(commands.Begin(game=_battle(context).code))


@command(
    "teams", "pick SQUARES", when=lambda it: not (it.games.latest and it.games.latest.is_gathering)
)
async def pick(context: Context, words: str) -> None:
    """pick squares for your team. The squares alone will do. One picked again is taken back."""
    if not (record := _battle(context)).action("pick"):
        raise CommandFailed(game.status_line(record))
    picks = context.session.games.picks
    picks.choose(record, parse_cells(words, record.view.rules.size))
    context.say(_own_picks(context, record))


@command("teams", "picks")
async def list_picks(context: Context, _: str) -> None:
    """say what you and your team have picked."""
    record = _battle(context)
    counts = context.session.games.picks.counts(record, record.near)
    popular = sorted(counts, key=lambda cell: (-counts[cell], cell))[:_MOST_LISTED]
    context.say(_own_picks(context, record))
    if popular:
        context.say(f"Your team's picks: {listed([f'{it} by {counts[it]}' for it in popular])}.")
    context.say(*filter(None, [teams.readiness(record, context.session)]))


@command("teams", "teams", "points")
async def list_teams(context: Context, _: str) -> None:
    """say who is in each team, with their points."""
    record = context.shown
    if not record.view.teams:
        raise CommandFailed("That is not a team battle. Type teambattle to open one.")
    context.say(*filter(None, [*map(teams.members, record.view.teams), teams.gunners(record)]))


@command("teams", "switch")
async def switch(context: Context, _: str) -> None:
    """change to the other team."""
    record = _battle(context)
    if record.view.players[record.far].computer:
        raise CommandFailed("The other side is the computer's, and it plays alone.")
    await context.request(commands.Join(game=record.code, seat=record.far))


@command("teams", "leave")
async def leave(context: Context, _: str) -> None:
    """leave your team. In any other game, it resigns."""
    record = context.mine
    await carry_out(
        context, (commands.Leave if record.my_team else commands.Resign)(game=record.code)
    )


def _battle(context: Context) -> Record:
    if not (record := context.session.games.latest) or not record.my_team:
        raise CommandFailed("You are not in a team. Type join, or teambattle to open one.")
    return record


def _own_picks(context: Context, record: Record) -> str:
    own = context.session.games.picks.own
    return f"Your picks, {len(own)} of {record.my_shots}: {game.spaced(own) or 'none'}."

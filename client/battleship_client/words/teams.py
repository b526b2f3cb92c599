"""Sentences about a team battle."""

from battleship_client.model.record import Record
from battleship_client.session.session import Session
from battleship_shared.text import count, listed
from battleship_shared.view import Team

_GUNNERS_NAMED = 3
HOW_TO_PLAY = "Your team fires its most-picked squares. Whoever first picked a hit scores."
HIDDEN = "Both fleets are hidden until the end, even your own."
IN_FULL = [
    HOW_TO_PLAY,
    f"{HIDDEN} You can pick during the other team's turn. Your team "
    "fires when its time is up, or as soon as everyone has picked.",
]


def members(team: Team) -> str:
    """`Red: Ada (2), Lin and Max (away)`, with each one's points."""
    notes = ((it.name, it.points or (not it.online and "away")) for it in team.members)
    names = [f"{name} ({note})" if note else name for name, note in notes]
    return f"{team.name}: {listed(names)}." if names else ""


def own_points(record: Record, session: Session) -> str:
    if not record.view.rules.marks_cells and not record.is_over:
        return "Points are counted at the end."
    team = record.my_team.members if record.my_team else ()
    return "".join(
        f"You have {count(it.points, 'point')}." for it in team if it.name == session.name
    )


def gunners(record: Record) -> str:
    best = [f"{it.name} {it.points}" for it in record.view.gunners[:_GUNNERS_NAMED]]
    return f"Best gunners: {', '.join(best)}." if best else ""


def readiness(record: Record, session: Session) -> str:
    """How many of the viewer's team, or else of the team to fire, have all their picks."""
    tally = session.games.picks.tallies.get(record.code)
    seat = record.view.you if record.is_mine else record.view.to_move
    if not tally or seat is None or tally.awaited[seat] < 2:
        return ""
    return f"{tally.ready[seat]} of {tally.awaited[seat]} have finished picking."

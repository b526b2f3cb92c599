"""A team battle as one viewer sees it: the teams, their points, and what the viewer may do."""

from collections.abc import Iterator
from dataclasses import replace

from battleship_server.engine.picks import called_hits
from battleship_server.night.frames.actions import action, may
from battleship_server.night.games.match import Match
from battleship_server.night.games.teams import Teams
from battleship_server.night.people.directory import Directory
from battleship_server.night.people.guest import Viewer
from battleship_server.night.state import NightState
from battleship_shared.guidance import Action, Waiting
from battleship_shared.text import count, in_sentence, listed
from battleship_shared.view import Gunner, Member, Team, View
from battleship_shared.volley import Volley

_MOST_GUNNERS = 5
_MOST_NAMED = 4


def with_teams(night: NightState, match: Match, teams: Teams, view: View) -> View:
    """A spectator's view, with the teams added. The fleets come only with the end."""
    game, directory, points = match.game, night.directory, teams.points(match.game)

    def team(seat: int) -> Team:
        members = tuple(
            Member(directory.name(it), points[it], it in night.roster.online)
            for it in teams.members_of(seat)
        )
        name = directory.name(game.players[seat])
        return Team(name, "blue" if seat else "red", members, game.shots_of(seat))

    winner = None if view.winner is None else in_sentence(view.players[view.winner].name)
    is_shown = game.ending and game.battle_begun
    return replace(
        view,
        teams=(team(0), team(1)),
        status=f"Victory for {winner}" if winner and view.you is None else view.status,
        ending=f"{winner} sank the whole fleet." if winner else view.ending,
        gunners=gunners(directory, match, teams),
        players=tuple(
            replace(it, ready=game.battle_begun, online=night.attendance.is_manned(match, seat))
            for seat, it in enumerate(view.players)
        ),
        revealed=(game.waters(0).fleet, game.waters(1).fleet) if is_shown else (None, None),
        volleys=tuple(
            _with_callers(directory, match, teams, turn, volley)
            for turn, volley in enumerate(view.volleys, view.since)
        ),
    )


def gunners(directory: Directory, match: Match, teams: Teams) -> tuple[Gunner, ...]:
    best = teams.points(match.game).most_common(_MOST_GUNNERS)
    scores = [points for _, points in best]
    return tuple(
        Gunner(
            directory.name(it), points, teams.last_side(match.game, it), scores.index(points) + 1
        )
        for it, points in best
    )


def summary(directory: Directory, match: Match, teams: Teams) -> str:
    """Who was in each team, and who called the most hits."""
    named = directory.name_in_sentence
    sides = [
        f"{named(team)}: {listed(list(map(named, members)))}."
        for seat, team in enumerate(match.game.players)
        if (members := teams.members_of(seat))
    ]
    best = [f"{in_sentence(it.name)} ({it.points})" for it in gunners(directory, match, teams)[:3]]
    return " ".join([*sides, *[f"Best gunners: {listed(best)}."] * bool(best)])


def waiting(night: NightState, viewer: Viewer, match: Match) -> Waiting | None:
    named, game = night.directory.name_in_sentence, match.game
    if may(night.team_battles.check_begin, viewer, match):
        return Waiting(why="begin", text="Start it once everyone has joined.")
    if game.may_place and match.setup.opener:
        return Waiting(why="begin", text=f"Waiting for {named(match.setup.opener)} to start it.")
    for seat, team in enumerate(() if game.ending else game.players):
        if not night.attendance.is_manned(match, seat):
            return Waiting(why="away", text=f"Waiting for someone to play for {named(team)}.")
    if night.time.stopped and not game.ending:
        return Waiting(why="paused", text="The teams hold their fire until the clocks run again.")
    return None


def news(before: View, after: View) -> Iterator[str]:
    for was, team in zip(before.teams or (), after.teams or (), strict=False):
        old, new = ({member.name for member in it.members} for it in (was, team))
        for names, verb in ((new - old, "joined"), (old - new, "left")):
            if names:
                few = listed(sorted(map(in_sentence, names)))
                who = few if len(names) <= _MOST_NAMED else count(len(names), "player")
                yield f"{who} {verb} {in_sentence(team.name)}."


def joining(night: NightState, viewer: Viewer, match: Match) -> Iterator[Action]:
    """One tap joins whichever team is smaller."""
    if viewer.id and may(night.team_battles.check_join, viewer.id, match, None):
        yield replace(action("join", "Join the team battle", game=match.code), kind="join_team")


def on_view(night: NightState, viewer: Viewer, match: Match) -> Iterator[Action]:
    battles, code = night.team_battles, match.code
    is_member = not match.game.ending and match.side_of(viewer.id) is not None
    if may(battles.check_begin, viewer, match):
        yield action("begin", "Start", game=code)
    if is_member and match.game.phase == "battle":
        yield action("pick", "Pick", game=code)
    if viewer.id and may(battles.check_play_again, viewer.id, match):
        yield action("rematch", "Play again", game=code)
    for seat, team in enumerate(match.game.players):
        if viewer.id and may(battles.check_join, viewer.id, match, seat):
            title = (
                f"{'Change to' if is_member else 'Join'} {night.directory.name_in_sentence(team)}"
            )
            yield replace(action("join", title, game=code, seat=seat), kind="join_team")
    if is_member:
        yield action("leave", "Leave the team", game=code)
    if may(battles.check_cancel, viewer, match):
        yield action("resign", "Cancel the battle", "That ends it for everyone.", game=code)


def _with_callers(
    directory: Directory, match: Match, teams: Teams, turn: int, volley: Volley
) -> Volley:
    callers = teams.callers.get(turn) or (None,) * len(volley.cells)
    scorers = dict.fromkeys(called_hits(match.game, teams.callers, turn)) if volley.marks else {}
    credit = f" Called by {listed(list(map(directory.name_in_sentence, scorers)))}."
    text = volley.text + (credit if scorers else "")
    return replace(volley, callers=tuple(map(directory.name_if_any, callers)), text=text)

"""Games as lists show them: the unfinished ones in the lobby, and those of the past."""

from functools import cache

from battleship_server.night.frames import actions, teams, terms
from battleship_server.night.games.match import Match
from battleship_server.night.people.guest import Viewer
from battleship_server.night.state import NightState
from battleship_server.night.tournaments.rulings import Case
from battleship_server.storage import results
from battleship_shared.cells import SIZE
from battleship_shared.lobby import PastGame, Table, TeamBattle
from battleship_shared.rules import RULE_SETS
from battleship_shared.text import count, possessive

HOW_WON = {
    "resigned": " by resignation",
    "forfeit": " by forfeit",
    "bell": " on hits, when time was up",
    "awarded": ", as the host decided",
}


def table(night: NightState, viewer: Viewer, match: Match) -> Table:
    game, setup, directory = match.game, match.setup, night.directory
    names = list(map(directory.name_in_sentence, game.players))
    return Table(
        game=match.code,
        phase=match.phase,
        rules=game.rules,
        clock=setup.clock,
        players=tuple(map(directory.name, game.players)),
        invited=directory.name_if_any(setup.invited),
        tournament=setup.tournament,
        title=" against ".join(names) if names[1:] else f"{possessive(names[0])} game",
        terms=terms.of_match(directory, match, viewer.id),
        actions=actions.on_table(night, viewer, match),
    )


def team_battle(night: NightState, viewer: Viewer, match: Match) -> TeamBattle:
    row, seats = table(night, viewer, match), list(map(match.side_of, match.people))
    row.actions = *teams.joining(night, viewer, match), *row.actions
    stage = "Under way" if match.game.battle_begun else "Open"
    status = f"{stage}, {count(len(seats), 'player')}"
    return TeamBattle(**vars(row), members=(seats.count(0), seats.count(1)), status=status)


def past_games(
    night: NightState, viewer: Viewer, before: str, on: int | None
) -> tuple[PastGame, ...]:
    directory, tournament = night.directory, cache(night.tournaments.find)
    titles: dict[str, str] = {name: it.title for name, it in RULE_SETS.items()}

    def past_game(it: results.Result) -> PastGame:
        players = one, other = it.player0, it.player1
        title = " against ".join(map(directory.name_in_sentence, players)) + ", cancelled"
        if it.winner:
            winner, loser = map(
                directory.name_in_sentence, players if it.winner == one else (other, one)
            )
            how = HOW_WON.get(it.detail or "") or HOW_WON.get(it.reason, "")
            title = f"{winner} beat {loser}{how}"
        offered = actions.review(it.game, bool(it.turns))
        if viewer.is_host:
            played_in = tournament(it.tournament) if it.tournament else None
            offered += tuple(actions.rulings(night, Case.of_result(it, played_in)))
        marks = ["Small board"] * (it.size != SIZE) + ["Head start"] * it.head_start
        note = None
        if directory[one].named_by and (sides := (match := night.matches.find(it.game)).teams):
            marks, note = ["Team battle", *marks], teams.summary(directory, match, sides)
        return PastGame(
            game=it.game,
            rules=it.rules,
            players=(directory.name(one), directory.name(other)),
            turns=it.turns,
            ended_at=it.ended_at,
            reason=it.reason,
            winner=directory.name_if_any(it.winner),
            tournament=it.tournament,
            title=title,
            note=note,
            terms=", ".join([titles.get(it.rules, it.rules), *marks]),
            actions=offered,
        )

    return tuple(map(past_game, results.page(night.db, before, on)))

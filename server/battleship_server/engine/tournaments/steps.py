"""What can happen to a tournament of any format: games, results, and comings and goings."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from battleship_server.engine import ranking
from battleship_server.engine.game import Game
from battleship_server.engine.moves import PlayerId
from battleship_server.engine.tournaments.tournament import HasBegun, Pairing, Tournament
from battleship_shared.lobby import Outcome

_OUTCOMES: dict[str | None, Outcome] = {"awarded": "awarded", "bell": "bell", "forfeit": "forfeit"}
"""By an ending's detail, or else its reason."""


def enter(tournament: Tournament, player: PlayerId, has_begun: HasBegun) -> Tournament:
    if player not in tournament.entrants:
        tournament = replace(tournament, entrants=(*tournament.entrants, player))
    if not tournament.started:
        return tournament
    return recompute(tournament.format.enter(tournament, player, has_begun))


def start(tournament: Tournament, order: Sequence[PlayerId]) -> Tournament:
    format, entrants = tournament.format, tuple(order)
    drawn = replace(tournament, entrants=entrants, pairings=tuple(format.draw(order)))
    return recompute(replace(drawn, started=True, queue=entrants if format.is_arena else ()))


def starter(tournament: Tournament, number: int) -> PlayerId | None:
    pairing = tournament.pairings[number]
    return pairing.starter or _has_started_less(tournament, pairing)


def seat(tournament: Tournament, number: int, game: str) -> Tournament:
    seated = tournament.pairings[number]._replace(game=game, starter=starter(tournament, number))
    return tournament.with_pairing(number, seated)


def record(tournament: Tournament, number: int, game: Game) -> Tournament:
    """Enter the result of a pairing's game. One with no winner may be played again."""
    assert game.ending
    pairing, ending = tournament.pairings[number], game.ending
    if ending.winner is None:
        again, dropped = Pairing(*pairing[:3]), Pairing(*pairing[:4], outcome="cancelled")
        is_replayed = tournament.replays_cancelled_games
        return recompute(tournament.with_pairing(number, again if is_replayed else dropped))
    decided = pairing._replace(
        # By seat, since a substitute may have taken the winner's place since.
        winner=pairing.players[ending.winner],
        outcome=_OUTCOMES.get(ending.detail) or _OUTCOMES.get(ending.reason, "played"),
        shots=game.shots_to_sink if game.sinker == ending.winner else None,
        fought=game.battle_begun,
    )
    return recompute(tournament.with_pairing(number, decided))


def forfeit(tournament: Tournament, number: int, loser: PlayerId) -> Tournament:
    """Decide a pairing that never had a game."""
    return recompute(
        tournament.with_pairing(number, _forfeited(tournament.pairings[number], [loser]))
    )


def withdraw(tournament: Tournament, player: PlayerId) -> Tournament:
    """Drop an entry or, after the start, leave in the way that the format says."""
    if not tournament.started:
        return replace(tournament, entrants=_without(tournament.entrants, player))
    return recompute(tournament.format.leave(tournament, player))


def expel(tournament: Tournament, player: PlayerId) -> Tournament:
    """Put a removed player out: in any format, they forfeit what is left and rank last."""
    left = withdraw(tournament, player)
    return (
        recompute(replace(left, withdrawn=(*left.withdrawn, player)))
        if left.is_in(player)
        else left
    )


def substitute(tournament: Tournament, player: PlayerId, by: PlayerId) -> Tournament:
    """Give an entrant's place, with its results so far, to someone else."""

    def swapped(pairing: Pairing) -> Pairing:
        if player not in pairing.players:
            return pairing
        places = *pairing.players, pairing.starter, pairing.winner
        one, other, starter, winner = (by if it == player else it for it in places)
        return _unseated(pairing)._replace(players=(one, other), starter=starter, winner=winner)

    return recompute(
        replace(
            tournament,
            entrants=tuple(by if it == player else it for it in tournament.entrants),
            withdrawn=_without(tournament.withdrawn, player),
            substitutions=(*tournament.substitutions, (player, by)),
            pairings=tuple(map(swapped, tournament.pairings)),
        )
    )


def call_off(tournament: Tournament) -> Tournament:
    return replace(tournament, called_off=True, pairings=tuple(map(_unseated, tournament.pairings)))


def close(tournament: Tournament) -> Tournament:
    """End it. The results of its games under way are still to be recorded."""
    return recompute(replace(tournament, closed=True, queue=(), last_games=False))


def recompute(tournament: Tournament) -> Tournament:
    """Carry winners forward, turn withdrawals into forfeits, and fill the podium if it is time."""
    if not tournament.started:
        return tournament
    pairings = list(tournament.pairings)
    for number in range(len(pairings)):
        pairing = tournament.format.players_of(pairings, number)
        is_open = tournament.withdrawn and not pairing.outcome and not pairing.game
        pairings[number] = _forfeited(pairing, tournament.withdrawn) if is_open else pairing

    updated = replace(tournament, pairings=tuple(pairings), podium=())
    if updated.format.ranked_by:
        updated = replace(updated, table=_table(updated))
    if updated.called_off or not (updated.closed or updated.format.is_complete(updated)):
        return updated
    podium = updated.format.podium(updated)
    # A table in which all who stayed in have won nothing is over too, though it crowns nobody.
    return replace(updated, podium=podium, closed=updated.closed or not podium)


def _table(tournament: Tournament) -> tuple[ranking.Row, ...]:
    beaten: dict[PlayerId, Counter[PlayerId]] = defaultdict(Counter)
    losses: Counter[PlayerId] = Counter()
    shots: dict[PlayerId, list[int]] = defaultdict(list)
    for pairing in tournament.pairings:
        (one, other), winner = pairing.players, pairing.winner
        if one and other and winner:
            loser = other if winner == one else one
            beaten[winner][loser] += 1
            losses[loser] += 1
            shots[winner] += filter(None, [pairing.shots])
    rows = (
        ranking.Row(
            player,
            beaten[player].total(),
            losses[player],
            min(shots[player], default=None),
            withdrawn=player in tournament.withdrawn,
        )
        for player in tournament.entrants
    )
    return ranking.rank(rows, beaten.__getitem__)


def _forfeited(pairing: Pairing, gone: Sequence[PlayerId]) -> Pairing:
    """The pairing, lost by whichever of its players comes first in `gone`."""
    one, other = pairing.players
    loser = next((player for player in gone if player in pairing.players), None)
    if not (one and other and loser):
        return pairing
    return pairing._replace(winner=other if loser == one else one, outcome="forfeit")


def _unseated(pairing: Pairing) -> Pairing:
    return pairing._replace(game=None) if pairing.is_live else pairing


def _without(players: Sequence[PlayerId], player: PlayerId) -> tuple[PlayerId, ...]:
    return tuple(it for it in players if it != player)


def _has_started_less(tournament: Tournament, pairing: Pairing) -> PlayerId | None:
    balance: Counter[PlayerId | None] = Counter()
    for earlier in tournament.pairings:
        if earlier.starter:
            balance.update({it: 1 if it == earlier.starter else -1 for it in earlier.players})
    # The draw was random, so taking the first of two equals is a coin toss.
    return min(pairing.players, key=lambda player: balance[player])

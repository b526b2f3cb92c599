"""Writing how a game ended: its winner and feats, and the running totals that follow."""

from battleship_server.engine import feats
from battleship_server.engine.game import Game
from battleship_server.storage import Write


def decide(code: str, game: Game) -> list[Write]:
    """A result, or the host's correction of one. Feats stand unless the game is cancelled."""
    assert game.ending
    ending = game.ending
    statement = """UPDATE results SET (reason, detail, winner, sinker, shots, margin, runner, run)
                   = (?, ?, ?, ?, ?, ?, ?, ?) WHERE game = ?"""
    won = (None,) * 6 if ending.winner is None else (game.players[ending.winner], *_feats(game))
    return [
        tally(-1, "game = ?", code),
        (statement, (ending.reason, ending.detail, *won, code)),
        tally(+1, "game = ?", code),
    ]


def decide_team_battle(code: str, game: Game) -> Write:
    """A team battle counts in nobody's totals, and sets no record."""
    assert game.ending
    ending = game.ending
    winner = None if ending.winner is None else game.players[ending.winner]
    statement = "UPDATE results SET (reason, detail, winner) = (?, ?, ?) WHERE game = ?"
    return statement, (ending.reason, ending.detail, winner, code)


def tally(sign: int, condition: str, *values: object) -> Write:
    """Add those results to the running totals, or take them off.

    Each counts for its night and for all time (0), and against that opponent and all of them (0).
    """
    statement = f"""WITH either (yes) AS (VALUES (0), (1))
        INSERT INTO tallies
        SELECT night * by_night.yes, computer, (player0 + player1 - player) * by_opponent.yes,
            player, {sign} * (winner = player), {sign} * (winner != player)
        FROM (SELECT *, CASE WHEN yes THEN player1 ELSE player0 END AS player
              FROM results, either WHERE {condition}), either AS by_night, either AS by_opponent
        WHERE winner IS NOT NULL
        ON CONFLICT (night, computer, opponent, player)
        DO UPDATE SET wins = wins + excluded.wins, losses = losses + excluded.losses"""
    return statement, values


def _feats(game: Game) -> tuple[int | None, ...]:
    """A game with a head start, or that the bell cut short, sets no record."""
    if game.head_start or (game.first_ending and game.first_ending.detail == "bell"):
        return (None,) * 5
    runs = feats.longest_run(game, 0), feats.longest_run(game, 1)
    sinker = None if game.sinker is None else game.players[game.sinker]
    runner = game.players[runs.index(max(runs))]
    return sinker, game.shots_to_sink, feats.margin(game), runner, max(runs)

"""An evening of 12 guests in each tournament format, simulated on the real pairing code."""

from dataclasses import dataclass
from random import Random
from statistics import mean

from battleship_server.engine.tournaments import steps
from battleship_server.engine.tournaments.formats import FORMATS
from battleship_server.engine.tournaments.tournament import Available, Format, Tournament
from battleship_shared.rules import make_rules

GUESTS = 12
ARENA_SECONDS = 90 * 60
EVENINGS = 100
GAME_SECONDS, GAME_SPREAD = 600, 150
SECONDS_TO_ASK = 3, 15
"""From a result to its player's tap for another game."""


@dataclass(frozen=True)
class Evening:
    minutes: float
    idle: float
    """The share of it that a guest spends in no game."""
    games: float
    opponents: float


def simulate(format: Format, seed: int, guests: int = GUESTS) -> Evening:
    """A second at a time. Nobody leaves, and everyone is as good as everyone else."""
    rng, players = Random(seed), range(1, guests + 1)
    event = steps.start(Tournament("", format, make_rules("classic"), None, 1), players)
    asks_at = dict.fromkeys(players, 0)
    ends_at: dict[int, int] = {}
    now = played = 0
    while not event.is_over and not (format.is_arena and now == ARENA_SECONDS):
        is_news = now in (*ends_at.values(), *asks_at.values()) or bool(event.queue)
        for number in [number for number, end in ends_at.items() if end == now]:
            del ends_at[number]
            pairing = event.pairings[number]
            won = pairing._replace(winner=rng.choice(pairing.players), outcome="played")
            event = steps.recompute(event.with_pairing(number, won))
            asks_at |= {it: now + rng.randint(*SECONDS_TO_ASK) for it in pairing.players if it}
        for player in players:
            if asks_at[player] == now and format.may_enter(event, player):
                event = steps.enter(event, player, lambda _: False)

        while is_news:
            available = Available({player: now - asks_at[player] for player in event.queue}, (), ())
            event = format.pair(event, available) or event
            busy = {player for number in ends_at for player in event.pairings[number].players}
            if not (due := next((d for d in event.due() if not busy & {d.one, d.other}), None)):
                break
            event = steps.seat(event, due.number, "game")
            ends_at[due.number] = now + max(120, round(rng.gauss(GAME_SECONDS, GAME_SPREAD)))
        now, played = now + 1, played + 2 * len(ends_at)

    games = [frozenset(pairing.players) for pairing in event.pairings if pairing.game]
    idle = 1 - played / (guests * now)
    return Evening(now / 60, idle, 2 * len(games) / guests, 2 * len(set(games)) / guests)


def main() -> None:
    print(f"{'':<12}{'Minutes':>8}{'Idle':>8}{'Games':>8}{'Opponents':>11}   The form's estimate")
    for format in FORMATS.values():
        evenings = [simulate(format, seed) for seed in range(EVENINGS)]
        print(
            f"{format.title:<12}{mean(it.minutes for it in evenings):>8.0f}"
            f"{mean(it.idle for it in evenings):>8.1%}{mean(it.games for it in evenings):>8.1f}"
            f"{mean(it.opponents for it in evenings):>11.1f}   {format.estimate(GUESTS) or ''}"
        )
    print("The arena's targets: idle at most 8%, and at least 5 opponents.")


if __name__ == "__main__":
    main()

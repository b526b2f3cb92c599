"""How often Cadet beats Captain with each head start, and how long a game is on each board."""

from functools import reduce
from random import Random
from statistics import mean

from battleship_server.computer.levels import choose_volley
from battleship_server.engine.answers import Waters, answer
from battleship_server.engine.game import Game, play
from battleship_server.engine.moves import Fire, Move, Place, Sit
from battleship_shared.cells import Cell
from battleship_shared.fleet import Fleet, random_fleet
from battleship_shared.rules import HEAD_STARTS, Level, Rules, make_rules
from battleship_shared.view import HeadStart
from battleship_shared.volley import Volley

GAMES = 400

Attack = tuple[Fleet, list[Cell]]
"""A fleet, and the shots that sank it. In Classic they do not depend on the other's play."""


def attack(level: Level, rules: Rules, rng: Random) -> Attack:
    fleet = random_fleet(rules, rng)
    waters, volleys = Waters.of(rules, fleet), list[Volley]()
    while waters.afloat:
        waters, volley = answer(rules, waters, 0, choose_volley(level, rules, volleys, 1, rng))
        volleys.append(volley)
    return fleet, [volley.cells[0] for volley in volleys]


def duel(rules: Rules, attacks: tuple[Attack, Attack], first: int, lead: HeadStart | None) -> Game:
    opening: list[Move] = [Sit(1), Sit(2), Place(0, attacks[1][0]), Place(1, attacks[0][0])]
    game = reduce(play, opening, Game(rules, first, head_start=lead))
    shots = [iter(cells) for _, cells in attacks]
    while not game.ending:
        game = play(game, Fire(game.to_move, len(game.volleys), (next(shots[game.to_move]),)))
    return game


def main() -> None:
    rng = Random(1)
    for rules in (make_rules("classic"), make_rules("classic", ["small_board"])):
        cadets = [attack("cadet", rules, rng) for _ in range(GAMES)]
        captains = [attack("captain", rules, rng) for _ in range(GAMES)]
        even = (duel(rules, pair, 0, None) for pair in zip(captains, captains[::-1], strict=True))
        shots = mean(len(game.volleys) for game in even)
        print(f"{rules.size} × {rules.size}: two Captains fire {shots:.0f} shots between them")
        for lead in (None, *(HeadStart(0, every) for every in HEAD_STARTS)):
            pairs = enumerate(zip(cadets, captains, strict=True))
            won = mean(duel(rules, pair, number % 2, lead).sinker == 0 for number, pair in pairs)
            gift = f"an extra turn after every {lead.every}" if lead else "no head start"
            print(f"  With {gift}, Cadet wins {won:.0%}")
    print("The target: 40 to 60% for some setting.")


if __name__ == "__main__":
    main()

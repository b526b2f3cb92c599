"""Seeded nonsense for parsers: mangled text, and commands with wrongly typed fields."""

import json

from tests.support.players import FLEET

ODD = "\x00\x1b\n\t \"'\\/[]{}:,.@%#?-_0179aAjJkK²٣Ｄ７ß李\u202e\u200d。"
VALUES = [
    *(None, True, False, 0, -1, 3.0, 2**70, float("inf"), float("nan")),
    *("", "3", "A1", "K4", "x" * 300, "\ud800", "\x00", "[/x]\x1b[2J\u202e"),
    *([], [[]], [None], ["A1"] * 101, {}, {"clock": {"turn": -1}}, {"at": 1}),
]
COMMANDS = [
    {"type": "create", "rules": "salvo", "first": "me", "options": {"clock": {"turn": 900}}},
    {"type": "create", "invite": "Nobody"},
    {"type": "place", "game": "GAME", "fleet": FLEET},
    {"type": "fire", "game": "GAME", "turn": 99, "cells": ["D7"]},
    {"type": "chat", "game": "GAME", "text": "hi"},
    {"type": "lobby", "follow": False},
    {"type": "standings", "span": "tonight"},
    {"type": "games", "before": "GAME"},
    {"type": "award", "game": "GAME", "name": "Nobody"},
    *({"type": kind, "tournament": "GAME"} for kind in ("enter", "start", "withdraw")),
    *({"type": kind, "game": "GAME"} for kind in ("join", "watch", "claim", "review", "hint")),
]


def mangle(text, rng):
    characters = list(text)
    for _ in range(rng.randint(1, 4)):
        place = rng.randint(0, len(characters))
        characters[place : place + rng.randint(0, 2)] = rng.choices(ODD, k=rng.randint(0, 2))
    return "".join(characters)


def odd_frame(rng, commands=COMMANDS):
    command = {**rng.choice(commands), "id": 1}
    if rng.random() < 0.3:
        return mangle(json.dumps(command), rng)
    command[rng.choice(list(command))] = rng.choice(VALUES)
    return json.dumps(command)

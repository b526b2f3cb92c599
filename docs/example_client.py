"""A bot for game night. It accepts challenges and enters tournaments, until one of those ends.

Run it as `python docs/example_client.py ws://HOST:9000/ws NAME [PASSWORD]`. It keeps its token in
the current folder. To make it clever, replace `choose_cells`.
"""

import itertools
import json
import random
import secrets
import string
import sys
from pathlib import Path
from typing import Any
from urllib.parse import quote

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import reconnect

Frame = dict[str, Any]


def choose_cells(rules: Frame, own_volleys: list[Frame], shots: int) -> list[str]:
    """That many new cells, given the bot's volleys so far and their answers."""
    called = {cell for volley in own_volleys for cell in volley["cells"]}
    return random.sample([cell for cell in cells_of(rules) if cell not in called], shots)


def cells_of(rules: Frame) -> list[str]:
    rows, columns = string.ascii_uppercase[: rules["size"]], range(1, rules["size"] + 1)
    return [f"{row}{column}" for row in rows for column in columns]


def move_in(view: Frame, volleys: list[Frame]) -> Frame | None:
    offered, rules = {it["kind"]: it["command"] for it in view["actions"]}, view["rules"]
    if "fire" in offered:
        own = [volley for volley in volleys if volley["by"] == view["you"]]
        cells = choose_cells(rules, own, view["shots"])
        return {**offered["fire"], "turn": view["turn"], "cells": cells}
    if "place" in offered and not view["players"][view["you"]]["ready"]:
        spots = random.sample(cells_of(rules), len(rules["ships"]))
        fleet = [{"at": at, "direction": random.choice(["across", "down"])} for at in spots]
        # The server moves whichever ships lie badly.
        return {**offered["place"], "fleet": fleet, "mend": True}
    return offered.get("claim")


def wish_in(lobby: Frame) -> Frame | None:
    actions = [action for it in (*lobby["notices"], lobby) for action in it["actions"]]
    return next((it["command"] for it in actions if it["kind"] in ("join", "enter")), None)


def play(url: str, name: str, password: str | None = None) -> str:
    token_file = Path(quote(f"{name} at {url}.token", safe=" "))
    if not token_file.exists():
        token_file.touch(mode=0o600)
        token_file.write_text(secrets.token_hex())
    hello = {"name": name, "token": token_file.read_text(), "password": password}
    ids, history, entered = itertools.count(), dict[str, list[Frame]](), set[str]()

    for socket in reconnect(url, proxy=None):
        try:
            socket.send(json.dumps({"type": "hello", "protocol": 1, **hello}))
            while frame := json.loads(socket.recv()):
                command: Frame | None = None
                match frame:
                    case {"type": "error", "id": None, "message": str(refusal)}:
                        return refusal
                    case {"type": "welcome"}:
                        command = {"type": "lobby", "follow": True}
                    case {"type": "view", "game": game, "since": since}:
                        history[game] = history.get(game, [])[:since] + frame["volleys"]
                        command = move_in(frame, history[game])
                    case {"type": "lobby", "tournaments": tournaments}:
                        entered |= {it["tournament"] for it in tournaments if it["still_in"]}
                        for it in tournaments:
                            if it["over"] and it["tournament"] in entered:
                                return f"{it['title']}: {it['status']}. {it['yours'] or ''}"
                        command = wish_in(frame)
                # A command that has come too late, or twice, is refused at no cost.
                if command:
                    socket.send(json.dumps({**command, "id": next(ids)}))
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code in (4001, 4002):
                break
    return "The bot was removed, or has signed in somewhere else."


if __name__ == "__main__":
    print(play(*sys.argv[1:]))

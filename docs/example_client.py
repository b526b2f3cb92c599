"""A bot for game night. To make it clever, replace `choose_cells`.

By itself it accepts challenges and enters tournaments, until one of those ends. With --against it
plays a series, and prints how it did. It keeps its token in the current folder.
"""

import argparse
import itertools
import json
import random
import re
import secrets
import string
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import fmean, stdev
from typing import Any
from urllib.parse import quote

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import reconnect
from websockets.uri import parse_uri

Frame = dict[str, Any]

LEVELS = "cadet", "captain", "admiral"
# A command that has come too late, or twice, is refused at no cost.
HARMLESS = "wrong_turn", "not_your_turn", "wrong_phase", "already_playing", "game_full"


def choose_cells(rules: Frame, own_volleys: list[Frame], shots: int) -> list[str]:
    """That many new cells, given the bot's volleys so far and their answers."""
    called = {cell for volley in own_volleys for cell in volley["cells"]}
    return random.sample([cell for cell in cells_of(rules) if cell not in called], shots)


def cells_of(rules: Frame) -> list[str]:
    rows, columns = string.ascii_uppercase[: rules["size"]], range(1, rules["size"] + 1)
    return [f"{row}{column}" for row in rows for column in columns]


def move_in(view: Frame, own_volleys: list[Frame]) -> Frame | None:
    offered, rules = {it["kind"]: it["command"] for it in view["actions"]}, view["rules"]
    if "fire" in offered:
        cells = choose_cells(rules, own_volleys, view["shots"])
        return {**offered["fire"], "turn": view["turn"], "cells": cells}
    if "place" in offered and not view["players"][view["you"]]["ready"]:
        spots = random.sample(cells_of(rules), len(rules["ships"]))
        fleet = [{"at": at, "direction": random.choice(["across", "down"])} for at in spots]
        # The server moves whichever ships lie badly.
        return {**offered["place"], "fleet": fleet, "mend": True}
    return offered.get("claim")


class Bot:
    """Answers each frame from the server with a command, or with None."""

    def __init__(self, against: str | None, games: int | None, rules: str) -> None:
        self.against, self.games, self.rules = against, games, rules
        self.history: dict[str, list[Frame]] = {}
        self.playing: str | None = None
        self.entered: set[str] = set()
        self.wins: list[bool] = []
        self.shots: list[int] = []
        self.shots_to_win: list[int] = []
        self.farewell: str | None = None

    def answer(self, frame: Frame) -> Frame | None:
        match frame["type"]:
            case "welcome" if self.against:
                self.playing = frame["game"]
                return None if self.playing else self.challenge()
            case "welcome":
                return {"type": "lobby", "follow": True}
            case "view":
                return self.see_view(frame)
            case "lobby":
                return self.see_lobby(frame)
        return None

    def see_view(self, view: Frame) -> Frame | None:
        game, was_seen = view["game"], view["game"] in self.history
        self.history[game] = self.history.get(game, [])[: view["since"]] + view["volleys"]
        own = [volley for volley in self.history[game] if volley["by"] == view["you"]]
        if view["phase"] != "over":
            self.playing = game
            return move_in(view, own)
        if game != self.playing:
            return None

        self.playing = None
        if was_seen:
            self.count(view, shots=sum(len(volley["cells"]) for volley in own))
            del self.history[game]
        return self.challenge() if self.against else None

    def count(self, view: Frame, shots: int) -> None:
        if view["winner"] is not None:
            self.wins.append(view["winner"] == view["you"])
            self.shots.append(shots)
        if view["winner"] == view["you"] and view["reason"] == "fleet sunk":
            self.shots_to_win.append(shots)
        if len(self.wins) == self.games or (self.against and view["winner"] is None):
            self.farewell = view["ending"]

    def challenge(self) -> Frame:
        level, first = str(self.against).lower(), "opponent" if len(self.wins) % 2 else "me"
        whom = {"opponent": level} if level in LEVELS else {"invite": self.against}
        return {"type": "create", "rules": self.rules, "first": first, **whom}

    def see_lobby(self, lobby: Frame) -> Frame | None:
        self.entered |= {it["tournament"] for it in lobby["tournaments"] if it["still_in"]}
        for it in lobby["tournaments"]:
            if it["over"] and it["tournament"] in self.entered:
                self.farewell = f"{it['title']}: {it['status']}. {it['yours'] or ''}"
        actions = [action for it in (*lobby["notices"], lobby) for action in it["actions"]]
        return next((it["command"] for it in actions if it["kind"] in ("join", "enter")), None)


def play(bot: Bot, url: str, name: str, password: str | None) -> str:
    token_file = Path(quote(f"{name} at {url}.token", safe=" "))
    if not token_file.exists():
        token_file.touch(mode=0o600)
        token_file.write_text(secrets.token_hex())
    hello = {"name": name, "token": token_file.read_text(), "password": password}
    ids, unanswered = itertools.count(), dict[int, Frame]()

    print(f"Connecting to {url}. Ctrl+C stops the bot.", file=sys.stderr)
    for socket in reconnect(url, proxy=None):
        try:
            socket.send(json.dumps({"type": "hello", "protocol": 1, **hello}))
            while frame := json.loads(socket.recv()):
                command, sent = bot.answer(frame), unanswered.pop(frame.get("id"), None)
                if frame["type"] == "error" and frame["code"] not in HARMLESS:
                    command = retry(sent, frame)
                if bot.farewell:
                    return bot.farewell
                if command:
                    unanswered[id := next(ids)] = command
                    socket.send(json.dumps({**command, "id": id}))
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code in (4001, 4002):
                break
    return "The bot was removed, or has signed in somewhere else."


def retry(sent: Frame | None, error: Frame) -> Frame | None:
    """Send a refused command again if that may help. Stop if the bot cannot go on without it."""
    if sent and error["code"] in ("rate_limited", "storage_failed"):
        time.sleep(0.2)
        return sent
    complaint = f"The server refused {sent or 'the bot'}. {error['message']}"
    if not sent or sent["type"] in ("create", "place", "fire"):
        sys.exit(complaint)
    print(complaint, file=sys.stderr)
    return None


def socket_url(address: str) -> str:
    """From `HOST`, `HOST:PORT`, a page's address or the socket's own."""
    if "://" not in address:
        address = f"ws://{address}" if re.search(r":\d+$", address) else f"ws://{address}:9000"
    url = re.sub(r"(/ws|/play)?/?$", "", re.sub("^http", "ws", address)) + "/ws"
    try:
        parse_uri(url)
    except (ValueError, WebSocketException):
        sys.exit(f"Cannot play at {address}. Give an address such as 192.168.1.20:9000.")
    return url


def mean_and_error(values: list[int]) -> str:
    error = f" +/- {stdev(values) / len(values) ** 0.5:.1f}" if values[1:] else ""
    return f"{fmean(values):.1f}{error}" if values else "unknown"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address", help="the server, such as 192.168.1.20:9000")
    parser.add_argument("name", help="the bot's name")
    parser.add_argument("password", nargs="?", help="the server's, if it has one")
    parser.add_argument("--against", metavar="WHOM", help=f"a player, or {', '.join(LEVELS)}")
    parser.add_argument("--games", type=int, help="stop after so many (with --against, 10)")
    parser.add_argument("--rules", default="classic", help="for --against (default: classic)")
    chosen = parser.parse_args()
    if chosen.games is not None and chosen.games < 1:
        parser.error("--games must be 1 or more")

    bot = Bot(chosen.against, chosen.games or (10 if chosen.against else None), chosen.rules)
    try:
        with suppress(KeyboardInterrupt):
            print(play(bot, socket_url(chosen.address), chosen.name, chosen.password))
    except WebSocketException as error:
        sys.exit(f"Cannot play at {chosen.address}: {error}")

    if bot.games and bot.wins:
        # Two more wins and losses keep the error honest when a short series is one-sided.
        doubt = 100 * stdev([*bot.wins, 0, 0, 1, 1]) / (len(bot.wins) + 4) ** 0.5
        share = f"{100 * fmean(bot.wins):.0f} +/- {doubt:.0f} percent"
        print(f"Won {sum(bot.wins)} of {len(bot.wins)} games, or {share}.")
        print(f"Mean shots in a game: {mean_and_error(bot.shots)}.")
        print(f"Mean shots to win: {mean_and_error(bot.shots_to_win)}.")


if __name__ == "__main__":
    main()

"""A stand-in for the server's socket, to show the wall nights that are slow or impossible to play.

Its frames are made from the protocol's own types, so they cannot drift from a real server's.
"""

import itertools
import json
import time
from dataclasses import asdict, replace

from battleship_shared.lobby import Bracket, Lobby, Pairing, Placing, Standing, Table, Wait
from battleship_shared.messages import Welcome
from battleship_shared.rules import make_rules
from battleship_shared.view import Seated, View
from battleship_shared.volley import Volley
from tests.support.players import eventually

CLASSIC = make_rules("classic")
_MISS = Volley(0, ("D7",), 0, ("miss",), None, (), brief="D7: miss")


class Script:
    def __init__(self):
        self._lobby, self._views, self._socket = Lobby(), {}, None
        self._watched, self._ports = set(), itertools.count(9001)
        self._brackets, self.wall = [], None
        self.replies = {"games": {"games": []}, "standings": {"standings": []}}

    def answer(self, socket):
        self._socket, self._is_followed = socket, False
        socket.on_message(lambda text: self._hear(json.loads(text)))

    async def show(self, *views, **lobby):
        """Send these games and a lobby with these fields, and wait until they are drawn."""
        await eventually(lambda: self._is_followed)
        gone = self._views.keys() - {view.game for view in views}
        for code in gone:
            self._send(battle(code, online=False))
        self._views = {view.game: view for view in views}
        games = tuple(Table(v.game, v.phase, v.rules, None, (), None, None) for v in views)
        self._brackets += lobby.get("tournaments", ())
        revision = self._lobby.revision + 1
        self._lobby = Lobby(address="192.168.100.200:9000", revision=revision, games=games, **lobby)
        for frame in (self._lobby, *views):
            self._send(frame)
        await eventually(lambda: self._watched >= self._views.keys())
        # The wall shows a new address only once it has taken every frame before that one.
        address = f"192.168.100.200:{next(self._ports)}"
        self._lobby = replace(self._lobby, address=address)
        self._send(self._lobby)
        await self.wall.page.wait_for_selector(f"[data-join='{address}']", state="attached")
        await self.wall.drawn()

    def _hear(self, command):
        if command["type"] == "hello":
            return self._send(Welcome(name=None, token=None, server="The den", identity="den"))
        if command["type"] == "lobby":
            self._is_followed = True
            self._send(self._lobby)
        elif command["type"] == "watch" and command["game"] in self._views:
            self._send(self._views[command["game"]])
            self._watched.add(command["game"])
        reply = self.replies.get(command["type"], {})
        if command["type"] == "bracket":
            whole = {it.tournament: it for it in self._brackets}[command["tournament"]]
            reply = {"bracket": asdict(whole)}
        return self._socket.send(json.dumps({"type": "ok", "id": command["id"], **reply}))

    def _send(self, frame):
        if self._socket:
            self._socket.send(json.dumps(asdict(frame)))


def battle(code, names=("Ada", "Lin"), online=True, **changes):
    fields = {
        **{"game": code, "phase": "battle", "rules": CLASSIC, "you": None, "fleet": None},
        **{"turn": 1, "to_move": 1, "shots": 1, "winner": None, "reason": None, "since": 0},
        **{"revealed": (None, None), "score": (0, 0), "rematch": (False, False)},
        "players": tuple(Seated(name, True, online) for name in names),
        "volleys": (_MISS,),
        "terms": "Classic",
        "status": f"{names[1]}'s turn",
    }
    return View(**fields | changes)


def wait(name, opponent, waited=75, time_left=45):
    text = f"{opponent} is waiting for {name}, who is offline."
    times = {"waited": waited, "time_left": time_left, "deadline": time_left and "They forfeit in"}
    return Wait(name=name, opponent=opponent, why="away", game=None, text=text, **times)


def standings(names):
    return tuple(
        Standing(name, len(names) - rank, rank, place=rank + 1) for rank, name in enumerate(names)
    )


def knockout(names, rounds_played=0, **changes):
    """The first of each pair wins. There must be a power of two of them."""
    pairings, left, round = [], list(names), 1
    while len(left) > 1:
        result = {"outcome": "played"} if round <= rounds_played else {}
        for pair in zip(left[::2], left[1::2], strict=True):
            pairings.append(Pairing(round, pair, winner=pair[0] if result else None, **result))
        left, round = [name if result else None for name in left[::2]], round + 1
    fields = {"entrants": tuple(names), "started": True, "pairings": tuple(pairings)}
    fields |= {"title": "Knockout", "terms": "Classic", "tree": True}
    if left[0]:
        quarter = len(names) // 4
        podium = (names[0],), (names[2 * quarter],), (names[quarter], names[3 * quarter])
        fields |= {"champion": names[0], "podium": podium, "over": True}
        fields |= {"status": f"Won by {names[0]}"}
    return Bracket("CUP1", "knockout", CLASSIC, None, names[0], **fields | changes)


def placings(names):
    """They are level in pairs."""
    states = itertools.cycle(["playing", "playing", "waiting", None, "withdrawn"])
    return tuple(
        Placing(
            name,
            (len(names) - rank + 1) // 2,
            rank // 2,
            place=rank - rank % 2 + 1,
            state=next(states),
        )
        for rank, name in enumerate(names)
    )


def arena(names, **changes):
    fields = {"format": "arena", "title": "Arena", "time_left": 3600, "queue": tuple(names[2::5])}
    fields |= {"status": f"Under way, {len(names)} entrants", "drawn": False}
    return replace(round_robin(names), **fields | changes)


def rung(names, *podium, **changes):
    """An arena whose bell has just gone."""
    status = f"Won by {' and '.join(podium[0])}" if podium else "Over, with no champion"
    fields = {"over": True, "time_left": 0, "finished_at": time.time(), "status": status}
    fields |= {"podium": podium, "champion": podium[0][0] if podium else None}
    return arena(names, **fields | changes)


def round_robin(names, **changes):
    fields = {"entrants": tuple(names), "started": True, "table": placings(names)}
    fields |= {"title": "Round robin", "terms": "Classic"}
    return Bracket("RR01", "round-robin", CLASSIC, None, names[0], **fields | changes)

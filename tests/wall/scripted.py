"""A stand-in for the server's socket, to show the wall nights that are slow or impossible to play.

Its frames are made from the protocol's own types, so they cannot drift from a real server's.
The page's clock stands still unless the script moves it.
"""

import json
from dataclasses import asdict, replace

from battleship_shared.lobby import (
    Bracket,
    Featured,
    Lobby,
    Pairing,
    Placing,
    Standing,
    Table,
    Wait,
)
from battleship_shared.messages import Welcome
from battleship_shared.rules import make_rules
from battleship_shared.view import Gunner, Member, Seated, Team, View
from battleship_shared.volley import Volley
from tests.support.players import eventually
from tests.support.wall import STOPPED_AT

CLASSIC = make_rules("classic")
MISS = Volley(0, ("D7",), 0, ("miss",), None, (), brief="D7: miss")
_DRAW_MS = 30


class Script:
    def __init__(self):
        self._lobby, self._views, self._socket = Lobby(), {}, None
        self._brackets, self._commands, self._probed = {}, 0, False
        self.wall = None
        self.replies = {"games": {"games": []}, "standings": {"standings": []}}

    async def begin(self, wall):
        self.wall = wall
        await eventually(lambda: self._commands)
        await self.show()

    def answer(self, socket):
        self._socket = socket
        socket.on_message(lambda text: self._hear(json.loads(text)))

    async def show(self, *views, **lobby):
        """Send these games, the first of them featured, and a lobby with these fields."""
        gone = self._views.keys() - {view.game for view in views}
        for code in gone:
            self._send(replace(self._views[code], phase="over", winner=None, reason="cancelled"))
        self._views = {view.game: view for view in views}
        self._brackets |= {it.tournament: it for it in lobby.get("tournaments", ())}
        live = [view for view in views if view.phase != "over"]
        fields = {
            "address": "192.168.100.200:9000",
            "revision": self._lobby.revision + 1,
            "games": tuple(Table(v.game, v.phase, v.rules, None, (), None, None) for v in live),
            "featured": Featured(views[0].game, "Now playing", False) if views else None,
        }
        self._lobby = Lobby(**fields | lobby)
        await self.tell(self._lobby, *views)

    async def tell(self, *frames):
        """Send them, and wait until the wall has asked for all that it wants and drawn it."""
        for frame in frames:
            self._send(frame)
        while True:
            asked = self._commands
            await self._round_trip()
            await self.wall.page.clock.run_for(_DRAW_MS)
            await self._round_trip()
            if asked == self._commands:
                return

    async def passes(self, seconds):
        """Jump the page's clock on. Each timer that falls due fires once."""
        await self.wall.page.clock.fast_forward(int(1000 * seconds))
        await self.tell()

    async def ends(self, bracket, *views, ago=0, **lobby):
        """Show a tournament that has just finished, by the page's clock."""
        date = "Number(document.body.dataset.date) + Date.now() / 1000"
        finished_at = await self.wall.page.evaluate(date) - STOPPED_AT - ago
        await self.show(*views, tournaments=(replace(bracket, finished_at=finished_at),), **lobby)

    async def _round_trip(self):
        """The page takes frames in order, so once this probe is answered it has taken the rest."""
        self._probed = False
        self._socket.send('{"type": "probe"}')
        await eventually(lambda: self._probed)

    def _hear(self, command):
        if command["type"] == "hello":
            return self._send(Welcome(name=None, token=None, server="den", title="The den"))
        self._probed |= command["type"] == "here"
        self._commands += command["type"] != "here"
        reply = self.replies.get(command["type"], {})
        if command["type"] == "lobby":
            self._send(self._lobby)
        elif command["type"] == "watch" and command["game"] in self._views:
            self._send(self._views[command["game"]])
        elif command["type"] == "bracket":
            reply = {"bracket": asdict(self._brackets[command["tournament"]])}
        return self._socket.send(json.dumps({"type": "ok", "id": command["id"], **reply}))

    def _send(self, frame):
        self._socket.send(json.dumps(asdict(frame)))


def battle(code, names=("Ada", "Lin"), volleys=(MISS,), **changes):
    fields = {
        **{"game": code, "phase": "battle", "rules": CLASSIC, "you": None, "fleet": None},
        **{"to_move": 1, "shots": 1, "winner": None, "reason": None, "since": 0},
        **{"revealed": (None, None), "score": (0, 0), "rematch": (False, False)},
        "players": tuple(Seated(name, True, True) for name in names),
        "turn": len(volleys),
        "volleys": volleys,
        "terms": "Classic",
        "status": f"{names[1]}'s turn",
    }
    return View(**fields | changes)


def won(view, **changes):
    ending = {"phase": "over", "winner": 0, "reason": "fleet sunk", "to_move": None}
    return replace(view, **ending | {"status": f"{view.players[0].name} wins"} | changes)


def team_battle(code, members, names=("Red", "Blue"), **changes):
    """The first five members have the most points."""
    teams = tuple(
        Team(name, colour, tuple(Member(it, 0, True) for it in members[seat::2]), 5)
        for seat, (name, colour) in enumerate(zip(names, ("red", "blue"), strict=True))
    )
    gunners = tuple(Gunner(name, 15 - n, n % 2, n + 1) for n, name in enumerate(members[:5]))
    return battle(code, names, teams=teams, gunners=gunners, **changes)


def wait(name, opponent):
    text = f"{opponent} is waiting for {name}, who is offline."
    times = {"waited": 75, "time_left": 45, "deadline": "They forfeit in"}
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
    rounds = ("Round 1", "Round 2", "Round 3", "Quarter-finals", "Semi-finals", "Final")
    fields = {"entrants": tuple(names), "started": True, "pairings": tuple(pairings)}
    fields |= {"title": "Knockout", "tree": True, "rounds": rounds[1 - round :]}
    if left[0]:
        quarter = len(names) // 4
        podium = (names[0],), (names[2 * quarter],), (names[quarter], names[3 * quarter])
        fields |= {"champion": names[0], "podium": podium, "over": True}
    return Bracket("CUP1", "knockout", CLASSIC, None, names[0], **fields | changes)


def arena(names, **changes):
    table = tuple(
        Placing(row.name, row.wins, row.losses, place=row.place) for row in standings(names[:20])
    )
    fields = {"entrants": tuple(names), "started": True, "title": "Arena", "time_left": 3600}
    fields |= {"table": table, "omitted_rows": len(names) - len(table), "drawn": False}
    return Bracket("ARNA", "arena", CLASSIC, None, names[0], **fields | changes)


def rung(names, *podium, **changes):
    """An arena whose bell has gone."""
    fields = {"over": True, "time_left": 0, "status": "Over, with no champion"}
    fields |= {"podium": podium, "champion": podium[0][0] if podium else None}
    return arena(names, **fields | changes)

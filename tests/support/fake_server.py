"""A server on a real loopback socket that says exactly what a test tells it to, in plain JSON."""

import json
from collections import Counter
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict
from functools import partial
from types import SimpleNamespace

from pydantic import TypeAdapter
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from battleship_server.engine.tournaments.formats import FORMATS, offered_formats
from battleship_server.night.frames.volleys import told
from battleship_shared import IDENTITY_HEADER
from battleship_shared.fleet import Fleet
from battleship_shared.rules import HOUSE_RULES, RULE_SETS, Rules
from battleship_shared.volley import Volley
from tests.support.players import eventually

CODE = "KQXT"
SHIPS = (("Carrier", 5), ("Battleship", 4), ("Cruiser", 3), ("Submarine", 3), ("Destroyer", 2))
_OFFICIAL = ("start", "set_end", "call_off", "void", "award", "remove", "forget", "new_night")
_BANNERS = {"announcement": "Host", "paused": "Paused"}
_VOLLEYS, _RULES, _FLEET = map(TypeAdapter, (list[Volley], Rules, Fleet | None))


def rules(name="classic", ships=SHIPS, **changes):
    return {
        "name": name,
        "ships": [{"name": ship, "length": length} for ship, length in ships],
        "salvo": "salvo" in name,
        "marks_cells": name != "advanced-salvo",
        "names_hits": name in ("1967", "salvo"),
        "house_rules": [],
        **changes,
    }


def action(kind, title=None, warning=None, **fields):
    command = {"type": kind, **fields}
    words = {"title": title or kind.title(), "warning": warning}
    return {"kind": kind, **words, "command": command, "official": kind in _OFFICIAL}


def notice(kind, text, *actions, **changes):
    style = {"style": "call" if changes.get("pressing") else "state"}
    if kind in _BANNERS:
        style = {"style": "banner", "label": _BANNERS[kind]}
    fields = {"id": f"{kind}/{text}", "kind": kind, "text": text, "actions": actions}
    return fields | style | changes


def news(kind, text, **changes):
    style = {} if kind in _BANNERS else {"style": "news"}
    return notice(kind, text, action("dismiss", notice=f"{kind}/{text}"), **style, **changes)


def _terms(rules):
    titles = [
        RULE_SETS[rules["name"]].title,
        *(HOUSE_RULES[it].title for it in rules["house_rules"]),
    ]
    return ", ".join(titles)


def with_words(view):
    """The view, with the sentences and wrecks that the server adds to each volley."""
    volleys, fleet = (
        _VOLLEYS.validate_python(view["volleys"]),
        _FLEET.validate_python(view["fleet"]),
    )
    game = SimpleNamespace(rules=_RULES.validate_python(view["rules"]), volleys=volleys)
    names = [player["name"] for player in view["players"]]
    worded = [told(game, turn, names, view["you"], fleet) for turn in range(len(volleys))]
    return {**view, "volleys": _VOLLEYS.dump_python(worded, mode="json")}


def _guided(view):
    """With about the words and actions that the server would add, unless the test gave its own."""
    you, phase, offer = view["you"], view["phase"], partial(action, game=view["game"])
    names, is_mine = [player["name"] for player in view["players"]], you is not None
    ending, actions = None, [offer("resign", warning="That ends the game, and you lose.")]
    if phase == "over":
        winner = view["winner"]
        status = "No result" if winner is None else "Victory" if winner == you else "Defeat"
        ending = "The game was cancelled."
        if winner is not None:
            verdict = "You win" if winner == you else f"{names[winner]} wins"
            how = " resigned" if view["reason"] == "resigned" else "'s fleet is sunk"
            ending = f"{verdict}: {names[1 - winner]}{how}."
        reveal = offer("reveal", "Show them my ships", "Lin will see where your ships were.")
        actions = [offer("rematch")] * (is_mine and not view["rematch"][you])
        actions += [reveal] * (is_mine and not view["revealed"][you])
    elif view["to_move"] is None:
        status = (
            "Waiting for Lin" if is_mine and view["players"][you]["ready"] else "Place your ships"
        )
    elif view["to_move"] == you:
        status, actions = "Your turn", [*actions, offer("fire")]
    else:
        status = f"{names[view['to_move']]}'s turn"
    actions = actions * is_mine + [offer("review")] * (phase == "over")
    terms = _terms(view["rules"])
    return {"terms": terms, "status": status, "ending": ending, "actions": actions, **view}


def view(*calls, rules=rules(), **changes):  # noqa: B008
    """Ada's view of her battle with Lin, after they took turns at calls such as "A1 B2".

    Both fleets lie from the left edge, on rows A, C, E, G and I.
    """
    hulls = [
        (ship["name"], {f"{row}{column + 1}" for column in range(ship["length"])})
        for ship, row in zip(rules["ships"], "ACEGI", strict=False)
    ]
    called, volleys = (set(), set()), []
    for turn, call in enumerate(calls):
        cells, by = call.split(), turn % 2
        called[by].update(cells)
        ships = [next((name for name, hull in hulls if cell in hull), None) for cell in cells]
        marks = ["hit" if ship else "miss" for ship in ships]
        volleys.append(
            {
                "by": by,
                "cells": cells,
                "hits": Counter(marks)["hit"],
                "marks": marks if rules["marks_cells"] else None,
                "ships": ships if rules["names_hits"] else None,
                "sunk": [name for name, hull in hulls if hull & {*cells} and hull <= called[by]],
            }
        )
    to_move = len(calls) % 2
    afloat = sum(not hull <= called[1 - to_move] for _, hull in hulls)
    fields = {
        "type": "view",
        "game": CODE,
        "phase": "battle",
        "rules": rules,
        "players": [seated("Ada"), seated("Lin")],
        "you": 0,
        "fleet": [{"at": f"{row}1", "direction": "across"} for row in "ACEGI"[: len(hulls)]],
        "turn": len(calls),
        "to_move": to_move,
        "shots": afloat if rules["salvo"] else 1,
        "winner": None,
        "reason": None,
        "revealed": [None, None],
        "score": [0, 0],
        "rematch": [False, False],
        "since": 0,
        "volleys": volleys,
    }
    return _guided(with_words({**fields, **changes}))


def placing(**changes):
    players = [seated("Ada", ready=False), seated("Lin")]
    return view(**{"phase": "placing", "players": players, "to_move": None, "shots": 0, **changes})


def finished(*calls, **changes):
    ending = {"phase": "over", "to_move": None, "shots": 0, "winner": 0, "reason": "resigned"}
    return view(*calls, **{**ending, **changes})


def bell(seconds, hits=(0, 0), near=False):
    text = f"Hits: you {hits[0]}, Lin {hits[1]}. Most hits wins when time is up."
    words = {"why": "bell", "text": text, "deadline": "Ends in"}
    return {**words, "time_left": seconds, "hits": hits, "near": near}


def latest(whole):
    """The same view, as it is sent to a client that has all but the last volley."""
    return {**whole, "since": whole["turn"] - 1, "volleys": whole["volleys"][-1:]}


def seated(name, **changes):
    return {"name": name, "ready": True, "online": True, **changes}


def table(game, *players, **changes):
    phase = "battle" if players[1:] else "waiting"
    fields = {"game": game, "phase": phase, "rules": rules(), "players": players}
    fields |= {"clock": None, "invited": None, "tournament": None, **changes}
    return {
        "title": " against ".join(players) if players[1:] else f"{players[0]}'s game",
        "terms": _terms(fields["rules"]),
        "actions": [action("watch" if players[1:] else "join", game=game)],
        **fields,
    }


def bracket(format, *pairings, **changes):
    entrants = sorted({name for pairing in pairings for name in pairing["players"] if name})
    fields = {"tournament": "CUPS", "format": format, "rules": rules(), "clock": None}
    state = {"entrants": entrants, "started": bool(pairings), "pairings": pairings}
    rounds = [f"Round {n + 1}" for n in range(max((it["round"] for it in pairings), default=0))]
    rounds *= format != "arena"
    is_tree, champion = format == "knockout" and bool(pairings), changes.get("champion")
    words = {
        "title": FORMATS[format].title,
        "terms": "Classic",
        "status": f"Won by {champion}" if champion else "Under way" if pairings else "Open",
        "rounds": [*rounds[:-2], "Semi-finals", "Final"][-len(rounds) :] if is_tree else rounds,
        "ranked_by": FORMATS[format].ranked_by,
    }
    shape = {"tree": is_tree, "drawn": format != "arena", "over": bool(champion)}
    return {**fields, "organiser": "Lin", **state, **words, **shape, **changes}


def pairing(round, one, other, **changes):
    game, winner = changes.get("game"), changes.get("winner")
    text = f"{one} {'is playing' if game else 'will play'} {other or 'an opponent to come'}."
    if winner:
        text = f"{winner} beat {other if winner == one else one}."
    actions = [action("review" if winner else "watch", game=game)] if game else []
    return {"round": round, "players": [one, other], "text": text, "actions": actions, **changes}


class FakeServer:
    def __init__(self, game, lobby, host):
        self.game = game
        """The view that follows a welcome or a `watch`."""
        is_seated = game and game["you"] is not None and game["phase"] != "over"
        kinds = ["tournament"] if is_seated else ["quick", "create", "challenge", "tournament"]
        ways = list(map(action, kinds))
        self.lobby = {"type": "lobby", "address": "10.0.0.5:9000", "actions": ways}
        self.lobby |= {"formats": list(map(asdict, offered_formats(4))), **lobby}
        self.answers = {}
        """For a type of command, the fields of its `ok`, or None to leave it unanswered."""
        self.commands = []
        self.is_down = False
        self._host = host
        self._socket = None

    def got(self, type):
        return [command for command in self.commands if command["type"] == type]

    async def gets(self, type, times=1):
        """Wait for that many commands of this type, and return the last of them."""
        await eventually(lambda: len(self.got(type)) >= times)
        return self.got(type)[times - 1]

    async def send(self, frame):
        await self._socket.send(json.dumps(frame))

    async def change_lobby(self, **changes):
        self.lobby |= changes
        await self.send(self.lobby)

    async def is_left(self):
        await self._socket.wait_closed()

    def drop(self):
        """Cut the connection, and let nobody in until `is_down` is cleared."""
        self.is_down = True
        self._socket.transport.abort()

    async def serve(self, socket):
        with suppress(ConnectionClosed):
            hello = json.loads(await socket.recv())
            if self.is_down:
                return
            self._socket = socket
            await self._welcome(hello.get("name"))
            async for frame in socket:
                await self._answer(json.loads(frame))

    async def _welcome(self, name):
        code = self.game["game"] if self.game and name else None
        who = {"name": name, "token": None, "host": self._host}
        await self.send(
            {"type": "welcome", **who, "server": "The den", "title": "The den", "game": code}
        )
        if code:
            await self.send(self.game)

    async def _answer(self, command):
        self.commands.append(command)
        if command["type"] == "lobby":
            await self.send(self.lobby)
        elif command["type"] == "watch":
            await self.send(self.game)
        usual = {}
        if command["type"] == "bracket":
            listed = {it["tournament"]: it for it in self.lobby.get("tournaments", ())}
            usual = {"bracket": listed.get(command["tournament"], bracket("arena"))}
        fields = self.answers.get(command["type"], usual)
        if fields is not None:
            codes = {"game": command.get("game", CODE), "tournament": "CUPS"}
            await self.send({"type": "ok", "id": command["id"], **codes, **fields})


@asynccontextmanager
async def fake_server(game=None, *, host=False, **lobby):
    def stamp(_socket, _request, response):
        response.headers[IDENTITY_HEADER] = "fake"

    fake = FakeServer(game, lobby, host)
    async with serve(fake.serve, "127.0.0.1", 0, process_response=stamp) as server:
        fake.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        yield fake

"""A whole client: it plays Salvo against the computer, firing at random.

Run it as `python docs/example_client.py ws://HOST:9000/ws NAME`.
"""

import itertools
import json
import random
import sys

from websockets.sync.client import connect

FLEET = [{"at": f"{row}2", "direction": "across"} for row in "ACEGI"]


def play(url: str, name: str) -> str:
    cells = [f"{row}{column}" for row in "ABCDEFGHIJ" for column in range(1, 11)]
    random.shuffle(cells)
    ids, fired_at = itertools.count(1), None

    with connect(url, proxy=None) as socket:

        def send(type: str, **fields: object) -> None:
            socket.send(json.dumps({"type": type, "id": next(ids), **fields}))

        socket.send(json.dumps({"type": "hello", "protocol": 1, "name": name}))
        for frame in map(json.loads, socket):
            match frame:
                case {"type": "error", "message": message}:
                    sys.exit(message)
                case {"type": "welcome"}:
                    send("create", rules="salvo", opponent="cadet")
                case {"type": "ok", "id": 1, "game": game}:
                    send("place", game=game, fleet=FLEET)
                case {"type": "view", "phase": "battle", "game": game, "turn": turn}:
                    # One turn can bring several views, as when the opponent reconnects.
                    if frame["to_move"] == frame["you"] and turn != fired_at:
                        volley, fired_at = [cells.pop() for _ in range(frame["shots"])], turn
                        send("fire", game=game, turn=turn, cells=volley)
                case {"type": "view", "phase": "over", "winner": int(winner)}:
                    return f"{frame['players'][winner]['name']} won in {frame['turn']} turns."
                case {"type": "view", "phase": "over"}:
                    return "The game was cancelled."
    return "The server closed the connection."


if __name__ == "__main__":
    print(play(*sys.argv[1:]))

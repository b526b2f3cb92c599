"""The shared cases, spelt out as the protocol would carry them.

In fleets.json, a placement is its top-left cell, then > for across or v for down.
"""

import json
from pathlib import Path


def _read(name):
    return json.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


CHANCES = _read("chances.json")


def _rules(case):
    ships = [ship.split() for ship in case["ships"].split(", ")]
    return {
        "name": "case",
        "size": case.get("size", 10),
        "ships": [{"name": name, "length": int(length)} for name, length in ships],
        "house_rules": case.get("house_rules", []),
    }


def _fleet(case):
    directions = {">": "across", "v": "down"}
    return [{"at": ship[:-1], "direction": directions[ship[-1]]} for ship in case["fleet"].split()]


FLEETS = {
    case["case"]: {"rules": _rules(case), "fleet": _fleet(case), "faults": case["faults"]}
    for case in _read("fleets.json")
}

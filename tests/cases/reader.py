"""The shared cases, spelt out as the protocol would carry them."""

import json
from pathlib import Path


def _read(name):
    return json.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


_CASES = _read("fleets-and-wrecks.json")
CHANCES = _read("chances.json")


def _rules(case):
    ships = [ship.split() for ship in case["ships"].split(", ")]
    return {
        "name": "case",
        "size": case.get("size", 10),
        "ships": [{"name": name, "length": int(length)} for name, length in ships],
        "house_rules": case.get("house_rules", []),
        "marks_cells": case.get("marks_cells", True),
    }


def _fleet(case):
    directions = {">": "across", "v": "down"}
    return [{"at": ship[:-1], "direction": directions[ship[-1]]} for ship in case["fleet"].split()]


def _volley(volley, case):
    cells, _, ships = zip(*(hit.partition(":") for hit in volley["hits"].split()), strict=True)
    return {
        "by": 0,
        "cells": list(cells),
        "hits": len(cells),
        "marks": ["hit"] * len(cells) if case.get("marks_cells", True) else None,
        "ships": list(ships) if any(ships) else None,
        "sunk": volley.get("sunk", []),
    }


FLEETS = {
    case["case"]: {"rules": _rules(case), "fleet": _fleet(case), "faults": case["faults"]}
    for case in _CASES["fleets"]
}
WRECKS = {
    case["case"]: {
        "rules": _rules(case),
        "volleys": [_volley(volley, case) for volley in case["volleys"]],
        "proven": {cell: name for name, cells in case["proven"].items() for cell in cells.split()},
    }
    for case in _CASES["wrecks"]
}

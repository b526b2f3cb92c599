"""What a table may be set up with, for clients that cannot import `battleship_shared`."""

from dataclasses import asdict

from pydantic import TypeAdapter

from battleship_server.engine.tournaments.formats import offered_formats
from battleship_shared import PROTOCOL
from battleship_shared.badges import COLOURS, EMBLEMS, REACTIONS
from battleship_shared.commands import Seconds
from battleship_shared.errors import Refusal
from battleship_shared.rules import (
    HEAD_STARTS,
    HOUSE_RULES,
    LEVELS,
    RULE_SETS,
    SHIP_NAMES,
    SHIPS,
    HouseRule,
    RulesName,
    ShipNames,
    make_rules,
)
from battleship_shared.text import CHAT_LENGTH, NAME_LENGTH


def catalogue() -> dict[str, object]:
    seconds = TypeAdapter(Seconds).json_schema()
    return {
        "protocol": PROTOCOL,
        "rule_sets": [{"name": name, **asdict(it)} for name, it in RULE_SETS.items()],
        "house_rules": list(map(_house_rule, HOUSE_RULES)),
        "ship_names": list(map(_ship_names, SHIPS)),
        "levels": [{"name": name, **asdict(it)} for name, it in LEVELS.items()],
        "head_starts": [{"every": every, **asdict(it)} for every, it in HEAD_STARTS.items()],
        "formats": list(map(asdict, offered_formats())),
        "colours": COLOURS,
        "emblems": EMBLEMS,
        "reactions": REACTIONS,
        "limits": {
            "name_length": NAME_LENGTH,
            "chat_length": CHAT_LENGTH,
            "min_seconds": seconds["minimum"],
            "max_seconds": seconds["maximum"],
        },
    }


def _house_rule(rule: HouseRule) -> dict[str, object]:
    fits = [(rules, ships) for rules in RULE_SETS for ships in SHIPS if _fit(rules, [rule], ships)]
    return {
        "name": rule,
        **asdict(HOUSE_RULES[rule]),
        "rule_sets": list(dict.fromkeys(rules for rules, _ in fits)),
        "excludes": [it for it in HOUSE_RULES if not any(_fit(r, [rule, it], s) for r, s in fits)],
        "ship_names": list(dict.fromkeys(ships for _, ships in fits)),
    }


def _ship_names(names: ShipNames) -> dict[str, object]:
    return {
        "name": names,
        **asdict(SHIP_NAMES[names]),
        "ships": list(map(asdict, SHIPS[names])),
        "rule_sets": [rules for rules in RULE_SETS if _fit(rules, [], names)],
    }


def _fit(rules: RulesName, house_rules: list[HouseRule], ship_names: ShipNames) -> bool:
    try:
        make_rules(rules, house_rules, ship_names)
    except Refusal:
        return False
    return True

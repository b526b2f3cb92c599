"""Reading a table's terms from words, as in `new salvo no-touching clock 30`."""

import re
from typing import Any

from pydantic import ValidationError

from battleship_client.errors import CommandFailed
from battleship_shared.commands import Clock, Create, Options
from battleship_shared.rules import HOUSE_RULES, LEVELS, RULE_SETS

HELP = [
    *(f"{name}: {rule_set.help}" for name, rule_set in RULE_SETS.items()),
    *(f"{name}: play the computer. {level.help}" for name, level in LEVELS.items()),
    *(f"{name.replace('_', '-')}: {rule.help}" for name, rule in HOUSE_RULES.items()),
    "first, second: choose who starts, instead of a coin toss.",
    "2002: use the 2002 ship names.",
    "clock SECONDS, placement SECONDS: limit each turn, or placing.",
]

_TWO_WORDS = re.compile(r"\b(advanced|no|shoot|russian|unnamed)[ _](salvo|touching|again|fleet)")
_CLOCKS = {"clock": "turn", "placement": "placement"}


def read_terms(text: str) -> Create:
    create: dict[str, Any] = {}
    options: dict[str, Any] = {}
    clock: dict[str, float] = {}
    words = iter(_TWO_WORDS.sub(r"\1-\2", text.lower()).replace(",", " ").split())
    try:
        for word in words:
            if word in RULE_SETS:
                create["rules"] = word
            elif word in LEVELS:
                create["opponent"] = word
            elif word in ("first", "second"):
                create["first"] = "me" if word == "first" else "opponent"
            elif word.replace("-", "_") in HOUSE_RULES:
                options[word.replace("-", "_")] = True
            elif word == "2002":
                options["ship_names"] = word
            elif word in _CLOCKS:
                clock[_CLOCKS[word]] = float(next(words, "").removesuffix("s"))
            else:
                raise CommandFailed(f"{word[:30]} is not one of a table's terms. Type help terms.")
        return Create(**create, options=Options(**options, clock=Clock(**clock)))
    except (ValidationError, ValueError):
        raise CommandFailed("A clock is 1 to 3600 seconds, as in: clock 30.") from None

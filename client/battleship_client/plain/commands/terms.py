"""Reading a table's terms from words, as in `new salvo no-touching clock 30`."""

import re
from dataclasses import asdict
from typing import Any

from pydantic import ValidationError

from battleship_client.errors import CommandFailed
from battleship_shared.commands import Create, Options, TimeLimits, WantedHeadStart
from battleship_shared.rules import HEAD_STARTS, HOUSE_RULES, LEVELS, RULE_SETS, SHIP_NAMES, Every
from battleship_shared.view import Timing

_TITLED = {it.title.lower().replace(" ", "-"): name for name, it in RULE_SETS.items()}
_SIZES: dict[str, Every] = {"small": 4, "fair": 2, "big": 1}

HELP = [
    *(f"{word}: {RULE_SETS[name].help}" for word, name in _TITLED.items()),
    *(f"{name}: play the computer. {level.help}" for name, level in LEVELS.items()),
    *(f"{name.replace('_', '-')}: {rule.help}" for name, rule in HOUSE_RULES.items()),
    *(
        f"{size} head-start me, or opponent: {HEAD_STARTS[every].help}."
        for size, every in _SIZES.items()
    ),
    "first, second: choose who starts, instead of a coin toss.",
    f"patrol-boat: name the ships {SHIP_NAMES['2002'].title}, not {SHIP_NAMES['1967'].title}.",
    "clock SECONDS, placement SECONDS: limit each turn, or placing.",
    "no-clock: turn off the clocks that a tournament has.",
]

_TWO_WORDS = re.compile(
    r"\b(advanced|named|no|shoot|russian|unnamed|small|patrol)[ _]"
    r"(salvo|hits|touching|clock|again|fleet|board|boat)"
)
_HEAD_START = re.compile(
    r"(?:\b(?:a )?(small|fair|big) )?head[ _-]?start(?: (small|fair|big)(?!-))?"
    r"(?: (?:for )?(?:my )?(me|opponent)\b)?"
)
_CLOCKS = {"clock": "turn", "placement": "placement"}


def read_terms(text: str, usual_clock: Timing | None = None) -> Create:
    text = _TWO_WORDS.sub(r"\1-\2", " ".join(text.lower().replace(",", " ").split()))
    create: dict[str, Any] = {"head_start": _head_start(text)}
    options: dict[str, Any] = {}
    clock = asdict(usual_clock) if usual_clock else {}
    words = iter(_HEAD_START.sub("", text).split())
    try:
        for word in words:
            if word in RULE_SETS or word in _TITLED:
                create["rules"] = _TITLED.get(word, word)
            elif word in LEVELS:
                create["opponent"] = word
            elif word in ("first", "second"):
                create["first"] = "me" if word == "first" else "opponent"
            elif word.replace("-", "_") in HOUSE_RULES:
                options[word.replace("-", "_")] = True
            elif word in ("patrol-boat", "2002"):
                options["ship_names"] = "2002"
            elif word in ("no-clock", "no-clocks"):
                clock = {}
            elif word in _CLOCKS:
                clock[_CLOCKS[word]] = float(next(words, "").removesuffix("s"))
            else:
                raise CommandFailed(f"{word[:30]} is not one of a game's terms. Type help terms.")
        return Create(**create, options=Options(**options, clock=TimeLimits(**clock)))
    except (ValidationError, ValueError):
        raise CommandFailed("A clock is 1 to 3600 seconds, as in: clock 30, or no-clock.") from None


def _head_start(text: str) -> WantedHeadStart | None:
    if not (found := _HEAD_START.search(text)):
        return None
    if not found[3]:
        raise CommandFailed("Say who gets it, as in: head-start me, or big head-start opponent.")
    every = _SIZES[found[1] or found[2] or "fair"]
    return WantedHeadStart(player="me" if found[3] == "me" else "opponent", every=every)

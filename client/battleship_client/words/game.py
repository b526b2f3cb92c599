"""Sentences about one game."""

import math
from collections.abc import Iterable

from battleship_client.model.record import Record
from battleship_client.session_plan import SessionPlan
from battleship_shared.cells import Cell
from battleship_shared.guidance import Notice, Waiting
from battleship_shared.text import count, listed, possessive
from battleship_shared.volley import Volley


def who(record: Record, seat: int) -> str:
    return "You" if seat == record.view.you else record.name(seat)


def whose(record: Record, seat: int) -> str:
    return "your" if seat == record.view.you else possessive(record.name(seat))


def spaced(cells: Iterable[Cell]) -> str:
    return " ".join(map(str, cells))


def where_you_left_off(latest: Record | None, plan: SessionPlan) -> str:
    """What a returning player might not know about their latest game."""
    if latest and not latest.is_over and plan.is_solo and latest.opponent:
        level, rules = latest.opponent.computer, latest.view.rules.name
        if (plan.level or level, plan.rules or rules) != (level, rules):
            return "This is the game you left unfinished. Finish or resign it to start another."
    return ""


def part_salvo(cells: list[Cell], shots: int) -> str:
    held = spaced(cells) or "nothing"
    return (
        f"Holding {held}. Type {shots - len(cells)} more, or cancel. "
        "If time runs short, random squares fill the salvo."
    )


def volley_count(number: int, fired: Volley) -> str:
    cells = spaced(fired.cells)
    sinking = f", and sank the {listed(list(fired.sunk))}" if fired.sunk else ""
    return f"Salvo {number}, {cells}: {fired.hits} of these {len(fired.cells)} hit{sinking}."


def ruled_out(number: int, fired: Volley, guesses: list[Cell]) -> str:
    cells = spaced(guesses)
    verdict = "cannot all be right" if guesses[1:] else "cannot be right"
    had = f"{count(fired.hits, 'hit')} in {len(fired.cells)}"
    return f"Salvo {number} had {had}, so your notes on {cells} {verdict}."


def shooting(record: Record, seat: int) -> str:
    """How many of that seat's shots hit."""
    shots = len(record.called_by(seat))
    hits = sum(fired.hits for fired in record.volleys_by(seat))
    return f"{hits} of {count(shots, 'shot')} hit"


def status_line(record: Record) -> str:
    """How the game ended, or what stands between it and its next move."""
    view = record.view
    if view.waiting and (view.phase == "waiting" or (view.teams and record.is_fighting)):
        return view.waiting.text
    if record.my_team and record.is_fighting:
        picks = count(record.my_shots, "square")
        return f"{view.status}: pick {picks}{'' if record.is_my_turn else ' meanwhile'}."
    if record.is_my_turn:
        return f"{view.status}: fire at {count(view.shots, 'square')}."
    return view.ending or f"{view.status}."


def counting_down(it: Waiting | Notice, elapsed: float) -> str:
    """The text, and then its deadline as it stands that many seconds after it was sent."""
    if it.time_left is None or it.time_left <= elapsed or not it.deadline:
        return it.text
    return f"{it.text} {it.deadline} {minutes(math.ceil(it.time_left - elapsed))}."


def percent(chance: float) -> str:
    """A chance in percent. Only an impossible cell reads 0, and only a sure one 100."""
    figure = round(chance * 100)
    return str(min(max(figure, 1), 99) if 0 < chance < 1 else figure)


def minutes(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"

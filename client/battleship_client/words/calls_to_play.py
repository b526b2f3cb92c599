"""What awaits a player, in words. Each client adds its own way to answer."""

from battleship_client.session.calls_to_play import (
    Call,
    Challenged,
    GameReady,
    LeaveYourPractice,
    RematchWanted,
)
from battleship_client.words import game, night, tournaments


def describe(call: Call) -> str:
    match call:
        case LeaveYourPractice(wait=wait):
            return f"Your tournament game against {wait.opponent} is ready."
        case GameReady(record):
            state = "is ready" if record.is_placing else "is under way"
            return f"Your tournament game against {record.name(record.far)} {state}."
        case Challenged(table):
            return night.challenge(table)
        case RematchWanted(record):
            return f"{game.rematch_wanted(record, record.far)}."


def practice_deadline(call: LeaveYourPractice) -> str:
    if call.wait.time_left is None:
        return ""
    return f"{tournaments.time_left(call.wait)} left."

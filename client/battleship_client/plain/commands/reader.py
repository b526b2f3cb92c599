"""Reading a line into a command and the words that follow it."""

import re

from battleship_client.plain.commands import (
    game,
    general,
    host,
    lobby,
    names,
    results,
    review,
    teams,
    tournaments,
)
from battleship_client.plain.commands.registry import COMMANDS, PlainCommand
from battleship_shared.cells import SIZE, UnreadableCell, parse_cells

TOPIC_MODULES = (game, general, host, lobby, names, results, review, teams, tournaments)
"""Importing one is what registers its commands."""


def read_line(line: str, size: int = SIZE) -> tuple[PlainCommand, str]:
    word, _, rest = line.strip().partition(" ")
    if found := COMMANDS.get(word.lower().lstrip("/")):
        return found, rest.strip()
    try:
        parse_cells(line, size)
    except UnreadableCell as error:
        if re.match(r"[^\W\d]{3}", word):
            advice = "Type help for the commands, or a square, such as D7."
            raise UnreadableCell(f"{word[:30]} is not a command. {advice}") from error
        raise
    return COMMANDS["fire"], line


def is_command(line: str) -> bool:
    try:
        read_line(line)
    except UnreadableCell:
        return False
    return True

"""What a line can ask for. Each module here adds its own words to the table."""

import re

from battleship_client.plain.orders import general, looking_back, mingling, organising, playing
from battleship_client.plain.orders.table import ORDERS, Order
from battleship_shared.cells import UnreadableCell, parse_cells

__all__ = [
    "ORDERS",
    "general",
    "is_order",
    "looking_back",
    "mingling",
    "organising",
    "playing",
    "read_order",
]


def read_order(line: str) -> tuple[Order, str]:
    word, _, rest = line.strip().partition(" ")
    if found := ORDERS.get(word.lower().lstrip("/")):
        return found, rest.strip()
    try:
        parse_cells(line)
    except UnreadableCell as error:
        if re.match(r"[^\W\d]{3}", word):
            advice = "Type help for the commands, or a cell, such as D7."
            raise UnreadableCell(f"{word[:30]} is not a command. {advice}") from error
        raise
    return ORDERS["fire"], line


def is_order(line: str) -> bool:
    try:
        read_order(line)
    except UnreadableCell:
        return False
    return True

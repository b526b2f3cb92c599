"""Codes, names and times of day as typed, made fit for a command."""

import re
from datetime import datetime, timedelta

from battleship_client.errors import CommandFailed
from battleship_shared.text import parse_code

# One that long gets the server's refusal.
_CODE_LENGTH = 20
_NAME_LENGTH = 99

TIME_OF_DAY = r"(\d\d?)(?:[:.h]?([0-5]\d))?\s*(?:([ap])\.?m\b\.?)?"


def typed_code(text: str) -> str:
    return parse_code(text)[:_CODE_LENGTH]


def typed_name(text: str) -> str:
    return text[:_NAME_LENGTH]


def typed_time(text: str, now: datetime) -> datetime:
    """When the clock next says that. In the evening, `10:30` is half past ten at night."""
    found = re.fullmatch(TIME_OF_DAY, text.strip().lower())
    if not found or int(found[1]) > (12 if found[3] else 23):
        raise CommandFailed("That is not a time of day. Type one such as 22:30 or 10:30 pm.")
    hour, minute = int(found[1]), int(found[2] or 0)
    if found[3]:
        hours = [hour % 12 + 12 * (found[3] == "p")]
    elif hour > 12 or found[1].startswith("0"):
        hours = [hour]
    else:
        hours = [hour % 12, hour % 12 + 12]
    today = (now.replace(hour=it, minute=minute, second=0, microsecond=0) for it in hours)
    return min(it if it > now else it + timedelta(days=1) for it in today)

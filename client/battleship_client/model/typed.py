"""Codes, names and times of day as typed, made fit for a command."""

import re
from datetime import datetime, timedelta

from battleship_client.errors import CommandFailed
from battleship_shared.text import parse_code

# One that long gets the server's refusal.
_CODE_LENGTH = 20
_NAME_LENGTH = 99
_JUST_PAST = timedelta(hours=1)

TIME_OF_DAY = r"(\d\d?)(?:[:.h]?([0-5]\d))?\s*(?:([ap])\.?m\b\.?)?"


def typed_code(text: str) -> str:
    return parse_code(text)[:_CODE_LENGTH]


def typed_name(text: str) -> str:
    return text[:_NAME_LENGTH]


def typed_teams(text: str) -> tuple[str, str]:
    """Two teams' names, as in `Cats and Dogs`, `Cats, Dogs` or `Cats v Dogs`."""
    for between in (r"\s*,\s*", r"\s+(?:vs?\.?|against)\s+", r"\s+(?:and|&)\s+"):
        match re.split(between, text.strip(), flags=re.IGNORECASE):
            case [one, other]:
                return typed_name(one), typed_name(other)
    raise CommandFailed("Name two teams, such as Cats and Dogs.")


def typed_time(text: str, now: datetime) -> datetime:
    """The next moment with that time of day. In the evening, `10:30` means at night."""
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
    days = (now + timedelta(days=it) for it in (-1, 0, 1))
    times = [
        day.replace(hour=it, minute=minute, second=0, microsecond=0) for day in days for it in hours
    ]
    # Nobody who types the time on the clock means the same time tomorrow.
    if any(now - _JUST_PAST < it <= now for it in times):
        raise CommandFailed(f"It is {now:%H:%M} already. Type a later time.")
    return min(it for it in times if it > now)

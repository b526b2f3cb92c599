"""What a change in a tournament means, as notices."""

import math
from collections.abc import Iterator

from battleship_server.engine.moves import PlayerId
from battleship_server.engine.tournaments.tournament import Tournament
from battleship_server.storage import Write, notices
from battleship_server.storage.notices import EVERYONE, mention
from battleship_shared.text import count, listed

_HEADLINE_SECONDS = 2 * 60
_EVENING_SECONDS = 6 * 60 * 60
_LAST_MINUTES = 5
LAST_GAMES = "The arena is nearly over, so no more games will start."


def between(before: Tournament | None, after: Tournament) -> Iterator[Write]:
    code, title = after.code, after.title.lower()

    def headline(kind: str, text: str, topic: str = code) -> Write:
        return notices.post(
            EVERYONE, kind, text, tournament=code, topic=topic, seconds=_HEADLINE_SECONDS
        )

    def own(player: PlayerId, kind: str, text: str) -> Write:
        """It must outlast a phone's sleep."""
        return notices.post(player, kind, text, tournament=code, seconds=_EVENING_SECONDS)

    if not before:
        article = "an" if title[0] in "aeiou" else "a"
        yield headline("opened", f"{mention(after.organiser)} has opened {article} {title}.")
        return

    if after.called_off and not before.called_off:
        yield headline("called_off", f"The {title} is called off.")
    elif after.podium and after.podium[:1] != before.podium[:1]:
        first = after.podium[0]
        verb = "share first place in" if first[1:] else "is the champion of"
        yield headline("champion", f"{listed(list(map(mention, first)))} {verb} the {title}!")
    elif after.closed and not after.podium and (before.podium or not before.closed):
        yield headline("no_champion", f"The {title} is over, with no champion.")
    elif before.is_over and not after.is_over:
        yield headline("reopened", f"The host changed a result, so the {title} goes on.")
    elif after.started and not before.started:
        yield headline("started", f"The {title} has started.")
    elif after.last_games and not before.last_games:
        yield headline("last_games", f"Last games! {LAST_GAMES}")
    elif after.started and after.length != before.length:
        minutes = count(math.ceil((after.time_left or 0) / 60), "minute")
        yield headline("end_moved", f"The end has moved: the {title} now ends within {minutes}.")
    elif (before.time_left or 0) > _LAST_MINUTES * 60 >= (after.time_left or 0) and after.started:
        yield headline("last_minutes", f"The {title} is in its last {_LAST_MINUTES} minutes.")

    for player, by in after.substitutions[len(before.substitutions) :]:
        text = f"{mention(by)} is now playing for {mention(player)} in the {title}."
        yield headline("substitution", text, f"{code}/{player}")
        yield own(player, "replaced", f"{mention(by)} has taken your place in the {title}.")
    for player in {*after.withdrawn} - {*before.withdrawn}:
        yield own(player, "withdrawn", f"You are out of the {title}.")

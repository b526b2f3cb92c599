"""What a change in a tournament means, as notices."""

from collections.abc import Iterator

from battleship_server.engine.tournaments.tournament import Tournament
from battleship_server.storage import Write, notices
from battleship_server.storage.notices import EVERYONE, mention

_HEADLINE_SECONDS = 2 * 60


def between(before: Tournament | None, after: Tournament) -> Iterator[Write]:
    code, format = after.code, after.format.title.lower()
    title = f"{format} {code}"

    def headline(kind: str, text: str, topic: str = code) -> Write:
        return notices.post(
            EVERYONE, kind, text, tournament=code, topic=topic, seconds=_HEADLINE_SECONDS
        )

    if not before:
        yield headline("opened", f"{mention(after.organiser)} has opened {title}.")
        return

    if after.called_off and not before.called_off:
        yield headline("called_off", f"The {title} is called off.")
    elif after.podium and after.podium[0] != next(iter(before.podium), None):
        yield headline("champion", f"{mention(after.podium[0][0])} is the champion of {title}!")
    elif before.podium and not after.podium:
        yield headline("reopened", f"The host has corrected a result, so {title} goes on.")
    elif after.started and not before.started:
        yield headline("started", f"The {title} has started.")

    for player, by in after.substitutions[len(before.substitutions) :]:
        text = f"{mention(by)} comes in for {mention(player)} in {title}."
        yield headline("substitution", text, f"{code}/{player}")
    for player in {*after.withdrawn} - {*before.withdrawn}:
        yield notices.post(player, "withdrawn", f"You are out of {title}.", tournament=code)

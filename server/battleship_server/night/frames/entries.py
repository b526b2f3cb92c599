"""Where a viewer stands in a tournament, and what they may do as an entrant or its organiser."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from battleship_server.engine.moves import PlayerId
from battleship_server.engine.tournaments.tournament import Tournament
from battleship_server.night.frames.actions import action, may, official
from battleship_server.night.people.guest import Viewer
from battleship_server.night.state import NightState
from battleship_server.night.tournaments.news import LAST_GAMES
from battleship_shared.commands import Options
from battleship_shared.guidance import Action
from battleship_shared.rules import LEVELS
from battleship_shared.text import count, listed, ordinal, possessive

ON_FINISHING = "Each game under way goes to whoever has more hits. Then the leader is champion."


def is_still_in(it: Tournament, player: PlayerId | None) -> bool:
    return bool(player and it.is_in(player) and not it.format.is_beaten(it, player))


def standing_of(night: NightState, viewer: Viewer, it: Tournament) -> str | None:
    """Their place, and who or what is next."""
    if viewer.id not in it.entrants or it.called_off:
        return None
    place = None
    for row in it.table:
        if row.player == viewer.id and row.has_played:
            verb, wins = "finished" if it.is_over else "are", count(row.wins, "win")
            place = f"You {verb} {ordinal(row.place)} of {len(it.table)}, with {wins}."
    return " ".join(filter(None, [place, _next_for(night, viewer.player, it)])) or None


def _next_for(night: NightState, player: PlayerId, it: Tournament) -> str | None:
    named = night.directory.name_in_sentence
    if it.is_over:
        return None
    if not is_still_in(it, player):
        return "You have withdrawn." if player in it.withdrawn else "You are out of this one."
    if not it.started:
        return (
            f"You are in. {'You' if player == it.organiser else named(it.organiser)} will start it."
        )
    left = [pairing for pairing in it.pairings if player in pairing.players and not pairing.outcome]
    if not left:
        if it.last_games:
            return LAST_GAMES
        if player in it.queue:
            return "Your next game opens by itself."
        return it.format.with_no_game_due
    pairing = max(left, key=lambda pairing: pairing.is_live)
    opponent = next((named(it) for it in pairing.players if it and it != player), None)
    if pairing.is_live:
        return f"You are playing {opponent}."
    if left[1:]:
        return f"You have {len(left)} games left, against whoever is free first."
    stage = f"{it.format.round_title(it, pairing.round)}, " if it.format.is_tree else ""
    return f"Next: {stage}against {opponent or 'the winner of a game to come'}."


def actions(night: NightState, viewer: Viewer, it: Tournament) -> Iterator[Action]:
    yield from own_actions(night, viewer, it)
    if may(night.organising.check_call_off, viewer, it):
        yield from _organisers(night, viewer, it)
    if (viewer.is_host or viewer.id == it.organiser) and may(night.organising.check_room, viewer):
        yield from _final(night, it)


def own_actions(night: NightState, viewer: Viewer, it: Tournament) -> Iterator[Action]:
    if may(night.organising.check_enter, viewer, it):
        warning = _on_entering(night, it)
        title = f"Enter the {it.title.lower()}{' late' if warning else ''}"
        yield action(
            "enter", "Next game" if viewer.id in it.entrants else title, warning, tournament=it.code
        )
    if is_still_in(it, viewer.id) and may(
        night.organising.check_withdraw, viewer, it, viewer.player
    ):
        title = "Stop waiting" if viewer.id in it.queue else "Withdraw"
        cost = it.started and it.format.cost_of_leaving
        warning = f"You forfeit {cost}." if cost else None
        yield action("withdraw", title, warning, tournament=it.code)


def _organisers(night: NightState, viewer: Viewer, it: Tournament) -> Iterator[Action]:
    organising, offer = night.organising, partial(official, tournament=it.code)
    if may(organising.check_start, viewer, it):
        yield offer("start", "Start", _on_starting(night, viewer, it), "It has started.")
    if may(partial(organising.check_enter, computer=True), viewer, it):
        for level, described in LEVELS.items():
            who = f"{described.title} ({described.difficulty} computer)"
            warning = _on_entering(night, it)
            adding = offer("enter", f"Add {who}", warning, f"{who} is in.", computer=level)
            yield replace(adding, kind="add_computer")

    playing = it.playing
    for player in (each for each in it.entrants if not night.directory[each].is_forgotten):
        name, named = night.directory.name(player), night.directory.name_in_sentence(player)
        if is_still_in(it, player) and may(organising.check_withdraw, viewer, it, player):
            cost = it.started and it.format.cost_of_leaving
            warning = f"{named} forfeits {cost}." if cost else f"{named} can enter again."
            yield replace(
                offer("withdraw", f"Take {named} out", warning, f"{named} is out.", name=name),
                kind="drop",
            )
        if may(organising.check_substitute, viewer, it, player):
            afresh = " The one under way starts afresh." if player in playing else ""
            warning = f"The newcomer plays the rest of {possessive(named)} games.{afresh}"
            yield offer(
                "substitute", f"Replace {named}", warning, f"{named} is replaced.", name=name
            )

    if may(organising.check_set_end, viewer, it):
        yield offer("set_end", "Change the end", None, "The end has moved.")
    if may(organising.check_finish, viewer, it):
        yield offer("finish", "Finish now", ON_FINISHING, "It is finished.")
    warning = "The entries are dropped."
    if it.started:
        live = count(len(playing) // 2, "game")
        warning = f"That cancels {live} under way, and nobody is champion. Finished games stand."
    yield offer("call_off", "Call it off", warning, "It is called off.")


def _final(night: NightState, it: Tournament) -> Iterator[Action]:
    """Between the top two of a table, or all who share first place, until another is opened."""
    is_latest = it.code in list(night.tournaments.current)[-1:]
    top = (row.player for row in it.table if row.place <= 2 and row.has_played)
    finalists = [player for player in top if not night.directory[player].removed]
    if it.podium and is_latest and finalists[1:] and not it.is_final:
        offered = official(
            "tournament",
            "Play a final",
            f"It is between {listed(list(map(night.directory.name_in_sentence, finalists)))}.",
            "The final is ready to start.",
            format="knockout",
            entrants=list(map(night.directory.name, finalists)),
            rules=it.rules.name,
            options=Options.of(it.rules, it.clock).model_dump(exclude_defaults=True),
        )
        yield replace(offered, kind="final")


def _on_entering(night: NightState, it: Tournament) -> str | None:
    return it.format.check_late_entry(it, night.tournaments.has_begun(it)) if it.started else None


def _on_starting(night: NightState, viewer: Viewer, it: Tournament) -> str:
    names = list(map(night.directory.name_in_sentence, it.entrants))
    parts = [
        "" if viewer.id in (None, *it.entrants) else "You have not entered.",
        f"Entered: {listed(names) or 'nobody yet'}.",
        it.format.estimate(len(it.entrants), it.rules.size),
    ]
    return " ".join(filter(None, parts))

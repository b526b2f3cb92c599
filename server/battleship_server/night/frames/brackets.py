"""A tournament as one viewer sees it."""

from collections.abc import Iterator
from dataclasses import replace

from battleship_server.engine.moves import PlayerId
from battleship_server.engine.tournaments import tournament as engine
from battleship_server.engine.tournaments.tournament import Tournament
from battleship_server.night.frames import actions, entries, terms
from battleship_server.night.frames.tables import HOW_WON
from battleship_server.night.frames.waiting import tenths
from battleship_server.night.people.directory import Directory
from battleship_server.night.people.guest import Viewer
from battleship_server.night.state import NightState
from battleship_server.night.tournaments.rulings import Case
from battleship_server.storage import results
from battleship_shared.guidance import Action
from battleship_shared.lobby import Bracket, Pairing, Placing, Substitution
from battleship_shared.text import count, listed

_UNCOUNTED = {"cancelled": "it was cancelled", "friendly": "it was not over in time"}


def bracket(night: NightState, viewer: Viewer, it: Tournament) -> Bracket:
    """With every pairing."""
    pairings = tuple(pairing_for(night, viewer, it, pairing) for pairing in it.pairings)
    whole = personal(night, viewer, it, outline(night, it))
    return replace(whole, pairings=pairings, omitted_pairings=0)


def personal(night: NightState, viewer: Viewer, it: Tournament, shared: Bracket) -> Bracket:
    """An outline with the fields that differ between viewers filled in."""
    return replace(
        shared,
        waits=() if it.is_over else night.waits.of(it.code, viewer.id),
        still_in=entries.is_still_in(it, viewer.id) and not it.last_games,
        yours=entries.standing_of(night, viewer, it),
        waiting=night.queues.waiting(it, viewer.id),
        actions=tuple(entries.actions(night, viewer, it)),
    )


def outline(night: NightState, it: Tournament) -> Bracket:
    """What is the same for every viewer, without the pairings."""
    directory, format = night.directory, it.format
    name = directory.name
    rounds = () if format.is_arena else sorted({pairing.round for pairing in it.pairings})
    queue = [player for player in it.queue if player in night.roster.online]
    return Bracket(
        tournament=it.code,
        format=format.name,
        rules=it.rules,
        clock=it.clock,
        organiser=name(it.organiser),
        entrants=tuple(map(name, it.entrants)),
        withdrawn=tuple(map(name, it.withdrawn)),
        started=it.started,
        table=tuple(_placings(directory, it, queue)),
        champion=name(it.podium[0][0]) if it.podium else None,
        podium=tuple(tuple(map(name, place)) for place in it.podium),
        finished_at=it.finished_at,
        called_off=it.called_off,
        substitutions=tuple(Substitution(name(out), name(by)) for out, by in it.substitutions),
        omitted_pairings=len(it.pairings),
        title=it.title,
        final=it.is_final,
        awards=night.scoreboard.awards_of(it.code) if it.is_over else (),
        terms=terms.of_rules(it.rules),
        status=status(directory, it),
        over=it.is_over,
        tree=format.is_tree and it.started,
        drawn=not format.is_arena,
        rounds=tuple(format.round_title(it, round) for round in rounds),
        notes=tuple(_notes(directory, it)),
        ranked_by=format.ranked_by,
        queue=tuple(map(name, queue)),
        time_left=tenths(night.tournaments.time_left(it)),
        last_games=it.last_games,
        paused=night.time.stopped,
        estimate=None if it.started else format.estimate(len(it.entrants), it.rules.size),
    )


def status(directory: Directory, it: Tournament) -> str:
    if it.podium:
        return f"Won by {listed(list(map(directory.name_in_sentence, it.podium[0])))}"
    if it.closed:
        return "Over, with no champion"
    if it.last_games:
        return "Last games"
    if it.time_left == 0 and not it.started:
        return "Not started, and its time to end has passed"
    stage = "Called off" if it.called_off else "Under way" if it.started else "Open"
    return f"{stage}, {count(len(it.entrants), 'player')}"


def _placings(directory: Directory, it: Tournament, queue: list[PlayerId]) -> Iterator[Placing]:
    states = dict.fromkeys(queue, "waiting")
    states |= dict.fromkeys(it.playing, "playing")
    states |= dict.fromkeys(it.withdrawn, "withdrawn")
    notes = {by: f"playing for {directory.name_in_sentence(out)}" for out, by in it.substitutions}
    for row in it.table:
        yield Placing(
            directory.name(row.player),
            row.wins,
            row.losses,
            fewest_shots=row.fewest_shots,
            place=row.place,
            tiebreak=row.tiebreak.told(directory.name_in_sentence) if row.tiebreak else None,
            state=states.get(row.player),
            note=notes.get(row.player),
        )


def _notes(directory: Directory, it: Tournament) -> Iterator[str]:
    for out, by in it.substitutions:
        yield f"{directory.name_in_sentence(by)} is playing for {directory.name_in_sentence(out)}."
    if it.withdrawn:
        yield f"{listed(list(map(directory.name_in_sentence, it.withdrawn)))} withdrew."


def pairing_for(
    night: NightState, viewer: Viewer, it: Tournament, pairing: engine.Pairing
) -> Pairing:
    name, (one, other) = night.directory.name_if_any, pairing.players
    review = actions.review(pairing.game or "", pairing.fought)
    return Pairing(
        round=pairing.round,
        players=(name(one), name(other)),
        starter=name(pairing.starter),
        game=pairing.game,
        winner=name(pairing.winner),
        outcome=pairing.outcome,
        shots=pairing.shots,
        text=_sentence(night.directory, pairing, it.is_over),
        actions=(*review, *_actions(night, viewer, it, pairing)),
    )


def _actions(
    night: NightState, viewer: Viewer, it: Tournament, pairing: engine.Pairing
) -> Iterator[Action]:
    if match := night.matches.live.get(pairing.game or ""):
        yield from actions.on_table(night, viewer, match)
    # A substitute has the place of a player in the bracket, but not in the games played.
    elif viewer.is_host and (result := results.of(night.db, pairing.game or "")):
        yield from actions.rulings(night, Case.of_result(result, it))


def _sentence(directory: Directory, pairing: engine.Pairing, is_over: bool) -> str:
    known = sorted(filter(None, pairing.players), key=lambda player: player != pairing.winner)
    if not known:
        return "The players are not known yet."
    one, other, *_ = *map(directory.name_in_sentence, known), "an opponent to come"
    if pairing.outcome == "bye":
        return f"{one} goes straight through."
    if pairing.outcome and not pairing.winner:
        return f"{one} against {other} does not count: {_UNCOUNTED[pairing.outcome]}."
    if pairing.outcome:
        return f"{one} beat {other}{HOW_WON.get(pairing.outcome, '')}."
    if pairing.game:
        return f"{one} is playing {other}."
    return f"{one} {'did not' if is_over else 'will'} play {other}."

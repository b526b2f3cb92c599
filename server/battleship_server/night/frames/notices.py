"""What a viewer should know on any page: who is waiting for them, and then the stored news."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from battleship_server.night.frames import actions, entries, teams, terms
from battleship_server.night.games.match import Match
from battleship_server.night.people.guest import Viewer
from battleship_server.night.running_time import Cause
from battleship_server.night.state import NightState
from battleship_server.storage import notices as stored
from battleship_shared.guidance import Notice
from battleship_shared.text import in_sentence

_STOPPED: dict[Cause, str] = {
    "disk": "The host's computer cannot save anything, so the clocks are stopped. Is it full?",
    "pause": "The host has stopped the clocks. You can still play.",
    "network": "The host's computer has been off the network, so the clocks are stopped.",
}
_MOST_CHALLENGES = 8
_MOST_OFFERS = 2
_WORTH_A_SOUND = {
    "announcement", "champion", "opened", "last_games", "declined", "corrected", "replaced",
}  # fmt: skip


def notices(night: NightState, viewer: Viewer) -> tuple[Notice, ...]:
    """The viewer's notices, the most pressing first. Those that need no answer can be dismissed."""
    own = (_waits, _own_game, _team_battles, _queues, _offers) if viewer.id else ()
    found = [notice for source in (_reclaims, *own, _news) for notice in source(night, viewer)]
    if night.time.stopped:
        text = next(text for cause, text in _STOPPED.items() if cause in night.time.stopped_by)
        found.insert(
            0, Notice(id="paused", kind="paused", text=text, style="banner", label="Paused")
        )
    dismissed = stored.dismissed(night.db, viewer.id)
    kept = (notice for notice in found if notice.id not in dismissed)
    return tuple(sorted(kept, key=lambda notice: not notice.pressing))


def _reclaims(night: NightState, viewer: Viewer) -> Iterator[Notice]:
    for word, reclaim in night.reclaims.waiting.items():
        if actions.may(night.reclaims.check, viewer, word):
            who = (
                "you"
                if viewer.id == reclaim.player
                else night.directory.name_in_sentence(reclaim.player)
            )
            warning = f"That device will play as {who}, and see the ships. Does it show {word}?"
            game = night.matches.seated.get(reclaim.player)
            is_held = game and game.is_contested and not night.roster.is_here(reclaim.player)
            stake = " Their game is on hold until you answer." if is_held else ""
            yield Notice(
                id=f"reclaim/{word}",
                kind="reclaim",
                text=f"Someone showing the word {word} asks to sign in as {who}.{stake}",
                style="call",
                sound=True,
                pressing=True,
                actions=(
                    actions.action("admit", "Let them in", warning, word=word),
                    actions.action("refuse", "Refuse", word=word),
                ),
            )


def _call(
    night: NightState, viewer: Viewer, kind: str, match: Match, text: str, *answers: str
) -> Notice:
    """A notice that leads to a game, with those of its actions that answer it."""
    offered = actions.on_view(night, viewer, match) if answers else ()
    return Notice(
        id=f"{kind}/{match.code}",
        kind=kind,
        text=text.strip(),
        style="call",
        sound=bool(answers) or (match.game.must_be_won and match.game.may_place),
        pressing=True,
        game=match.code,
        actions=tuple(it for it in offered if it.kind in answers),
    )


def _waits(night: NightState, viewer: Viewer) -> Iterator[Notice]:
    """Whom a tournament game of theirs is waiting for."""
    own = night.matches.seated.get(viewer.player)
    for code, awaited, wait in night.waits.concerning(viewer.player):
        is_at_own_table = own and wait.game == own.code
        # A dismissal stores this, so it holds no name.
        id = f"wait/{code}/{wait.why}/{wait.game or awaited}"
        notice = _dismissible(Notice(id=id, kind="wait", text=wait.text, style="state"))
        if own and is_at_own_table and wait.why == "practising":
            text = f"Your tournament game against {in_sentence(wait.opponent)} is ready."
            notice = _call(night, viewer, "leave_practice", own, text, "leave_practice")
        # What holds up the player's own game is told of in its view.
        if not (is_at_own_table and wait.why in ("away", "idle")):
            yield replace(
                notice, game=None, tournament=code, time_left=wait.time_left, deadline=wait.deadline
            )


def _own_game(night: NightState, viewer: Viewer) -> Iterator[Notice]:
    if own := night.matches.seated.get(viewer.player):
        kind = "tournament_game" if own.game.must_be_won else "own_game"
        game = "tournament game" if own.game.must_be_won else "game"
        state = "is ready" if own.game.phase == "placing" else "is under way"
        text = "You are waiting for an opponent."
        for other in {*own.game.players} - {viewer.player}:
            text = f"Your {game} against {night.directory.name_in_sentence(other)} {state}."
        yield _call(night, viewer, kind, own, text)
    if battle := night.matches.in_team.get(viewer.player):
        state = "is on" if battle.game.battle_begun else "is about to start"
        yield _call(night, viewer, "own_game", battle, f"Your team battle {state}.")


def _team_battles(night: NightState, viewer: Viewer) -> Iterator[Notice]:
    for battle in night.team_battles.inviting(viewer.id):
        if joining := tuple(teams.joining(night, viewer, battle)):
            text = "A team battle is on, and everyone can play."
            call = _call(night, viewer, "team_battle", battle, text)
            yield _dismissible(replace(_unhurried(call), sound=True, actions=joining))


def _queues(night: NightState, viewer: Viewer) -> Iterator[Notice]:
    for tournament in night.tournaments.unfinished:
        if why := night.queues.waiting(tournament, viewer.id):
            yield Notice(
                id=f"queue/{tournament.code}/{why.why}",
                kind="queue",
                text=why.text,
                style="state",
                tournament=tournament.code,
                time_left=why.time_left,
                deadline=why.deadline,
                actions=tuple(entries.own_actions(night, viewer, tournament)),
            )


def _offers(night: NightState, viewer: Viewer) -> Iterator[Notice]:
    """Challenges, the games of others who also wait, and requests for a rematch."""
    player, call = viewer.player, partial(_call, night, viewer)

    def offer(match: Match, wish: str) -> str:
        who = night.directory.name_in_sentence(match.game.players[0])
        return f"{who} {wish}. {terms.offer(night.directory, match, player)}"

    challenges = (match for match in night.matches.duels if match.setup.invited == player)
    for match in [it for it in challenges if it.game.phase == "waiting"][:_MOST_CHALLENGES]:
        yield call("challenge", match, offer(match, "wants to play"), "join", "decline")
    for match in night.seating.also_waiting(player)[:_MOST_OFFERS]:
        text = offer(match, "is also waiting for a game")
        yield _dismissible(_unhurried(call("also_waiting", match, text, "join")))
    for match in night.rematches.asked_of(player):
        text = terms.rematch(night.directory, match, 1 - match.game.players.index(player))
        if (asked := call("rematch", match, text, "rematch")).actions:
            yield _dismissible(asked)


def _news(night: NightState, viewer: Viewer) -> Iterator[Notice]:
    own = stored.fresh(night.db, viewer.id) if viewer.id else []
    for news in sorted([*own, *stored.fresh(night.db, stored.EVERYONE)], reverse=True):
        if news.topic == viewer.device:
            # It is about this very device.
            continue
        tournament = night.tournaments.current.get(news.tournament or "")
        offered = entries.own_actions(night, viewer, tournament) if tournament else ()
        notice = Notice(
            id=str(news.id),
            kind=news.kind,
            text=night.directory.spell(news.text),
            sound=news.kind in _WORTH_A_SOUND,
            game=news.game,
            tournament=tournament.code if tournament else None,
            actions=tuple(it for it in offered if it.kind == "enter"),
        )
        if news.kind == "announcement":
            notice = replace(notice, style="banner", label="Host")
        yield _dismissible(notice) if viewer.id else notice


def _dismissible(notice: Notice) -> Notice:
    dismiss = actions.action("dismiss", "Dismiss", notice=notice.id)
    return replace(notice, actions=(*notice.actions, dismiss))


def _unhurried(call: Notice) -> Notice:
    return replace(call, style="state", pressing=False)

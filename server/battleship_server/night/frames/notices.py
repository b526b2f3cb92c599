"""What a viewer should know on any page: who is waiting for them, and then the stored news."""

from collections.abc import Iterator
from dataclasses import replace

from battleship_server.engine.moves import PlayerId
from battleship_server.night.frames import actions, entries, teams, terms
from battleship_server.night.games.match import Match
from battleship_server.night.people.guest import Viewer
from battleship_server.night.running_time import Cause
from battleship_server.night.state import NightState
from battleship_server.storage import notices as stored
from battleship_shared.guidance import Notice

_STOPPED: dict[Cause, str] = {
    "disk": "The host's computer cannot save anything, so the clocks are stopped. Is it full?",
    "pause": "The host has stopped the clocks. You can still play.",
    "network": "The host's computer has been off the network, so the clocks are stopped.",
}
_MOST_CHALLENGES = 8
_MOST_OFFERS = 2
_WORTH_A_SOUND = {
    "announcement",
    "champion",
    "opened",
    "last_games",
    "declined",
    "corrected",
    "replaced",
}


def notices(night: NightState, viewer: Viewer) -> tuple[Notice, ...]:
    """The viewer's notices, the most pressing first. Those that need no answer can be dismissed."""
    found = [
        *_reclaims(night, viewer),
        *(_calls(night, viewer, viewer.id) if viewer.id else ()),
        *_news(night, viewer),
    ]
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


def _calls(night: NightState, viewer: Viewer, player: PlayerId) -> Iterator[Notice]:
    named = night.directory.name_in_sentence

    def call(kind: str, match: Match, text: str, *answers: str) -> Notice:
        offered = (it for it in actions.on_view(night, viewer, match) if it.kind in answers)
        id = f"{kind}/{match.code}"
        return Notice(
            id=id,
            kind=kind,
            text=text,
            style="call",
            sound=bool(answers) or (match.game.must_be_won and match.game.may_place),
            pressing=True,
            game=match.code,
            actions=tuple(offered),
        )

    own = night.matches.seated.get(player)
    for code, awaited, wait in night.waits.concerning(player):
        is_at_own_table = own and wait.game == own.code
        # A dismissal stores this, so it holds no name.
        id = f"wait/{code}/{wait.why}/{wait.game or awaited}"
        notice = _dismissible(Notice(id=id, kind="wait", text=wait.text, style="state"))
        if own and is_at_own_table and wait.why == "practising":
            text = f"Your tournament game against {wait.opponent} is ready."
            notice = call("leave_practice", own, text, "leave_practice")
        # What holds up the player's own game is told of in its view.
        if not (is_at_own_table and wait.why in ("away", "idle")):
            yield replace(
                notice, game=None, tournament=code, time_left=wait.time_left, deadline=wait.deadline
            )

    if own:
        others = [named(it) for it in own.game.players if it != player]
        game = "tournament game" if own.game.must_be_won else "game"
        state = "is ready" if own.game.phase == "placing" else "is under way"
        text = (
            f"Your {game} against {others[0]} {state}."
            if others
            else "You are waiting for an opponent."
        )
        yield call("tournament_game" if own.game.must_be_won else "own_game", own, text)

    if battle := night.matches.in_team.get(player):
        state = "is on" if battle.game.battle_begun else "is about to start"
        yield call("own_game", battle, f"Your team battle {state}.")
    for battle in night.team_battles.inviting(player):
        if joining := tuple(teams.joining(night, viewer, battle)):
            yield _dismissible(
                Notice(
                    id=f"team_battle/{battle.code}",
                    kind="team_battle",
                    text="A team battle is on, and everyone can play.",
                    style="state",
                    sound=True,
                    game=battle.code,
                    actions=joining,
                )
            )

    for tournament in night.tournaments.unfinished:
        if why := night.queues.waiting(tournament, player):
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

    challenges = (match for match in night.matches.live.values() if match.setup.invited == player)
    for match in [it for it in challenges if it.game.phase == "waiting"][:_MOST_CHALLENGES]:
        wanted = terms.offer(night.directory, match, player)
        text = f"{named(match.game.players[0])} wants to play. {wanted}"
        yield call("challenge", match, text.strip(), "join", "decline")

    for match in night.seating.also_waiting(player)[:_MOST_OFFERS]:
        wanted = terms.offer(night.directory, match, player)
        text = f"{named(match.game.players[0])} is also waiting for a game. {wanted}"
        offer = call("also_waiting", match, text.strip(), "join")
        yield _dismissible(replace(offer, style="state", pressing=False))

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

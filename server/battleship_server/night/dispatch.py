"""Handing each command to the part of the night that carries it out."""

from dataclasses import replace
from typing import assert_never

from battleship_server.engine import moves
from battleship_server.night import host
from battleship_server.night.frames import brackets, history, tables
from battleship_server.night.games.match import Match
from battleship_server.night.night import Night
from battleship_server.night.people.guest import Guest
from battleship_server.night.people.hosts import HOST_LINK_LETTERS
from battleship_server.night.people.names import LINK_LETTERS
from battleship_server.storage import games, nights, tournaments
from battleship_shared import commands as c
from battleship_shared.errors import Refusal
from battleship_shared.messages import Ok
from battleship_shared.replies import (
    CodeKind,
    ForgottenTokens,
    GameOpened,
    LinkCode,
    PastGames,
    PastNights,
    Renamed,
    Suggestion,
    TournamentOpened,
    WholeBracket,
)
from battleship_shared.text import parse_code


async def dispatch(night: Night, guest: Guest, command: c.AnyCommand) -> Ok:
    guest.check_may_send(type(command))
    if isinstance(command, c.AnyGameCommand):
        reply = await _on_game(night, guest, command)
    elif isinstance(command, c.AnyTournamentCommand):
        _on_tournament(night, guest, command)
        reply = TournamentOpened(parse_code(command.tournament))
    else:
        reply = _on_night(night, guest, command)
    return replace(reply or Ok(), id=command.id)


async def _on_game(night: Night, guest: Guest, command: c.AnyGameCommand) -> Ok | None:
    match = night.matches.find(command.game)

    def seat() -> int:
        own = match.seat(guest)
        night.audience.include(guest, match)
        return own

    if isinstance(command, c.Leave | c.Begin | c.Pick) or (
        match.teams and isinstance(command, c.Join | c.Resign | c.Rematch)
    ):
        return _on_team_battle(night, guest, match, command)

    match command:
        case c.Fire(fill=True):
            night.timekeeper.fire_in_time(match, moves.Fire(seat(), command.turn, command.cells))
        case c.Place(mend=True):
            night.timekeeper.place_in_time(match, seat(), command.fleet)
        case c.Fire():
            night.matches.play(match, moves.Fire(seat(), command.turn, command.cells))
        case c.Place():
            night.matches.play(match, moves.Place(seat(), command.fleet))
        case c.Unready():
            night.matches.play(match, moves.Unready(seat()))
        case c.Resign():
            night.matches.play(match, moves.Resign(seat()))
        case c.Reveal():
            night.matches.play(match, moves.Reveal(seat()))
        case c.Rematch():
            night.rematches.ask(match, seat(), command.proposed(match.game.rules))
        case c.AskToSee():
            night.rematches.ask_to_see(match, seat())
        case c.Claim():
            night.timekeeper.claim(match, seat())
        case c.LeavePractice():
            seat()
            night.director.leave_practice(match)
        case c.Hint():
            return Suggestion(await night.opponents.hint(match, seat()))
        case c.Join():
            night.seating.join(guest.player, match)
            if not night.audience.has_seen(guest, match):
                night.audience.tell(match, guest)
            night.chat.send_history(guest, match)
        case c.Decline():
            night.seating.decline(guest.player, match)
        case c.Watch():
            night.audience.watch(guest, match)
            night.chat.send_history(guest, match)
        case c.Unwatch():
            night.audience.unwatch(guest, match)
        case c.AskReview():
            return await night.reviews.review(guest, match)
        case c.Void() | c.Award():
            if night.rulings.rule(match, command.name if isinstance(command, c.Award) else None):
                night.wall.call_ruling(match)
        case _:
            assert_never(command)
    return GameOpened(match.code) if command.reply is GameOpened else None


def _on_team_battle(
    night: Night,
    guest: Guest,
    match: Match,
    command: c.Join | c.Leave | c.Begin | c.Pick | c.Resign | c.Rematch,
) -> Ok | None:
    battles = night.team_battles
    match command:
        case c.Pick():
            battles.pick(guest.player, match, command)
        case c.Join():
            battles.join(guest.player, match, command.seat)
            night.chat.send_history(guest, match)
            return GameOpened(match.code)
        case c.Leave():
            battles.leave(guest.player, match)
        case c.Rematch():
            battles.play_again(guest.player, match)
        case c.Begin() | c.Resign():
            (battles.begin if isinstance(command, c.Begin) else battles.cancel)(guest, match)
            night.audience.tell(match, guest)
        case _:
            assert_never(command)
    return None


def _on_tournament(night: Night, guest: Guest, command: c.AnyTournamentCommand) -> None:
    match command:
        case c.Enter():
            night.organising.enter(guest, command.tournament, command.computer)
        case c.Withdraw():
            night.organising.withdraw(guest, command.tournament, command.name)
        case c.Substitute():
            night.organising.substitute(guest, command)
        case c.Start():
            night.organising.start(guest, command.tournament)
        case c.SetEnd():
            night.organising.set_end(guest, command)
        case c.Finish():
            night.organising.finish(guest, command.tournament)
        case c.CallOff():
            night.organising.call_off(guest, command.tournament)
        case _:
            assert_never(command)


def _on_night(night: Night, guest: Guest, command: c.AnyOtherCommand) -> Ok | None:
    match command:
        case c.Create():
            opening = night.team_battles.open if command.teams else night.seating.create
            return GameOpened(opening(guest.player, command).code)
        case c.Quick():
            match = night.seating.quick(guest.player, command.rules)
            night.chat.send_history(guest, match)
            return GameOpened(match.code)
        case c.Organise():
            return TournamentOpened(night.organising.organise(guest, command))
        case c.Follow(follow=True):
            night.lobby.follow(guest)
            night.chat.send_history(guest, None)
        case c.Follow():
            night.lobby.unfollow(guest)
        case c.AskStandings():
            return history.standings_for(night, command)
        case c.AskNights():
            return PastNights(tuple(nights.page(night.db, command.before)))
        case c.AskRecord():
            return history.record_of(
                night,
                night.directory.find(command.name, or_computer=True)
                if command.name
                else guest.player,
            )
        case c.Forget():
            host.forget(night, guest, night.directory.find(command.name))
        case c.CheckTokens():
            return ForgottenTokens(tuple(filter(night.names.is_forgotten, command.tokens)))
        case c.AskBracket():
            tournament = night.tournaments.find(command.tournament)
            return WholeBracket(brackets.bracket(night, guest, tournament))
        case c.LookUp():
            return _look_up(night, parse_code(command.code))
        case c.AskGames():
            before = parse_code(command.before or "")
            return PastGames(tables.past_games(night, guest, before, command.night))
        case c.Say():
            table = None if command.game is None else night.matches.find(command.game)
            night.chat.say(guest, table, command.text)
        case c.React():
            night.wall.react(guest.player, command.emoji)
        case c.Feature():
            night.spotlight.pin(None if command.game is None else night.matches.find(command.game))
        case c.Dismiss():
            night.lobby.dismiss(guest, command.notice)
        case c.Rename():
            night.names.rename(guest.player, command.name)
            night.tell_of_new_name(guest.player)
            return Renamed(night.directory.name(guest.player))
        case c.AskLink():
            return LinkCode(night.names.offer_link(guest.player))
        case c.Admit() | c.Refuse():
            night.reclaims.answer(guest, command.word, admit=isinstance(command, c.Admit))
        case c.AskHostLink():
            return LinkCode(night.hosts.offer_link(guest))
        case c.Revoke():
            host.revoke(night, command.device)
        case c.Remove():
            host.remove(night, night.directory.find(command.name))
        case c.Release():
            host.release(night, night.directory.find(command.name))
        case c.Pause() | c.Resume():
            host.set_paused(night, isinstance(command, c.Pause))
        case c.Announce():
            host.announce(night, command.text)
        case c.NewNight():
            host.start_new_night(night)
        case c.Here():
            pass
        case _:
            assert_never(command)
    return None


def _look_up(night: Night, code: str) -> CodeKind:
    """Whether a link is good is told only to a hello, whose guesses are rationed."""
    if games.exists(night.db, code):
        return CodeKind("game", code)
    if tournaments.exists(night.db, code):
        return CodeKind("tournament", code)
    if len(code) in (LINK_LETTERS, HOST_LINK_LETTERS):
        return CodeKind("link" if len(code) == LINK_LETTERS else "host_link", code)
    raise Refusal("no_such_game", "Nothing has that code. Check it, and try again.")

"""Handing each command to the part of the night that carries it out."""

from battleship_server.engine import moves
from battleship_server.night.host import run_host_command
from battleship_server.night.night import Night
from battleship_server.night.people.guest import Guest
from battleship_server.night.renaming import rename
from battleship_server.storage import results
from battleship_shared import commands as c
from battleship_shared.errors import Refusal
from battleship_shared.messages import Ok
from battleship_shared.replies import (
    Done,
    GameOpened,
    LinkCode,
    PastGames,
    Renamed,
    Reply,
    Standings,
    Suggestion,
    TournamentOpened,
    WholeBracket,
)
from battleship_shared.text import parse_code


async def dispatch(night: Night, guest: Guest, command: c.AnyCommand) -> Ok:
    return c.write_reply(command, await _carry_out(night, guest, command))


async def _carry_out(night: Night, guest: Guest, command: c.AnyCommand) -> Reply:
    if isinstance(command, c.PlayCommand):
        return await _play(night, guest, command)
    if isinstance(command, c.SeatCommand):
        return GameOpened(await _seat(night, guest, command))
    if isinstance(command, c.LookCommand):
        return await _look(night, guest, command)
    if isinstance(command, c.EventCommand):
        return TournamentOpened(await _organise(night, guest, command))
    if isinstance(command, c.Rename):
        return Renamed(await rename(night, guest, command.name))
    if isinstance(command, c.AskLink):
        return LinkCode(await night.names.offer_link(guest.player))
    if isinstance(command, c.Say):
        match = None if command.game is None else night.matches.find(command.game)
        await night.chat.say(guest, match, command.text)
    elif guest.is_host:
        await run_host_command(night, command)
    else:
        raise Refusal("not_host", "Only the host can do that.")
    return Done()


async def _play(night: Night, guest: Guest, command: c.PlayCommand) -> Reply:
    match = night.matches.find(command.game)
    seat = match.seat(guest)
    night.audience.include(guest, match)
    match command:
        case c.Fire():
            await night.matches.play(match, moves.Fire(seat, command.turn, command.cells))
        case c.Place():
            await night.matches.play(match, moves.Place(seat, command.fleet))
        case c.Unready():
            await night.matches.play(match, moves.Unready(seat))
        case c.Resign():
            await night.matches.play(match, moves.Resign(seat))
        case c.Reveal():
            await night.matches.play(match, moves.Reveal(seat))
        case c.Rematch():
            await night.rematches.ask(match, seat)
        case c.Claim():
            await night.timekeeper.claim(match, seat)
        case c.LeavePractice():
            await night.director.leave_practice(match)
        case c.Hint():
            return Suggestion(await night.opponents.hint(match, seat))
    return Done()


async def _seat(night: Night, guest: Guest, command: c.SeatCommand) -> str:
    match command:
        case c.Create():
            match = await night.seating.create(guest.player, command)
        case c.Quick():
            match = await night.seating.quick(guest.player, command.rules)
        case c.Decline():
            match = night.matches.find(command.game)
            await night.seating.decline(guest.player, match)
        case c.Join():
            match = night.matches.find(command.game)
            await night.seating.join(guest.player, match)
            if not night.audience.has_seen(guest, match):
                night.audience.tell(match, guest)
    if isinstance(command, c.Quick | c.Join):
        night.chat.catch_up(guest, match)
    return match.code


async def _look(night: Night, guest: Guest, command: c.LookCommand) -> Reply:
    match command:
        case c.Follow(follow=True):
            night.lobby.follow(guest)
            night.chat.catch_up(guest, None)
        case c.Follow():
            night.lobby.unfollow(guest)
        case c.Watch():
            match = night.matches.find(command.game)
            night.audience.watch(guest, match)
            night.chat.catch_up(guest, match)
            return GameOpened(match.code)
        case c.Unwatch():
            night.audience.unwatch(guest, night.matches.find(command.game))
        case c.AskReview():
            return await night.reviews.review(guest, night.matches.find(command.game))
        case c.AskStandings():
            people = night.standings.of(command.span)
            computer = night.standings.of(command.span, computer=True)
            return Standings(people, computer, night.standings.awards(command.span))
        case c.AskBracket():
            return WholeBracket(night.lobby.with_waits(night.tournaments.find(command.tournament)))
        case c.AskGames():
            before = parse_code(command.before or "")
            return PastGames(results.past_games(night.db, before))
    return Done()


async def _organise(night: Night, guest: Guest, command: c.EventCommand) -> str:
    match command:
        case c.Organise():
            return await night.organising.organise(guest.player, command)
        case c.Enter():
            await night.organising.enter(guest, command.tournament, command.computer)
        case c.Withdraw():
            await night.organising.withdraw(guest, command.tournament, command.name)
        case c.Substitute():
            await night.organising.substitute(guest, command)
        case c.Start():
            await night.organising.start(guest, command.tournament)
        case c.CallOff():
            await night.organising.call_off(guest, command.tournament)
    return parse_code(command.tournament)

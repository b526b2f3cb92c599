"""Handing each command to the part of the night that carries it out."""

from battleship_server.engine import moves
from battleship_server.night.guest import Guest
from battleship_server.night.hall import Hall
from battleship_server.night.host import preside
from battleship_server.storage import results
from battleship_shared import commands as c
from battleship_shared.errors import Refusal
from battleship_shared.messages import Ok
from battleship_shared.text import parse_code


async def obey(hall: Hall, guest: Guest, command: c.AnyCommand) -> Ok:
    if isinstance(command, c.PlayCommand):
        return await _play(hall, guest, command)
    if isinstance(command, c.SeatCommand):
        return Ok(id=command.id, game=await _seat(hall, guest, command))
    if isinstance(command, c.LookCommand):
        return await _look(hall, guest, command)
    if isinstance(command, c.EventCommand):
        return Ok(id=command.id, tournament=await _event(hall, guest, command))
    if isinstance(command, c.Say):
        match = None if command.game is None else hall.matches.find(command.game)
        await hall.talk.say(guest, match, command.text)
    elif guest.is_host:
        await preside(hall, command)
    else:
        raise Refusal("not_host", "Only the host can do that.")
    return Ok(id=command.id)


async def _play(hall: Hall, guest: Guest, command: c.PlayCommand) -> Ok:
    match = hall.matches.find(command.game)
    seat = match.seat(guest)
    guest.told.setdefault(match.code, 0)
    match command:
        case c.Fire():
            await hall.matches.play(match, moves.Fire(seat, command.turn, command.cells))
        case c.Place():
            await hall.matches.play(match, moves.Place(seat, command.fleet))
        case c.Unready():
            await hall.matches.play(match, moves.Unready(seat))
        case c.Resign():
            await hall.matches.play(match, moves.Resign(seat))
        case c.Reveal():
            await hall.matches.play(match, moves.Reveal(seat))
        case c.Rematch():
            await hall.seating.rematch(match, seat)
        case c.Claim():
            await hall.timekeeper.claim(match, seat)
        case c.Hint():
            return Ok(id=command.id, cells=await hall.opponents.hint(match, seat))
    return Ok(id=command.id)


async def _seat(hall: Hall, guest: Guest, command: c.SeatCommand) -> str:
    match command:
        case c.Create():
            match = await hall.seating.create(guest.player, command)
        case c.Quick():
            match = await hall.seating.quick(guest.player, command.rules)
        case c.Decline():
            match = hall.matches.find(command.game)
            await hall.seating.decline(guest.player, match)
        case c.Join():
            match = hall.matches.find(command.game)
            await hall.seating.join(guest.player, match)
            if match.code not in guest.told:
                hall.audience.tell(match, guest)
    if isinstance(command, c.Quick | c.Join):
        hall.talk.catch_up(guest, match)
    return match.code


async def _look(hall: Hall, guest: Guest, command: c.LookCommand) -> Ok:
    match command:
        case c.Follow(follow=True):
            hall.lobby.follow(guest)
            hall.talk.catch_up(guest, None)
        case c.Follow():
            hall.lobby.unfollow(guest)
        case c.Watch():
            match = hall.matches.find(command.game)
            hall.audience.watch(guest, match)
            hall.talk.catch_up(guest, match)
            return Ok(id=command.id, game=match.code)
        case c.Unwatch():
            hall.audience.unwatch(guest, hall.matches.find(command.game))
        case c.AskReview():
            review = await hall.reviews.review(guest, hall.matches.find(command.game))
            heat = tuple(tuple(float(f"{chance:.4g}") for chance in turn) for turn in review.heat)
            return Ok(id=command.id, shots=review.shots, heat=heat, summary=review.summary)
        case c.AskStandings():
            people = hall.standings.of(command.span)
            computer = hall.standings.of(command.span, computer=True)
            return Ok(id=command.id, standings=people, computer_standings=computer)
        case c.AskGames():
            before = parse_code(command.before or "")
            return Ok(id=command.id, games=results.past_games(hall.db, before))
    return Ok(id=command.id)


async def _event(hall: Hall, guest: Guest, command: c.EventCommand) -> str:
    match command:
        case c.Organise():
            return await hall.tournaments.organise(guest.player, command)
        case c.Enter():
            await hall.tournaments.enter(guest, command.tournament, command.computer)
        case c.Withdraw():
            await hall.tournaments.withdraw(guest.player, command.tournament)
        case c.Start():
            await hall.tournaments.start(guest, command.tournament)
        case c.CallOff():
            await hall.tournaments.call_off(guest, command.tournament)
    return parse_code(command.tournament)

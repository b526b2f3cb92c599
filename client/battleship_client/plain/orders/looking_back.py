"""Orders for replaying and reviewing finished games."""

from battleship_client.plain import boards
from battleship_client.plain.desk import Desk
from battleship_client.plain.orders.table import order
from battleship_client.session.record import Record
from battleship_client.troubles import NotDone
from battleship_client.words import game, night
from battleship_shared import commands
from battleship_shared.messages import Ok
from battleship_shared.text import parse_code


@order("review", "games [CODE]", "history")
async def games(desk: Desk, words: str) -> None:
    """list finished games, newest first; with a code, those before that one."""
    past = (await desk.ask(commands.AskGames(before=words[:20]))).games or ()
    desk.say(*(f"{g.game}: {night.past_game(g)}." for g in past[:20]))
    desk.say("Type review and a code to go through one." if past else "There are no such games.")


@order("review", "review [CODE]", "replay")
async def review(desk: Desk, words: str) -> None:
    """sum up a finished game, and get ready to step through it."""
    code = (
        parse_code(words)[:20]
        or (desk.finished if desk.shown is desk.session.game else desk.shown).code
    )
    answer = await desk.ask(commands.AskReview(game=code))
    record = await desk.session.watch(code)
    desk.review, desk.step = (record.code, answer), -1
    desk.say(*(sentence for seat in answer.summary or () for sentence in seat))
    desk.say("Type next or back to step through the shots, and heat for the chances at a step.")


@order("review", "next [TURN]")
async def forward(desk: Desk, words: str) -> None:
    """the next turn of the review, or the turn with that number."""
    _go(desk, int(words[:9]) - 1 if words.isdecimal() else desk.step + 1)


@order("review", "back")
async def back(desk: Desk, _: str) -> None:
    """the turn before."""
    _go(desk, desk.step - 1)


@order("review", "heat")
async def heat(desk: Desk, _: str) -> None:
    """each cell's chance of holding a ship, in percent, as the shooter could have known it."""
    record, answer = _under_review(desk)
    turn = max(desk.step, 0)
    earlier = record.until(turn)
    shooter = record.view.volleys[turn].by
    called = {cell.number for cell in earlier.called_by(shooter)}
    chances = enumerate((answer.heat or ())[turn])
    desk.say(
        f"Before turn {turn + 1}, for {record.name(shooter)}. A dash is a cell already called."
    )
    desk.say(*boards.table(["-" if n in called else game.percent(chance) for n, chance in chances]))


def _under_review(desk: Desk) -> tuple[Record, Ok]:
    if not desk.review:
        raise NotDone("Type review first.")
    record = desk.session.records[desk.review[0]]
    if not record.view.volleys:
        raise NotDone("No shot was fired in that game.")
    return record, desk.review[1]


def _go(desk: Desk, turn: int) -> None:
    record, answer = _under_review(desk)
    if not 0 <= turn < record.view.turn:
        raise NotDone(f"That game has turns 1 to {record.view.turn}. {game.result(record)}")
    desk.step = turn
    desk.say(f"Turn {turn + 1}. {game.volley(record, record.view.volleys[turn])}")
    desk.say(game.judgement([shot for shot in answer.shots or () if shot.turn == turn]))

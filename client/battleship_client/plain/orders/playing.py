"""Orders for placing, firing and what follows a game."""

import re
from random import SystemRandom

from battleship_client.plain import boards
from battleship_client.plain.desk import Desk
from battleship_client.plain.orders.table import order
from battleship_client.session.chart import chart_fleet
from battleship_client.session.record import Record
from battleship_client.session.session import Session
from battleship_client.troubles import NotDone
from battleship_client.words import game, rules
from battleship_shared import commands
from battleship_shared.cells import parse_cell, parse_cells
from battleship_shared.fleet import Placement, fault, random_fleet

_MOVE = re.compile(r"(.+?)\s+(?:to\s+|at\s+)?([a-z]\W*\d+|\d+\W*[a-z])\s*(across|down)?", re.I)


def _can_place(session: Session) -> bool:
    """Unless a game is on its way, there is nothing to wait for."""
    if session.unfinished_game:
        return True
    last = session.game
    asked_again = last and last.view.rematch[last.near] and not last.view.next
    return not asked_again and not any(map(session.is_still_in, session.lobby.tournaments))


def _is_my_move(session: Session) -> bool:
    record = session.unfinished_game
    if not record:
        return _can_place(session)
    return record.is_my_turn or record.must_place


def propose(desk: Desk, record: Record) -> None:
    fleet = boards.fleet(record.view.rules, desk.proposal(record))
    desk.say(f"Proposed fleet: {fleet}", "Type ready to accept it, or shuffle, move or board.")


@order("game", "ready", when=_can_place)
async def ready(desk: Desk, _: str) -> None:
    """accept the proposed fleet."""
    record = _placing(desk)
    await desk.ask(commands.Place(game=record.code, fleet=desk.proposal(record)))


@order("game", "shuffle", "random", when=_can_place)
async def shuffle(desk: Desk, _: str) -> None:
    """propose another fleet."""
    record = await _rearranging(desk)
    desk.proposals[record.code] = random_fleet(record.view.rules, SystemRandom())
    propose(desk, record)


@order("game", "move SHIP CELL [across|down]", "place", when=_can_place)
async def move(desk: Desk, words: str) -> None:
    """put a ship's top-left end on that cell, as in: move carrier a1 down."""
    record = _placing(desk)
    ships, fleet = record.view.rules.ships, list(desk.proposal(record))
    parts = _MOVE.fullmatch(words)
    named = [
        i for i, s in enumerate(ships) if parts and s.name.lower().startswith(parts[1].lower())
    ]
    if not parts or len(named) != 1:
        raise NotDone(f"Name one ship and a cell, as in: move {ships[0].name.lower()} a1 down.")
    index = named[0]
    down = (parts[3] or fleet[index].direction).lower() == "down"
    fleet[index] = Placement(parse_cell(parts[2]), "down" if down else "across")
    await _rearranging(desk)
    desk.proposals[record.code] = tuple(fleet)
    propose(desk, record)
    # A clash may stand for now: the next move often clears it.
    if problem := fault(record.view.rules, fleet, index):
        desk.say(f"{problem} Put that right before you type ready.")


@order("game", "unready")
async def unready(desk: Desk, _: str) -> None:
    """take ready back, until the battle starts."""
    propose(desk, await _rearranging(desk))


@order("game", "fire CELLS", when=_is_my_move)
async def fire(desk: Desk, words: str) -> None:
    """call cells. The cells alone will do: d7, or a1 b2 c3 for a salvo."""
    cells, record = parse_cells(words), desk.mine
    if record.is_placing:
        raise NotDone("Place your fleet first: type ready to accept the one proposed.")
    await desk.ask(commands.Fire(game=record.code, turn=record.view.turn, cells=tuple(cells[:99])))


@order("game", "board", "boards", "map")
async def board(desk: Desk, _: str) -> None:
    """draw both boards as grids."""
    record = desk.shown
    if record.is_mine and record.is_placing:
        desk.say(*boards.grid(chart_fleet(record.view.rules, desk.proposal(record))), boards.KEY)
    else:
        desk.say(*boards.both_grids(record))


@order("game", "status")
async def status(desk: Desk, _: str) -> None:
    """say what is on both boards, in sentences."""
    record = desk.shown
    desk.say(*boards.both_lists(record))
    desk.say(game.result(record) if record.is_over else game.waiting_for(record))


@order("game", "fleet")
async def fleet(desk: Desk, _: str) -> None:
    """say where your ships lie."""
    record = desk.mine
    placed = None if record.is_placing else record.view.fleet
    desk.say(boards.fleet(record.view.rules, placed or desk.proposal(record)))


@order("game", "rules")
async def explain(desk: Desk, _: str) -> None:
    """explain this game's rules."""
    desk.say(*rules.in_full(desk.shown.view.rules, desk.shown.view.clock))


@order("game", "hint", when=_is_my_move)
async def hint(desk: Desk, _: str) -> None:
    """ask what Admiral would call. Only against the computer."""
    cells = (await desk.ask(commands.Hint(game=desk.mine.code))).cells or ()
    desk.say(f"Admiral would call {' '.join(map(str, cells))}.")


@order("game", "claim")
async def claim(desk: Desk, _: str) -> None:
    """take the win from an opponent who has been gone two minutes."""
    await desk.ask(commands.Claim(game=desk.mine.code))


@order("game", "resign", "leave")
async def resign(desk: Desk, _: str) -> None:
    """give up the game or, before the battle, cancel it."""
    record = desk.mine
    asks = desk.console.is_typed and record.view.phase == "battle"
    if not asks or await desk.console.confirm("Resign, and lose this game?"):
        await desk.ask(commands.Resign(game=record.code))


@order("game", "reveal [always|never]", "show", when=_is_my_move)
async def reveal(desk: Desk, words: str) -> None:
    """show your fleet after the game, or set whether that always happens."""
    if words.lower() not in ("always", "never"):
        await desk.ask(commands.Reveal(game=desk.finished.code))
        return
    with desk.session.settings.editing() as saved:
        saved.always_reveal = words.lower() == "always"
    how = "after every game" if saved.always_reveal else "only when you type reveal"
    desk.say(f"Your fleet is shown {how}.")


@order("game", "rematch", when=_is_my_move)
async def rematch(desk: Desk, _: str) -> None:
    """ask to play again, with the other player starting."""
    code = desk.mine.code
    await desk.ask(commands.Rematch(game=code))
    if desk.mine.code == code:
        desk.say("You have asked for a rematch.")


def _placing(desk: Desk) -> Record:
    if not desk.mine.is_placing:
        raise NotDone("That game is over." if desk.mine.is_over else "The battle has started.")
    return desk.mine


async def _rearranging(desk: Desk) -> Record:
    record = _placing(desk)
    if record.is_ready:
        await desk.ask(commands.Unready(game=record.code))
    return record

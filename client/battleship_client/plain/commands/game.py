"""Commands for placing, firing and what follows a game."""

import re

from battleship_client.errors import CommandFailed
from battleship_client.model.aim import fire_command
from battleship_client.model.marks import mark_fleet
from battleship_client.model.pencil import Pencil
from battleship_client.model.record import Record
from battleship_client.model.typed import typed_code
from battleship_client.plain import boards
from battleship_client.plain.commands import teams
from battleship_client.plain.commands.asking import carry_out
from battleship_client.plain.commands.registry import command
from battleship_client.plain.commands.terms import read_terms
from battleship_client.plain.context import Context
from battleship_client.session import last_moment
from battleship_client.session.session import Session
from battleship_client.words import game, rules
from battleship_client.words.teams import HIDDEN
from battleship_shared import commands
from battleship_shared.cells import parse_cell, parse_cells
from battleship_shared.fleet import Placement

_MOVE = re.compile(r"(.+?)\s+(?:to\s+|at\s+)?([^\W\d]\W*\d+|\d+\W*[^\W\d])\s*(across|down)?", re.I)
_HIDDEN_FOR_TEAMS = f"{HIDDEN} There is nothing to place: just pick squares, such as a1 b2."
_GUESSES = {"hit": "x", "x": "x", "miss": "o", "o": "o", "clear": ""}


def _can_place(session: Session) -> bool:
    """Whether a placing command can run now, or should wait for a game that is on its way."""
    if session.games.unfinished:
        return True
    last = session.games.latest
    asked_again = last and last.wants_rematch(last.near) and not last.is_left_waiting
    return not asked_again and not any(it.still_in for it in session.lobby.tournaments)


def _is_my_move(session: Session) -> bool:
    record = session.games.unfinished
    if not record:
        return _can_place(session)
    return record.is_my_turn or record.must_place or bool(record.action("pick"))


def propose(context: Context, record: Record) -> None:
    fleet = boards.fleet(record.view.rules, context.draft(record).fleet)
    context.say(f"Proposed fleet: {fleet}", "Type ready to accept it, or shuffle, move or board.")


@command("game", "cancel")
async def cancel(context: Context, _: str) -> None:
    """drop any move that was typed early, or your picks."""
    context.early.clear()
    context.part_salvos.clear()
    if (record := context.session.games.unfinished) and record.action("pick"):
        context.session.games.picks.replace(record, [])
    context.say("No move is waiting.")


@command("game", "ready", when=_can_place)
async def ready(context: Context, _: str) -> None:
    """accept the proposed fleet."""
    record = _placing(context)
    await context.request(commands.Place(game=record.code, fleet=context.draft(record).fleet))


@command("game", "shuffle", "random", when=_can_place)
async def shuffle(context: Context, _: str) -> None:
    """propose another fleet."""
    record = await _rearranging(context)
    context.draft(record).shuffle()
    propose(context, record)


@command("game", "move SHIP SQUARE [across|down]", "place", when=_can_place)
async def move(context: Context, words: str) -> None:
    """put a ship's top-left end on that square, as in: move carrier a1 down."""
    record = _placing(context)
    draft = context.draft(record)
    parts = _MOVE.fullmatch(words)
    index = draft.ship_named(parts[1]) if parts else None
    if not parts or index is None:
        example = draft.rules.ships[0].name.lower()
        raise CommandFailed(f"Name one ship and a square, as in: move {example} a1 down.")
    is_down = (parts[3] or draft.fleet[index].direction).lower() == "down"
    placement = Placement(parse_cell(parts[2], draft.rules.size), "down" if is_down else "across")

    await _rearranging(context)
    draft.place(index, placement)
    propose(context, record)
    if problem := draft.fault(index):
        context.say(f"{problem} Put that right before you type ready.")


@command("game", "unready")
async def unready(context: Context, _: str) -> None:
    """take ready back, until the battle starts."""
    propose(context, await _rearranging(context))


@command("game", "fire SQUARES", when=_is_my_move)
async def fire(context: Context, words: str) -> None:
    """fire at squares. The squares alone will do: d7, or a1 b2 c3 for a salvo."""
    record = context.mine
    if record.my_team:
        await teams.pick(context, words)
        return
    cells = parse_cells(words, record.view.rules.size)
    if record.is_placing:
        raise CommandFailed("Place your fleet first: type ready to accept the one proposed.")
    is_timed = context.console.is_typed and record.is_my_turn and record.view.time_left is not None
    if is_timed and len(cells) < record.my_shots:
        held = context.part_salvo(record)
        held.type(words)
        held.pick(record)
        if len(cells := held.picks) < record.my_shots:
            context.say(game.part_salvo(cells, record.my_shots))
            return
    await last_moment.fire(context.session, fire_command(record, cells))


@command("game", "board", "boards", "map")
async def board(context: Context, _: str) -> None:
    """draw both boards as grids."""
    record = context.shown
    if record.is_mine and record.is_placing:
        draft = context.draft(record)
        context.say(
            *boards.grid(mark_fleet(draft.rules, draft.fleet), draft.rules.size), boards.KEY
        )
    else:
        guesses = Pencil(context.session.settings, record)
        context.say(*boards.both_grids(record, guesses), *boards.pencil_notes(record, guesses))


@command("game", "status")
async def status(context: Context, _: str) -> None:
    """say what is on both boards, in sentences."""
    record = context.shown
    context.say(*boards.both_lists(record))
    context.say(*boards.pencil_notes(record, Pencil(context.session.settings, record)))
    if bell := record.view.bell:
        context.say(game.counting_down(bell, record.elapsed))
    context.say(game.status_line(record))


@command("game", "pencil [SQUARES hit|miss|clear]", "note", "notes")
async def pencil(context: Context, words: str) -> None:
    """in Advanced Salvo, note a guess, as in: pencil a1 a2 hit. Alone, it lists them."""
    record = context.mine
    if record.view.rules.marks_cells:
        raise CommandFailed("Notes are for Advanced Salvo. These rules tell you every hit.")
    guesses = Pencil(context.session.settings, record)
    if words:
        cells, _, guess = words.lower().rpartition(" ")
        if guess not in _GUESSES:
            raise CommandFailed("Name squares, then hit, miss or clear, as in: pencil a1 a2 hit.")
        for cell in parse_cells(cells, record.view.rules.size):
            guesses.write(cell, _GUESSES[guess])
    context.say(*list(boards.pencil_notes(record, guesses)) or ["You have no notes."])


@command("game", "fleet")
async def fleet(context: Context, _: str) -> None:
    """say where your ships lie."""
    record = context.mine
    if not (
        placed := context.draft(record).fleet if record.is_placing else record.fleet(record.near)
    ):
        raise CommandFailed(_HIDDEN_FOR_TEAMS)
    context.say(boards.fleet(record.view.rules, placed))


@command("game", "rules")
async def explain(context: Context, _: str) -> None:
    """explain this game's rules."""
    view = context.shown.view
    context.say(f"{view.terms}.", *rules.in_full(view))


@command("game", "hint", when=_is_my_move)
async def hint(context: Context, _: str) -> None:
    """ask where the hard computer would fire. Only against the computer."""
    cells = (await context.request(commands.Hint(game=context.mine.code))).cells
    context.say(f"Hint: fire at {game.spaced(cells)}.")


@command("game", "claim")
async def claim(context: Context, _: str) -> None:
    """take the win from an opponent who has been gone two minutes."""
    await carry_out(context, commands.Claim(game=context.mine.code))


@command("game", "resign [CODE]")
async def resign(context: Context, words: str) -> None:
    """give up the game, or cancel one that has not begun or a team battle that you opened."""
    code, session = typed_code(words), context.session
    if not any(it.game == code for it in session.lobby.team_battles):
        code = context.mine.code
    await carry_out(context, commands.Resign(game=code))


@command("game", "reveal [always|never]", "show", when=_is_my_move)
async def reveal(context: Context, words: str) -> None:
    """show your ships after the game, or set whether that always happens."""
    if words.lower() not in ("always", "never"):
        record = context.finished
        await carry_out(context, commands.Reveal(game=record.code), record.view.actions)
        return
    with context.session.settings.editing() as saved:
        saved.always_reveal = words.lower() == "always"
    how = "after every game" if saved.always_reveal else "only when you type reveal"
    context.say(f"Your ships are shown {how}.")


@command("game", "ask")
async def ask_to_see(context: Context, _: str) -> None:
    """ask the winner to show their ships."""
    await context.request(commands.AskToSee(game=context.finished.code))


@command("game", "rematch [CODE] [TERMS]", when=_is_my_move)
async def rematch(context: Context, words: str) -> None:
    """ask to play again, with the other player starting. For other rules: rematch salvo."""
    latest, (first, _, rest) = context.mine, words.partition(" ")
    named = context.session.games.records.get(typed_code(first))
    wanted = commands.Rematch(game=(named or latest).code)
    if other := rest if named else words:
        terms = read_terms(other)
        wanted = commands.Rematch(game=wanted.game, rules=terms.rules, options=terms.options)
    await context.request(wanted)
    if context.mine.code == latest.code:
        context.say("You have asked for a rematch.")


def _placing(context: Context) -> Record:
    if context.mine.my_team:
        raise CommandFailed(_HIDDEN_FOR_TEAMS)
    if not context.mine.is_placing:
        raise CommandFailed(
            "That game is over." if context.mine.is_over else "The battle has started."
        )
    return context.mine


async def _rearranging(context: Context) -> Record:
    record = _placing(context)
    if record.is_ready:
        await context.request(commands.Unready(game=record.code))
    return record

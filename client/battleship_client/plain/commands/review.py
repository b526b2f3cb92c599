"""Commands for replaying and reviewing finished games."""

from battleship_client.errors import CommandFailed
from battleship_client.model.replay import Replay
from battleship_client.model.typed import typed_code
from battleship_client.plain import boards
from battleship_client.plain.commands.registry import command
from battleship_client.plain.context import Context, OpenReview
from battleship_client.words import game, night
from battleship_client.words import review as review_words
from battleship_shared import commands
from battleship_shared.text import count

_GAMES_LISTED = 20


@command("review", "games [CODE]", "history")
async def games(context: Context, words: str) -> None:
    """list finished games, newest first; with a code, those before that one."""
    past = (await context.request(commands.AskGames(before=typed_code(words)))).games
    context.say(*(f"{g.game}: {night.past_game(g)}." for g in past[:_GAMES_LISTED]))
    context.say("Type review and a code to go through one." if past else "There are no such games.")


@command("review", "review [CODE]", "replay")
async def review(context: Context, words: str) -> None:
    """sum up a finished game, and get ready to step through it."""
    code = typed_code(words)
    if not code:
        is_own = context.shown is context.session.games.latest
        code = (context.finished if is_own else context.shown).code
    if (known := context.session.games.records.get(code)) and known.is_over:
        context.say(f"Game {code}, {count(known.view.turn, 'turn')}. {game.status_line(known)}")
    replay = await context.session.games.review(code)
    context.review = OpenReview(replay)
    for seat in replay.seats:
        context.say(*review_words.sentences(replay, seat), review_words.report(replay, seat))
    context.say(*filter(None, [review_words.lead(replay), review_words.turning_point(replay)]))
    if (lesson := replay.review.opens_at) is not None:
        context.say("The move to learn from:", *_describe(replay, lesson))
    context.say("Type next or back to step through the shots, and heat for the chances at a step.")
    if replay.turns:
        context.say("Type moves for every grade, moves worst first, worst, mistake or turning.")
    if replay.record.action("rematch"):
        context.say(f"Type rematch {code} to play again.")
    elif replay.record.action("enter"):
        context.say("Type enter for your next game.")


@command("review", "moves [worst first] [all]")
async def moves(context: Context, words: str) -> None:
    """list the moves with their grades, or yours with the worst first. all adds everyone's."""
    replay, asked = _open_review(context).replay, words.lower().split()
    is_worst_first = "worst" in asked or "cost" in asked
    for turn in (
        replay.worst_first(is_everyones="all" in asked) if is_worst_first else range(replay.turns)
    ):
        grade = review_words.GRADES[replay.review.moves[turn].grade].capitalize()
        context.say(f"{turn + 1}. {replay.record.view.volleys[turn].text} {grade}.")


@command("review", "worst")
async def worst(context: Context, _: str) -> None:
    """your worst move or, if you have none, the turning point."""
    opened = _open_review(context)
    _go(context, opened, opened.replay.review.opens_at or 0)


@command("review", "mistake")
async def mistake(context: Context, _: str) -> None:
    """your next mistake."""
    opened = _open_review(context)
    if (turn := opened.replay.next_mistake(opened.turn)) is None:
        raise CommandFailed(review_words.NO_MISTAKES)
    _go(context, opened, turn)


@command("review", "turning")
async def turning(context: Context, _: str) -> None:
    """the turn that swung the game most."""
    opened = _open_review(context)
    if (turn := opened.replay.review.turning_point) is None:
        raise CommandFailed(review_words.NO_TURNING_POINT)
    _go(context, opened, turn)


@command("review", "next [TURN]")
async def forward(context: Context, words: str) -> None:
    """the next turn of the review, or the turn with that number."""
    opened = _open_review(context)
    _go(context, opened, int(words[:9]) - 1 if words.isdecimal() else opened.turn + 1)


@command("review", "back")
async def back(context: Context, _: str) -> None:
    """the turn before."""
    opened = _open_review(context)
    _go(context, opened, opened.turn - 1)


@command("review", "heat")
async def heat(context: Context, _: str) -> None:
    """each square's chance of holding a ship, in percent, as the shooter could have known it."""
    opened = _open_review(context)
    record, turn = opened.replay.record, max(opened.turn, 0)
    earlier = record.until(turn)
    shooter = record.view.volleys[turn].by
    called, rules = earlier.called_by(shooter), record.view.rules
    chances = zip(rules.ocean, opened.replay.review.heat[turn], strict=True)
    context.say(
        f"Before turn {turn + 1}, for {record.name(shooter)}. A dash is a square already fired at, "
        "a dot one where no ship can be, and a star one of the best."
    )
    figures = {cell: f"{game.percent(chance)}%" if chance else "." for cell, chance in chances}
    figures |= {it.cell: f"*{figures[it.cell]}" for it in opened.replay.review.moves[turn].best}
    figures |= dict.fromkeys(called, "-")
    context.say(*boards.table(figures, rules.size, width=1 + max(2, *map(len, figures.values()))))


def _open_review(context: Context) -> OpenReview:
    if not context.review:
        raise CommandFailed("Type review first.")
    if not context.review.replay.record.view.volleys:
        raise CommandFailed("No shot was fired in that game.")
    return context.review


def _go(context: Context, opened: OpenReview, turn: int) -> None:
    replay, record = opened.replay, opened.replay.record
    if not 0 <= turn < record.view.turn:
        raise CommandFailed(
            f"That game has turns 1 to {record.view.turn}. {game.status_line(record)}"
        )
    opened.turn = turn
    context.say(*_describe(replay, turn))


def _describe(replay: Replay, turn: int) -> list[str]:
    volley = replay.record.view.volleys[turn].text
    parts = (review_words.odds, review_words.grade, review_words.best_cells, review_words.swing)
    return [f"Turn {turn + 1}. {volley}", *filter(None, (say(replay, turn) for say in parts))]

"""Commands for replaying and reviewing finished games."""

from battleship_client.errors import CommandFailed
from battleship_client.model.typed import typed_code
from battleship_client.plain import boards
from battleship_client.plain.commands.registry import command
from battleship_client.plain.context import Context, OpenReview
from battleship_client.words import game, night
from battleship_client.words import review as review_words
from battleship_shared import commands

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
    replay = await context.session.games.review(code)
    context.review = OpenReview(replay)
    for seat, sentences in enumerate(replay.review.summary):
        context.say(review_words.report(replay, seat), *sentences)
    context.say(*filter(None, [review_words.lead(replay), review_words.turning_point(replay)]))
    context.say("Type next or back to step through the shots, and heat for the chances at a step.")
    if replay.turns:
        context.say("In a review, accuracy is how well the shots were chosen, not how many hit.")
        context.say("Type moves for every grade, mistake for the next one, or turning.")


@command("review", "moves")
async def moves(context: Context, _: str) -> None:
    """list the review's moves, each graded best, sound, weak or wasted."""
    replay = _open_review(context).replay
    for turn, volley in enumerate(replay.record.view.volleys):
        grade = replay.review.moves[turn].grade.capitalize()
        context.say(f"{turn + 1}. {game.volley(replay.record, volley)} {grade}.")


@command("review", "mistake")
async def mistake(context: Context, _: str) -> None:
    """your next weak or wasted move or, if you made none, anyone's."""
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
    """each cell's chance of holding a ship, in percent, as the shooter could have known it."""
    opened = _open_review(context)
    record, turn = opened.replay.record, max(opened.turn, 0)
    earlier = record.until(turn)
    shooter = record.view.volleys[turn].by
    called, rules = earlier.called_by(shooter), record.view.rules
    chances = zip(rules.ocean, opened.replay.review.heat[turn], strict=True)
    context.say(
        f"Before turn {turn + 1}, for {record.name(shooter)}. A dash is a cell already called."
    )
    figures = {cell: "-" if cell in called else game.percent(chance) for cell, chance in chances}
    context.say(*boards.table(figures, rules.size, width=4 if "100" in figures.values() else 3))


def _open_review(context: Context) -> OpenReview:
    if not context.review:
        raise CommandFailed("Type review first.")
    if not context.review.replay.record.view.volleys:
        raise CommandFailed("No shot was fired in that game.")
    return context.review


def _go(context: Context, opened: OpenReview, turn: int) -> None:
    replay, record = opened.replay, opened.replay.record
    if not 0 <= turn < record.view.turn:
        raise CommandFailed(f"That game has turns 1 to {record.view.turn}. {game.standing(record)}")
    opened.turn = turn
    context.say(f"Turn {turn + 1}. {game.volley(record, record.view.volleys[turn])}")
    for describe in (review_words.odds, review_words.grade, review_words.swing):
        if sentence := describe(replay, turn):
            context.say(sentence)

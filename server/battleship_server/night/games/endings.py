"""How a game ended, in words: for its views, and as news for those who did not end it."""

from collections.abc import Iterator, Sequence

from battleship_server.engine.game import Game
from battleship_server.storage import Write, notices
from battleship_server.storage.logs import Setup
from battleship_server.storage.notices import mention
from battleship_shared.text import possessive

_WON = {
    "fleet sunk": "{losers} fleet is sunk",
    "bell": "time was up, and the hits were {most} to {fewest}",
    "resigned": "{loser} resigned",
    "forfeit": "{loser} forfeited",
    "clock": "{loser} ran out of time three times in a row",
    "claimed": "{loser} {was} gone too long",
    "no-show": "{loser} did not turn up",
    "withdrew": "{loser} withdrew",
    "removed": "the host removed {loser}",
}
_CANCELLED = {
    "voided": "The host cancelled the game.",
    "declined": "They would rather not play just now.",
    "abandoned": "The game was cancelled, as everyone had gone.",
    "called away": "The game was cancelled, because a tournament game is ready.",
    "removed": "The game was cancelled, because the host removed a player.",
    "withdrew": "The game was cancelled, because a player has gone.",
    "paired": "You were paired with someone who was also waiting.",
}


def sentence(game: Game, names: Sequence[str], you: int | None) -> str | None:
    if not (ending := game.ending):
        return None
    if ending.winner is None and ending.resigned is not None:
        return f"{'You' if you == ending.resigned else names[ending.resigned]} cancelled the game."
    if ending.winner is None:
        return ending.note or _CANCELLED.get(ending.detail or "", "The game was cancelled.")
    if ending.detail == "awarded":
        return f"The host gave {'you' if you == ending.winner else names[ending.winner]} the win."
    loser = names[1 - ending.winner]
    words = {"loser": loser, "losers": possessive(loser), "was": "was"}
    if you == 1 - ending.winner:
        words = {"loser": "you", "losers": "your", "was": "were"}
    verdict = "You win" if you == ending.winner else f"{names[ending.winner]} wins"
    how = _WON[ending.detail or ending.reason]
    told = f"{verdict}: {how.format(**words, most=max(game.hits), fewest=min(game.hits))}."
    was_remembered = game.was_remembered and you == 1 - ending.winner
    return f"{told} Admiral remembered your fleet." if was_remembered else told


def news(code: str, setup: Setup, before: Game, after: Game) -> Iterator[Write]:
    """For an ending that a player may have missed, or whose game the next one soon replaces."""
    assert after.ending
    ending, names = after.ending, list(map(mention, after.players))
    for player in after.players:
        yield notices.withdraw(player, topic=code)
    if len(names) == 1 and setup.invited:
        if ending.detail == "declined":
            text = f"{mention(setup.invited)} would rather not play just now."
            yield notices.post(after.players[0], "declined", text, game=code)
            return
        text = f"{names[0]} is no longer waiting for you."
        yield notices.post(setup.invited, "challenge_off", text, topic=code, seconds=60)

    is_correction = before.ending and not ending.note
    for seat, player in enumerate(after.players):
        was_left = ending.winner is None and ending.resigned == 1 - seat
        if is_correction or was_left or ending.detail not in (None, "paired"):
            game = f"game against {names[1 - seat]}" if names[1:] else "game"
            how = sentence(after, names, seat)
            kind, text = "ended", f"Your {game} is over. {how}"
            if is_correction:
                kind, text = "corrected", f"{how} That changes your {game}."
            yield notices.post(player, kind, text, game=code)

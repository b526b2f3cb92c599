"""The end of a game: the result, both boards, and what to do next."""

from collections.abc import Iterator
from functools import partial

from textual.content import Content

from battleship_client.session.record import Record
from battleship_client.tui.game.board import board_size
from battleship_client.tui.game.page import GAP, GamePage, banner
from battleship_client.tui.widgets import Key, muted, padded, styled
from battleship_client.words import game
from battleship_shared import commands


class EndPage(GamePage):
    manual = (
        ("S", "show your fleet; until then it stays secret"),
        ("A", "always show it after a game, or stop doing so"),
        ("R", "ask for a rematch, in which the other player starts"),
        ("V", "step through the game, with the odds of every shot"),
    )

    def keys(self) -> list[Key]:
        record, visit = self.record, self.visit
        view, keys = record.view, []
        if upcoming := self._upcoming():
            keys.append(Key("N", "next game", partial(visit.show_game, upcoming)))
        elif view.next and not record.is_mine:
            keys.append(Key("N", "the rematch", partial(visit.watch, view.next)))
        elif view.tournament and visit.session.bracket(view.tournament):
            keys.append(Key("T", "bracket", partial(visit.show_tournament, view.tournament)))
        elif record.opponent and not view.tournament and not view.rematch[record.near]:
            keys.append(Key("R", "rematch", lambda: self.ask(commands.Rematch(game=self.code))))
        if record.is_mine:
            if not view.revealed[record.near]:
                keys.append(Key("S", "show fleet", self._reveal))
            always = self.shell.settings.saved.always_reveal
            keys.append(Key("A", "stop always showing" if always else "always", self._always))
        keys.append(Key("V", "review", partial(visit.replay, self.code)))
        return [*keys, Key("L", "lobby", visit.show_lobby), *self.common_keys()]

    def draw_game(self, record: Record) -> None:
        super().draw_game(record)
        view = record.view
        verdict = ("GAME OVER", "$calm")
        if record.is_mine and view.winner is not None:
            verdict = ("VICTORY", "$good") if view.winner == view.you else ("DEFEAT", "$bad")
        # Each player's shooting goes under the waters that they shot at.
        left, right = (game.accuracy(record, seat) for seat in (record.near, record.far))
        self.counts.display = True
        self.counts.show(padded(left, board_size(self.scale)[0] + GAP), right)
        self.status.show(banner(*verdict), styled(game.result(record), "bold"))

    def log_lines(self, record: Record) -> Iterator[Content]:
        yield from super().log_lines(record)
        view, opponent = record.view, record.opponent
        if not opponent:
            return
        if self._upcoming():
            yield styled("Your next game is ready. Press N when you are.", "bold $gold")
        elif view.rematch[record.far] and not view.next:
            yield styled(f"{opponent.name} wants a rematch. Press R to accept.", "bold $gold")
        elif view.rematch[record.near] and not view.next:
            yield muted(f"Waiting for {opponent.name} to accept the rematch…")
        elif view.revealed[record.near]:
            yield muted(f"Your fleet is shown to {opponent.name}.")

    def _upcoming(self) -> Record | None:
        return self.visit.session.unfinished_game

    async def _reveal(self) -> None:
        await self.ask(commands.Reveal(game=self.code))

    async def _always(self) -> None:
        with self.shell.settings.editing() as saved:
            saved.always_reveal = not saved.always_reveal
        how = "after every game" if saved.always_reveal else "only when you press S"
        self.shell.stage.tell(f"From now on your fleet is shown {how}.")
        if saved.always_reveal:
            await self._reveal()

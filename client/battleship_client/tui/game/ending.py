"""The end of a game: the result, both boards, and what to do next."""

from collections.abc import Iterator
from functools import partial

from textual.content import Content

from battleship_client.model.record import Record
from battleship_client.tui.game.board import board_size
from battleship_client.tui.game.page import GAP, GamePage, banner
from battleship_client.tui.messages import Notify, ShowGame, ShowLobby, ShowTournament
from battleship_client.tui.widgets.keys import Key
from battleship_client.tui.widgets.text import muted, padded, styled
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
        return [
            *self._onward_key(),
            *self._reveal_keys(),
            Key("V", "review", partial(self.open_review, self.code)),
            Key("L", "lobby", ShowLobby()),
            *self.common_keys(),
        ]

    def _onward_key(self) -> list[Key]:
        """The way to whatever follows this game."""
        record, view = self.record, self.record.view
        if upcoming := self.session.unfinished_game:
            return [Key("N", "next game", ShowGame(upcoming.code))]
        if view.next and not record.is_mine:
            return [Key("N", "the rematch", partial(self.open_game, view.next))]
        if view.tournament and self.session.bracket(view.tournament):
            return [Key("T", "bracket", ShowTournament(view.tournament))]
        if record.opponent and not view.tournament and not view.rematch[record.near]:
            rematch = partial(self.session.request, commands.Rematch(game=self.code))
            return [Key("R", "rematch", rematch)]
        return []

    def _reveal_keys(self) -> list[Key]:
        record = self.record
        if not record.is_mine:
            return []
        is_always = self.session.settings.saved.always_reveal
        always = Key("A", "stop always showing" if is_always else "always", self._toggle_always)
        if record.view.revealed[record.near]:
            return [always]
        return [Key("S", "show fleet", self._reveal), always]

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
        if self.session.unfinished_game:
            yield styled("Your next game is ready. Press N when you are.", "bold $gold")
        elif view.rematch[record.far] and not view.next:
            yield styled(f"{opponent.name} wants a rematch. Press R to accept.", "bold $gold")
        elif view.rematch[record.near] and not view.next:
            yield muted(f"Waiting for {opponent.name} to accept the rematch…")
        elif view.revealed[record.near]:
            yield muted(f"Your fleet is shown to {opponent.name}.")

    async def _reveal(self) -> None:
        await self.session.request(commands.Reveal(game=self.code))

    async def _toggle_always(self) -> None:
        with self.session.settings.editing() as saved:
            saved.always_reveal = not saved.always_reveal
        how = "after every game" if saved.always_reveal else "only when you press S"
        self.post(Notify(f"From now on your fleet is shown {how}."))
        if saved.always_reveal:
            await self._reveal()

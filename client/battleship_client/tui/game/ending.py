"""The end of a game: the result, both boards, and what to do next."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from battleship_client.model.record import Record
from battleship_client.session.session import Session
from battleship_client.tui.dialogs.basic import Choice, confirmation
from battleship_client.tui.game.page import GamePage, badge
from battleship_client.tui.game.panels import Finale
from battleship_client.tui.look.text import muted, styled
from battleship_client.tui.messages import Notify, Post, ShowGame, ShowLobby, ShowTournament
from battleship_client.tui.widgets.keys import Key
from battleship_client.tui.widgets.menu import item
from battleship_client.words import game
from battleship_shared import commands


class EndPage(GamePage):
    """It can appear under a player's fingers, so no key is a cell's, and what is final asks."""

    offers_rematch = True
    manual = (
        ("S", "show your fleet, this time or always; until then it stays secret"),
        ("R", "ask for a rematch, in which the other player starts"),
        ("V", "review the game: who was winning, and the odds of every shot"),
    )

    def __init__(self, session: Session, post: Post, code: str) -> None:
        super().__init__(session, post, code)
        self._finale, self._wide_finale = Finale(), Finale()
        """Above the log, or beside it where there is room."""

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
        if upcoming := self.session.games.unfinished:
            return [Key("N", "next game", ShowGame(upcoming.code))]
        if view.next and not record.is_mine:
            return [Key("N", "the rematch", partial(self.open_game, view.next))]
        if view.tournament and self.session.night.bracket(view.tournament):
            return [Key("T", "bracket", ShowTournament(view.tournament))]
        if record.opponent and not view.tournament and not view.rematch[record.near]:
            return [Key("R", "rematch", self._rematch)]
        return []

    def _reveal_keys(self) -> list[Key]:
        record = self.record
        if not record.is_mine:
            return []
        if not record.view.revealed[record.near]:
            return [Key("S", "show fleet", self._reveal)]
        if self.session.settings.saved.always_reveal:
            return [Key("S", "stop always showing", self._stop_always)]
        return []

    def beneath(self) -> ComposeResult:
        yield self._finale
        yield Horizontal(self._wide_finale, self.game_log, id="below")

    def on_mount(self) -> None:
        record = self.record
        if record.view.reason == "fleet sunk" and record.view.volleys:
            self.call_after_refresh(self.land, record, record.view.volleys[-1])
        if record.view.winner is not None and not self._is_defeat:
            self._finale.celebrate()
            self._wide_finale.celebrate()

    @property
    def has_chat_apart(self) -> bool:
        return False

    @property
    def _is_defeat(self) -> bool:
        return self.record.is_mine and self.record.view.winner == self.record.far

    @property
    def _opponent_has_moved_on(self) -> bool:
        """They have left, or sat down to another game."""
        if not (opponent := self.record.opponent):
            return False
        players = self.session.lobby.players
        is_busy = any(p.name == opponent.name and p.game not in (None, self.code) for p in players)
        return is_busy or not opponent.online

    def settled_state(self) -> tuple[object, ...]:
        return *super().settled_state(), self.session.games.unfinished, self._opponent_has_moved_on

    def draw_settled(self, record: Record) -> None:
        super().draw_settled(record)
        has_winner, verdict = record.view.winner is not None, ("GAME OVER", "$calm")
        if record.is_mine and has_winner:
            verdict = ("DEFEAT", "$bad") if self._is_defeat else ("VICTORY", "$good")
        self._wide_finale.display = self.page_layout.has_panels
        self._finale.display = not self.page_layout.has_panels
        for finale in (self._finale, self._wide_finale):
            finale.show(*verdict, has_confetti=has_winner and not self._is_defeat)
        self.status.show(badge(*verdict), styled(game.result(record), "bold"))

    def under_board(self, record: Record, seat: int) -> list[Content]:
        """Each player's shooting goes under the waters that they shot at."""
        ships = super().under_board(record, seat) if self.page_layout.rows_below > 7 else []
        return [*ships, Content(f"  {game.accuracy(record, 1 - seat, 'on target')}")]

    def log_lines(self, record: Record, chat_width: int | None) -> Iterator[Content]:
        yield from super().log_lines(record, chat_width)
        view, opponent = record.view, record.opponent
        if not opponent:
            return
        if self.session.games.unfinished:
            yield styled("Your next game is ready. Press N when you are.", "bold $gold")
        elif record.wants_rematch(record.far):
            news = game.rematch_wanted(record, record.far)
            yield styled(f"{news}. Press R to accept.", "bold $gold")
        elif record.wants_rematch(record.near) and self._opponent_has_moved_on:
            yield muted(f"{opponent.name} has moved on without a rematch. L goes to the lobby.")
        elif record.wants_rematch(record.near):
            yield muted(f"Waiting for {opponent.name} to accept the rematch…")
        elif view.revealed[record.near]:
            yield muted(f"Your fleet is shown to {opponent.name}.")

    async def _rematch(self) -> None:
        question = f"Play {self.record.name(self.record.far)} again, on the same terms?"
        if await self.prompt(confirmation("A rematch?", question, "Yes, play again")):
            await self.session.request(commands.Rematch(game=self.code))

    async def _reveal(self) -> None:
        choices = [
            item("No, keep it secret", "", False),
            item("Show it", "this game only", "once"),
            item("Always show it", "after every game", "always"),
        ]
        if answer := await self.prompt(Choice("Show your fleet?", choices)):
            if answer == "always":
                self._set_always(True)
            await self.session.request(commands.Reveal(game=self.code))

    async def _stop_always(self) -> None:
        question = "Your fleet is shown after every game."
        if await self.prompt(confirmation("Keep it secret?", question, "Yes, only when I say")):
            self._set_always(False)

    def _set_always(self, is_always: bool) -> None:
        with self.session.settings.editing() as saved:
            saved.always_reveal = is_always
        how = "after every game" if is_always else "only when you press S"
        self.post(Notify(f"From now on your fleet is shown {how}."))

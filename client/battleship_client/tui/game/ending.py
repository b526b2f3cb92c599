"""The end of a game: the result, both boards, and what to do next."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from battleship_client.model.record import Record
from battleship_client.session.actions import send
from battleship_client.session.session import Session
from battleship_client.tui.dialogs.basic import Choice
from battleship_client.tui.game.after_game import AfterGamePage
from battleship_client.tui.game.page import badge
from battleship_client.tui.game.panels import Finale
from battleship_client.tui.look.text import muted, styled
from battleship_client.tui.messages import Post, ShowLobby, ShowTournament
from battleship_client.tui.widgets.keys import Key
from battleship_client.tui.widgets.menu import item
from battleship_client.words import game, teams
from battleship_shared.guidance import Action, Notice
from battleship_shared.lobby import Bracket


class EndPage(AfterGamePage):
    may_have_chat_panel = False
    manual = (
        ("Enter", "in an arena, ask for your next game"),
        ("X, W, P", "stop waiting for it; or meanwhile watch, or play the computer"),
        ("S", "show your ships, this time or always; until then they stay secret"),
        ("O", "ask the winner to show theirs"),
        ("R", "ask for a rematch, on any rules; the other player starts"),
        ("V", "review the game: who was winning, and the odds of every shot"),
    )

    def __init__(self, session: Session, post: Post, code: str) -> None:
        super().__init__(session, post, code)
        self._finale = Finale()

    def keys(self) -> list[Key]:
        while_queued = self.keys_while_queued()
        return [
            *self.next_game_keys(),
            *(while_queued or [*self._bracket_key(), *self._reveal_keys()]),
            *self.action_key("V", self.record.action("review")),
            Key("L", "lobby", ShowLobby()),
            *self.common_keys(),
        ]

    def unlisted_keys(self) -> list[Key]:
        return [
            *self._bracket_key(),
            *self._reveal_keys(),
            *self.action_key("S", self.record.action("reveal")),
            *super().unlisted_keys(),
        ]

    @property
    def _bracket(self) -> Bracket | None:
        return self.session.night.bracket(self.record.view.tournament)

    def _bracket_key(self) -> list[Key]:
        if not (bracket := self._bracket):
            return []
        return [Key("T", "tournament", ShowTournament(bracket.tournament))]

    def _reveal_keys(self) -> list[Key]:
        reveal, ask = self.record.action("reveal"), self.record.action("ask_to_see")
        show = [Key("S", "show my ships", partial(self._reveal, reveal))] if reveal else []
        see = [Key("O", "see theirs", partial(send, self.session, ask))] if ask else []
        return see or show

    def hides_notice(self, notice: Notice) -> bool:
        return notice.game == self.code or super().hides_notice(notice)

    def dismiss_own_news(self) -> None:
        """Keep the news of a cancelled game, since its replacement may open at any moment."""
        if self.record.view.winner is not None:
            super().dismiss_own_news()

    def beneath(self) -> ComposeResult:
        yield Horizontal(self._finale, self.game_log, id="below")
        yield self.notes

    def on_mount(self) -> None:
        record = self.record
        if record.view.reason == "fleet sunk" and record.view.volleys:
            self.call_after_refresh(self.land, record, record.view.volleys[-1])

    def drawn_state(self) -> tuple[object, ...]:
        return *super().drawn_state(), self.session.games.unfinished

    def draw_game(self, record: Record) -> None:
        super().draw_game(record)
        has_winner = record.view.winner is not None
        is_defeat = record.is_mine and record.view.winner == record.far
        # The large letters are for a word or two, and a spectator's status holds a name.
        verdict = ("GAME OVER", "$calm")
        if record.is_mine and has_winner:
            verdict = (record.view.status.upper(), "$bad" if is_defeat else "$good")
        self._finale.show(*verdict, has_confetti=has_winner and not is_defeat)
        self.status.show(badge(*verdict), styled(game.status_line(record), "bold"))

    def draw_status(self, record: Record) -> None:
        width = self.page_layout.width - 2
        self.notes.show_rows([row for it in self._whats_next(record) for row in it.wrap(width)])

    def under_board(self, record: Record, seat: int) -> list[Content]:
        """The fleet, if there is room, and the figures of whoever fired at it."""
        ships = super().under_board(record, seat) if self.page_layout.rows_below > 7 else []
        return [*ships, Content(f"  {game.shooting(record, 1 - seat)}")]

    def log_lines(self, record: Record, chat_width: int | None) -> Iterator[Content]:
        yield from super().log_lines(record, chat_width)
        yield from (Content(teams.members(it)) for it in record.view.teams or () if it.members)

    def _whats_next(self, record: Record) -> Iterator[Content]:
        view, opponent = record.view, record.opponent
        if view.teams:
            best = (teams.gunners(record), teams.own_points(record, self.session))
            yield styled(" ".join(filter(None, best)), "bold $gold")
        if not opponent or view.teams:
            return
        if self._bracket and self._bracket.yours:
            said_below = view.waiting.text if view.waiting else ""
            yield styled(self._bracket.yours.removesuffix(said_below), "bold $calm")
        if self.session.games.unfinished:
            yield styled("Your next game is ready. Press N when you are.", "bold $gold")
        elif record.wants_rematch(record.far) and record.action("rematch"):
            calls = (
                it.text for it in self.session.night.notices if it.game == self.code and it.pressing
            )
            asked = next(calls, f"{opponent.name} wants a rematch.")
            yield styled(f"{asked} Press R to accept.", "bold $gold")
        elif view.waiting:
            yield styled(game.counting_down(view.waiting, record.elapsed), "$gold")
        elif enter := record.action("enter"):
            yield badge(f"Enter: {enter.title}", "$gold")
        elif view.revealed[record.near] and not view.prompt:
            yield muted(f"Your ships are shown to {opponent.name}.")
        if view.prompt:
            how = " Press S." if view.winner == view.you else ""
            yield styled(view.prompt + how, "$calm")

    async def _reveal(self, reveal: Action) -> None:
        if not reveal.warning:
            await send(self.session, reveal)
            return
        choices = [
            item("No, keep them secret", "", False),
            item("Show them", "this game only", "once"),
            item("Always show them", "until you change it in Options", "always"),
        ]
        if answer := await self.prompt(Choice("Show your ships?", choices, reveal.warning)):
            if answer == "always":
                with self.session.settings.editing() as saved:
                    saved.always_reveal = True
            await send(self.session, reveal)

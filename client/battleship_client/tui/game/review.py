"""Stepping through a finished game, with the review's odds laid over the boards."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from textual import events
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget

from battleship_client.model.record import Record
from battleship_client.session.events import Event
from battleship_client.session.session import Session
from battleship_client.tui.game.board import board_size
from battleship_client.tui.game.page import GamePage, banner
from battleship_client.tui.game.picture import Picture
from battleship_client.tui.messages import Post, ShowGame
from battleship_client.tui.widgets.keys import Key
from battleship_client.tui.widgets.text import TextView, muted, styled
from battleship_client.words import game
from battleship_shared.cells import OCEAN
from battleship_shared.messages import Progress
from battleship_shared.review import Review, ReviewedShot


class ReviewPage(GamePage):
    manual = (
        ("← →", "one turn back or on; ↑ ↓ go ten at a time"),
        ("Home, End", "the first turn; the summary"),
        ("H", "hide the odds and see the board after each shot, or bring them back"),
        ("Numbers", "each cell's chance of a ship, in percent, for all the shooter knew"),
        ("", "> the cell called   * the best cell"),
    )

    def __init__(self, session: Session, post: Post, code: str) -> None:
        super().__init__(session, post, code)
        self.turn = 0
        self.progress: Progress | None = None
        self.review: Review | None = None
        self._shows_heat = True
        self._has_failed = False
        self._sentences = TextView(classes="prose")
        self._summary = VerticalScroll(self._sentences, id="summary")

    def extras(self) -> list[Widget]:
        return [self._summary]

    def on_mount(self) -> None:
        self.perform(self._fetch)

    def react(self, event: Event) -> None:
        super().react(event)
        if isinstance(event, Progress) and event.game == self.code:
            self.progress = event

    def keys(self) -> list[Key]:
        last = self.record.view.turn
        summary = Key("End", "summary", partial(self._go, last))
        return [
            Key("←", "back", lambda: self._go(self.turn - 1)),
            Key("→", "next", lambda: self._go(self.turn + 1)),
            Key("↑↓", "scroll") if self.turn == last else summary,
            Key("H", "hide odds" if self._shows_heat else "show odds", self._toggle_heat),
            Key("Esc", "close", ShowGame(self.code)),
            self.help_key(),
        ]

    def press(self, key: events.Key) -> bool:
        if key.key in ("up", "down") and self._summary.display and self._summary.max_scroll_y:
            self._summary.scroll_relative(y=1 if key.key == "down" else -1, animate=False)
            return True
        steps = {"up": -10, "down": 10, "space": 1, "enter": 1, "home": -self.turn}
        if key.key in steps:
            self._go(self.turn + steps[key.key])
        return key.key in steps or super().press(key)

    def draw_game(self, record: Record) -> None:
        at_end = self.turn == record.view.turn
        self._summary.display = at_end
        self.query_one("#boards").display = self.game_log.display = not at_end
        place = "SUMMARY" if at_end else f"TURN {self.turn + 1} OF {record.view.turn}"
        self.status.show(
            banner(place, "$calm"), self._progress_bar() or self._legend(record, at_end)
        )
        if at_end:
            self._sentences.show_lines(self._summing_up(record))
        else:
            super().draw_game(record)

    def picture(self, record: Record, seat: int, *, public: bool = False) -> Picture:
        volley = record.view.volleys[self.turn]
        is_target = seat != volley.by
        if not (is_target and self._shows_heat and self.review):
            return replace(super().picture(record.until(self.turn + 1), seat), is_active=is_target)
        picture = super().picture(record.until(self.turn), seat, public=True)
        chances = zip(OCEAN, self.review.heat[self.turn], strict=True)
        return replace(
            picture,
            marks={cell: replace(it, is_last=False) for cell, it in picture.marks.items()},
            is_active=True,
            heat={cell: chance for cell, chance in chances if cell not in picture.marks},
            chosen=frozenset(volley.cells),
            starred=frozenset(shot.best for shot in self._shots()),
        )

    def is_offline(self, record: Record, seat: int) -> bool:
        return False

    def log_lines(self, record: Record) -> Iterator[Content]:
        yield Content(" ")
        yield styled(game.volley(record, record.view.volleys[self.turn]), "bold")
        if shots := self._shots():
            yield Content(game.judgement(shots))

    def _shots(self) -> list[ReviewedShot]:
        shots = self.review.shots if self.review else ()
        return [shot for shot in shots if shot.turn == self.turn]

    def _legend(self, record: Record, at_end: bool) -> Content:
        if at_end:
            return styled(game.result(record), "bold")
        return muted("% chance of a ship   > called   * best" if self._shows_heat else "")

    def _progress_bar(self) -> Content:
        if self.review:
            return Content()
        if self._has_failed:
            return muted("There are no odds for this game just now.")
        done = 20 * self.progress.done // self.progress.total if self.progress else 0
        bar = styled("■" * done, "$gold") + muted("·" * (20 - done))
        return Content.assemble("Working out the odds ", bar, f" {done * 5}%")

    def _summing_up(self, record: Record) -> Iterator[Content]:
        for seat, sentences in enumerate(self.review.summary if self.review else ()):
            accuracy = muted(f"  {game.accuracy(record, seat)}")
            yield styled(record.name(seat), "bold $gold") + accuracy
            for sentence in sentences:
                first, *rest = Content(sentence).wrap(2 * board_size(self.scale)[0] - 2)
                yield from (muted("· ") + first, *(Content("  ") + more for more in rest))
            yield Content()

    async def _fetch(self) -> None:
        try:
            _, self.review = await self.session.review(self.code)
        finally:
            self._has_failed = not self.review

    def _go(self, turn: int) -> None:
        self.turn = max(0, min(turn, self.record.view.turn))

    def _toggle_heat(self) -> None:
        self._shows_heat = not self._shows_heat

"""The story of a finished game: its odds on the boards, who was winning, and every move's grade."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content

from battleship_client.model.record import Record, chosen_cells
from battleship_client.model.replay import Replay
from battleship_client.session.events import Event, GameChanged
from battleship_client.session.session import Session
from battleship_client.tui.game.after_game import AfterGamePage
from battleship_client.tui.game.art.cells import shade_of
from battleship_client.tui.game.graph import WinningGraph
from battleship_client.tui.game.moves import MoveList
from battleship_client.tui.game.page import badge, tone_of
from battleship_client.tui.game.picture import Caption, Picture
from battleship_client.tui.look.palettes import HEAT_LEVELS, current_palette
from battleship_client.tui.look.text import meter, muted, short_name, styled
from battleship_client.tui.messages import Complain, Post, Redraw, ShowGame
from battleship_client.tui.widgets.keys import Key
from battleship_client.tui.widgets.menu import cycle
from battleship_client.tui.widgets.text import TextView
from battleship_client.words import game, review
from battleship_shared.messages import Progress

_METER_COLUMNS = 20
_COLUMNS_FOR_A_RAMP = 36
_ORDERS = _BY_TURN, _OWN_WORST, _ALL_WORST = "by turn", "worst first", "everyone's"


class ReviewPage(AfterGamePage):
    manual = (
        ("← →", "one turn back or on; ↑ ↓ go ten at a time"),
        ("W, M, T", "your worst move; your next mistake; the turning point, ☼"),
        ("O", "list your moves worst first, then everyone's, then by turn"),
        ("Home, End", "the first turn; the summary"),
        ("H", "hide the odds and see the board after each shot, or bring them back"),
        ("Mouse", "click the graph or a move to go there"),
        ("Odds", "each square's chance of a ship, in percent, for all the shooter knew"),
        ("", "[+] the shot   ♦ the best   [♦] both   [?] fired at random"),
        ("", "!! sure   blank: unlikely   • in a salvo that had hits"),
        ("Aim score", "how well the shots were chosen, whether or not they hit"),
    )

    def __init__(self, session: Session, post: Post, code: str) -> None:
        super().__init__(session, post, code)
        self.turn = self.record.view.turn
        """The turn on show. The one after the last is the summary."""
        self._order = _BY_TURN
        self.progress: Progress | None = None
        self.replay: Replay | None = None
        self.graph, self.moves = WinningGraph(self._click), MoveList(self.record, self._click)
        self._shows_heat = True
        self._has_failed = False
        self._sentences = TextView(classes="prose")
        self._summary = VerticalScroll(self._sentences, id="summary")

    def beneath(self) -> ComposeResult:
        self.graph.border_title = "Who was winning"
        yield from (self._summary, self.notes, Horizontal(self.graph, self.moves, id="below"))

    def on_mount(self) -> None:
        self.perform(self._fetch)

    def follow_event(self, event: Event) -> None:
        super().follow_event(event)
        if isinstance(event, Progress) and event.game == self.code:
            self.progress = event

    def game_changed(self, change: GameChanged) -> None:
        """Fetch the review again if a player's name has changed, since its sentences hold it."""
        super().game_changed(change)
        if self.replay and self.replay.record.names != change.after.names:
            self.perform(self._fetch)

    def keys(self) -> list[Key]:
        last = self.record.view.turn
        summary = Key("End", "summary", partial(self._go, last))
        return [
            *self.next_game_keys(),
            Key("←→", "step"),
            Key("W", "worst move", self._worst_move),
            Key("M", "next mistake", self._next_mistake, is_optional=True),
            Key("O", cycle(self._order, _ORDERS), self._reorder, is_optional=True),
            Key("T", "turning point", self._turning_point, is_optional=True),
            Key("H", "odds", self._toggle_heat, is_optional=True),
            Key("↑↓", "scroll") if self.turn == last else summary,
            Key("Esc", "close", ShowGame(self.code)),
            self.help_key(),
        ]

    def press(self, key: events.Key) -> bool:
        if key.key in ("up", "down") and self._summary.display and self._summary.max_scroll_y:
            self._summary.scroll_relative(y=1 if key.key == "down" else -1, animate=False)
            return True
        steps = {"left": -1, "right": 1, "up": -10, "down": 10, "space": 1}
        steps["home"] = -self.record.view.turn
        if key.key in steps:
            # From the summary, stepping on starts the game again.
            is_restart = self.turn == self.record.view.turn and key.key in ("right", "space")
            self._go(self.moves.after(self.turn, steps["home" if is_restart else key.key]))
        return key.key in steps or super().press(key)

    def drawn_state(self) -> tuple[object, ...]:
        choices = (self.turn, self._shows_heat, self._order)
        return *super().drawn_state(), self.replay, *choices

    def draw_game(self, record: Record) -> None:
        at_end = self.turn == record.view.turn
        self._summary.display = at_end
        self.query_one("#boards").display = self.notes.display = not at_end
        self.graph.display = bool(record.view.turn)
        below = self.query_one("#below")
        below.styles.height = max(4, self.app.size.height // 3 - 4) if at_end else "1fr"
        for widget in (self.graph, self.moves):
            widget.set_class(self.page_layout.is_roomy, "framed")
        self.graph.show(self.replay, self.turn)
        self.moves.show(record, self.replay.review if self.replay else None, self.turn, self._turns)
        self.moves.border_title = f"Moves, {self._order}"
        if at_end:
            self._sentences.show_lines(self._summing_up(record))
        else:
            self.draw_sides(record)
            self.notes.show_rows(self._about_the_turn(record))

    def draw_status(self, record: Record) -> None:
        at_end = self.turn == record.view.turn
        place = "SUMMARY" if at_end else f"TURN {self.turn + 1} OF {record.view.turn}"
        news = styled(game.status_line(record), "bold") if at_end else self._standing(record)
        self.status.show(badge(place, "$calm"), self._progress_bar() or news)

    def picture(self, record: Record, seat: int, *, public: bool = False) -> Picture:
        volley = record.view.volleys[self.turn]
        is_target = seat != volley.by
        if not (is_target and self._shows_heat and self.replay):
            return replace(super().picture(record.until(self.turn + 1), seat), is_active=is_target)
        picture = super().picture(record.until(self.turn), seat, public=True)
        chances = zip(record.view.rules.ocean, self.replay.review.heat[self.turn], strict=True)
        heat = {cell: chance for cell, chance in chances if cell not in picture.marks}
        return replace(
            picture,
            marks={cell: replace(it, is_last=False) for cell, it in picture.marks.items()},
            is_active=True,
            caption=self._legend(min(heat.values(), default=0), max(heat.values(), default=0)),
            heat=heat,
            # Among the odds, a volley's number would read as one of them.
            tones=dict.fromkeys(picture.marks, "spent"),
            chosen=frozenset(chosen_cells(volley)),
            by_clock=frozenset(volley.cells).difference(chosen_cells(volley)),
            best=frozenset(it.cell for it in self.replay.review.moves[self.turn].best),
        )

    def under_board(self, record: Record, seat: int) -> list[Content]:
        """The figures of whoever fired at those waters."""
        shooter = 1 - seat
        ships = (
            super().under_board(record.until(self.turn), seat) if self.page_layout.is_roomy else []
        )
        if not self.replay:
            return [*ships, Content()]
        it = self.replay.review.accuracy[shooter]
        figures = styled(review.aim_score(it), "bold")
        name = short_name(
            record.name(shooter), max(3, self.page_layout.side - figures.cell_length - 2)
        )
        return [*ships, styled(f" {name} ", "bold $calm") + figures]

    def is_offline(self, record: Record, seat: int) -> bool:
        return False

    def _legend(self, least: float, most: float) -> Caption:
        is_painted, steps = current_palette(self.app).is_painted, self.page_layout.board[0] // 24
        ramp = [
            ((" " if is_painted else shade_of(level)) * steps, f"heat {level} ink", f"heat {level}")
            for level in range(HEAT_LEVELS)
        ]
        low_end = f"{game.percent(least):>2}% "
        signs = (("[+]", "cursor ink", "shot"), (" shot ", "label", ""))
        signs_of_best = (("♦", "best ink", "best"), (" best ", "label", ""))
        if self.page_layout.board[0] < _COLUMNS_FOR_A_RAMP:
            return ((" ", "label", ""), *signs, *signs_of_best)
        return (
            (low_end[:3] if steps == 1 else low_end, "label", ""),
            *ramp,
            (f" {game.percent(most)}% ", "label", ""),
            *signs,
            *signs_of_best,
        )

    def _about_the_turn(self, record: Record) -> list[Content]:
        volley, replay = record.view.volleys[self.turn], self.replay
        answer = styled(volley.text, f"bold {tone_of(record, volley)}")
        grade = review.grade(replay, self.turn) if replay else game.status_line(record)
        # The answer and its verdict are shown whole, so the graph gives up rows if need be.
        whole = [answer, Content(grade)]
        said = [row for text in whole for row in text.wrap(self.page_layout.width - 2)]
        rows = max(3 if self.page_layout.is_roomy else 2, len(said))
        # The grade of a single shot has given its odds already.
        if replay and len(volley.cells) > 1:
            said.append(muted(review.odds(replay, self.turn)))
        return [*said, Content(), Content()][:rows]

    def _standing(self, record: Record) -> Content:
        if not self.replay:
            return Content()
        label = ""
        if self.turn == self.replay.review.turning_point:
            label = "☼ The turning point"
        elif self.turn == self.replay.review.opens_at:
            label = "Your worst move"
        before, after = self.replay.winning(record.near)[self.turn : self.turn + 2]
        name = short_name(record.name(record.near), 16)
        return Content.assemble(
            muted(f"{name} to win: "),
            f"{review.to_win(before)}, then {review.to_win(after)}",
            styled(f"   {label}", "bold $gold"),
        )

    def _progress_bar(self) -> Content:
        if self.replay:
            return Content()
        if self._has_failed:
            return muted("There are no odds for this game just now.")
        share = self.progress.done / self.progress.total if self.progress else 0
        return Content.assemble(
            "Working out the odds ", meter(share, _METER_COLUMNS, "$gold"), f" {share:.0%}"
        )

    def _summing_up(self, record: Record) -> Iterator[Content]:
        if not (replay := self.replay):
            yield Content(game.status_line(record))
            return
        for seat in replay.seats:
            for sentence in review.sentences(replay, seat):
                first, *rest = Content(sentence).wrap(self.page_layout.width - 6)
                yield from (muted("· ") + first, *(Content("  ") + more for more in rest))
            yield from (self._scorecard(replay, seat), Content())
        yield styled(review.turning_point(replay), "$gold")

    def _scorecard(self, replay: Replay, seat: int) -> Content:
        it = replay.review.accuracy[seat]
        score = styled(f" {review.aim_score(it)}  ", "bold $gold")
        bar = meter(it.skill or 0, _METER_COLUMNS // 2, "$good")
        return Content.assemble("  ", bar, score, muted(review.grade_counts(it)))

    @property
    def _turns(self) -> Sequence[int]:
        """The turns that the list has, in its order."""
        if not self.replay or self._order == _BY_TURN:
            return range(self.record.view.turn)
        return self.replay.worst_first(is_everyones=self._order == _ALL_WORST)

    async def _fetch(self) -> None:
        try:
            self.replay = await self.session.games.review(self.code)
        finally:
            self._has_failed = not self.replay

    def _reorder(self) -> None:
        if self.replay:
            self._order = cycle(self._order, _ORDERS)
            if self._order != _BY_TURN and self._turns:
                self._go(self._turns[0])

    def _worst_move(self) -> None:
        if self.replay:
            seat = self.record.view.you
            own = None if seat is None else self.replay.review.accuracy[seat].worst
            anyones = next(iter(self.replay.review.by_cost), None)
            self._jump(anyones if seat is None else own, review.NO_MISTAKES)

    def _next_mistake(self) -> None:
        if self.replay:
            self._jump(self.replay.next_mistake(self.turn), review.NO_MISTAKES)

    def _turning_point(self) -> None:
        if self.replay:
            self._jump(self.replay.review.turning_point, review.NO_TURNING_POINT)

    def _jump(self, turn: int | None, otherwise: str) -> None:
        if turn is None:
            self.post(Complain(otherwise))
        else:
            self._go(turn)

    def _click(self, turn: int) -> None:
        self._go(turn)
        self.post(Redraw())

    def _go(self, turn: int) -> None:
        self.turn = max(0, min(turn, self.record.view.turn))

    def _toggle_heat(self) -> None:
        self._shows_heat = not self._shows_heat

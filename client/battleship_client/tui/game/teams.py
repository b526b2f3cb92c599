"""A team battle: the teams as they gather, and then a member's picks."""

import math
from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget

from battleship_client.model.record import Record
from battleship_client.session.events import GameChanged
from battleship_client.session.session import Session
from battleship_client.tui.dialogs.basic import Note
from battleship_client.tui.game.battle import BattlePage
from battleship_client.tui.game.page import LEAVE_KEY, GamePage, badge
from battleship_client.tui.look.emblems import EMBLEM_COLUMNS
from battleship_client.tui.look.text import NEWLINE, muted, padded, styled
from battleship_client.tui.messages import Complain, Notify, Post, ShowLobby
from battleship_client.tui.widgets.keys import Key
from battleship_client.tui.widgets.text import TextView
from battleship_client.words import game, rules, teams
from battleship_shared.cells import UnreadableCell
from battleship_shared.text import count, listed
from battleship_shared.view import Team

_INKS = {"red": "$bad", "blue": "$calm"}
_NARROWEST_NAME = 15
_LEGEND = "Numbers count the picks on a square, by either team. A + marks your own."
_VOLLEYS_WITH_A_LEGEND = 3


class GatheringPage(GamePage):
    """The two teams filling up, before the start."""

    may_have_chat_panel = False

    def __init__(self, session: Session, post: Post, code: str) -> None:
        super().__init__(session, post, code)
        self._panels = TextView(classes="team red"), TextView(classes="team blue")

    def sides(self) -> tuple[Widget, Widget]:
        return self._panels

    def beneath(self) -> ComposeResult:
        self.game_log.border_title = "Chat"
        yield from super().beneath()

    def keys(self) -> list[Key]:
        record = self.record
        return [
            *self.action_key("Enter", record.action("begin")),
            *self.team_keys(),
            Key("Q", "QR code", partial(self.show_qr_code, "join a team"), is_optional=True),
            *self.common_keys(),
            LEAVE_KEY if record.is_mine else Key("Esc", "lobby", ShowLobby()),
        ]

    def draw_game(self, record: Record) -> None:
        rows = self.page_layout.board[1]
        for seat, (panel, team) in enumerate(
            zip(self._panels, record.view.teams or (), strict=True)
        ):
            is_computer = record.view.players[seat].computer
            size = "" if is_computer else f", {count(len(team.members), 'player')}"
            panel.border_title, panel.styles.height = Content(team.name + size), rows
            lines = list(self._members(team, rows - 2))
            panel.show_lines(lines or [muted("The computer." if is_computer else "Nobody yet.")])
        terms = Content(rules.summary(record.view.rules, record.view.terms))
        how = (styled(it, "$calm") for it in (teams.HOW_TO_PLAY, teams.HIDDEN))
        self.notes.show_rows([*terms.wrap(self.page_layout.width - 2), *how])
        self.draw_logs(record)

    def draw_status(self, record: Record) -> None:
        team = record.my_team
        side = badge(f"YOU ARE IN {team.name.upper()}", _INKS[team.colour]) if team else Content()
        self.status.show(side, game.status_line(record))

    def _members(self, team: Team, rows: int) -> Iterator[Content]:
        """Their names in columns, as many as fit."""
        width = self.page_layout.side - 4
        across = max(1, min(math.ceil(len(team.members) / rows), width // _NARROWEST_NAME))
        names = [
            self.emblem(it.name)
            + padded(it.name, width // across - EMBLEM_COLUMNS).stylize(
                "bold $gold" if it.name == self.session.name else "" if it.online else "$muted"
            )
            for it in team.members
        ]
        if len(names) > (room := across * rows):
            names[room - 1 :] = [muted(f"and {len(names) - room + 1} more")]
        for first in range(0, len(names), across):
            yield Content().join(names[first : first + across])


class TeamBattlePage(BattlePage):
    """The battle, in which a member picks cells and the server fires."""

    manual = (
        ("D7, Enter", "pick a square, or several; so do Space and a click"),
        ("", "Pick one again to take it back. One too many drops your oldest."),
        ("S", "show both teams and their points"),
        ("Ctrl+Q or C", "leave your team, change sides, or visit the lobby"),
        ("Picks", "+3 yours, with two team-mates'   •2 two team-mates'"),
    )

    def keys(self) -> list[Key]:
        *first, leave = super().keys()
        return [*first, Key("S", "teams", self._show_teams), leave]

    def tick(self) -> None:
        """Do nothing: the server has the picks already."""

    def game_changed(self, change: GameChanged) -> None:
        super().game_changed(change)
        hits = [
            str(cell)
            for it in change.new_volleys
            for cell, mark, caller in zip(it.cells, it.marks or (), it.callers or (), strict=False)
            if mark == "hit" and caller == self.session.name
        ]
        if hits:
            self.post(
                Notify(f"★ You were first to pick {listed(hits)}: {count(len(hits), 'point')}!")
            )
        elif change.after.view.news:
            self.post(Notify(" ".join(change.after.view.news)))

    def draw_status(self, record: Record) -> None:
        self.aim.picks = list(self.session.games.picks.own)
        super().draw_status(record)

    def note_rows(self, record: Record) -> list[Content]:
        session = self.session
        if not self.aim.picks and not record.volleys_by(record.near):
            return [styled(teams.HOW_TO_PLAY, "bold $calm")]
        news = filter(None, [teams.readiness(record, session), teams.gunners(record)])
        points = styled(teams.own_points(record, session), "bold $gold")
        is_early = len(record.volleys_by(record.near)) < _VOLLEYS_WITH_A_LEGEND
        has_legend = is_early and not self.page_layout.is_tight
        below = [styled(_LEGEND, "$calm")] if has_legend else super().note_rows(record)
        return [points + muted(f" {' '.join(news)}"), *below]

    def status_parts(self, record: Record) -> tuple[Content, Content]:
        team, view = record.my_team, record.view
        assert team
        turn = muted(f"{view.status}   ")
        if not self.session.online:
            turn = badge("OFFLINE", "$bad")
        elif view.waiting:
            turn = styled(f"{view.waiting.text}  ", "$gold")
        elif record.is_my_turn:
            turn = badge(view.status.upper(), _INKS[team.colour])
        picks = styled("".join(f"{cell} " for cell in self.aim.picks), "bold $gold")
        tally = muted(f"Picks {len(self.aim.picks)}/{team.shots}: ")
        return turn, tally + picks + self.entry(record)

    def enter(self) -> None:
        self.act_on_aim()

    def act_on_aim(self) -> None:
        try:
            self.session.games.picks.choose(self.record, self.aim.entered(self.record))
        except UnreadableCell as problem:
            self.post(Complain(str(problem)))

    def erase(self) -> None:
        if self.aim.typed:
            super().erase()
        elif (picks := self.session.games.picks).own:
            picks.replace(self.record, picks.own[:-1])

    async def _show_teams(self) -> None:
        lines = [styled(teams.members(it), _INKS[it.colour]) for it in self.record.view.teams or ()]
        await self.prompt(Note("The teams, and their points", (NEWLINE + NEWLINE).join(lines)))

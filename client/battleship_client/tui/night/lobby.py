"""The lobby: what is on, who is here, and the talk."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from battleship_client.errors import CommandFailed
from battleship_client.model.typed import typed_teams, typed_time
from battleship_client.session.session import Session
from battleship_client.tui.dialogs.basic import Choice, Note, keep_asking, offer
from battleship_client.tui.dialogs.options import OptionsDialog
from battleship_client.tui.look.artwork import seascape
from battleship_client.tui.look.qr import qr_picture, size_of
from battleship_client.tui.look.text import muted, styled
from battleship_client.tui.messages import Post, ShowGame, ShowStandings, ShowTournament
from battleship_client.tui.night import history, who_is_here
from battleship_client.tui.night.host import host_controls, show_host_link
from battleship_client.tui.night.people import labelled, player_controls, show_invitation
from battleship_client.tui.night.terms import Purpose, TermsForm
from battleship_client.tui.shell.actions import action_rows, carry_out, follow_code, open_game
from battleship_client.tui.shell.session_page import SessionPage, chat_line
from battleship_client.tui.widgets.keys import QUIT_KEY, Key
from battleship_client.tui.widgets.menu import Item, Menu, heading, item
from battleship_client.tui.widgets.text import LogView, TextView
from battleship_client.words import night, rules
from battleship_shared import commands
from battleship_shared.guidance import Action, Notice, find_action
from battleship_shared.lobby import Bracket
from battleship_shared.text import count

_PANEL_EDGES = 4
# What the menu and the list of people need, beside anything else.
_LEAST_COLUMNS = 80
_NARROW_PEOPLE, _WIDE_PEOPLE, _WIDE_COLUMNS = 27, 36, 110
_ROOMY_ROWS = 32
_ROWS_UNDER_QR = 16


class LobbyPage(SessionPage):
    shows_place = False

    def __init__(self, session: Session, post: Post) -> None:
        super().__init__(session, post)
        self._is_solo = session.plan.is_solo
        self._is_host = session.is_host
        self.menu = Menu(classes="panel")
        self._masthead = TextView(id="masthead")
        self._bulletin = TextView(id="bulletin", classes="prose")
        self._people = TextView(id="people", classes="panel")
        self._chat_log = LogView(classes="panel")
        self._join_panel = TextView(id="join-panel", classes="panel")

    def compose(self) -> ComposeResult:
        self.menu.border_title, self._chat_log.border_title = "What's on", "Chat"
        self._join_panel.border_title = "Join in"
        self._people.display = self._chat_log.display = not self._is_solo
        with Vertical(id="main-column"):
            yield from (self._masthead, self._bulletin)
            yield Horizontal(self.menu, self._people, id="upper")
            yield self._chat_log
        yield self._join_panel

    def on_resize(self) -> None:
        self.call_after_refresh(self.draw)

    @property
    def title(self) -> str:
        named = self.session.welcome.title
        return "Solo" if self._is_solo else "Lobby" if named == "Battleship" else f"Lobby · {named}"

    @property
    def needs_ticks(self) -> bool:
        is_timed = any(map(self.session.night.time_to_bell, self.session.lobby.tournaments))
        return (is_timed and self.session.clocks_run) or super().needs_ticks

    def keys(self) -> list[Key]:
        host = [Key("H", "host", partial(host_controls, self)), self._invite_key]
        return [
            *(host if self._is_host else [Key("Enter", "choose")]),
            Key("S", "standings", ShowStandings()),
            Key("O", "options", lambda: self.prompt(OptionsDialog(self.session.settings))),
            *self.chat_keys(None),
            Key("?", "rules", self._help),
            QUIT_KEY,
        ]

    def unlisted_keys(self) -> list[Key]:
        may_challenge = self._may("challenge") and not self._is_solo
        challenge = [Key("C", "challenge", self._challenge)] if may_challenge else []
        link = [Key("L", "host link", partial(show_host_link, self))] if self._is_host else []
        return [*super().unlisted_keys(), *challenge, *link, self._invite_key]

    def hides_notice(self, notice: Notice) -> bool:
        """Hide what has a row in the menu: the player's own game, or a way to join in."""
        has_row = any(it in self.session.lobby.actions for it in notice.actions)
        return has_row or self.only_points_to_own_game(notice)

    def _may(self, kind: str) -> bool:
        return find_action(self.session.lobby.actions, kind) is not None

    @property
    def _invite_key(self) -> Key:
        return Key("Q", "QR code", partial(show_invitation, self))

    def draw(self) -> None:
        session, (columns, rows) = self.session, self.app.size
        width = columns - self._draw_join_panel()
        self._masthead.display = rows >= _ROOMY_ROWS
        if self._masthead.display:
            self._masthead.show(seascape(self.app, width))
        bulletin = list(self._bulletin_lines())
        self._bulletin.display = bool(bulletin)
        self._bulletin.show_lines(bulletin)

        self._draw_people(_WIDE_PEOPLE if width >= _WIDE_COLUMNS else _NARROW_PEOPLE)
        self._draw_menu()
        self._chat_log.show([chat_line(line) for _, line in session.chat.at(None)])

    def _draw_join_panel(self) -> int:
        """Show the QR code and the addresses if there is room, and return the columns taken."""
        columns, rows = self.app.size
        url = self.session.play_page()
        self._join_panel.display = False
        if not url or columns <= _LEAST_COLUMNS:
            return 0
        picture = qr_picture(self.app, url)
        width, height = size_of(picture)
        width += _PANEL_EDGES
        if columns - width < _LEAST_COLUMNS or rows < height + _ROWS_UNDER_QR:
            return 0

        self._join_panel.display = True
        self._join_panel.styles.width = width
        self._join_panel.show_lines(
            [picture, *(labelled(it, "\n") for it in night.ways_in(self.session))]
        )
        return width

    def _bulletin_lines(self) -> Iterator[Content]:
        lobby = self.session.lobby
        if self._is_host and not self._join_panel.display:
            lines = [*night.invitation(lobby.address), *night.ssh_invitation(lobby.ssh)]
            yield from map(labelled, lines)
        for bracket in self.session.entered:
            if bracket.yours:
                yield muted(f"{bracket.title}: ") + styled(bracket.yours, "$calm")

    def _draw_people(self, width: int) -> None:
        lobby = self.session.lobby
        rows = self._people.content_size.height or 12
        self._people.styles.width = width
        self._people.border_title = f"Here: {len(lobby.players) + lobby.omitted.players}"
        inside = width - _PANEL_EDGES
        self._people.show_lines(who_is_here.people(lobby, self.session.name, inside, rows))

    def _draw_menu(self) -> None:
        sections = {
            "Play": [*self._waiting_for_me(), *self._ways_to_play()],
            "Watch": list(self._to_watch()),
            "More": list(self._the_rest()),
        }
        is_roomy = self.app.size.height >= _ROOMY_ROWS
        rows: list[Item] = []
        for title, section in sections.items():
            if section:
                gap = [Item(Content(" "))] if rows else []
                rows += [*gap, *([heading(title)] if is_roomy else []), *section]
        self.menu.show(rows)

    def _waiting_for_me(self) -> Iterator[Item]:
        session = self.session
        if record := session.games.unfinished:
            yield item("Back to your game", record.view.status, ShowGame(record.code))
        for table in session.challenges:
            answers = [it for it in table.actions if it.kind in ("join", "decline")]
            rows = action_rows(session, self.post, answers)
            answer = partial(
                offer, self.post, "A challenge", rows, f"{table.title}: {table.terms}."
            )
            yield item(f"{table.players[0]} wants to play", table.terms, answer, table.game)
        for action in session.lobby.actions:
            if action.kind == "enter":
                yield self._entry(action)
        for battle in session.lobby.team_battles:
            if join := find_action(battle.actions, "join_team"):
                enrol = partial(carry_out, session, self.post, join)
                yield _in_gold(item(join.title, battle.status, enrol, f"join {battle.game}"))
        yield from (self._tournament(b) for b in session.lobby.tournaments if not b.over)

    def _entry(self, action: Action) -> Item:
        code = action.command["tournament"]
        bracket = self.session.night.bracket(code)
        note = bracket.terms if bracket else ""
        return _in_gold(item(action.title, note, partial(self._enter, action), f"enter {code}"))

    async def _enter(self, action: Action) -> None:
        code = action.command["tournament"]
        await carry_out(self.session, self.post, action)
        await self.session.refresh_lobby()
        # Their game may have opened already.
        if self.display and any(it.tournament == code for it in self.session.entered):
            self.post(ShowTournament(code))

    def _ways_to_play(self) -> Iterator[Item]:
        session = self.session
        if not self._is_solo:
            here = session.lobby.here
            for table in session.open_tables:
                away = "" if table.players[0] in here else "(away) "
                if action := find_action(table.actions, "join"):
                    join = partial(carry_out, session, self.post, action)
                    yield item(f"Join {table.players[0]}", away + table.terms, join, table.game)
            if self._may("quick"):
                quick = partial(session.request, commands.Quick())
                yield item("Find a game", "against whoever is next", quick)
            if self._may("challenge"):
                yield item("Challenge", "someone who is here (C)", self._challenge)
            if self._may("team_battle"):
                yield item("Team battle", "one game for everyone", self._open_team_battle)
            if self._may("create"):
                new = partial(self._open, "New game", "table")
                yield item("New game", "you pick the rules", new)
        if self._may("challenge"):
            computer = partial(self._open, "Play the computer", "computer")
            yield item("Play the computer", "easy, medium or hard", computer)
        if self._may("create"):
            yield from self._new_tournament()

    def _to_watch(self) -> Iterator[Item]:
        session = self.session
        own = session.games.unfinished
        games = (*session.lobby.team_battles, *session.lobby.games)
        live = [table for table in games if not own or table.game != own.code]
        if not live and not session.name:
            yield Item(muted("No game is on just now."))
        for table in live:
            is_featured = session.lobby.featured and session.lobby.featured.game == table.game
            label = Content(f"Watch {table.title}  ") + muted(
                "on the TV" if is_featured else table.terms
            )
            yield Item(label, partial(open_game, session, self.post, table.game), table.game)
        if left_out := night.left_out(session.lobby.omitted):
            yield Item(muted(left_out))

    def _the_rest(self) -> Iterator[Item]:
        session = self.session
        if (last := session.games.latest) and last.view.winner is not None:
            yield item("Your last game", last.view.status, ShowGame(last.code))
        yield from (self._tournament(b) for b in session.lobby.tournaments if b.over)
        if not self._may("create"):
            yield from self._new_tournament()
        if self._is_host:
            link = partial(show_host_link, self)
            yield item("Make a phone a host", "scan a code (L)", link)
        yield item("Past games", "replay and review", partial(history.past_games, self))
        if not self._is_solo:
            yield item("Past nights", "champions and results", partial(history.past_nights, self))
            yield item("Type a code", "to join a friend", self._ask_for_a_code)
        if session.name:
            yield item(
                "Your record", "against each opponent", partial(history.record, self, session.name)
            )
            note = "change it" if self._is_solo else "change it; add a phone"
            yield item("Your name", note, partial(player_controls, self))

    def _new_tournament(self) -> Iterator[Item]:
        if self._may("tournament") and not self._is_solo:
            yield item("New tournament", "find tonight's champion", self._organise)

    def _tournament(self, bracket: Bracket) -> Item:
        note = night.time_left(bracket, self.session) if bracket.started else ""
        note = f"{note}, {count(len(bracket.entrants), 'player')}" if note else bracket.status
        return _in_gold(
            item(bracket.title, note, ShowTournament(bracket.tournament), bracket.tournament)
        )

    async def _open(self, title: str, purpose: Purpose, invite: str | None = None) -> None:
        if wanted := await self.prompt(TermsForm(title, purpose, self.session)):
            is_open = not invite and not wanted.opponent
            await self.session.request(
                wanted.model_copy(update={"invite": invite, "pair": is_open})
            )

    async def _ask_for_a_code(self) -> None:
        await keep_asking(self.post, "The code", partial(follow_code, self.session, self.post))

    async def _open_team_battle(self) -> None:
        async def open_between(typed: str) -> None:
            await self.session.request(wanted.model_copy(update={"teams": typed_teams(typed)}))

        form = TermsForm("Team battle", "teams", self.session)
        if (wanted := await self.prompt(form)) and form.wants_team_names:
            await keep_asking(self.post, "The teams' names, such as Cats and Dogs", open_between)
        elif wanted:
            await self.session.request(wanted)

    async def _challenge(self) -> None:
        others = [p for p in self.session.lobby.players if p.name != self.session.name]
        if not others:
            raise CommandFailed("Nobody else is here yet.")
        others.sort(key=lambda player: bool(player.game))
        choices = [item(p.name, "in a game" if p.game else "available", p.name) for p in others]
        if name := await self.prompt(Choice("Challenge whom?", choices)):
            await self._open(f"Challenge {name}", "table", name)

    async def _organise(self) -> None:
        wanted = await self.prompt(TermsForm("New tournament", "tournament", self.session))
        if not wanted:
            return

        async def organise(ends_at: str = "") -> None:
            until = typed_time(ends_at, datetime.now()).timestamp() if ends_at else None
            opened = await self.session.request(wanted.model_copy(update={"until": until}))
            await self.session.refresh_lobby()
            self.post(ShowTournament(opened.tournament))

        is_timed = any(it.timed for it in self.session.lobby.formats if it.name == wanted.format)
        if is_timed and not wanted.duration:
            await keep_asking(self.post, night.WHEN_DOES_IT_END, organise)
        else:
            await organise()

    async def _help(self) -> None:
        await self.prompt(Note("The rules", Content("\n".join(rules.overview()))))


def _in_gold(row: Item) -> Item:
    """The row, with its title standing out."""
    return row._replace(label=row.label.stylize("bold $gold", 0, row.label.spans[-1].start))

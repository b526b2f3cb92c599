"""The lobby: what is on, who is here, and the talk."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from battleship_client.errors import CommandFailed
from battleship_client.session.session import Session
from battleship_client.tui.dialogs import Choice, Note
from battleship_client.tui.messages import Leave, Post, ShowGame, ShowStandings, ShowTournament
from battleship_client.tui.night.host import host_controls
from battleship_client.tui.night.terms import Purpose, TermsForm
from battleship_client.tui.options import OptionsDialog
from battleship_client.tui.session_page import SessionPage, chat_line
from battleship_client.tui.widgets.keys import Key
from battleship_client.tui.widgets.menu import Item, Menu, item
from battleship_client.tui.widgets.text import LogView, TextView, muted, padded, styled
from battleship_client.words import game, night, rules
from battleship_shared import commands
from battleship_shared.lobby import PAGE_OF_GAMES, Bracket, Table

_LISTED = 100


class LobbyPage(SessionPage):
    def __init__(self, session: Session, post: Post) -> None:
        super().__init__(session, post)
        self._is_solo = session.plan.mode == "solo"
        self._is_host = session.welcome.host and not self._is_solo
        self.menu = Menu(classes="panel")
        self._invitation = TextView(id="invitation", classes="prose")
        self._people = TextView(id="people", classes="panel")
        self._chat_log = LogView(classes="panel")

    def compose(self) -> ComposeResult:
        self.menu.border_title, self._chat_log.border_title = "What's on", "Chat"
        self._people.display = self._chat_log.display = not self._is_solo
        self._invitation.display = self._is_host
        yield self._invitation
        yield Horizontal(self.menu, self._people, id="upper")
        yield self._chat_log

    @property
    def title(self) -> str:
        return "Solo" if self._is_solo else f"Lobby · {self.session.welcome.server}"

    def keys(self) -> list[Key]:
        return [
            Key("Enter", "choose"),
            Key("S", "standings", ShowStandings()),
            *([Key("H", "host", partial(host_controls, self))] if self._is_host else []),
            Key("O", "options", self._options),
            *self.chat_key(None),
            Key("?", "rules", self._help),
            Key("Ctrl+Q", "quit", Leave()),
        ]

    def draw(self) -> None:
        session = self.session
        invitation = (line.partition(": ") for line in night.invitation(session.lobby.address))
        self._invitation.show_lines(muted(f"{a}: ") + styled(b, "bold") for a, _, b in invitation)
        self.menu.show([*self._waiting_for_me(), *self._ways_to_play(), *self._to_look_at()])
        self._people.border_title = f"Here: {len(session.lobby.players)}"
        self._people.show_lines(self._people_lines())
        self._chat_log.show([chat_line(line) for _, line in session.chat.at(None)])

    def _waiting_for_me(self) -> Iterator[Item]:
        session = self.session
        if record := session.unfinished_game:
            back = ShowGame(record.code)
            yield item("Back to your game", game.waiting_for(record), back)
        for table in session.challenges:
            answer = partial(self._answer, table)
            yield item(f"{table.players[0]} challenges you", _terms(table), answer, table.game)
        for bracket in session.lobby.tournaments:
            if not bracket.champion:
                yield self._tournament(bracket)

    def _ways_to_play(self) -> Iterator[Item]:
        session = self.session
        if not session.name or session.unfinished_game:
            return
        if not self._is_solo:
            here = session.lobby.here
            for table in session.open_tables[:_LISTED]:
                away = "" if table.players[0] in here else " (away)"
                note = f"{table.game} {_terms(table)}{away}"
                join = partial(session.request, commands.Join(game=table.game))
                yield item(f"Join {table.players[0]}", note, join, table.game)
            quick = partial(session.request, commands.Quick())
            yield item("Quick match", "whoever is next", quick)
            yield item("New game", "you pick the rules", partial(self._open, "New game", "table"))
            yield item("Challenge", "someone who is here", self._challenge)
        computer = partial(self._open, "Play the computer", "computer")
        yield item("Play the computer", "three levels", computer)

    def _to_look_at(self) -> Iterator[Item]:
        session = self.session
        if session.name and not self._is_solo:
            yield item("New tournament", "knockout or round robin", self._organise)
        live = [table for table in session.lobby.games if session.name not in table.players]
        if session.name:
            yield Item(Content(" "))
        elif not live:
            yield Item(muted("No game is on just now."))
        for table in live[:_LISTED]:
            label = Content.assemble(f"Watch {night.matchup(table)}  ", muted(_terms(table)))
            yield Item(label, partial(self.open_game, table.game), table.game)
        if (last := session.game) and last.view.winner is not None:
            wanted = last.view.rematch[last.far] and not last.view.next
            note = f"{last.name(last.far)} wants a rematch" if wanted else game.result(last)
            yield item("Your last game", note, ShowGame(last.code))
        yield from (self._tournament(b) for b in session.lobby.tournaments if b.champion)
        yield item("Past games", "replay and review", self._past_games)

    def _tournament(self, bracket: Bracket) -> Item:
        title = night.tournament_title(bracket)
        return item(title, night.progress(bracket), ShowTournament(bracket.tournament))

    def _people_lines(self) -> Iterator[Content]:
        lobby = self.session.lobby
        standings = {row.name: row for row in lobby.standings}
        places = {name: place for place, name in enumerate(standings)}
        players = sorted(lobby.players, key=lambda player: places.get(player.name, len(places)))

        width = max(22, self.app.size.width * 3 // 10 - 4)
        rows = self._people.content_size.height or 12
        shown = players if len(players) <= rows else players[: rows - 1]
        for player in shown:
            row = standings.get(player.name)
            dot = muted("▸ ") if player.game else styled("● ", "$good")
            tally = f"{row.wins}–{row.losses}" if row else ""
            yield dot + padded(player.name, width - 8) + muted(tally.rjust(6))
        if len(shown) < len(players):
            yield muted(f"and {len(players) - len(shown)} more")

    async def _open(self, title: str, purpose: Purpose, invite: str | None = None) -> None:
        if wanted := await self.prompt(TermsForm(title, purpose)):
            await self.session.request(wanted.model_copy(update={"invite": invite}))

    async def _challenge(self) -> None:
        others = [p for p in self.session.lobby.players if p.name != self.session.name]
        if not others:
            raise CommandFailed("Nobody else is here yet.")
        choices = [item(p.name, "in a game" if p.game else "free", p.name) for p in others]
        if name := await self.prompt(Choice("Challenge whom?", choices)):
            await self._open(f"Challenge {name}", "table", name)

    async def _answer(self, table: Table) -> None:
        choices = [
            item("Accept", "", commands.Join(game=table.game)),
            item("Decline", "", commands.Decline(game=table.game)),
        ]
        if answer := await self.prompt(Choice("A challenge", choices, night.challenge(table))):
            await self.session.request(answer)

    async def _organise(self) -> None:
        if wanted := await self.prompt(TermsForm("New tournament", "tournament")):
            opened = await self.session.request(wanted)
            self.post(ShowTournament(opened.tournament))

    async def _past_games(self, before: str | None = None) -> None:
        games = (await self.session.request(commands.AskGames(before=before))).games
        if not games:
            raise CommandFailed("No game has been finished yet.")
        choices = [
            Item(
                muted(f"{past.game}  ") + night.past_game(past),
                partial(self.open_review, past.game),
            )
            for past in games
        ]
        if len(games) == PAGE_OF_GAMES:
            choices.append(item("Earlier games", "", partial(self._past_games, games[-1].game)))
        if chosen := await self.prompt(Choice("Past games", choices)):
            await chosen()

    async def _options(self) -> None:
        await self.prompt(OptionsDialog(self.session.settings, self.post))

    async def _help(self) -> None:
        await self.prompt(Note("The rules", Content("\n".join(rules.overview()))))


def _terms(table: Table) -> str:
    return rules.summary(table.rules, table.clock)

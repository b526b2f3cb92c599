"""The lobby: what is on, who is here, and the talk."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content

from battleship_client.troubles import NotDone
from battleship_client.tui.dialogs import Choice, Note
from battleship_client.tui.game.page import said
from battleship_client.tui.night.host import host_controls
from battleship_client.tui.night.standings import StandingsPage
from battleship_client.tui.night.terms import Purpose, TermsForm
from battleship_client.tui.preferences import Preferences
from battleship_client.tui.stage import Page
from battleship_client.tui.widgets import Item, Key, Line, Menu, Tail, item, muted, padded, styled
from battleship_client.words import game, night, rules
from battleship_shared import commands
from battleship_shared.lobby import PAGE_OF_GAMES, Bracket, Table

if TYPE_CHECKING:
    from battleship_client.tui.visit import Visit

_LISTED = 100


class LobbyPage(Page):
    def __init__(self, visit: "Visit") -> None:
        super().__init__()
        self._visit = visit
        self._session = visit.session
        self._is_solo = visit.session.plan.mode == "solo"
        self.menu = Menu(classes="panel")
        self._invitation = Line(id="invitation", classes="prose")
        self._people = Line(id="people", classes="panel")
        self._talk = Tail(classes="panel")

    def compose(self) -> ComposeResult:
        self.menu.border_title, self._talk.border_title = "What's on", "Chat"
        self._people.display = self._talk.display = not self._is_solo
        self._invitation.display = self._session.line.welcome.host and not self._is_solo
        yield self._invitation
        yield Horizontal(self.menu, self._people, id="upper")
        yield self._talk

    def keys(self) -> list[Key]:
        visit, is_host = self._visit, self._invitation.display
        return [
            Key("Enter", "choose"),
            Key("S", "standings", lambda: self.shell.stage.show(StandingsPage(visit))),
            *([Key("H", "host", partial(host_controls, visit))] if is_host else []),
            Key("O", "options", lambda: self.shell.ask(Preferences(self.shell))),
            *visit.chat_key(None),
            Key("?", "rules", self._help),
            Key("Ctrl+Q", "quit", visit.leave),
        ]

    def draw(self) -> None:
        session, welcome = self._session, self._session.line.welcome
        self.title = "Solo" if self._is_solo else f"Lobby · {welcome.server}"
        invitation = (line.partition(": ") for line in night.invitation(session.lobby.address))
        self._invitation.show_lines(muted(f"{a}: ") + styled(b, "bold") for a, _, b in invitation)
        self.menu.show([*self._waiting_for_me(), *self._ways_to_play(), *self._to_look_at()])
        self._people.border_title = f"Here: {len(session.lobby.players)}"
        self._people.show_lines(self._roll())
        self._talk.show([said(line) for _, line in session.chat[None]])

    def _waiting_for_me(self) -> Iterator[Item]:
        session = self._session
        if record := session.unfinished_game:
            back = partial(self._visit.show_game, record)
            yield item("Back to your game", game.waiting_for(record), back)
        for table in session.challenges:
            answer = partial(self._answer, table)
            yield item(f"{table.players[0]} challenges you", _terms(table), answer, table.game)
        for bracket in session.lobby.tournaments:
            if not bracket.champion:
                yield self._tournament(bracket)

    def _ways_to_play(self) -> Iterator[Item]:
        session = self._session
        if not session.name or session.unfinished_game:
            return
        if not self._is_solo:
            here = session.lobby.here
            for table in session.open_tables[:_LISTED]:
                note = f"{table.game} {_terms(table)}{' (away)' * (table.players[0] not in here)}"
                join = partial(session.ask, commands.Join(game=table.game))
                yield item(f"Join {table.players[0]}", note, join, table.game)
            quick = partial(session.ask, commands.Quick())
            yield item("Quick match", "whoever is next", quick)
            yield item("New game", "you pick the rules", partial(self._open, "New game", "table"))
            yield item("Challenge", "someone who is here", self._challenge)
        computer = partial(self._open, "Play the computer", "computer")
        yield item("Play the computer", "three levels", computer)

    def _to_look_at(self) -> Iterator[Item]:
        session = self._session
        if session.name and not self._is_solo:
            yield item("New tournament", "knockout or round robin", self._organise)
        live = [table for table in session.lobby.games if session.name not in table.players]
        if session.name:
            yield Item(Content(" "))
        elif not live:
            yield Item(muted("No game is on just now."))
        for table in live[:_LISTED]:
            label = Content.assemble(f"Watch {night.matchup(table)}  ", muted(_terms(table)))
            yield Item(label, partial(self._visit.watch, table.game), table.game)
        if (last := session.game) and last.view.winner is not None:
            wanted = last.view.rematch[last.far] and not last.view.next
            note = f"{last.name(last.far)} wants a rematch" if wanted else game.result(last)
            yield item("Your last game", note, partial(self._visit.show_game, last))
        yield from (self._tournament(b) for b in session.lobby.tournaments if b.champion)
        yield item("Past games", "replay and review", self._past_games)

    def _tournament(self, bracket: Bracket) -> Item:
        code = bracket.tournament
        title = f"{night.FORMATS[bracket.format]} {code}"
        return item(title, night.stage(bracket), partial(self._visit.show_tournament, code))

    def _roll(self) -> Iterator[Content]:
        lobby = self._session.lobby
        places = {row.name: (place, row) for place, row in enumerate(lobby.standings)}
        players = sorted(lobby.players, key=lambda p: places.get(p.name, (len(places),))[0])
        width, room = max(22, self.app.size.width * 3 // 10 - 4), self._people.content_size.height
        shown = players if len(players) <= (room or 12) else players[: (room or 12) - 1]
        for player in shown:
            row = places[player.name][1] if player.name in places else None
            dot = muted("▸ ") if player.game else styled("● ", "$good")
            tally = f"{row.wins}–{row.losses}" if row else ""
            yield dot + padded(player.name, width - 8) + muted(tally.rjust(6))
        if len(shown) < len(players):
            yield muted(f"and {len(players) - len(shown)} more")

    async def _open(self, title: str, purpose: Purpose, invite: str | None = None) -> None:
        if wanted := await self.shell.ask(TermsForm(title, purpose)):
            await self._session.ask(wanted.model_copy(update={"invite": invite}))

    async def _challenge(self) -> None:
        others = [p for p in self._session.lobby.players if p.name != self._session.name]
        if not others:
            raise NotDone("Nobody else is here yet.")
        choices = [item(p.name, "in a game" if p.game else "free", p.name) for p in others]
        if name := await self.shell.ask(Choice("Challenge whom?", choices)):
            await self._open(f"Challenge {name}", "table", name)

    async def _answer(self, table: Table) -> None:
        choices = [
            item("Accept", "", commands.Join(game=table.game)),
            item("Decline", "", commands.Decline(game=table.game)),
        ]
        if answer := await self.shell.ask(Choice("A challenge", choices, night.challenge(table))):
            await self._session.ask(answer)

    async def _organise(self) -> None:
        visit = self._visit
        if wanted := await self.shell.ask(TermsForm("New tournament", "tournament")):
            visit.show_tournament((await self._session.ask(wanted)).tournament or "")

    async def _past_games(self, before: str | None = None) -> None:
        games = (await self._session.ask(commands.AskGames(before=before))).games
        if not games:
            raise NotDone("No game has been finished yet.")
        choices = [
            Item(
                muted(f"{past.game}  ") + night.past_game(past),
                partial(self._visit.replay, past.game),
            )
            for past in games
        ]
        if len(games) == PAGE_OF_GAMES:
            choices.append(item("Earlier games", "", partial(self._past_games, games[-1].game)))
        if chosen := await self.shell.ask(Choice("Past games", choices)):
            await chosen()

    async def _help(self) -> None:
        await self.shell.ask(Note("The rules", Content("\n".join(rules.overview()))))


def _terms(table: Table) -> str:
    return rules.summary(table.rules, table.clock)

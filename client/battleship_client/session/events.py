"""What a session tells its client."""

from typing import NamedTuple

from battleship_client.model.record import Record
from battleship_shared.lobby import Bracket, Lobby, Table, Wait
from battleship_shared.messages import Chat, ChatHistory, Progress


class ConnectionChanged(NamedTuple):
    online: bool


class GameChanged(NamedTuple):
    before: Record | None
    after: Record

    @property
    def seats_me(self) -> bool:
        """The viewer has just sat down to this game, or come back to it."""
        was_mine = self.before is not None and self.before.is_mine
        return self.after.is_mine and not was_mine and not self.after.is_over

    @property
    def brings_my_opponent(self) -> bool:
        return bool(self.before and self.after.opponent and not self.before.opponent)

    @property
    def replaces_it(self) -> bool:
        """The game is not the one that was known, as when a server goes back to a backup."""
        if self.before is None:
            return False
        was, now = self.before.view, self.after.view
        return now.rules != was.rules or now.volleys[: was.turn] != was.volleys

    @property
    def gives_me_the_turn(self) -> bool:
        before, after = self.before, self.after
        same_turn = before and before.is_my_turn and before.view.turn == after.view.turn
        return after.is_my_turn and not same_turn

    @property
    def asks_for_rematch(self) -> bool:
        """The opponent has just asked for one."""
        after = self.after
        had_asked = self.before is not None and self.before.view.rematch[after.far]
        return after.is_mine and after.wants_rematch(after.far) and not had_asked

    @property
    def ends_it(self) -> bool:
        return self.after.is_over and self.before is not None and not self.before.is_over


class LobbyChanged(NamedTuple):
    before: Lobby
    after: Lobby

    @property
    def new_waits(self) -> list[Wait]:
        known = {(w.name, w.opponent, w.why) for b in self.before.tournaments for w in b.waits}
        waits = (wait for bracket in self.after.tournaments for wait in bracket.waits)
        return [wait for wait in waits if (wait.name, wait.opponent, wait.why) not in known]

    def new_challenges(self, name: str | None) -> list[Table]:
        known = {table.game for table in self.before.tables}
        return [t for t in self.after.tables if name and t.invited == name and t.game not in known]

    @property
    def newly_won(self) -> list[Bracket]:
        """The tournaments that have just got a champion or, by a ruling, another one."""
        champions = {bracket.tournament: bracket.champion for bracket in self.before.tournaments}
        won = (bracket for bracket in self.after.tournaments if bracket.champion)
        return [b for b in won if champions.get(b.tournament, b.champion) != b.champion]


class GameStale(NamedTuple):
    """The server's views of a game make no sense, even after asking for a fresh one."""

    code: str


Event = ConnectionChanged | GameChanged | GameStale | LobbyChanged | Chat | ChatHistory | Progress

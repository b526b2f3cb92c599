"""What a session tells its client."""

from typing import NamedTuple

from battleship_client.model.record import Record
from battleship_shared.guidance import Notice
from battleship_shared.lobby import Lobby
from battleship_shared.messages import Chat, ChatHistory, Progress


class ConnectionChanged(NamedTuple):
    online: bool


class GameChanged(NamedTuple):
    before: Record | None
    after: Record

    @property
    def seats_me(self) -> bool:
        """Whether the viewer has just sat down to this game, or come back to it."""
        was_mine = self.before is not None and self.before.is_mine
        return self.after.is_mine and not was_mine and not self.after.is_over

    @property
    def brings_my_opponent(self) -> bool:
        return bool(self.before and self.after.opponent and not self.before.opponent)

    @property
    def replaces_it(self) -> bool:
        """Whether the game has gone backwards, as when a server is restored from a backup."""
        if self.before is None:
            return False
        was, now = self.before.view, self.after.view
        return now.rules != was.rules or now.turn < was.turn

    @property
    def gives_me_the_turn(self) -> bool:
        before, after = self.before, self.after
        same_turn = before and before.is_my_turn and before.view.turn == after.view.turn
        return after.is_my_turn and not same_turn

    @property
    def brings_the_bell_near(self) -> bool:
        return bool(self.after.near_bell and not (self.before and self.before.near_bell))

    @property
    def ends_it(self) -> bool:
        return self.after.is_over and self.before is not None and not self.before.is_over


class LobbyChanged(NamedTuple):
    before: Lobby
    after: Lobby

    @property
    def new_notices(self) -> list[Notice]:
        known = {notice.id for notice in self.before.notices}
        return [notice for notice in self.after.notices if notice.id not in known]


Event = ConnectionChanged | GameChanged | LobbyChanged | Chat | ChatHistory | Progress

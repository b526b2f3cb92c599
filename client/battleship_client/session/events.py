"""What a session tells its client."""

from typing import NamedTuple

from battleship_client.model.record import Record
from battleship_shared.guidance import Notice
from battleship_shared.lobby import Lobby
from battleship_shared.messages import Chat, ChatHistory, Picks, Progress
from battleship_shared.volley import Volley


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
    def unseats_me(self) -> bool:
        """Whether the viewer has just left their team."""
        return self.before is not None and self.before.is_mine and not self.after.is_mine

    @property
    def ends_my_wait(self) -> bool:
        """Whether the viewer's opponent has just come, or their team battle has begun."""
        was_waiting = self.before is not None and self.before.view.phase == "waiting"
        return was_waiting and self.after.is_mine and self.after.view.phase in ("placing", "battle")

    @property
    def new_volleys(self) -> tuple[Volley, ...]:
        return self.after.view.volleys[self.before.view.turn if self.before else 0 :]

    @property
    def replaces_it(self) -> bool:
        """Whether the viewer has changed teams, or the server has gone back to a backup."""
        if self.before is None:
            return False
        was, now = self.before.view, self.after.view
        return now.rules != was.rules or now.turn < was.turn or now.you != was.you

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


Event = ConnectionChanged | GameChanged | LobbyChanged | Chat | ChatHistory | Picks | Progress

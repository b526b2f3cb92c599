"""What a session tells its client."""

from dataclasses import dataclass

from battleship_client.session.record import Record
from battleship_shared.lobby import Lobby
from battleship_shared.messages import Chat, ChatHistory, Progress


@dataclass(frozen=True, slots=True)
class LinkChanged:
    online: bool


@dataclass(frozen=True, slots=True)
class GameChanged:
    before: Record | None
    after: Record

    @property
    def seats_me(self) -> bool:
        """The viewer has just sat down to this game, or come back to it."""
        was_mine = self.before is not None and self.before.is_mine
        return self.after.is_mine and not was_mine and not self.after.is_over

    @property
    def gives_me_the_turn(self) -> bool:
        before, after = self.before, self.after
        same_turn = before and before.is_my_turn and before.view.turn == after.view.turn
        return after.is_my_turn and not same_turn

    @property
    def ends_it(self) -> bool:
        return self.after.is_over and self.before is not None and not self.before.is_over


@dataclass(frozen=True, slots=True)
class LobbyChanged:
    before: Lobby
    after: Lobby


Event = LinkChanged | GameChanged | LobbyChanged | Chat | ChatHistory | Progress

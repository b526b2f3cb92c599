"""A live game, as a spectator sees it."""

from functools import partial

from battleship_client.model.record import Record
from battleship_client.tui.dialogs.basic import offer
from battleship_client.tui.game.page import LEAVE_KEY, GamePage, badge
from battleship_client.tui.look.text import muted
from battleship_client.tui.messages import ShowLobby
from battleship_client.tui.shell.actions import action_rows
from battleship_client.tui.widgets.keys import Key
from battleship_client.words import game, teams


class WatchPage(GamePage):
    def keys(self) -> list[Key]:
        return [
            Key("Esc", "lobby", ShowLobby()),
            *self.team_keys(),
            *self._host_key(),
            *self.common_keys(),
            LEAVE_KEY,
        ]

    def _host_key(self) -> list[Key]:
        official = [it for it in self.record.view.actions if it.official]
        rows = action_rows(self.session, self.post, official)
        return [Key("H", "host", partial(offer, self.post, "This game", rows))] if rows else []

    def draw_status(self, record: Record) -> None:
        self.draw_clock(record)
        if record.view.teams:
            self.notes.show_rows([muted(teams.gunners(record))])
        self.status.show(self.clock(record), badge("WATCHING", "$calm"), game.status_line(record))

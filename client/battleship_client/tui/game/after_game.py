"""What a game's result and its review share: the way to the next game."""

from functools import partial

from textual import events

from battleship_client.errors import CommandFailed
from battleship_client.tui.dialogs.basic import Choice
from battleship_client.tui.game.page import GamePage
from battleship_client.tui.messages import Complain, ShowGame
from battleship_client.tui.shell.actions import open_game
from battleship_client.tui.widgets.keys import Key
from battleship_client.tui.widgets.menu import item
from battleship_shared.cells import is_part_of_a_cell
from battleship_shared.commands import Options, Rematch
from battleship_shared.rules import RULE_SETS


class AfterGamePage(GamePage):
    """The base of the result and the review. No key of theirs is one that names a cell."""

    may_be_tight = False
    _is_typing_a_cell = False

    def next_game_keys(self) -> list[Key]:
        record, view = self.record, self.record.view
        if upcoming := self.session.games.unfinished:
            return [Key("N", "next game", ShowGame(upcoming.code))]
        if view.next and not record.is_mine:
            return [Key("N", "the rematch", partial(open_game, self.session, self.post, view.next))]
        if record.is_queued:
            # Not Enter, or pressing it twice would undo itself.
            return self.action_key("X", record.action("withdraw"))
        if view.teams or (record.is_mine and record.wants_rematch(record.far)):
            return self.action_key("R", record.action("rematch"))
        if record.action("rematch"):
            return [Key("R", "rematch", self._rematch)]
        return self.action_key("Enter", record.action("enter"))

    def keys_while_queued(self) -> list[Key]:
        if not self.record.is_queued or self.session.games.unfinished:
            return []
        return [
            Key("W", "watch", self._watch),
            Key("P", "play the computer", self.play_the_computer),
        ]

    def press(self, key: events.Key) -> bool:
        """Take a key, but not an Enter that ends a typed cell, which was meant as a shot."""
        if key.key == "enter" and self._is_typing_a_cell and self.record.action("enter"):
            self._is_typing_a_cell = False
            self.post(Complain("That game is over. Press Enter again for your next one."))
            return True
        is_used = super().press(key)
        if key.key != "space":
            self._is_typing_a_cell = not is_used and is_part_of_a_cell(key.character or "")
        return is_used

    async def _rematch(self) -> None:
        """Ask for one, on the same rules or on another set with the same board and ships."""
        rules = self.record.view.rules
        rows = [item("The same rules", "", Rematch(game=self.code), width=15)]
        for name, it in RULE_SETS.items():
            fitting = {
                "shoot_again": rules.shoot_again and not it.rules.salvo,
                "unnamed_salvo": False,
            }
            options = Options.of(rules, None).model_copy(update=fitting)
            if name != rules.name:
                other = Rematch(game=self.code, rules=name, options=options)
                rows.append(item(it.title, it.help, other, width=15))
        if wanted := await self.prompt(Choice("A rematch?", rows)):
            await self.session.request(wanted)

    async def _watch(self) -> None:
        live = [item(it.title, "", it.game, it.game, 50) for it in self.session.lobby.games]
        if not live:
            raise CommandFailed("No game is on just now.")
        if code := await self.prompt(Choice("Watch until your game is ready", live)):
            await open_game(self.session, self.post, code)

"""What a game's result and its review share: the way to the next game."""

from functools import partial

from textual import events

from battleship_client.errors import CommandFailed
from battleship_client.session.actions import send
from battleship_client.tui.dialogs.basic import Choice
from battleship_client.tui.game.page import GamePage
from battleship_client.tui.messages import Complain, ShowGame
from battleship_client.tui.shell.actions import open_game
from battleship_client.tui.widgets.keys import Key
from battleship_client.tui.widgets.menu import item
from battleship_shared.cells import is_part_of_a_cell
from battleship_shared.guidance import Action, find_action
from battleship_shared.rules import LEVELS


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
        if view.teams:
            return self.action_key("R", record.action("rematch"))
        if rematch := record.action("rematch"):
            return [Key("R", "rematch", partial(self._rematch, rematch))]
        return self.action_key("Enter", record.action("enter"))

    def keys_while_queued(self) -> list[Key]:
        if not self.record.is_queued or self.session.games.unfinished:
            return []
        return [Key("W", "watch", self._watch), Key("P", "play the computer", self._practise)]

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

    async def _rematch(self, rematch: Action) -> None:
        question = f"Play {self.record.name(self.record.far)} again, on the same terms?"
        answers = [item("Yes, play again", "", True), item("No, go back", "", False)]
        if await self.prompt(Choice("A rematch?", answers, question)):
            await send(self.session, rematch)

    async def _watch(self) -> None:
        live = [item(it.title, "", it.game, it.game, 50) for it in self.session.lobby.games]
        if not live:
            raise CommandFailed("No game is on just now.")
        if code := await self.prompt(Choice("Watch until you are called", live)):
            await open_game(self.session, self.post, code)

    async def _practise(self) -> None:
        """Start a game against the computer, on the same rules and with no clock."""
        levels = [item(it.title, it.help, level, width=9) for level, it in LEVELS.items()]
        level = await self.prompt(Choice("Play until you are called", levels))
        rules = self.record.view.rules
        if level and (create := find_action(self.session.lobby.actions, "create")):
            options = dict.fromkeys(rules.house_rules, True)
            await send(self.session, create, opponent=level, rules=rules.name, options=options)

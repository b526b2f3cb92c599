"""The options dialog."""

from typing import TYPE_CHECKING

from battleship_client.tui.dialogs import Choice
from battleship_client.tui.looks import THEMES
from battleship_client.tui.widgets import Item, following, item

if TYPE_CHECKING:
    from battleship_client.tui.app import BattleshipApp


class Preferences(Choice):
    hint = "Enter change · Esc done"

    def __init__(self, shell: "BattleshipApp") -> None:
        self._shell = shell
        super().__init__("Options", self._rows())

    def choose(self, value: str) -> None:
        with self._shell.settings.editing() as saved:
            values = list(THEMES) if value == "theme" else [False, True]
            setattr(saved, value, following(getattr(saved, value), values))
        self._shell.dress()
        self._shell.stage.draw()
        self._shell.show_warnings()
        self.menu.show(self._rows())

    def _rows(self) -> list[Item]:
        saved = self._shell.settings.saved
        return [
            item("Bell on my turn", "On" if saved.bell else "Off", "bell"),
            item(
                "Show my fleet after", "Always" if saved.always_reveal else "Ask", "always_reveal"
            ),
            item("Colours", THEMES.get(saved.theme, THEMES["auto"]), "theme"),
        ]

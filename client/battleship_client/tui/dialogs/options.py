"""The options dialog."""

from battleship_client.settings import Settings
from battleship_client.tui.dialogs.basic import Choice
from battleship_client.tui.look.palettes import THEMES, apply_palette
from battleship_client.tui.widgets.menu import Item, cycle, item


class OptionsDialog(Choice):
    hint = "Enter change · Esc done"

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        super().__init__("Options", self._rows())

    def choose(self, value: str) -> None:
        """Step the setting of that name to its next value."""
        with self._settings.editing() as saved:
            values = list(THEMES) if value == "theme" else [False, True]
            setattr(saved, value, cycle(getattr(saved, value), values))
        apply_palette(self.app, saved.theme)
        self.menu.show(self._rows())

    def _rows(self) -> list[Item]:
        saved = self._settings.saved
        reveals = "Always" if saved.always_reveal else "Ask"
        return [
            item("Beep on my turn", "On" if saved.bell else "Off", "bell"),
            item("Show my ships after", reveals, "always_reveal"),
            item("Colours", THEMES.get(saved.theme, THEMES["auto"]), "theme"),
        ]

"""A list of rows to choose from."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.strip import Strip
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from battleship_client.tui.look.text import muted, padded, styled

Value = TypeVar("Value")


class Item(NamedTuple):
    """A row of a menu. One with no value is a heading."""

    label: Content
    value: Any = None
    id: str | None = None
    """Keeps the highlight on this row when the rows around it change."""


def item(title: str, note: str, value: object, id: str | None = None, width: int = 22) -> Item:
    label = padded(title, max(width, cell_len(title)))
    return Item(Content.assemble(label, " ", muted(note)), value, id or title)


def heading(title: str) -> Item:
    return Item(styled(title.upper(), "bold $calm"))


class Menu(OptionList):
    _items: Sequence[Item] = ()
    _moved = False
    _preferred: str | None = None

    def show(self, items: Sequence[Item], *, highlight: bool = True) -> None:
        """Show these rows. The highlight stays on the first until the player moves it."""
        moved_to = self.chosen.id if self.chosen and self._moved else None
        current = moved_to or self._preferred
        unchanged = len(items) == len(self._items) and all(map(_looks_same, items, self._items))
        self._items = items
        if not unchanged:
            self.set_options([Option(i.label, disabled=i.value is None) for i in items])
        usable = [index for index, it in enumerate(items) if it.value is not None]
        kept = [index for index in usable if current and items[index].id == current]
        self.highlighted = next(iter(kept or (usable if highlight else [])), None)

    def prefer(self, id: str) -> None:
        """Put the highlight on that row, now or once it is there."""
        self._preferred, self._moved = id, False
        self.show(self._items)

    @property
    def chosen(self) -> Item | None:
        return None if self.highlighted is None else self._items[self.highlighted]

    def value_at(self, index: int) -> Any:
        return self._items[index].value if index < len(self._items) else None

    def render_line(self, y: int) -> Strip:
        """Draw a row, with a pointer if it is highlighted. Every row is one line high."""
        strip = super().render_line(y)
        if self.scroll_offset.y + y != self.highlighted or not strip:
            return strip
        return Strip.join([Strip([Segment("▸", next(iter(strip)).style)]), strip.crop(1)])

    def on_key(self, key: events.Key) -> None:
        self._moved |= key.key in ("up", "down", "home", "end", "pageup", "pagedown")

    def on_mouse_down(self) -> None:
        self._moved = True


def _looks_same(one: Item, other: Item) -> bool:
    return one.label.is_same(other.label) and (one.value is None) == (other.value is None)


def cycle(current: Value, values: Sequence[Value], step: int = 1) -> Value:
    """The next of the values, going round."""
    return values[(values.index(current) + step) % len(values)] if current in values else values[0]

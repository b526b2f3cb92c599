"""Small widgets that every page uses."""

from collections.abc import Callable, Coroutine, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

Action = Callable[[], Coroutine[Any, Any, object] | None]
Value = TypeVar("Value")
NEWLINE = Content("\n")


def styled(text: str, style: str) -> Content:
    return Content.styled(text, style)


def muted(text: str) -> Content:
    return styled(text, "$muted")


def shortened(text: str, width: int) -> str:
    return Content(text).truncate(width, ellipsis=True).plain


def padded(text: str, width: int) -> Content:
    """Exactly that many columns, whatever the script."""
    return Content(text).truncate(width, ellipsis=True, pad=True)


def following(current: Value, values: Sequence[Value], step: int = 1) -> Value:
    """The next of the values, going round."""
    return values[(values.index(current) + step) % len(values)] if current in values else values[0]


class Line(Static):
    """Text that is repainted only when it changes."""

    _shown = Content()

    def show(self, *parts: Content | str | tuple[str, str]) -> None:
        content = Content.assemble(*parts)
        if not content.is_same(self._shown):
            self._shown = content
            self.update(content)

    def show_lines(self, lines: Iterable[Content]) -> None:
        self.show(NEWLINE.join(lines))


class Tail(Widget):
    """The last lines of a log that fit. The wheel and Page Up look further back."""

    _lines: Sequence[Content] = ()
    _back = 0

    def show(self, lines: Sequence[Content]) -> None:
        if lines != self._lines:
            self._lines, self._back = lines, 0
            self.refresh()

    def look_back(self, lines: int) -> None:
        self._back = max(0, min(self._back + lines, len(self._lines) - 1))
        self.refresh()

    def on_mouse_scroll_up(self) -> None:
        self.look_back(1)

    def on_mouse_scroll_down(self) -> None:
        self.look_back(-1)

    def render(self) -> Content:
        width, height = self.content_size
        if not width or not height:
            return Content()
        lines = self._lines[: len(self._lines) - self._back][-height:]
        return NEWLINE.join([row for line in lines for row in line.wrap(width)][-height:])


@dataclass(frozen=True)
class Key:
    """A key's entry in the bar, and what pressing or clicking it does."""

    label: str
    help: str
    act: Action | None = None

    @property
    def name(self) -> str:
        return {"esc": "escape", "←": "left", "→": "right"}.get(
            self.label.lower(), self.label.lower()
        )


class KeyBar(Line):
    _spans: Sequence[tuple[range, Key]] = ()

    def __init__(self, press: Callable[[Action], None]) -> None:
        super().__init__()
        self._press = press

    def show_keys(self, keys: Sequence[Key], width: int) -> None:
        """Where they do not all fit, the chat key goes first, then those that only explain."""
        keys = list(keys)
        spare = [k for k in keys if k.label == "/"] + [k for k in keys if not k.act]
        while (room := width - 2 - sum(len(k.label + k.help) + 1 for k in keys)) < 2 * len(
            keys
        ) - 2:
            if not spare:
                break
            keys.remove(spare.pop(0))
        labels = [Content.assemble((k.label, "bold $gold"), " ", k.help) for k in keys]
        gap = max(1, min(3, room // max(1, len(keys) - 1)))
        start, spans = 1, []
        for label, key in zip(labels, keys, strict=True):
            spans.append((range(start, start + label.cell_length), key))
            start += label.cell_length + gap
        self._spans = spans
        self.show(Content(" " * gap).join(labels))

    def on_click(self, click: events.Click) -> None:
        for span, key in self._spans:
            if click.screen_x in span and key.act:
                self._press(key.act)


@dataclass(frozen=True)
class Item:
    """A row of a menu. One with no value is a heading."""

    label: Content
    value: Any = None
    id: str | None = None
    """Keeps the highlight on this row when the rows around it change."""


def item(title: str, note: str, value: object, id: str | None = None, width: int = 22) -> Item:
    return Item(Content.assemble(padded(title, width), " ", muted(note)), value, id or title)


class Menu(OptionList):
    _items: Sequence[Item] = ()
    _moved = False

    def show(self, items: Sequence[Item], *, highlight: bool = True) -> None:
        """Until the player moves it, the highlight stays on the first row, which is the best."""
        current = self.chosen.id if self.chosen and self._moved else None
        unchanged = [i.label for i in items] == [i.label for i in self._items]
        self._items = items
        if not unchanged:
            self.set_options([Option(i.label, disabled=i.value is None) for i in items])
        usable = [index for index, it in enumerate(items) if it.value is not None]
        kept = [index for index in usable if current and items[index].id == current]
        self.highlighted = next(iter(kept or (usable if highlight else [])), None)

    @property
    def chosen(self) -> Item | None:
        return None if self.highlighted is None else self._items[self.highlighted]

    def value_at(self, index: int) -> Any:
        return self._items[index].value if index < len(self._items) else None

    def render_line(self, y: int) -> Strip:
        """The highlight is a pointer as well as a colour. Every row is one line high."""
        strip = super().render_line(y)
        if self.scroll_offset.y + y != self.highlighted or not strip:
            return strip
        return Strip.join([Strip([Segment("▸", next(iter(strip)).style)]), strip.crop(1)])

    def on_key(self, key: events.Key) -> None:
        self._moved |= key.key in ("up", "down", "home", "end", "pageup", "pagedown")

    def on_mouse_down(self) -> None:
        self._moved = True

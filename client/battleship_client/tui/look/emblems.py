"""A player's emblem on their colour, as the wall and the phones show them."""

from textual.content import Content

from battleship_client import terminal
from battleship_client.tui.look.text import styled
from battleship_shared.badges import colour_of, emblem_of

EMBLEM_COLUMNS = 3


def emblem(badge: int | None, name: str) -> Content:
    """What goes before a name. In ASCII the name's initial stands in for the picture."""
    if badge is None:
        return Content(" " * EMBLEM_COLUMNS)
    sign = emblem_of(badge) if terminal.is_unicode() else f"{name[:1]} "
    return styled(sign, f"#000000 on {colour_of(badge)}").truncate(2, pad=True) + " "

"""Styling text, and fitting it to a width."""

from textual.content import Content

from battleship_shared.text import COMPUTER_SUFFIX

NEWLINE = Content("\n")


def styled(text: str, style: str) -> Content:
    return Content.styled(text, style)


def muted(text: str) -> Content:
    return styled(text, "$muted")


def shortened(text: str, width: int) -> str:
    return Content(text).truncate(width, ellipsis=True).plain


def short_name(name: str, width: int) -> str:
    """A name cut to fit. It loses a computer's suffix first, and keeps a final number."""
    name = name if len(name) <= width else name.removesuffix(COMPUTER_SUFFIX)
    stem = name.rstrip("0123456789")
    number = name[len(stem) :]
    if len(number) > width - 2:
        return shortened(name, width)
    return shortened(stem, width - len(number)) + number


def padded(text: str, width: int) -> Content:
    """The text, cut or padded to exactly that many columns."""
    return Content(text).truncate(width, ellipsis=True, pad=True)


def meter(share: float, width: int, colour: str) -> Content:
    full = round(width * min(1, max(0, share)))
    return styled("■" * full, colour) + muted("·" * (width - full))

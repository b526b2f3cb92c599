"""The browser's fixtures."""

from tests.support.browser import open_page, open_wall

__all__ = ["open_page", "open_wall"]

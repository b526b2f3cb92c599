"""Running Textual, which assumes UTF-8, on a terminal that speaks something else."""

import codecs
import locale
import sys
from functools import partial

from battleship_client import terminal


def read_keys_leniently() -> None:
    """Textual's reader dies on the first byte that is not UTF-8, and has no setting for that."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        encoding = "utf-8" if terminal.is_unicode() else locale.getencoding()
        decoder = partial(codecs.getincrementaldecoder(encoding), errors="ignore")
        vars(linux_driver)["getincrementaldecoder"] = lambda _: decoder

"""What the server tells whoever started it: a person at a terminal, or `battleship host`."""

import json
import logging
import os
import queue
import sys
import threading
from contextlib import suppress
from io import StringIO
from logging.handlers import RotatingFileHandler

from battleship_server.config import LOG_BYTES, Config
from battleship_server.storage import data_folder
from battleship_shared.address import Address
from battleship_shared.lobby import SshDoor

_NO_PASSWORD = "There is no password: anyone on this network can join, and nobody outside it."
_ADDRESS_UNKNOWN = (
    "A container cannot see this machine's LAN address. Open the wall at that address, and it\n"
    "shows guests the way in. Or set BATTLESHIP_ADVERTISE."
)
_LOOPBACK_LINK = "A phone needs this machine's LAN address in place of {}."
_WAITING_WARNINGS = 100
# segno draws the light squares. These colours are ones that a terminal's theme does not change.
_WHITE_ON_BLACK = "color(231) on color(16)"


def start_logging(config: Config) -> None:
    """Log to standard error, and to two files of bounded size in the data folder."""
    # A full disk or a closed terminal must not turn each line into a traceback.
    logging.raiseExceptions = False
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    with suppress(OSError):
        path = config.data / data_folder.LOG
        handlers.append(
            RotatingFileHandler(
                path, maxBytes=LOG_BYTES, backupCount=1, encoding="utf-8", errors="replace"
            )
        )
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(message)s", handlers=handlers)

    # Their warnings are about what some guest sent, so a guest could fill the log with them.
    logging.getLogger("uvicorn.error").setLevel(logging.ERROR)
    logging.getLogger("asyncssh").setLevel(logging.ERROR)
    logging.getLogger("zeroconf").setLevel(logging.CRITICAL)


class WarningsToParent(logging.Handler):
    """Passes warnings and progress to the program that started the server, a line of JSON each."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._waiting: queue.Queue[str] = queue.Queue(_WAITING_WARNINGS)
        logging.getLogger("battleship_server").addHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        if getattr(record, "is_progress", False):
            # The parent is waiting for the server to start, after which this would be stale.
            say(json.dumps({"progress": record.getMessage()}))
            return
        with suppress(queue.Full):
            self._waiting.put_nowait(record.getMessage())

    def start(self) -> None:
        """Start passing warnings on. A parent that never reads holds up only this thread."""
        threading.Thread(target=self._pass_on, daemon=True).start()

    def _pass_on(self) -> None:
        with suppress(OSError):
            while True:
                line = json.dumps({"warning": self._waiting.get()})
                os.write(sys.stdout.fileno(), f"{line}\n".encode())


def say(*lines: str) -> None:
    """Print, unless nobody is there any more."""
    try:
        print(*lines, sep="\n", flush=True)
    except OSError:
        # Otherwise Python tries the same lines again as it exits, and complains.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def say_open(config: Config, address: Address, ssh: SshDoor | None) -> None:
    _show_qr_code(address)
    say(
        f"{config.name} is open. Games are kept in {config.data}",
        *_ways_in(address, ssh),
        *([_ADDRESS_UNKNOWN] if config.bridged and address.is_loopback else []),
        "Guests need the password." if config.password else _NO_PASSWORD,
        "Ctrl+C stops the server. Every game goes on when it starts again.",
    )


def say_moved(address: Address, ssh: SshDoor | None) -> None:
    _show_qr_code(address)
    say("The address has changed.", *_ways_in(address, ssh))


def say_host_link(address: Address, code: str) -> None:
    _show_qr_code(address, host=code)
    say(
        f"Open this on the phone that is to be a host: {address.play_page(host=code)}",
        "It works once, for ten minutes.",
        *([_LOOPBACK_LINK.format(address.host)] if address.is_loopback else []),
    )


def _ways_in(address: Address, ssh: SshDoor | None) -> list[str]:
    ways = {
        "To play": f"battleship join {address}",
        "In a browser": address.play_page(),
        **({"With SSH": ssh.command, "Its key": ssh.fingerprint} if ssh else {}),
        "New guests": address.page,
        "For the TV": f"{address.page}wall",
    }
    return [f"  {label + ':':<15}{way}" for label, way in ways.items()]


def _show_qr_code(address: Address, **codes: str) -> None:
    """Print a QR code for the browser client, where it can be drawn and a phone can use it."""
    if address.is_loopback or not sys.stdout.isatty():
        return
    import segno
    from rich.console import Console

    terminal = Console(no_color=False, highlight=False, soft_wrap=True)
    segno.make_qr(address.play_page(**codes), error="L").terminal(code := StringIO(), compact=True)
    if terminal.color_system and terminal.encoding.startswith("utf"):
        with suppress(OSError):
            terminal.print(code.getvalue(), style=_WHITE_ON_BLACK)

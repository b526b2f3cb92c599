"""The `battleship-server` command."""

import argparse
import json
import math
import os
import socket
import sys
from dataclasses import fields
from functools import partial
from importlib.metadata import version
from pathlib import Path

from battleship_server.config import SSH_PORT, CannotStart, Config, Limits
from battleship_server.export import export
from battleship_server.host_link import print_host_link
from battleship_server.night.night import Night
from battleship_server.storage import backups
from battleship_server.storage.data_folder import AlreadyServed
from battleship_shared import DEFAULT_PORT
from battleship_shared.address import parse_address
from battleship_shared.folders import server_folder
from battleship_shared.text import printable

_NO = ("", "false", "no", "off")
_YES = ("true", "yes", "on")
_STREAM = Path("-")
_LIMITS = [field.name for field in fields(Limits)]


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    chosen = _parser().parse_args()
    config = _config(chosen)
    try:
        if not (chosen.backup or chosen.restore or chosen.host_link or chosen.export):
            # The other options have no use for FastAPI, which is slow to import.
            from battleship_server.serve import serve

            serve(config)
        elif config.attached:
            raise CannotStart("That is an option of battleship-server. Run that.")
        elif chosen.host_link:
            print_host_link(config.data)
        elif chosen.export:
            export(config.data, chosen.export)
        elif chosen.backup:
            _back_up(config, chosen.backup)
        else:
            _restore(config, chosen.restore)
    except CannotStart as reason:
        if config.attached:
            contact = isinstance(reason, AlreadyServed) and reason.contact
            print(contact or json.dumps({"error": str(reason)}), flush=True)
        sys.exit(str(reason))
    except KeyboardInterrupt:
        pass


def read_config(arguments: list[str]) -> Config:
    return _config(_parser().parse_args(arguments))


def _back_up(config: Config, backup: Path) -> None:
    if backup != _STREAM:
        backups.back_up(config.data, backup)
        print(f"The games in {config.data} are backed up in {backup}")
    elif sys.stdout.isatty():
        raise CannotStart("A terminal cannot hold a backup. Add > FILE, and in Docker -T.")
    else:
        backups.back_up_to_stream(config.data, sys.stdout.buffer)


def _restore(config: Config, backup: Path) -> None:
    try_out = partial(Night, config=config)
    if backup != _STREAM:
        kept = backups.restore(config.data, backup, try_out)
    elif sys.stdin.isatty():
        raise CannotStart("A backup cannot be typed. Add < FILE, and in Docker -T.")
    else:
        kept = backups.restore_from_stream(config.data, sys.stdin.buffer, try_out)
    print(f"Restored {'the backup' if backup == _STREAM else backup} into {config.data}")
    if kept:
        print(f"The database that it replaced is kept as {kept}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="battleship-server",
        description="Host Battleship games for everyone on this network.",
        epilog="Every setting is also an environment variable: BATTLESHIP_PORT and so on. "
        "A FILE of - is standard output or input.",
    )
    release = f"%(prog)s {version('battleship-lan')}"
    parser.add_argument("--version", action="version", version=release)

    def option(name: str, default: object, help: str, **details: object) -> None:
        # argparse reads a default that is a string as if it had been typed.
        given = os.environ.get(f"BATTLESHIP_{name.upper().replace('-', '_')}")
        parser.add_argument(f"--{name}", default=given or default, help=help, **details)  # type: ignore[arg-type]

    option("host", "", "address to listen on (default: all, IPv4 and IPv6)", metavar="H")
    option(
        "port", DEFAULT_PORT, "port (default: %(default)s; 0 picks one)", type=_port, metavar="P"
    )
    option("data", server_folder(), "folder for games (default: %(default)s)", metavar="DIR")
    option("name", "", "name that guests see (default: the machine's)")
    option("advertise", None, "address to give guests", type=_address, metavar="ADDRESS")
    option("no-announce", "", "stay out of `battleship find`", action="store_true")
    option("password", None, "close the server to strangers", metavar="P")
    option(
        "ssh",
        None,
        f"let guests in with ssh (default: off; port {SSH_PORT} if none is given)",
        nargs="?",
        const=SSH_PORT,
        type=_ssh_port,
        metavar="PORT",
    )
    # As a variable, 0 is the usual way to write "off". Only when typed does it pick a free port.
    if os.environ.get("BATTLESHIP_SSH", "").strip() == "0":
        parser.set_defaults(ssh=None)
    option("rate-limit", 50, "commands a second for each; 0 lifts it", type=_amount, metavar="N")
    option("bot-delay", 0.8, "the computer's pause", type=_amount, metavar="SECONDS")
    option("limit", "", f"change limits: {', '.join(_LIMITS)}", type=_limits, metavar="NAME=N,...")
    # What docker-compose.yml tells a container of how it is published.
    option("bridged", "", argparse.SUPPRESS, action="store_true")
    option("ssh-port", None, argparse.SUPPRESS, type=_port)
    parser.add_argument("--attached", action="store_true", help=argparse.SUPPRESS)

    instead = parser.add_mutually_exclusive_group()
    instead.add_argument(
        "--export", type=_file, metavar="FOLDER", help="write all results as CSV files, and exit"
    )
    instead.add_argument(
        "--host-link",
        action="store_true",
        help="print a link that makes a phone a host of the running server, and exit",
    )
    for name, help in (
        ("--backup", "write a whole copy of the games, even while a server runs, and exit"),
        ("--restore", "put a backup in place of the games, keeping those, and exit"),
    ):
        instead.add_argument(name, type=_file, metavar="FILE", help=help)
    return parser


def _config(chosen: argparse.Namespace) -> Config:
    name, machine = (
        printable(chosen.name).strip(),
        printable(socket.gethostname().partition(".")[0]),
    )
    return Config(
        data=Path(chosen.data).expanduser(),
        host=chosen.host,
        port=chosen.port,
        name=(name or machine)[:40] or "Battleship",
        name_is_chosen=bool(name),
        advertise=chosen.advertise,
        bridged=_is_on(chosen.bridged),
        announce=not _is_on(chosen.no_announce),
        password=(chosen.password or "").strip() or None,
        ssh=None if chosen.ssh is None else chosen.ssh_port or chosen.ssh,
        rate_limit=chosen.rate_limit,
        bot_delay=chosen.bot_delay,
        attached=chosen.attached,
        limits=chosen.limit,
    )


def _is_on(switch: bool | str) -> bool:
    return str(switch).strip().lower() not in (*_NO, "0")


def _port(text: str) -> int:
    if not (text.isascii() and text.strip().isdigit() and float(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(float(text))


def _ssh_port(text: str) -> int | None:
    """Read a port or a switch. People write a switch as 1 or `true`, and nobody means port 1."""
    word = text.strip().lower()
    if word in _NO:
        return None
    return SSH_PORT if word in (*_YES, "1") else _port(text)


def _file(text: str) -> Path:
    if not text.strip():
        raise argparse.ArgumentTypeError("it needs the name of a file")
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path's raises for an unknown user)


def _amount(text: str) -> float:
    try:
        if 0 <= float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of 0 or more")


def _address(text: str) -> str:
    try:
        parse_address(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return text


def _limits(text: str) -> Limits:
    pairs = [pair.partition("=") for pair in text.replace(",", " ").split()]
    for name, _, _ in pairs:
        if name not in _LIMITS:
            raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(_LIMITS)}")
    return Limits(**{name: _amount(value) for name, _, value in pairs})

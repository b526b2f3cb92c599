"""The `battleship-server` command."""

import argparse
import json
import math
import os
import socket
import sys
from dataclasses import fields
from pathlib import Path

from battleship_server.config import CannotStart, Config, Limits
from battleship_shared import DEFAULT_PORT
from battleship_shared.address import parse_address
from battleship_shared.folders import server_folder
from battleship_shared.text import printable


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    config = read_config(sys.argv[1:])
    try:
        # Imported late: `--help` and the worker processes need none of it.
        from battleship_server.serve import serve
        from battleship_server.storage.folder import AlreadyServed

        serve(config)
    except CannotStart as reason:
        if config.attached:
            served = isinstance(reason, AlreadyServed) and reason.card
            print(served or json.dumps({"error": str(reason)}), flush=True)
        sys.exit(str(reason))
    except KeyboardInterrupt:
        pass


def read_config(arguments: list[str]) -> Config:
    parser = argparse.ArgumentParser(
        prog="battleship-server",
        description="Host Battleship games for everyone on this network.",
        epilog="Every option is also an environment variable: BATTLESHIP_PORT and so on.",
    )

    def option(name: str, default: object, help: str, **details: object) -> None:
        # argparse reads a default that is a string as if it had been typed.
        given = os.environ.get(f"BATTLESHIP_{name.upper().replace('-', '_')}")
        parser.add_argument(f"--{name}", default=given or default, help=help, **details)  # type: ignore[arg-type]

    option("host", "", "address to listen on (default: all, IPv4 and IPv6)", metavar="H")
    option(
        "port", DEFAULT_PORT, "port (default: %(default)s; 0 picks one)", type=_port, metavar="P"
    )
    option("data", server_folder(), "folder for games (default: %(default)s)", metavar="DIR")
    option("name", socket.gethostname().partition(".")[0], "name that guests see (%(default)s)")
    option("advertise", None, "address to give guests", type=_address, metavar="ADDRESS")
    option("no-announce", "", "stay out of `battleship find`", action="store_true")
    option("password", None, "close the server to strangers", metavar="P")
    option("rate-limit", 50, "commands a second for each; 0 lifts it", type=_amount, metavar="N")
    option("bot-delay", 0.8, "the computer's pause", type=_amount, metavar="SECONDS")
    names = ", ".join(field.name for field in fields(Limits))
    option("limit", "", f"change limits: {names}", type=_limits, metavar="NAME=N,...")
    parser.add_argument("--attached", action="store_true", help=argparse.SUPPRESS)
    chosen = parser.parse_args(arguments)
    return Config(
        data=Path(chosen.data).expanduser(),
        host=chosen.host,
        port=chosen.port,
        name=printable(chosen.name).strip()[:40] or "Battleship",
        advertise=chosen.advertise,
        announce=str(chosen.no_announce).lower() in ("", "0", "false", "no", "off"),
        password=chosen.password or None,
        rate_limit=chosen.rate_limit,
        bot_delay=chosen.bot_delay,
        attached=chosen.attached,
        limits=chosen.limit,
    )


def _port(text: str) -> int:
    if not (text.isascii() and text.strip().isdigit() and float(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(float(text))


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
    known = [field.name for field in fields(Limits)]
    for name, _, _ in pairs:
        if name not in known:
            raise argparse.ArgumentTypeError(f"{name!r} is not one of {', '.join(known)}")
    return Limits(**{name: _amount(value) for name, _, value in pairs})

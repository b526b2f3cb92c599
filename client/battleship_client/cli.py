"""The `battleship` command. Each way of running imports only what it needs."""

import argparse
import os
import sys
import traceback
from contextlib import suppress

from battleship_client import ssh_guest, terminal
from battleship_client.errors import Farewell, SessionError, Unreachable
from battleship_client.session_plan import SessionPlan
from battleship_client.settings import Settings
from battleship_client.signals import Signalled
from battleship_shared.address import Address, UnreadableAddress, parse_address
from battleship_shared.folders import settings_folder
from battleship_shared.rules import LEVELS, RULE_SETS
from battleship_shared.text import parse_code

_SERVER_OPTIONS = (
    "--ssh [PORT] lets in guests who have only an SSH client. That, --host H, --port P, --data "
    "DIR, --no-announce and the other options of battleship-server are passed on to it."
)


def main() -> None:
    terminal.prepare(force_ascii="--ascii" in sys.argv)
    # Only the SSH door gives this command, so the parser and its help know nothing of it.
    is_guest = sys.argv[1:] in (["guest"], ["guest", "--plain"])
    try:
        if is_guest:
            plan, settings = ssh_guest.admit_guest(), ssh_guest.GuestSettings(settings_folder())
            _play(plan, settings, "--plain" in sys.argv)
        else:
            _run_command_line()
    except ssh_guest.NotInvited as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except Unreachable as error:
        sys.exit(ssh_guest.UNREACHABLE if is_guest else str(error))
    except Farewell as farewell:
        print(farewell)
    except SessionError as error:
        sys.exit(str(error))
    except Signalled as signalled:
        terminal.discard_output()
        sys.exit(signalled.exit_status)
    except terminal.OutputClosed:
        terminal.discard_output()
    except Exception:
        sys.exit(_report_fault(names_the_log=not is_guest))


def _run_command_line() -> None:
    parser = _parser()
    chosen, server_options = parser.parse_known_args()
    if server_options and chosen.mode != "host":
        parser.error(f"unrecognized arguments: {' '.join(server_options)}")
    if chosen.version:
        from importlib.metadata import version

        return print("battleship", version("battleship-lan"))
    settings = Settings(settings_folder())
    if chosen.mode == "find":
        from battleship_client.discovery import print_servers

        return print_servers(settings)
    if "server_name" in chosen:
        server_options.append(f"--name={chosen.server_name}")
    asked = {name: value for name, value in vars(chosen).items() if name in SessionPlan.__slots__}
    plan = SessionPlan(
        **{**asked, "mode": chosen.mode or "choose"}, server_options=tuple(server_options)
    )
    return _play(plan, settings, "plain" in chosen)


def _play(plan: SessionPlan, settings: Settings, is_plain: bool) -> None:
    if is_plain or not terminal.can_draw():
        from battleship_client.plain.client import run_plain

        return run_plain(plan, settings)
    from battleship_client.tui.app import run_full_screen

    return run_full_screen(plan, settings)


def _parser() -> argparse.ArgumentParser:
    # With SUPPRESS, an option given before the command survives the command's own defaults.
    common = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    common.add_argument("--name", help="play under this name")
    common.add_argument("--plain", action="store_true", help="read and write plain lines")
    common.add_argument("--ascii", action="store_true", help="draw with ASCII only")
    parser = argparse.ArgumentParser(
        prog="battleship",
        description="Battleship on your network. With no command, it looks for a game to join.",
        parents=[common],
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="store_true", help="name the release")
    commands = parser.add_subparsers(dest="mode", metavar="COMMAND")

    def command(name: str, help: str, epilog: str | None = None) -> argparse.ArgumentParser:
        return commands.add_parser(
            name, help=help, description=help, epilog=epilog, parents=[common], allow_abbrev=False
        )

    host = command("host", "start a server and play on it", _SERVER_OPTIONS)
    host.add_argument("--password", metavar="P", help="close the server to strangers")
    host.add_argument("--server-name", default=argparse.SUPPRESS, help="the name that guests see")
    for name, help in (("join", "play on a server"), ("watch", "watch the games on a server")):
        visit = command(name, help)
        visit.add_argument("address", nargs="?", type=_address, help="default: look for one")
        visit.add_argument("--game", type=parse_code, metavar="CODE", help="go straight to it")
        password, key = os.environ.get("BATTLESHIP_PASSWORD"), os.environ.get("BATTLESHIP_HOST_KEY")
        visit.add_argument("--password", default=password, metavar="P", help="default: ask")
        visit.add_argument("--host-key", default=key, metavar="KEY", help="unlock host controls")
        if name == "join":
            carry_on = "carry on as the player whose other device shows this code"
            visit.add_argument("--link", type=parse_code, metavar="CODE", help=carry_on)
    rule_sets = f"default: classic. 1967 is {RULE_SETS['1967'].title}."
    solo = command("solo", "play the computer, with no network")
    solo.add_argument(
        "--level", type=str.lower, choices=list(LEVELS), help="default: the last chosen"
    )
    solo.add_argument("--rules", type=str.lower, choices=list(RULE_SETS), help=rule_sets)
    command("find", "print the servers on this network")
    return parser


def _address(text: str) -> Address:
    try:
        return parse_address(text)
    except UnreadableAddress as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _report_fault(*, names_the_log: bool) -> str:
    apology = "Battleship stopped on a fault of its own. Your game is safe: start it again."
    with suppress(OSError):
        path = settings_folder() / "fault.log"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(traceback.format_exc(), encoding="utf-8")
        if names_the_log:
            return f"{apology}\nThe details are in {path}"
    return apology

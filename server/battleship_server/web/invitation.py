"""The address to give a visitor, and the commands that they paste to join it."""

import re
import socket
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files

from battleship_server.web.bootstrap import UNREACHABLE
from battleship_server.web.wheel import Wheel
from battleship_shared.address import Address, UnreadableAddress, parse_address

# Narrower than what a player may type, since a Host header ends up in a shell command.
PLAIN_HOST = re.compile(r"([A-Za-z0-9][A-Za-z0-9._-]*|\[[0-9A-Fa-f:.]+\])(:[0-9]+)?")
_OWN_MACHINE = re.compile(r"0\.0\.0\.0|::|.*\.localhost")
_BOOTSTRAP = files(__package__).joinpath("bootstrap.py").read_text("utf-8")


def reached_at(headers: Mapping[str, str], public: Address) -> Address | None:
    """The address that this visitor used, unless it would be of no use to anybody else."""
    host = headers.get("host", "")
    if not PLAIN_HOST.fullmatch(host):
        return None
    # A forged header misleads only whoever sent it.
    secure = headers.get("x-forwarded-proto", "").startswith("https")
    try:
        address = parse_address(f"http{'s' * secure}://{host}", default_port=80)
    except UnreadableAddress:
        return None
    if address.is_loopback or _OWN_MACHINE.fullmatch(address.host):
        return None
    # Only --advertise knows about a proxy that keeps quiet about TLS, its port or our path.
    through_proxy = address.host == public.host and address.port in (80, 443, public.port)
    is_partial = public.secure or public.path or not host.endswith(f":{address.port}")
    return public if through_proxy and is_partial else address


def address_for_guests(headers: Mapping[str, str], public: Address) -> Address:
    """The address to show to other people, on the wall or in a QR code."""
    used = reached_at(headers, public)
    # A machine can always look up its own name. Many phones cannot.
    own_name = socket.gethostname().lower().removesuffix(".local")
    if not used or (used.host.removesuffix(".local") == own_name and not used.secure):
        return public
    return used


@dataclass(frozen=True, slots=True)
class Invitation:
    """The commands that join a server, quoted so that sh, fish, cmd and PowerShell agree."""

    address: Address
    wheel: Wheel
    ticket: str | None

    @property
    def query(self) -> str:
        return f"?ticket={self.ticket}" if self.ticket else ""

    @property
    def wheel_url(self) -> str:
        return f"{self.address.page}{self.wheel.path}{self.query}"

    @property
    def join_command(self) -> str:
        # zsh takes an IPv6 address's brackets for a pattern.
        quote = '"' * (":" in self.address.host)
        return f"battleship join {quote}{self.address}{quote}"

    @property
    def uvx_command(self) -> str:
        return f'uvx --from "{self.wheel_url}" {self.join_command}'

    def python_command(self, python: str) -> str:
        url = f"{self.address.page}join.py{self.query}"
        fetch = f"u.build_opener(u.ProxyHandler({{}})).open('{url}',timeout=30).read()"
        # One line of Python has no room for `try`.
        excuse = f"sys.excepthook=lambda *_:sys.exit('{UNREACHABLE}')"
        return f'{python} -c "import sys,urllib.request as u; {excuse}; exec({fetch})"'

    @property
    def script(self) -> str:
        """What the Python command fetches and runs."""
        arguments = str(self.address), self.wheel_url, self.wheel.filename, self.wheel.sha256
        return f"{_BOOTSTRAP}\n\njoin{arguments!r}\n"

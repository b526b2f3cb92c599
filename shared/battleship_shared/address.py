"""Where a server is, and the one reader of the ways people write that."""

import re
import unicodedata
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

from battleship_shared import DEFAULT_PORT

_SECURE = {"": False, "http": False, "ws": False, "https": True, "wss": True}
_LABEL = re.compile(r"[\w-]{1,63}")
_OUR_PAGES = re.compile(r"(/(ws|wall|play|health|join\.py))?/*$")
_EXAMPLE = "Type one such as 192.168.1.20, den-pc.local or 192.168.1.20:9000."


class UnreadableAddress(ValueError):
    """Text that names no server. The message says what to type instead."""


@dataclass(frozen=True, slots=True)
class Address:
    """Where a server is."""

    host: str
    port: int = DEFAULT_PORT
    secure: bool = False
    path: str = ""
    """Where a proxy has mounted the server, such as /battleship."""

    def __str__(self) -> str:
        return self.page.rstrip("/") if self.secure or self.path else self._place

    @property
    def page(self) -> str:
        return f"http{self._rest}/"

    def play_page(self, **codes: str | None) -> str:
        """The browser client, with any of a `game` to join, a `link` code or a `host` link."""
        query = urlencode({name: code for name, code in codes.items() if code})
        return f"{self.page}play?{query}" if query else f"{self.page}play"

    @property
    def socket(self) -> str:
        return f"ws{self._rest}/ws"

    @property
    def is_loopback(self) -> bool:
        try:
            return ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    @property
    def _place(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def _rest(self) -> str:
        place = self._place.removesuffix(":443") if self.secure else self._place
        return f"{'s' * self.secure}://{place}{self.path}"


def parse_address(text: str, default_port: int = DEFAULT_PORT) -> Address:
    """Read `10.0.0.5`, `den-pc:9000`, `[::1]:9000`, `http://…/`, `wss://…` or a pasted command."""
    text = unicodedata.normalize("NFKC", text).replace("。", ".").strip().strip("\"'<>`")
    text = re.sub(r"^(\S*battleship\s+)?(join|watch)\s+", "", text)
    text = re.sub(r"\s*:\s*|\s+(?=[0-9]+$)", ":", text).rstrip(".,")
    scheme, _, rest = text.rpartition("://")
    if is_ip(rest) and ":" in rest:
        rest = f"[{rest}]"
    try:
        parts = urlsplit(f"//{rest}")
        host = (parts.hostname or "").rstrip(".")
    except ValueError:
        host = ""
    is_name = all(map(_LABEL.fullmatch, host.split("."))) and not re.fullmatch(r"[\d.]+", host)
    plain = text.isprintable() and " " not in text and "@" not in text
    if not (plain and scheme.lower() in _SECURE and (is_ip(host) or is_name)):
        raise UnreadableAddress(f"That is not an address. {_EXAMPLE}")
    try:
        port = parts.port
    except ValueError:
        port = 0
    if port == 0:
        raise UnreadableAddress(f"A port is a number from 1 to 65535. {_EXAMPLE}")
    secure = _SECURE[scheme.lower()]
    path = _OUR_PAGES.sub("", parts.path, count=1)
    return Address(host, port or (443 if secure else default_port), secure, path)


def is_ip(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return True

"""Who gets in: the password or else only those nearby, the host's key, and which web pages."""

import hmac
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from urllib.parse import urlsplit

from fastapi.datastructures import Headers

from battleship_server import config
from battleship_server.net.addresses import is_nearby
from battleship_server.net.origins import Origins
from battleship_server.net.rate_limit import Allowance
from battleship_shared import DEFAULT_PORT
from battleship_shared.address import is_ip, parse_address
from battleship_shared.errors import Refusal

_FORWARDED_FOR = re.compile(r'\bfor="?([^";,]*)', re.IGNORECASE)


class Gate:
    def __init__(
        self, password: str | None, host_key: str, advertised: str | None, port: int = DEFAULT_PORT
    ) -> None:
        self.password = _tidy(password) or None
        self.ticket = hmac.new(host_key.encode(), _tidy(password).encode(), "sha256").hexdigest()
        """Given to pages that asked for the password. It lets them watch and download, not play."""
        self.origins = Origins(advertised, port)
        self._host_key = host_key
        told = parse_address(advertised) if advertised else None
        # The server speaks no TLS, so whoever uses this name has come through a proxy.
        self._proxy_name = told.host if told and told.secure else None
        self._guesses = lru_cache(10_000)(_fresh_allowance)
        self._link_guesses = lru_cache(10_000)(_fresh_allowance)

    def is_host(self, key: str | None) -> bool:
        return _same(key, self._host_key)

    def is_ticket(self, ticket: str | None) -> bool:
        return _same(ticket, self.ticket)

    def check_nearby(self, address: str, headers: Headers | None = None) -> None:
        """Without a password, refuse a peer unless it and all that it forwards for are nearby.

        A proxy's headers can only keep a guest out, so forging them gains nothing.
        """
        if self.password:
            return
        headers = headers or Headers()
        forwarded = _forwarded_for(headers)
        is_hidden = not forwarded and _host_of(headers.get("host", "")) == self._proxy_name
        if is_hidden or not all(map(is_nearby, [address, *forwarded])):
            raise Refusal(
                "not_allowed",
                "This game has no password, so it admits only its own network. "
                "Ask the host to set one with --password.",
            )

    def check_password(self, guess: str | None, address: str, who: str | None) -> None:
        """Refuse a wrong password. Guesses are rationed by address and name, to spare others.

        A wide ceiling for the whole address stops a guesser who changes name each time.
        """
        if self.password is None:
            return
        if not (guess := _tidy(guess)):
            raise Refusal("wrong_password", "This game has a password. Ask the host for it.")
        allowances = self._guesses(address, (who or "")[:50]), self._guesses(address, None)
        if not all(allowance.available for allowance in allowances):
            raise Refusal("rate_limited", "Too many wrong passwords. Wait a few seconds.")
        if not _same(guess, self.password):
            for allowance in allowances:
                allowance.spend()
            raise Refusal("wrong_password", "That is not the password. Ask the host for it.")

    @contextmanager
    def guessing_link(self, address: str) -> Iterator[None]:
        """Ration wrong link codes by address, under a ceiling for the whole server."""
        allowances = self._link_guesses(address, ""), self._link_guesses("", None)
        if not all(allowance.available for allowance in allowances):
            raise Refusal("rate_limited", "Too many wrong codes. Wait a few seconds.")
        try:
            yield
        except Refusal:
            for allowance in allowances:
                allowance.spend()
            raise


def _fresh_allowance(_address: str, who: str | None) -> Allowance:
    if who is None:
        return Allowance(config.ADDRESS_GUESS_RATE, config.ADDRESS_GUESS_BURST)
    return Allowance(config.GUESS_RATE, config.GUESS_BURST)


def _tidy(password: str | None) -> str:
    """A password less stray spaces and line ends, with its accents composed in one way."""
    return unicodedata.normalize("NFC", password or "").strip()


def _forwarded_for(headers: Headers) -> list[str]:
    lines = headers.getlist("x-forwarded-for") + headers.getlist("x-real-ip")
    lines += _FORWARDED_FOR.findall(",".join(headers.getlist("forwarded")))
    hops = [hop.strip() for line in lines for hop in line.split(",")]
    return [hop if is_ip(hop) else _host_of(hop) for hop in hops]


def _same(offered: str | None, secret: str) -> bool:
    return offered is not None and hmac.compare_digest(offered.encode(), secret.encode())


def _host_of(address: str) -> str:
    try:
        return urlsplit(address if "://" in address else f"//{address}").hostname or ""
    except ValueError:
        return ""

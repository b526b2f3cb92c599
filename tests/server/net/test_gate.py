"""The password, proxies without one, and which web pages may use the socket."""

from contextlib import nullcontext

import httpx
import pytest
from fastapi.datastructures import Headers
from websockets.asyncio.client import connect

from battleship_server.config import ADDRESS_GUESS_BURST, GUESS_BURST
from battleship_server.net import rate_limit
from battleship_server.net.gate import Gate
from battleship_shared.errors import Refusal
from tests.support.patience import PATIENCE
from tests.support.players import Player
from tests.support.ssh import ssh as ssh

SPELLINGS = ["sésame", " sésame ", "sésame\r", "se\u0301same"]


@pytest.fixture
def gate(monkeypatch):
    """With time standing still, so that no allowance refills."""
    monkeypatch.setattr(rate_limit, "time", type("Still", (), {"monotonic": lambda: 0}))
    return Gate("sésame", "host-key", "https://games.example")


def outcome(gate, guess, address, name):
    try:
        gate.check_password(guess, address, name)
    except Refusal as refusal:
        return refusal.code
    return "admitted"


@pytest.mark.parametrize("name", ["Ada", None], ids=["player", "spectator"])
@pytest.mark.parametrize("password", [None, "", "sesame"])
async def test_the_socket_needs_the_password(guarded_server, name, password):
    stranger = Player(guarded_server, name, password=password)
    assert (await stranger.connect())["code"] == "wrong_password"
    await stranger.socket.wait_closed()
    assert len(stranger.frames) == 1


async def test_a_token_does_not_replace_the_password_but_the_host_key_does(guarded_server, arrive):
    ada = await arrive(guarded_server, password="sésame")
    del ada.hello["password"]
    assert (await ada.connect())["code"] == "wrong_password"
    await arrive(guarded_server, host_key=guarded_server.host_key)


async def test_a_pages_ticket_lets_it_watch_but_not_play(guarded_server, arrive):
    ticket = Gate("sésame", guarded_server.host_key, None).ticket
    await arrive(guarded_server, None, password=ticket)
    assert (await Player(guarded_server, "Lin", password=ticket).connect())["type"] == "error"


def test_the_api_and_pages_need_the_password_but_health_does_not(guarded_server):
    with httpx.Client(base_url=guarded_server.url, trust_env=False, timeout=PATIENCE) as web:
        assert web.get("/health").status_code == 200
        for path in ("/api/standings", "/api/games.csv", "/api/tournaments/AAAA", "/", "/wall"):
            refused = web.get(path)
            assert (refused.status_code, refused.headers["www-authenticate"][:5]) == (401, "Basic")
            assert web.get(path, auth=(path, "wrong")).status_code == 401
            assert web.get(path, headers={"authorization": "Basic ="}).status_code == 401
            admitted = web.get(path, auth=("anyone", "sésame")).status_code
            assert admitted == (404 if "AAAA" in path else 200)
        guesses = (web.get("/", auth=("guesser", "wrong")).status_code for _ in range(100))
        assert 429 in guesses


@pytest.mark.parametrize("chosen", SPELLINGS)
def test_stray_spaces_and_composition_make_no_other_password(gate, chosen):
    untidy = Gate(chosen, "host-key", None)
    assert {outcome(untidy, typed, "nat", "Ada") for typed in SPELLINGS} == {"admitted"}
    assert outcome(untidy, "sé same", "nat", "Ada") == "wrong_password"
    assert untidy.ticket == gate.ticket


def test_a_blank_password_is_none():
    assert Gate(" \r", "host-key", None).password is None


async def test_an_untidy_password_works_on_every_way_in(start_server, arrive, ssh):
    server, typed = start_server("--password", "sésame\r", "--ssh", "0"), " se\u0301same "
    await arrive(server, password=typed)
    assert httpx.get(server.url, auth=("", typed), trust_env=False, timeout=PATIENCE).is_success
    guest = await ssh.plain(server, "Ada")
    await guest.hears("The game's password:")
    await guest.asks(typed, "Your word:")


@pytest.mark.parametrize(
    ("lines", "admitted"),
    [
        ("host: 192.168.1.5:9000", True),
        ("host: games.example", False),
        ("host: games.example|x-forwarded-for: 192.168.1.9", True),
        ("x-forwarded-for: fd00::9, 10.0.0.9:4711", True),
        ("x-forwarded-for: 192.168.1.9, 203.0.113.9", False),
        ("x-forwarded-for: 192.168.1.9|x-forwarded-for: 203.0.113.9", False),
        ("x-forwarded-for: 192.168.1.9|x-real-ip: 2001:db8::9", False),
        ('forwarded: for="[fd00::9]:4711";proto=https, for=10.0.0.9', True),
        ('forwarded: for=10.0.0.9, proto=https;For="[2001:db8::9]"', False),
        ("forwarded: for=_hidden", False),
    ],
)
def test_without_a_password_a_proxy_may_forward_only_those_nearby(gate, lines, admitted):
    headers = Headers(raw=[tuple(line.encode().split(b": ")) for line in lines.split("|")])
    gate.check_nearby("127.0.0.1", headers)
    with nullcontext() if admitted else pytest.raises(Refusal, match="set one"):
        Gate(None, "host-key", "https://games.example").check_nearby("127.0.0.1", headers)


def test_one_guests_typos_lock_out_nobody_else_at_their_address(gate):
    guesses = [outcome(gate, "typo", "nat", "Ada") for _ in range(1000)]
    assert guesses.count("wrong_password") == GUESS_BURST
    assert outcome(gate, "sésame", "nat", "Ada") == "rate_limited"
    assert outcome(gate, "sésame", "nat", "Lin") == "admitted"


def test_changing_name_does_not_buy_endless_guesses(gate):
    guesses = [outcome(gate, "guess", "nat", f"Name {number}") for number in range(1000)]
    assert guesses.count("wrong_password") == ADDRESS_GUESS_BURST
    assert outcome(gate, "sésame", "elsewhere", "Lin") == "admitted"


async def test_without_a_password_a_forwarded_stranger_is_told_why_on_the_socket(shared_server):
    url, headers = shared_server.socket_url, {"x-forwarded-for": "203.0.113.9"}
    async with connect(url, proxy=None, additional_headers=headers, open_timeout=PATIENCE) as line:
        await line.send('{"type":"hello","protocol":1}')
        assert '"code":"not_allowed"' in await line.recv()

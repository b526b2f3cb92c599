"""Getting in: names, tokens, trust, and the reasons for failing."""

import asyncio
import json
import shlex
import shutil
import socket
import ssl
import subprocess
from contextlib import asynccontextmanager

import pytest
from websockets.asyncio.server import serve

from battleship_client.errors import GaveUp, SessionError
from battleship_client.session.sign_in import SignIn
from battleship_client.session.sockets import open_socket
from battleship_client.session_plan import SessionPlan
from battleship_client.settings import Settings
from battleship_shared import IDENTITY_HEADER
from battleship_shared.address import Address, parse_address


class Answers:
    def __init__(self, *answers):
        self.left = list(answers)
        self.asked = []

    async def prompt(self, question, problem, *, secret):
        self.asked.append(f"{problem} {question}".strip())
        return self.left.pop(0) if self.left else None

    tell = print

    async def confirm(self, question):
        return await self.prompt(question, "", secret=False)

    async def name_is_taken(self, problem):
        return await self.prompt("Is it you?", problem, secret=False)


async def enter(home, address, *answers, **plan):
    """The name welcomed, and the prompter asked on the way."""
    player = Answers(*answers)
    sign_in = SignIn(SessionPlan("join", **plan), Settings(home), player)
    opened, welcome = await sign_in.connect(parse_address(str(address)), 20)
    await opened.socket.close()
    return welcome.name, player.asked


@asynccontextmanager
async def pretender(identity, reply=None, **options):
    """A server that claims an identity, notes the hellos it gets, and gives one reply."""
    hellos = []

    async def handle(connection):
        async for frame in connection:
            hellos.append(json.loads(frame))
            if not reply:
                return
            await connection.send(json.dumps(reply))

    def stamp(connection, request, response):
        if identity:
            response.headers[IDENTITY_HEADER] = identity

    async with serve(handle, "127.0.0.1", 0, process_response=stamp, **options) as server:
        yield Address(*server.sockets[0].getsockname()), hellos


async def test_a_name_and_a_password_are_asked_for_once(start_server, home):
    server = start_server("--password", "sesame")
    name, asked = await enter(home, server.address, "x" * 30, "Ada", "wrong", "sesame")
    assert name == "Ada"
    assert "at most 20" in asked[1]
    assert "not the password" in asked[3]
    assert await enter(home, server.address) == ("Ada", [])
    assert await enter(home, server.address, name="Lin") == ("Lin", [])
    assert await enter(home, server.address) == ("Ada", []), "--name is for one terminal"


async def test_secrets_that_no_server_could_take_do_not_stop_the_client(shared_server, home):
    await enter(home, shared_server.address, name="Odd secrets")
    with Settings(home).editing() as saved:
        for known in saved.servers.values():
            known.password, known.tokens["fresh"] = "\ud800", "x" * 300
    assert await enter(home, shared_server.address, name="Fresh") == ("Fresh", [])


async def test_a_token_is_saved_before_it_is_sent(home):
    async with pretender("lossy") as (address, hellos):
        for _ in range(2):
            with pytest.raises(SessionError, match="did not answer"):
                await enter(home, address, name="Ada")
    assert hellos[0]["token"] == hellos[1]["token"]


async def test_no_secret_goes_to_a_new_address_unasked(start_server, home):
    server = start_server("--password", "sesame")
    await enter(home, server.address, name="Ada", password="sesame")
    (identity,) = Settings(home).saved.servers
    async with pretender(identity) as (address, hellos):
        for name in ("Ada", "Someone new"):
            with pytest.raises(GaveUp):
                await enter(home, address, False, name=name)
    assert hellos == []

    moved = f"localhost:{server.port}"
    assert len((await enter(home, moved, True))[1]) == 1
    assert await enter(home, moved) == ("Ada", [])


async def test_each_failure_names_its_cause(home):
    async def cause(address):
        with pytest.raises(SessionError) as error:
            await enter(home, address, name="Ada")
        return str(error.value)

    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert "Nothing is answering" in await cause(Address(*unused.getsockname()))
    async with pretender(None) as (address, _):
        assert "not a Battleship server" in await cause(address)
        assert "does not speak TLS" in await cause(f"wss://{address}")
    async with pretender(None, process_request=lambda c, _: c.respond(200, "hi")) as (address, _):
        assert "not a Battleship server" in await cause(address)
    async with pretender(None, process_request=lambda c, _: c.transport.abort()) as (address, _):
        assert "hung up without an answer. It may be full" in await cause(address)
    newer = {"type": "error", "id": None, "code": "bad_protocol", "message": "Protocol 2\x1b[2J."}
    async with pretender("newer", newer) as (address, _):
        assert await cause(address) == "Protocol 2[2J."
    async with pretender("odd", {"type": "welcome", "name": []}) as (address, _):
        assert "another release" in await cause(address)


async def test_a_guest_who_is_slow_to_say_hello_still_hears_that_the_server_is_full(
    start_server, arrive, home, monkeypatch
):
    async def open_and_stall(address, timeout):
        opened = await open_socket(address, timeout)
        await opened.socket.wait_closed()
        return opened

    monkeypatch.setattr("battleship_client.session.sign_in.open_socket", open_and_stall)
    await arrive(server := start_server("--limit", "connections=1"))
    with pytest.raises(SessionError, match="The server is full"):
        await enter(home, server.address, name="Ada")


async def test_proxy_variables_divert_nothing(shared_server, home, monkeypatch):
    from battleship_client.discovery import probe

    async with pretender(None) as (proxy, _):
        for name in ("http_proxy", "https_proxy", "all_proxy", "ws_proxy"):
            monkeypatch.setenv(name, f"http://{proxy}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert (await enter(home, shared_server.address, name="Unproxied"))[0] == "Unproxied"
        assert await probe(parse_address(shared_server.address))


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
async def test_wss_works_through_a_tls_proxy(shared_server, home, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = shlex.split("openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=test -addext")
    files = ["-keyout", key, "-out", certificate]
    subprocess.run(
        [*request, "subjectAltName=IP:127.0.0.1", *files], check=True, capture_output=True
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)

    async def pipe(reader, writer):
        while data := await reader.read(4096):
            writer.write(data)
        writer.close()

    async def relay(reader, writer):
        back_reader, back_writer = await asyncio.open_connection("127.0.0.1", shared_server.port)
        await asyncio.gather(pipe(reader, back_writer), pipe(back_reader, writer))

    proxy = await asyncio.start_server(relay, "127.0.0.1", 0, ssl=context)
    address = f"wss://127.0.0.1:{proxy.sockets[0].getsockname()[1]}"
    with pytest.raises(SessionError, match="not trusted"):
        await enter(home, address, name="Secure")
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert (await enter(home, address, name="Secure"))[0] == "Secure"
    proxy.close()


@pytest.mark.parametrize("how", ["typed", "found", "moved"])
async def test_a_host_key_goes_only_to_an_address_that_the_player_typed(home, how):
    welcome = {"type": "welcome", "name": "Ada", "token": None, "host": False}
    welcome |= {"server": "The den", "game": None}
    async with pretender("den", welcome) as (first, _), pretender("den", welcome) as (last, hellos):
        plan = SessionPlan("join", name="Ada", host_key="key")
        plan = plan.visiting(first if how == "moved" else last, was_found=how == "found")
        settings = Settings(home)
        sign_in = SignIn(plan, settings, Answers(True))
        for address in (plan.address, last):
            opened, _ = await sign_in.connect(address, 20)
            await opened.socket.close()
    assert {hello.get("host_key") for hello in hellos} == {"key" if how == "typed" else None}
    assert any("host key was not sent" in it for it in settings.warnings) == (how != "typed")

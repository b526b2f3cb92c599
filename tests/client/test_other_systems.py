"""Faults of Windows, macOS and private certificates, brought about on purpose."""

import asyncio
import errno
import json
import shutil
import ssl
import subprocess
from pathlib import Path

import pytest

from battleship_client import discovery, terminal
from battleship_client.errors import Unreachable
from battleship_client.session import sockets
from battleship_client.settings import Settings
from battleship_shared.address import parse_address
from tests.support.fake_server import fake_server, view
from tests.support.programs import command, environment


async def explanation(monkeypatch, number, winerror=None):
    def fail(*_, **__):
        error = OSError(number, "as the system words it")
        error.winerror = winerror
        raise error

    monkeypatch.setattr(sockets, "_Connect", fail)
    with pytest.raises(Unreachable) as raised:
        await sockets.open_socket(parse_address("127.0.0.1:9"), 1)
    return str(raised.value)


@pytest.mark.parametrize(
    ("winerror", "words"), [(121, "timed out"), (1231, "no route"), (1232, "no route")]
)
async def test_windows_numbers_are_not_taken_for_a_refusal(monkeypatch, winerror, words):
    assert words in await explanation(monkeypatch, errno.EINVAL, winerror)


@pytest.mark.parametrize("system", ["Darwin", "Linux"])
async def test_only_a_mac_is_told_of_the_local_network_permission(monkeypatch, system):
    monkeypatch.setattr("platform.system", lambda: system)
    said = await explanation(monkeypatch, errno.EHOSTUNREACH)
    assert ("Local Network" in said) == (system == "Darwin")


def test_settings_are_saved_once_a_virus_scanner_lets_go(home, monkeypatch):
    replace, refusals = Path.replace, [PermissionError(errno.EACCES, "in use")] * 2

    def held(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", held)
    with (settings := Settings(home)).editing() as saved:
        saved.name = "Zoë"
    assert (settings.warnings, refusals, Settings(home).saved.name) == ([], [], "Zoë")


@pytest.mark.parametrize("number", [errno.EPIPE, errno.EINVAL])
def test_a_closed_pipe_is_known_by_either_systems_number(monkeypatch, number):
    class Closed:
        def write(self, _):
            raise OSError(number, "closed")

    with monkeypatch.context() as patch, pytest.raises(terminal.OutputClosed):
        patch.setattr("sys.stdout", Closed())
        terminal.write_line("Connected.")


async def test_the_plain_client_leaves_quietly_when_nobody_reads_it(home):
    async with fake_server(view()) as server:
        line = command("battleship_client", ("join", server.address, "--name", "Ada"), None)
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen(line, env=environment(home, None, {}), **pipes) as client:
            await asyncio.to_thread(client.stdout.readline)
            client.stdout.close()
            await server.send(view("A1", "B2"))
            assert await asyncio.to_thread(client.wait, 40) == 0
            assert client.stderr.read() == b""


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl is not installed")
async def test_the_probe_trusts_what_ssl_cert_file_names(tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=den"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*make.split(), *files], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)

    async def answer(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        body = json.dumps({"name": "The den", "identity": "den"})
        writer.write(f"HTTP/1.1 200 OK\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        writer.close()

    async with await asyncio.start_server(answer, "127.0.0.1", 0, ssl=tls) as server:
        address = parse_address(f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}")
        assert await discovery.probe(address) is None
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert (await discovery.probe(address)).name == "The den"

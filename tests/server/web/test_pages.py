"""The front page's commands, and who may fetch what."""

import html
import re

import httpx
import pytest

from battleship_server.web.invitation import reached_at
from battleship_server.web.security_headers import security_headers
from battleship_server.web.static_files import Files
from battleship_shared.address import parse_address
from tests.support.patience import PATIENCE

PUBLIC = parse_address("192.168.1.20:9000")
ROOT = Files().root


def get(server, path, **options):
    return httpx.get(f"{server.url}/{path}", trust_env=False, timeout=PATIENCE, **options)


def commands(page):
    found = re.findall(r'data-command="(\w+)">(.*?)<', page.text)
    return {name: html.unescape(command) for name, command in found}


@pytest.mark.parametrize(
    ("headers", "address"),
    [
        ({"host": "10.0.0.5:9000"}, "10.0.0.5:9000"),
        ({"host": "Den-PC.local"}, "den-pc.local:80"),
        ({"host": "[fd00::5]:9001"}, "[fd00::5]:9001"),
        ({"host": "den.example", "x-forwarded-proto": "https"}, "https://den.example"),
    ],
)
def test_a_guest_is_given_the_address_that_their_browser_used(headers, address):
    assert str(reached_at(headers, PUBLIC)) == address


@pytest.mark.parametrize(
    "host",
    [
        *("localhost:9000", "127.0.0.1:9000", "[::1]:9000", "0.0.0.0:9000", "app.localhost"),
        *("", "den:0", "den:99999", "-den", "den/$(id)", "den';id;'", "[fe80::1%`id`]", "a b"),
    ],
)
def test_a_host_that_is_loopback_or_unsafe_in_a_shell_is_not_passed_on(host):
    assert reached_at({"host": host}, PUBLIC) is None


def test_the_advertised_address_supplies_a_proxys_scheme_and_path():
    public = parse_address("https://den.example/battleship")
    assert reached_at({"host": "den.example"}, public) == public


def test_the_advertised_address_supplies_the_port_that_a_proxy_left_out():
    public = parse_address("den:8080")
    assert reached_at({"host": "den"}, public) == public


def test_every_command_names_the_address_used(shared_server):
    offered = commands(get(shared_server, "", headers={"host": "[fd00::5]:9001"}))
    assert offered["installed"] == 'battleship join "[fd00::5]:9001"'
    assert offered["uvx"].startswith('uvx --from "http://[fd00::5]:9001/wheel/')
    assert "'http://[fd00::5]:9001/join.py'" in offered["unix"]
    assert offered["windows"] == offered["unix"].replace("python3", "py")
    assert offered["store"] == offered["unix"].replace("python3", "python")


def test_a_password_closes_every_page_and_the_ticket_opens_them(start_server):
    server = start_server("--password", "sesame", "--advertise", "den-pc:9000")
    front = get(server, "", auth=("", "sesame"))
    assert "sesame" not in front.text
    assert commands(front)["installed"] == "battleship join den-pc:9000"
    ticket = re.search(r"ticket=(\w+)", commands(front)["unix"])[1]
    links = re.findall(r'(?:href|src)="(.*?)"', front.text)
    links.remove("play")
    assert {link.split("/")[0].split("?")[0] for link in links} == {
        *("api", "static", "wall", "join.py", "wheel")
    }
    for link in [f"?ticket={ticket}", *links]:
        allowed = get(server, link)
        assert allowed.status_code == 200
        assert "default-src 'none'" in allowed.headers["content-security-policy"]
        # A browser fetches an icon again by itself, perhaps from another server at that address.
        assert (ticket in link) != link.startswith("static/")
        assert ticket not in link or get(server, link.replace(ticket, "open")).status_code == 401


@pytest.mark.parametrize(
    "path",
    ["{}/none.js", "{}/..%2Fpages.py", "static/0/common/board.js", "wheel/0/battleship_lan.whl"],
)
def test_only_the_pages_own_files_are_served(shared_server, path):
    assert get(shared_server, path.format(ROOT)).status_code == 404


def test_a_wall_that_the_socket_will_refuse_says_what_to_do(shared_server):
    assert "--advertise" in get(shared_server, "wall", headers={"host": "den.example"}).text
    assert "--advertise" not in get(shared_server, "wall").text


@pytest.mark.parametrize(
    ("host", "sources"),
    [
        ("10.0.0.5:9000", "'self' ws://10.0.0.5:9000 wss://10.0.0.5:9000"),
        ("den", "'self' ws://den:* wss://den:*"),
        ("[fd00::5]:9000", "'self' ws: wss:"),
        ("den; script-src *", "'self'"),
        ("*", "'self'"),
    ],
)
def test_a_page_may_open_its_own_socket_and_a_host_header_adds_nothing_else(host, sources):
    policy = security_headers({"host": host})["Content-Security-Policy"]
    assert f"connect-src {sources}; " in policy
    assert policy.count("script-src") == 1


def test_a_file_is_compressed_and_kept_while_the_pages_that_name_it_are_not(shared_server):
    first = get(shared_server, f"{ROOT}/common/board.js")
    plain = get(shared_server, f"{ROOT}/common/board.js", headers={"accept-encoding": "identity"})
    assert first.content == plain.content
    assert first.num_bytes_downloaded < plain.num_bytes_downloaded / 2
    assert "immutable" in first.headers["cache-control"]
    for page in (get(shared_server, path) for path in ("", "play", "wall")):
        assert page.headers["cache-control"] in ("no-cache", "no-store")
        assert set(re.findall(r"static/\w+", page.text)) == {ROOT}


def test_a_change_to_any_file_moves_them_all(monkeypatch, tmp_path):
    monkeypatch.setattr("battleship_server.web.static_files.files", lambda _package: tmp_path)
    (tmp_path / "play").mkdir()
    roots = set()
    for name, text in (("a.js", "1"), ("a.js", "2"), ("b.css", "")):
        (tmp_path / "play" / name).write_text(text)
        roots.add(Files().root)
    assert len(roots) == 3


def test_the_players_page_names_its_modules_and_the_version_that_health_gives(shared_server):
    page = get(shared_server, "play").text
    assert f'<link rel="modulepreload" href="{ROOT}/play/state/session.js">' in page
    assert f'data-version="{get(shared_server, "health").json()["page_version"]}"' in page

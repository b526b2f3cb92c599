"""What holds for every HTTP route: who is admitted, HEAD, and the secrecy of fleets."""

import base64
import re
import shutil
from functools import cache
from unittest.mock import Mock

import httpx
import pytest

from battleship_server.web.app import make_app
from battleship_server.web.static_files import Files
from battleship_server.web.wheel import own_wheel
from tests.server.test_secrecy import COMMON, TWINS
from tests.support.patience import PATIENCE
from tests.support.players import FLEET, SHIP_CELLS, start_tournament

STATIC, ROOT = "/static/{version}/{path}", Files().root
OPEN = {"/health", "/play", STATIC, "/why-no-socket", "/ws", "/play/", "/wall/"}


@cache
def routes():
    return make_app(Mock()).openapi()["paths"].keys()


def urls(tournament="NONE", game="GAME"):
    """Some addresses for each route. A route that is not listed here fails these tests."""
    found = {
        **{path: [path] for path in ("/", "/health", "/play", "/wall", "/join.py", "/ticket")},
        **{path: [path] for path in ("/ws", "/play/", "/wall/")},
        "/why-no-socket": ["/why-no-socket?origin=http://den"],
        STATIC: [f"/{ROOT}/common/board.js"],
        "/wheel/{digest}/{filename}": [f"/{own_wheel().path}"],
        "/api/catalogue": ["/api/catalogue"],
        "/api/{name}.csv": ["/api/games.csv", "/api/standings.csv?span=all-time"],
        "/api/qr": ["/api/qr", f"/api/qr?game={game}"],
        "/api/standings": ["/api/standings", "/api/standings?span=all-time&computer=true"],
        "/api/tournaments/{code}": [f"/api/tournaments/{tournament}"],
    }
    assert found.keys() == routes()
    return found


def browser(server, **options):
    return httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE, **options)


def test_only_what_tells_nothing_of_the_night_is_served_without_the_password(start_server):
    with browser(start_server("--password", "sesame", "--name", "Hideout")) as stranger:
        for route, paths in urls().items():
            for answer in map(stranger.get, paths):
                assert (answer.status_code == 401) == (route not in OPEN), route
                assert route == "/health" or "Hideout" not in answer.text
        for path in ("common/..%2Fwall/wall.js", "__init__.py"):
            assert stranger.get(f"/{ROOT}/{path}").status_code == 404


def test_without_a_password_no_route_serves_the_internet_through_a_proxy(shared_server):
    with browser(shared_server, headers={"x-forwarded-for": "203.0.113.9"}) as stranger:
        for path, *_ in urls().values():
            for accept in ("text/html", "*/*"):
                answer = stranger.get(path, headers={"accept": accept})
                assert (answer.status_code, "host to set one" in answer.text) == (403, True), path
                assert "www-authenticate" not in answer.headers


@pytest.mark.parametrize("password", ["sésame", ""])
def test_head_is_answered_as_get_is(start_server, password):
    # On one connection, a body after a HEAD would spoil the next answer.
    with browser(start_server("--password", "sésame"), auth=("", password)) as guest:
        for path, *_ in urls().values():
            head, get = guest.head(path), guest.get(path)
            assert (head.status_code, head.headers.keys()) == (get.status_code, get.headers.keys())
            assert head.headers.get("content-type") == get.headers.get("content-type")


def test_whoever_lacks_the_password_is_answered_in_their_own_terms(start_server):
    with browser(start_server("--password", "Noël")) as guest:
        for encoding in ("utf-8", "latin-1"):
            basic = base64.b64encode("Zoë:Noël".encode(encoding)).decode()
            assert guest.get("/wall", headers={"authorization": f"Basic {basic}"}).is_success
        assert guest.get("/wall", headers={"authorization": "Basic !"}).status_code == 401

        for path in ("/", "/wall"):
            form = guest.get(path, headers={"accept": "text/html"})
            assert "<form" in form.text and "www-authenticate" not in form.headers
        person = guest.get("/wall?prompt", auth=("", "Noel"), headers={"accept": "text/html"})
        assert "<p>That is not the password." in person.text
        assert person.headers["www-authenticate"].startswith("Basic")
        page = guest.get("/api/catalogue", headers={"x-requested-with": "fetch"})
        assert "password" in page.json()["detail"]
        assert "www-authenticate" not in page.headers


@pytest.mark.parametrize("rules", ["classic", "advanced-salvo"])
async def test_two_fleets_that_earn_the_same_answers_give_the_same_pages(
    start_server, arrive, tmp_path, rules
):
    """Each world starts from a copy of one server's data, so that even the codes are the same."""
    server = start_server()
    hider, seeker = await arrive(server), await arrive(server)
    tournament = await start_tournament([hider, seeker], rules=rules)
    game = (await hider.sees(phase="placing"))["game"]
    server.kill()
    shutil.copytree(server.data, tmp_path / "fork")

    def everything():
        paths = [path for paths in urls(tournament, game).values() for path in paths]
        paths.remove("/ws")
        with browser(server, follow_redirects=True) as spy:
            answers = [spy.get(path).raise_for_status().content for path in paths]
        times = rb'(data-date="|"finished_at":)[\d.]+|\d{4}-\d\d-\d\d[ T][\d:+-]+'
        return [re.sub(times, b"", answer) for answer in answers]

    async def world(hidden):
        shutil.rmtree(server.data)
        shutil.copytree(tmp_path / "fork", server.data)
        server.start()
        for player, fleet in ((hider, hidden), (seeker, FLEET)):
            await player.connect()
            await player.place(fleet)
        seen = [everything()]
        for turn in range(2 if "salvo" in rules else 6):
            views = [await player.sees(phase="battle", turn=turn) for player in (hider, seeker)]
            is_seeking = views[1]["to_move"] == views[1]["you"]
            mover, order = (seeker, COMMON) if is_seeking else (hider, SHIP_CELLS)
            await mover.fire(*mover.next_cells(order))
        seen.append(everything())
        await seeker.do("resign", game=game)
        await seeker.do("lobby")
        await seeker.until(lambda: seeker.lobby["tournaments"][0]["champion"])
        seen.append(everything())
        server.kill()
        return seen

    one, other = [await world(twin) for twin in TWINS]
    assert one == other
    assert one[1] != one[2], "the pages do follow the game"

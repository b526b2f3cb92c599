"""The catalogue and the QR codes."""

import socket
from itertools import combinations, product

import httpx
import pytest

from battleship_server.web.api import qr_picture
from battleship_shared.errors import Refusal
from battleship_shared.rules import HOUSE_RULES, LEVELS, RULE_SETS, SHIPS, make_rules
from tests.support.patience import PATIENCE


def get(server, path, **options):
    return httpx.get(f"{server.url}/api/{path}", trust_env=False, timeout=PATIENCE, **options)


def test_the_catalogue_allows_exactly_the_tables_that_the_rules_do(shared_server):
    catalogue = get(shared_server, "catalogue").json()
    house_rules = {rule["name"]: rule for rule in catalogue["house_rules"]}
    ship_names = {names["name"]: names for names in catalogue["ship_names"]}
    assert [it["name"] for it in catalogue["rule_sets"]] == list(RULE_SETS)
    assert [it["name"] for it in catalogue["levels"]] == list(LEVELS)
    choices = [it for size in range(len(HOUSE_RULES) + 1) for it in combinations(HOUSE_RULES, size)]
    for rules, chosen, ships in product(RULE_SETS, choices, SHIPS):
        offered = rules in ship_names[ships]["rule_sets"] and all(
            rules in house_rules[rule]["rule_sets"] and ships in house_rules[rule]["ship_names"]
            for rule in chosen
        )
        offered &= not any({*house_rules[rule]["excludes"]} & {*chosen} for rule in chosen)
        if offered:
            make_rules(rules, chosen, ships)
        else:
            with pytest.raises(Refusal):
                make_rules(rules, chosen, ships)


def test_a_qr_code_has_an_address_that_a_phone_can_reach_and_no_secret(start_server):
    server = start_server("--password", "sesame", "--advertise", "192.168.1.20:9000")
    for host, query, url in [
        ("localhost:9000", "", "http://192.168.1.20:9000/play"),
        (f"{socket.gethostname()}:9000", "?game=ABCD", "http://192.168.1.20:9000/play?game=ABCD"),
        ("10.0.0.5:8000", "?link=QWERTY&ticket=x", "http://10.0.0.5:8000/play?link=QWERTY"),
        ('"><script>', "", "http://192.168.1.20:9000/play"),
    ]:
        code = get(server, f"qr{query}", auth=("", "sesame"), headers={"host": host})
        assert (code.headers["content-type"], code.content) == ("image/svg+xml", qr_picture(url))
    for junk in ("<svg>", "A" * 64):
        assert get(server, "qr", params={"game": junk}, auth=("", "sesame")).status_code == 422


@pytest.mark.parametrize("path", ["standings", "games.csv", "tournaments/CODE"])
def test_a_site_that_points_its_name_at_the_server_cannot_read_who_has_played(shared_server, path):
    forged = {"Host": "evil.example", "X-Forwarded-Host": "localhost", "X-Forwarded-Proto": "https"}
    assert get(shared_server, path, headers=forged).status_code == 403

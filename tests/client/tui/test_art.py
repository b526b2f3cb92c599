"""Every cell can be drawn at every size, and no two marks need colour to tell them apart."""

import re
from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest

from battleship_client import terminal
from battleship_client.model.marks import Hull, Square, mark_fleet
from battleship_client.tui.game.art.cells import Look, draw_cell
from battleship_client.tui.game.board import SCALES
from battleship_client.tui.look.palettes import PALETTES
from battleship_client.words.game import percent
from battleship_shared.fleet import random_fleet
from battleship_shared.rules import make_rules

HULL = Hull("Cruiser", 3, is_across=True)
MARKS = {
    "water": Look(Square(), 0),
    "aim": Look(Square(), 0, is_aimed=True),
    "pick": Look(Square(), 0, "pick"),
    "miss": Look(Square("miss"), 0),
    "last miss": Look(Square("miss", is_last=True), 0),
    "hit": Look(Square("hit"), 0),
    "hit on the Carrier": Look(Square("hit", "Carrier"), 0),
    "hit on the Cruiser": Look(Square("hit", "Cruiser"), 0),
    "debris": Look(Square("sunk", "Cruiser"), 0),
    "stern": Look(Square("ship", "Cruiser", HULL, 0), 0),
    "bow": Look(Square("ship", "Cruiser", HULL, 2), 0),
    "wreck": Look(Square("sunk", "Cruiser", HULL, 2), 0),
    "illegal": Look(Square("ship", "Cruiser", HULL, 2), 0, "illegal"),
    "called": Look(Square("called", volley=12), 0, hits=1),
    "guess": Look(Square("called", volley=12), 0, guess="x", hits=1),
    "open guess": Look(Square(), 0, guess="x"),
    "aimed guess": Look(Square(), 0, is_aimed=True, guess="x"),
    "doubted guess": Look(Square("called", volley=12), 0, guess="x!", hits=1),
}
REVIEW_MARKS = {
    **{name: MARKS[name] for name in ("miss", "hit", "debris", "wreck")},
    "spent": Look(Square("called", volley=12), 0, "spent", hits=1),
    "odds": Look(Square(), 0, heat=4, chance="12"),
    "sure": Look(Square(), 0, heat=7, chance="100"),
    "the shot": Look(Square(), 0, is_aimed=True, heat=4, chance="12"),
    "no chance": Look(Square(), 0, heat=0, chance="0"),
    "the clock's shot": Look(Square(), 0, is_aimed=True, heat=4, chance="12", is_by_clock=True),
    "the best cell": Look(Square(), 0, heat=4, chance="12", is_best=True),
}


def text_of(look, scale, palette):
    return tuple("".join(part.text for part in row) for row in draw_cell(look, scale, palette))


@pytest.mark.parametrize("theme", PALETTES)
@pytest.mark.parametrize("scale", SCALES, ids=str)
@pytest.mark.parametrize("marks", [MARKS, REVIEW_MARKS], ids=["battle", "review"])
def test_every_mark_has_a_shape_of_its_own(marks, scale, theme):
    shapes = {}
    for name, look in marks.items():
        assert shapes.setdefault(text_of(look, scale, PALETTES[theme]), name) == name


@pytest.mark.parametrize("scale", SCALES, ids=str)
@pytest.mark.parametrize("marks", [MARKS, REVIEW_MARKS], ids=["battle", "review"])
def test_every_mark_has_a_shape_of_its_own_in_ascii(marks, scale):
    shapes = {}
    for name, look in marks.items():
        text = "\n".join(text_of(look, scale, PALETTES["terminal"]))
        plain = "".join(it if it.isascii() else terminal._stand_in(it) for it in text)
        assert plain.count("?") == text.count("?"), name
        assert shapes.setdefault(plain, name) == name


@pytest.mark.parametrize("theme", PALETTES)
@pytest.mark.parametrize("house_rules", [(), ("russian_fleet",)])
def test_every_part_of_every_ship_fills_its_cell_exactly(house_rules, theme):
    rules = make_rules("classic", house_rules)
    for square in mark_fleet(rules, random_fleet(rules, Random(3))).values():
        for kind, scale in ((kind, scale) for kind in ("ship", "hit", "sunk") for scale in SCALES):
            rows = text_of(Look(replace(square, kind=kind), 0), scale, PALETTES[theme])
            assert [len(row) for row in rows] == [scale.columns] * scale.rows


@pytest.mark.parametrize("theme", ["dark", "terminal"])
@pytest.mark.parametrize("scale", SCALES, ids=str)
def test_a_ship_keeps_its_name_whatever_is_hit(scale, theme):
    for length, is_across in product(range(1, 6), (True, False)):
        for struck in (
            it for hits in range(length + 1) for it in combinations(range(length), hits)
        ):
            hull, is_sunk = (
                Hull("Zzzz", length, is_across, frozenset(struck)),
                len(struck) == length,
            )
            kinds = ["sunk" if is_sunk else "hit" if n in struck else "ship" for n in range(length)]
            looks = [Look(Square(kind, "Zzzz", hull, n), 0) for n, kind in enumerate(kinds)]
            text = "".join(row for look in looks for row in text_of(look, scale, PALETTES[theme]))
            assert "Z" in text or (is_sunk and length == 1), hull


@pytest.mark.parametrize("theme", PALETTES)
@pytest.mark.parametrize("scale", SCALES, ids=str)
def test_only_the_last_shot_is_in_round_brackets(scale, theme):
    texts = {name: "".join(text_of(look, scale, PALETTES[theme])) for name, look in MARKS.items()}
    assert [name for name, text in texts.items() if "(" in text] == ["last miss"]


@pytest.mark.parametrize("theme", ["dark", "terminal"])
@pytest.mark.parametrize("scale", [scale for scale in SCALES if scale.rows > 1], ids=str)
def test_nothing_covers_a_figure_on_the_heat_map(scale, theme):
    figures = {0: [], 0.001: ["1%"], 0.25: ["25%"], 0.999: ["99%"], 1: ["100%"]}
    for chance, is_aimed, is_best in product(figures, (True, False), (True, False)):
        look = Look(Square(), 0, is_aimed=is_aimed, heat=3, chance=percent(chance), is_best=is_best)
        text = " ".join(text_of(look, scale, PALETTES[theme]))
        assert re.findall(r"\d+%?", text) == figures[chance], text


@pytest.mark.parametrize("theme", ["dark", "terminal"])
@pytest.mark.parametrize("scale", SCALES, ids=str)
def test_a_called_cells_one_digit_is_its_volleys_hits_even_under_the_aim(scale, theme):
    for guess, hits in product(("", "x", "o", "x!"), range(6)):
        look = Look(Square("called", volley=12), 0, guess=guess, hits=hits)
        plain, aimed = (
            re.findall(r"[\w•○!]+", " ".join(text_of(it, scale, PALETTES[theme])))
            for it in (look, look._replace(is_aimed=True))
        )
        assert aimed == plain == [f"{hits}{guess}"]


@pytest.mark.parametrize("theme", ["dark", "terminal"])
@pytest.mark.parametrize("scale", SCALES, ids=str)
def test_a_named_hit_is_still_an_x_under_the_aim(scale, theme):
    look = Look(Square("hit", "Carrier"), 0, is_aimed=True)
    text = " ".join(text_of(look, scale, PALETTES[theme]))
    assert re.fullmatch(r"\[X]" if scale.rows == 1 else "┌.*┐.*XCa.*┘", text), text


@pytest.mark.parametrize("scale", SCALES, ids=str)
def test_no_figure_on_the_heat_map_is_a_bare_number(scale):
    for chance in range(101):
        text = " ".join(
            text_of(Look(Square(), 0, heat=4, chance=str(chance)), scale, PALETTES["dark"])
        )
        assert not re.search(r"\d(?![\d%])|\b0", text), text


def test_in_one_row_a_sure_cell_keeps_its_gap_and_a_wreck_its_mark():
    def drawn(look):
        return text_of(look, SCALES[-1], PALETTES["dark"])

    assert drawn(REVIEW_MARKS["sure"]) == (" !!",)
    for part in range(HULL.length):
        assert drawn(Look(Square("sunk", "Cruiser", HULL, part), 0, is_aimed=True)) == ("[×]",)


@pytest.mark.parametrize("scale", SCALES, ids=str)
def test_the_last_hits_brackets_are_never_pale_on_a_light_sea(scale):
    light = PALETTES["light"]
    rows = draw_cell(Look(Square("hit", is_last=True), 0), scale, light)
    styles = [part.style for row in rows for part in row if "(" in part.text]
    assert len(styles) == 1
    assert styles[0] != light.spot("spark", "", "sea")

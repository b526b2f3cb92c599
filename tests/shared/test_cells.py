"""The ways people write cells."""

from random import Random

import pytest

from battleship_shared.cells import OCEAN, UnreadableCell, parse_cell, parse_cells
from tests.support.fuzz import mangle


@pytest.mark.parametrize("typed", ["D7", "d7", " d 7 ", "D-7", "7d", "D07", "d7.", "Ｄ７"])
def test_every_usual_spelling_is_the_same_cell(typed):
    assert parse_cell(typed) == (3, 6)


@pytest.mark.parametrize("typed", ["j10", "J 10", "10j"])
def test_column_ten_is_not_column_one(typed):
    assert parse_cell(typed) == (9, 9)


@pytest.mark.parametrize("typed", ["a1 b2 c3", "A1,B2,C3", "a1; b2; c3", "a1b2c3", "a1, b2 and c3"])
def test_a_line_may_hold_several_cells(typed):
    assert [str(cell) for cell in parse_cells(typed)] == ["A1", "B2", "C3"]


@pytest.mark.parametrize("typed", ["K4", "A0", "A11", "A" + "9" * 5000], ids=lambda text: text[:4])
def test_a_cell_off_the_board_is_refused_with_the_range(typed):
    with pytest.raises(UnreadableCell, match=r"A–J.*1–10"):
        parse_cells(typed)


@pytest.mark.parametrize("typed", ["77", "DD", "", "  ", "d7 x", "d7 d8"])
def test_anything_else_is_refused_with_an_example(typed):
    with pytest.raises(UnreadableCell, match="such as D7"):
        parse_cell(typed)


def test_every_cell_reads_back_from_its_name():
    assert [parse_cell(str(cell).lower()) for cell in OCEAN] == list(OCEAN)


def test_mangled_text_gives_cells_on_the_board_or_a_printable_refusal():
    rng = Random(1)
    for _ in range(5000):
        try:
            assert set(parse_cells(mangle("a1, J10 7d", rng))) <= set(OCEAN)
        except UnreadableCell as refusal:
            assert str(refusal).isprintable()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("А1 в2 С3 е4 Н5", "A1 B2 C3 E4 H5"),
        ("α1 Β2 7Η", "A1 B2 H7"),
        ("d٧ e१०", "D7 E10"),
        ("\ufeffd\u200b7\u200e", "D7"),
    ],
)
def test_a_cell_is_read_as_it_looks(typed, meant):
    assert " ".join(map(str, parse_cells(typed))) == meant


@pytest.mark.parametrize("typed", ["ф1", "1ф", "a1 Ф 2"])
def test_a_letter_that_only_shares_a_key_with_a_row_is_not_guessed_at(typed):
    with pytest.raises(UnreadableCell, match="Ф is not a row"):
        parse_cells(typed)

"""Names, codes and chat."""

import pytest

from battleship_shared.errors import Refusal
from battleship_shared.text import check_chat, check_name, name_key, parse_code, printable


@pytest.mark.parametrize("name", ["Zoë", "李雷", "O'Brien", "[b]Max", "<img src=x>", "x" * 20])
def test_a_name_is_kept_exactly_as_typed(name):
    assert check_name(f" {name} ") == name


@pytest.mark.parametrize(
    "name", ["", " ", "\u200d", "\u3164", "x" * 21, "a\x1b[2J", "a\nb", "a\u202eb", "Admiral (cpu)"]
)
def test_a_blank_long_controlling_or_computer_name_is_refused(name):
    with pytest.raises(Refusal) as refused:
        check_name(name)
    assert refused.value.code == "bad_name"


@pytest.mark.parametrize("twin", ["zoë b", "ZOE\u0308 B", "Ｚoë  B", "Zo\u200dë B"])
def test_names_that_look_alike_are_one_name(twin):
    assert name_key(twin) == name_key("Zoë B") != name_key("Zoe B")


@pytest.mark.parametrize("typed", ["kqxt", " KQXT ", "kq-xt"])
def test_a_code_ignores_case_and_spacing(typed):
    assert parse_code(typed) == "KQXT"


def test_printable_text_loses_escapes_and_bidi_but_keeps_emoji():
    assert printable("a\x1b[2J\x9b\u202eb\nc\x07") == "a[2Jb c"
    assert printable("👩\u200d🚀 [b]hi") == "👩\u200d🚀 [b]hi"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ana", "Ana\u034f"),
        ("Ana", "A\u180bn\U000e0100a"),
        ("O'Neil", "O’Neil"),
        ("O'Neil", "o´neil"),
        ("Zoë", "ZOE\u034f\u0308"),
        ("Strauß", "ＳＴＲＡＵＳＳ"),
    ],
)
def test_invisible_marks_and_the_kind_of_apostrophe_make_no_new_name(one, other):
    assert name_key(one) == name_key(other) != name_key(one + "x")


SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


def test_scotlands_flag_stays_whole_and_counts_as_one_character():
    name = "M" * 19 + SCOTLAND
    assert check_name(name) == check_chat(f"{name}\x07") == name
    assert name_key(SCOTLAND) != name_key(WALES)
    assert check_chat("Hi\U000e0067\U000e007f") == "Hi"


@pytest.mark.parametrize("pasted", ["\u202aAda\u202c", "\u200e Ada \u200f", " \u2068Ada\u2069\r\n"])
def test_direction_marks_round_a_pasted_name_are_trimmed(pasted):
    assert check_name(pasted) == "Ada"

"""The protocol's classes behave as the standard library's frozen dataclasses do."""

import copy
import dataclasses
import itertools
import pickle
from dataclasses import dataclass, field

import pytest

from battleship_shared._frozen import frozen, frozen_kw_only
from battleship_shared.messages import Welcome
from battleship_shared.rules import RULE_SETS


def samples(define):
    @define
    class Empty:
        pass

    @define
    class One:
        name: str

    @define
    class More(One):
        size: int = 1
        secret: str = field(default="", repr=False)
        remark: str = field(default="", compare=False)

    changes = [{}, {"size": 2}, {"secret": "s"}, {"remark": "r"}]
    ones = [One(name=name) for name in "aab"]
    return [Empty(), Empty(), *ones, *(More(name="a", **change) for change in changes)]


def behaviour(values):
    pairs = list(itertools.product([*values, "a", ("a",), ()], repeat=2))
    return {
        "shown": [repr(value) for value in values],
        "equal": [(one == other, one != other, len({one, other})) for one, other in pairs],
        "matched": [(value.__match_args__, value.__slots__) for value in values],
    }


@pytest.mark.parametrize(("define", "kw_only"), [(frozen, False), (frozen_kw_only, True)])
def test_they_compare_hash_and_print_as_dataclasses_do(define, kw_only):
    standard = dataclass(frozen=True, slots=True, kw_only=kw_only)
    assert behaviour(samples(define)) == behaviour(samples(standard))


def test_a_value_is_copied_and_replaced_but_never_changed():
    salvo = RULE_SETS["salvo"]
    assert pickle.loads(pickle.dumps(salvo)) == copy.deepcopy(salvo) == salvo
    assert dataclasses.replace(salvo, title="Other") != salvo
    with pytest.raises(dataclasses.FrozenInstanceError):
        salvo.title = "Other"


def test_a_token_is_left_out_of_a_printed_message():
    assert "hush" not in repr(Welcome(name="Ada", token="hush"))

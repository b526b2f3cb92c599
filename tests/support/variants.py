"""Every combination of a rule set and house rules that makes sense.

The small board goes with one other house rule at a time, which keeps the tests quick.
"""

from contextlib import suppress
from itertools import combinations

import pytest

from battleship_shared.errors import Refusal
from battleship_shared.rules import HOUSE_RULES, RULE_SETS, make_rules

VARIANTS = []
for name in RULE_SETS:
    for size in range(len(HOUSE_RULES) + 1):
        for chosen in combinations(HOUSE_RULES, size):
            with suppress(Refusal):
                if "small_board" not in chosen or size <= 2:
                    VARIANTS.append(make_rules(name, chosen))

every_variant = pytest.mark.parametrize(
    "rules", VARIANTS, ids=lambda rules: "+".join((rules.name, *rules.house_rules))
)

"""What the computer's workers are given."""

import os

import psutil

from battleship_shared.rules import make_rules
from tests.support.players import FLEET


async def test_a_computer_is_handed_the_rules_and_its_own_volleys_and_nothing_else(
    night, monkeypatch
):
    handed = []

    async def run(job, *arguments):
        handed.append(arguments)
        return job(*arguments)

    monkeypatch.setattr(night.parts.opponents.workers, "run", run)
    (ada,) = await night.seat("Ada")
    await ada.do("create", opponent="cadet", first="opponent")
    await ada.place(FLEET)
    await ada.sees(turn=1)
    await ada.fire("A1")
    await ada.sees(turn=3)
    rules, first = make_rules("classic"), night.parts.matches.find(ada.view["game"]).game.volleys[0]
    assert handed == [
        ("cadet", rules),
        ("cadet", rules, (), 1, ()),
        ("cadet", rules, (first,), 1, ()),
    ]


async def test_the_first_hint_after_a_worker_died_is_answered(night):
    (ada,) = await night.seat("Ada")
    game = (await ada.do("create", opponent="cadet", first="me"))["game"]
    await ada.place(FLEET)
    await ada.sees(phase="battle")
    worker = psutil.Process(await night.parts.opponents.workers.run(os.getpid))
    worker.kill()
    assert len((await ada.do("hint", game=game))["cells"]) == 1

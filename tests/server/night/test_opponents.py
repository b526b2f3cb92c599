"""What the computer's workers are given."""

import os

import psutil

from battleship_shared.view import View
from tests.support.players import FLEET


async def test_a_computer_is_handed_its_own_view_and_nothing_else(night, monkeypatch):
    handed = []

    async def run(job, *arguments):
        handed.append(arguments)
        return job(*arguments)

    monkeypatch.setattr(night.parts.opponents.workers, "run", run)
    (ada,) = await night.seat("Ada")
    await ada.do("create", opponent="cadet", first="opponent")
    await ada.place(FLEET)
    await ada.sees(turn=1)
    own_fleet = night.parts.matches.find(ada.view["game"]).game.waters(1).fleet
    assert [(level, type(view)) for level, view in handed] == [("cadet", View)] * 2
    assert [(view.you, view.fleet, view.revealed) for _, view in handed] == [
        (1, None, (None, None)),
        (1, own_fleet, (None, None)),
    ]


async def test_the_first_hint_after_a_worker_died_is_answered(night):
    (ada,) = await night.seat("Ada")
    game = (await ada.do("create", opponent="cadet", first="me"))["game"]
    await ada.place(FLEET)
    await ada.sees(phase="battle")
    worker = psutil.Process(await night.parts.opponents.workers.run(os.getpid))
    worker.kill()
    assert len((await ada.do("hint", game=game))["cells"]) == 1

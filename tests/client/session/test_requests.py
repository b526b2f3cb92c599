"""When a request's clock stops. With no socket, nothing here can lose a race against it."""

import asyncio

from battleship_client.session import requests
from battleship_shared import commands

SHORT = 0.01


async def outlives_its_clock(request):
    await asyncio.sleep(2 * SHORT)
    return not request.answer.done()


async def test_time_offline_does_not_count_against_a_request(monkeypatch):
    monkeypatch.setattr(requests, "ANSWER_SECONDS", SHORT)
    pending = requests.PendingRequests()
    with pending.track(commands.Fire(game="KQXT", turn=0, cells=["D7"])) as shot:
        shot.start_clock()
        pending.suspend()
        assert await outlives_its_clock(shot)
        shot.start_clock()
        assert not await outlives_its_clock(shot)


async def test_progress_keeps_a_review_alive_and_nothing_else(monkeypatch):
    monkeypatch.setattr(requests, "THINKING_SECONDS", SHORT)
    pending = requests.PendingRequests()
    with (
        pending.track(commands.AskReview(game="KQXT")) as review,
        pending.track(commands.Hint(game="KQXT")) as hint,
    ):
        review.start_clock()
        hint.start_clock()
        monkeypatch.setattr(requests, "THINKING_SECONDS", 600)
        pending.extend_reviews()
        assert await outlives_its_clock(review)
        assert not await outlives_its_clock(hint)

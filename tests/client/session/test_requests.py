"""When a request's clock stops, and when it starts again."""

from battleship_client.session.requests import ANSWER_SECONDS, THINKING_SECONDS, PendingRequests
from battleship_shared import commands


async def test_time_offline_does_not_count_against_a_request(clock):
    pending = PendingRequests(clock)
    with pending.track(commands.Fire(game="KQXT", turn=0, cells=["D7"])) as shot:
        shot.start_clock()
        pending.suspend()
        clock.advance(10 * ANSWER_SECONDS)
        assert not shot.answer.done()
        shot.start_clock()
        clock.advance(ANSWER_SECONDS)
        assert shot.answer.result().code == "unanswered"


async def test_progress_keeps_a_review_alive_and_nothing_else(clock):
    pending = PendingRequests(clock)
    with (
        pending.track(commands.AskReview(game="KQXT")) as review,
        pending.track(commands.Hint(game="KQXT")) as hint,
    ):
        review.start_clock()
        hint.start_clock()
        clock.advance(THINKING_SECONDS - 1)
        pending.extend_reviews()
        clock.advance(1)
        assert (review.answer.done(), hint.answer.done()) == (False, True)

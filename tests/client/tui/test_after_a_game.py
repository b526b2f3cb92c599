"""What the end of a game and its review say when there is little room, or nobody to answer."""

from battleship_shared import commands
from tests.support.fake_server import CODE, finished, rules
from tests.support.reviews import review_of
from tests.support.screens import in_battle, on_fake_server


async def test_a_rematch_is_not_awaited_from_an_opponent_who_has_moved_on():
    waiting = {"why": "playing", "text": "Lin is in another game, and cannot play again now."}
    async with on_fake_server(finished("A1", rematch=[True, False], waiting=waiting)) as (
        screen,
        _,
    ):
        await screen.choose("Your last game")
        await screen.shows("Lin is in another game")


async def test_a_rematch_can_be_accepted_after_opening_and_leaving_another_table(
    shared_server, lin
):
    async with in_battle(shared_server, lin) as screen:
        game = lin.view["game"]
        await lin.do("resign", game=game)
        await lin.do("rematch", game=game)
        await screen.shows("Press R to accept")
        session = screen.page.session
        table = await session.request(commands.Create())
        await screen.shows("PLACE YOUR SHIPS")
        await session.request(commands.Resign(game=table.game))

        await screen.shows("(?s)Find a game.*wants a rematch. +N answer")
        screen.press("n", "enter")
        await lin.sees(phase="placing", score=[0, 1])


async def test_r_then_enter_asks_for_a_rematch():
    async with on_fake_server(finished("A1")) as (screen, server):
        await screen.choose("Your last game")
        await screen.shows("R rematch")
        screen.press("r", "enter")
        await server.gets("rematch")


async def test_a_long_answer_is_shown_whole():
    salvos = ("I1 I2 A1 C1 E1", "A5 B6 C7 D8")
    async with on_fake_server(finished(*salvos, rules=rules("salvo"))) as (screen, server):
        server.answers["review"] = None
        await screen.choose("Your last game")
        await screen.shows("V review")
        screen.press("v")
        await screen.shows("SUMMARY")
        screen.press("home")
        await screen.shows(r"(?s)You fired at .*E1 Cruiser.*their\s+Destroyer!")


async def test_the_moves_and_the_result_come_before_the_summary_and_one_key_finds_the_worst_move():
    shots = ("I1", "B7", "I2", "A2", "D7", "A3", "C3", "J9")
    async with on_fake_server(finished(*shots)) as (screen, server):
        server.answers["review"] = None
        await screen.choose("Your last game")
        await screen.shows("V review")
        screen.press("v")
        await screen.shows("(?s)Lin resigned.*7 Ada +C3 +hit.*Working out the odds")
        asked = await server.gets("review")
        await server.send({"type": "ok", "id": asked["id"], "game": CODE, **review_of(shots)})
        await screen.shows("(?s)You found the Destroyer.*easy to find.*Aim score 81/100.*Lin left")
        screen.press("w")
        await screen.shows("(?s)no ship.*TURN 7 OF 8.*Your worst move")
        assert "♦" in screen.mark(screen.page.far_board, "E5")

        screen.press("o", "right")
        await screen.shows("(?s)7 Ada.*► +5 Ada.*TURN 5 OF 8")
        screen.press("o", "right")
        await screen.shows("(?s)7 Ada.*► +4 Lin.*TURN 4 OF 8")
        screen.press("r", "enter")
        await server.gets("rematch")


async def test_a_long_verdict_is_shown_whole():
    shots = ("I1", "B7", "I2", "A2", "D7", "A3", "C3", "J9")
    async with on_fake_server(finished(*shots)) as (screen, server):
        review = server.answers["review"] = review_of(shots)
        moves = review["moves"]
        moves[6]["note"] = f"{'It was worth a great deal. ' * 4}So there."
        await screen.choose("Your last game")
        await screen.shows("V review")
        screen.press("v")
        await screen.shows("Aim score")
        screen.press("w")
        await screen.shows("So there")

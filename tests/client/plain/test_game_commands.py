"""The plain client's pencil, review and timed salvos."""

import asyncio
from contextlib import asynccontextmanager

from battleship_client.plain.client import PlainClient
from battleship_client.plain.commands.reader import is_command
from battleship_client.plain.console import Console
from battleship_client.plain.context import Context
from battleship_client.session.session import Session
from battleship_client.session_plan import SessionPlan
from battleship_client.settings import Settings
from battleship_shared.address import parse_address
from battleship_shared.folders import settings_folder
from tests.support.fake_server import action, fake_server, finished, placing, rules, view
from tests.support.hand_clock import HandClock
from tests.support.players import eventually
from tests.support.reviews import review_of

SHOTS = ("I1", "B7", "I2", "A2", "D7", "A3", "C3", "J9")


class Person(Console):
    """Someone at a keyboard."""

    def __init__(self):
        super().__init__(is_command)
        self.is_typed, self.heard, self.clock = True, "", HandClock()

    def say(self, *lines):
        self.heard += "".join(f"{line}\n" for line in lines)

    async def types(self, line, answer):
        self.heard = ""
        self.lines.append(line)
        self.wake()
        await eventually(lambda: answer in self.heard)


@asynccontextmanager
async def at_the_keyboard(game):
    async with fake_server(game) as server:
        ada, plan = Person(), SessionPlan("join", parse_address(server.address), name="Ada")
        session = Session(plan, Settings(settings_folder()), ada, ada.clock)
        running = asyncio.create_task(session.run(PlainClient(Context(session, ada)).run))
        try:
            await eventually(lambda: "Connected" in ada.heard)
            yield ada, server
        finally:
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)


async def test_the_pencil_notes_guesses_and_flags_those_ruled_out():
    game = view("A1 B1 B2 B3 B4", "J1 J2 J3 J4 J5", rules=rules("advanced-salvo"))
    async with at_the_keyboard(game) as (ada, _):
        await ada.types("pencil", "You have no notes")
        await ada.types("pencil a1", "then hit, miss or clear")
        await ada.types("pencil a1 b1 hit", "your notes on A1 B1 cannot all be right")
        await ada.types("pencil B1 miss", "Noted as hits: A1.\nNoted as misses: B1.")
        assert "cannot" not in ada.heard
        await ada.types("board", "B 1o  1  1  1  .")


async def test_a_timed_salvo_can_come_in_parts_and_is_filled_up_in_time():
    game = view(rules=rules("salvo"), clock={"placement": None, "turn": 30}, time_left=30)
    async with at_the_keyboard(game) as (ada, server):
        await ada.types("a1 a2", "Holding A1 A2. Type 3 more")
        await ada.types("c6", "Holding A1 A2 C6. Type 2 more")
        assert not server.got("fire")
        ada.clock.advance(29)
        salvo = await server.gets("fire")
        assert ada.heard.count("You have 1 second left.") == 1
        assert (salvo["cells"], salvo["fill"]) == (["A1", "A2", "C6"], True)
        volleys = "A1 A2 C6 D1 D2", "J1 J2 J3 J4 J5"
        await server.send(view(*volleys, rules=rules("salvo"), clock=game["clock"], time_left=1))
        await eventually(lambda: "J5" in ada.heard)
        ada.clock.advance(0.5)
        await ada.types("say phew", "")
        await server.gets("chat")
        assert len(server.got("fire")) == 1


async def test_a_fleet_being_arranged_is_sent_for_mending_in_time():
    game = placing(clock={"placement": 60, "turn": None}, time_left=60)
    async with at_the_keyboard(game) as (ada, server):
        await ada.types("move destroyer a1", "overlaps")
        ada.clock.advance(59)
        sent = await server.gets("place")
        assert (sent["fleet"][-1]["at"], sent["mend"]) == ("A1", True)


async def test_the_wait_for_a_rematch_ends_when_the_other_sits_down_elsewhere():
    async with at_the_keyboard(view("A1")) as (ada, server):
        await server.send(finished("A1", rematch=[True, False]))
        waiting = {"why": "playing", "text": "Lin is in another game."}
        await server.send(finished("A1", rematch=[True, False], waiting=waiting))
        await eventually(lambda: "Lin is in another game." in ada.heard)
        await ada.types("ready", "That game is over")


async def test_the_grids_are_compared_and_a_rematch_can_change_the_rules():
    async with at_the_keyboard(view("A1")) as (ada, server):
        prompt = "You have asked to see Lin's ships."
        await server.send(finished("A1", winner=1, actions=[action("ask_to_see")]))
        await eventually(lambda: "You can type ask or lobby" in ada.heard)
        await ada.types("ask", "")
        await server.gets("ask_to_see")
        await server.send(finished("A1", winner=1, prompt=prompt))
        await ada.types("rematch salvo", "You have asked for a rematch")
        assert server.got("rematch")[0]["rules"] == "salvo"


async def test_the_small_board_is_drawn_and_read_at_its_size():
    small = rules("advanced-salvo", [("Battleship", 4), ("Cruiser", 3), ("Destroyer", 2)], size=7)
    async with at_the_keyboard(view("A1 A2 G7", "B1 B2 B3", rules=small)) as (ada, server):
        await ada.types("board", "  6  7\nA  2  2  .  .  .  .  .\n")
        assert "\nH " not in ada.heard
        await ada.types("h1 a3 a4", "Rows are A–G and columns 1–7")
        await ada.types("rules", "Rows are A to G and columns 1 to 7")
        assert not server.got("fire")


async def test_the_first_shot_is_explained_once_ever():
    async with at_the_keyboard(view()) as (ada, server):
        await eventually(lambda: "Guess where a ship hides" in ada.heard)
        await server.send(view(game="NEXT"))
        await eventually(lambda: ada.heard.count("Your turn") == 2)
        assert ada.heard.count("Guess where") == 1
    assert Settings(settings_folder()).saved.tips_given == ["shot"]


async def test_the_review_is_told_in_sentences():
    async with at_the_keyboard(finished(*SHOTS)) as (ada, server):
        server.answers["review"] = review_of(SHOTS)
        await ada.types("review", "Type moves")
        for sentence in (
            "easy to find.\nYou: Aim score 81/100",
            "(2 best, 1 good, 0 weak, 1 where no ship could be)",
            "Ada led before 4 turns of 8, with a best chance of 70%.",
            "The turning point was turn 5.",
            "The move to learn from:\nTurn 7. You fired at C3",
            "The best squares: E5.",
            "Type rematch KQXT",
        ):
            assert sentence in ada.heard
        await ada.types("mistake", "Weak: E5 was likelier than A2.")
        await ada.types("turning", "That took your chance of winning from 52% to 30%.")
        await ada.types("moves", "7. You fired at C3: hit. No ship.")
        await ada.types("moves worst first", "No ship.\n5. You")
        await ada.types("moves worst first all", "No ship.\n4. They")
        await ada.types("worst", "Turn 7.")


async def test_sure_cells_read_100_and_stand_apart():
    async with at_the_keyboard(finished(*SHOTS)) as (ada, server):
        server.answers["review"] = review_of(SHOTS) | {"heat": [[0.5, 1, 1] + [0] * 97] * 8}
        await ada.types("review", "Type moves")
        await ada.types("heat", "A  50% 100% 100%    .")

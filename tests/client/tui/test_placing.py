"""Arranging a fleet by keys and mouse."""

from textual import events

from battleship_shared.cells import parse_cell
from battleship_shared.fleet import Placement
from tests.support.screens import at_table, client

ROWS = [Placement(parse_cell(f"{row}1"), "across") for row in "ACEGI"]


async def test_keys_move_and_turn_a_ship_and_an_overlap_cannot_be_accepted(shared_server, lin):
    async with at_table(shared_server, lin) as screen:
        screen.page.draft.fleet = tuple(ROWS)
        screen.press("tab", "up", "up")
        await screen.shows("CLASH +The Battleship overlaps the Carrier")
        assert "!" in screen.mark(screen.page.near_board, "A1")
        screen.press("enter")
        await screen.shows("Move it, or press S")
        assert not lin.view["players"][1]["ready"]

        screen.press(*["right"] * 9, "r")
        await screen.shows("(?s)Battleship +■+ +A7 down.*PLACE YOUR SHIPS")
        screen.press("enter")
        await screen.shows("YOUR TURN")
        assert screen.page.record.view.fleet[1] == Placement(parse_cell("A7"), "down")


async def test_the_mouse_drags_and_turns_a_ship(shared_server, lin):
    async with at_table(shared_server, lin) as screen:
        screen.page.draft.fleet, board = tuple(ROWS), screen.page.near_board
        screen.point(board, "I2", events.MouseDown)
        screen.point(board, "H8", events.MouseMove, events.MouseUp)
        await screen.shows("Destroyer +■+ +H7 across")
        screen.point(board, "H8", button=3)
        await screen.shows("Destroyer +■+ +G8 down")
        screen.point(board, "J10")
        await screen.shows("Destroyer +■+ +I10 down")
        await screen.click("Enter ready")
        await screen.shows("YOUR TURN")


async def test_house_rules_are_shown_and_followed_before_placing(shared_server, lin):
    options = {"no_touching": True, "russian_fleet": True, "clock": {"turn": 30}}
    places = ("A1", "C1", "C5", "E1", "E4", "E7", "G1", "G3", "G5", "G7")
    fleet = [{"at": at, "direction": "across"} for at in places]
    async with at_table(shared_server, lin, fleet=fleet, options=options) as screen:
        await screen.shows("(?s)Yawl.*is ready.*No touching, Russian fleet")
        before = list(screen.page.draft.fleet)
        screen.press("s", "enter")
        await screen.shows(r"0:\d\d +YOUR TURN")
        assert list(screen.page.record.view.fleet) != before


async def test_moving_a_ship_takes_ready_back(start_server, arrive):
    lin = await arrive(server := start_server())
    async with client(server) as screen:
        await screen.choose("New game")
        await screen.choose("Classic")
        await lin.do("join", game=(await screen.shows(r"Game code (\w+)"))[1])
        screen.press("enter")
        await lin.until(lambda: lin.view["players"][0]["ready"])
        await screen.shows("U rearrange")
        screen.press("down")
        await lin.until(lambda: not lin.view["players"][0]["ready"])
        await lin.do("resign", game=lin.view["game"])
        await screen.shows("(?s)Lobby.*cancelled the game")

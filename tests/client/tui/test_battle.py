"""The battle and end screens."""

from tests.support.players import SHIP_CELLS, WATER, eventually
from tests.support.screens import at_table, client, in_battle


async def reply(lin, *cells):
    await lin.sees(to_move=0)
    await lin.fire(*cells or lin.next_cells(WATER))


async def test_typing_arrows_and_the_mouse_all_aim(shared_server, lin):
    async with in_battle(shared_server, lin) as screen:
        board = screen.page.far_board
        screen.type("a 1")
        await reply(lin)
        await screen.shows("(?s)You fired at A1: hit.*YOUR TURN")
        screen.press("down", "enter")
        await reply(lin)
        await screen.shows("(?s)You fired at B1: miss.*YOUR TURN")
        screen.point(board, "J10")
        await screen.shows("Fire at: J10")
        assert lin.view["turn"] == 4, "one click only aims"
        await eventually(lambda: screen.mark(board, "A1") == " X ")
        assert screen.mark(board, "B1") == "(○)"
        screen.point(board, "J10")
        await screen.shows("(?s)You fired at J10: miss.*'s turn")
        for part in ("Carrier ■■■■■ Battleship ■■■■", "Ctrl+Q leave", "│ J "):
            assert part in screen.text


async def test_nothing_but_a_new_cell_and_enter_costs_the_turn(shared_server, lin):
    async with in_battle(shared_server, lin) as screen:
        screen.type("d7")
        await reply(lin)
        await screen.shows("(?s)fired at A6.*YOUR TURN")
        problems = {"d7": "already fired at D7", "k4": "Rows are A–J", "77": "such as D7"}
        problems |= {"a11": "A11 is off the board", "": "aim with the arrows", "a1 a2": "one shot"}
        for typed, problem in problems.items():
            screen.type(typed)
            await screen.shows(problem)
        screen.press("escape", "escape")
        screen.type("/d8")
        await lin.until(lambda: lin.frames[-1].get("text") == "d8")
        assert lin.view["turn"] == 2


async def test_the_bell_marks_a_turn_until_it_is_muted(shared_server, lin):
    async with in_battle(shared_server, lin) as screen:
        assert len(screen.bells) == 1
        screen.press("m", *"d7", "enter")
        await reply(lin)
        await screen.shows("(?s)fired at A6.*YOUR TURN")
        assert len(screen.bells) == 1
        assert not screen.app.settings.saved.bell


async def test_a_salvo_is_built_edited_and_only_then_fired(shared_server, lin):
    async with in_battle(shared_server, lin, "salvo") as screen:
        screen.type("a1, b2 k4 c3")
        await screen.shows("(?s)Salvo 3/5: A1 B2 C3.*K4 is off the board")
        screen.press("backspace")
        for cell in ("B2", "I1", "I2", "J9", "J10"):
            screen.point(screen.page.far_board, cell)
        await screen.shows("Salvo 5/5: A1 I1 I2 J9 J10 +Enter fires")
        screen.type("d4")
        await screen.shows("You have 5 shots")
        assert lin.view["turn"] == 0
        screen.press("enter")
        await screen.shows(r"(?s)3 hits \(A1 Carrier.*sank")


async def test_advanced_salvo_shows_volleys_counts_and_pencil_but_no_hit(shared_server, lin):
    async with in_battle(shared_server, lin, "advanced-salvo") as screen:
        board = screen.page.far_board
        # Lin answers on the diagonal, which sinks no ship wherever the random fleet lies.
        answers = {"a1 a2 b1 b2 b3": "A1 B2 C3 D4 E5", "j1 j2 j3 j4 j5": "F6 G7 H8 I9 J10"}
        for volley, answer in answers.items():
            await screen.shows("YOUR TURN +Salvo 0/")
            screen.type(volley)
            await reply(lin, *answer.split())
        await screen.shows("Salvo 2, J1 J2 J3 J4 J5: 0 of these 5 hit")
        screen.point(board, "A1", button=3)
        await screen.shows(r"\[2x")
        screen.press(*"b1pp")
        marks = {"A1": " 2x", "B1": "[2o", "A2": " 2 ", "J1": " 0<"}
        await eventually(lambda: {cell: screen.mark(board, cell) for cell in marks} == marks)
    async with client(shared_server, name=screen.app.plan.name) as again:
        await again.shows("(?s) 2x.* 2o")


async def test_a_shot_fired_offline_is_sent_once_on_return(start_server, arrive):
    server = start_server()
    lin = await arrive(server, "Lin")
    async with in_battle(server, lin) as screen:
        server.kill()
        await screen.shows("OFFLINE, reconnecting")
        screen.type("a1")
        await screen.shows("as soon as the connection is back")
        server.start()
        await screen.shows("(?s)connected.*Lin is offline.*You fired at A1: hit")
        await lin.connect()
        await screen.hides("offline")
        assert lin.view["turn"] == 1


async def test_a_long_absence_can_be_claimed(start_server, arrive):
    server = start_server("--limit", "absence_seconds=1")
    async with in_battle(server, lin := await arrive(server, "Lin")) as screen:
        await lin.drop()
        await screen.shows("W claims the win")
        screen.press("w")
        await screen.choose("Yes, claim the win")
        await screen.shows("VICTORY +You win: Lin was gone too long")


async def test_leaving_a_live_game_asks_first_and_help_shows_the_rules(shared_server, lin):
    async with in_battle(shared_server, lin, "1967") as screen:
        screen.press("?")
        await screen.shows("which ship was hit")
        screen.press("escape")
        await screen.hides("which ship was hit")
        screen.press("ctrl+q")
        await screen.shows("▸ Keep playing")
        screen.press("enter")
        await screen.hides("Keep playing")
        assert lin.view["phase"] == "battle"
        screen.press("ctrl+c")
        await screen.choose("Resign")
        await lin.sees(reason="resigned", winner=0)


async def test_cancelling_never_resigns_a_battle_that_began_meanwhile(shared_server, lin):
    async with at_table(shared_server, lin) as screen:
        await lin.do("unready", game=lin.view["game"])
        screen.press("enter", "ctrl+q")
        await screen.shows("Cancel the game")
        await lin.until(lambda: lin.view["players"][1]["ready"])
        await lin.place()
        await eventually(lambda: screen.page.record.is_my_turn)
        await screen.choose("Cancel the game")
        await screen.shows("nothing was done")
        assert lin.view["phase"] == "battle"


async def test_keys_after_ctrl_q_go_to_its_dialog(shared_server, lin):
    async with in_battle(shared_server, lin) as screen:
        screen.press("ctrl+q", "down", "down", "enter")
        await screen.shows("Back to your game")
        assert lin.view["turn"] == 0


async def test_the_fleet_on_screen_beats_the_clock_and_the_player_is_told(
    shared_server, lin, clock
):
    options = {"clock": {"placement": 600}}
    async with at_table(shared_server, lin, clock=clock, options=options) as screen:
        fleet = tuple(screen.page.draft.fleet)
        screen.lets_pass(599)
        await screen.shows("Time was up, so your ships stay where they were")
        assert screen.page.record.view.fleet == fleet


async def test_the_end_screen_keeps_fleets_secret_until_they_are_shown(shared_server, lin):
    async with in_battle(shared_server, lin) as screen:
        for turn, cell in enumerate(SHIP_CELLS):
            await eventually(lambda turn=turn: screen.page.record.view.turn == 2 * turn)
            screen.type(cell)
            if cell != SHIP_CELLS[-1]:
                await reply(lin)
        await screen.shows("(?s)17 of 17 shots hit +\\d+ of 16 shots.*VICTORY")
        assert lin.view["revealed"] == [None, None]
        screen.press("s")
        await screen.choose("Always show them")
        await lin.until(lambda: lin.view["revealed"][1])

        screen.press("r")
        await screen.choose("The same rules")
        await lin.until(lambda: lin.view["rematch"][1])
        await lin.do("rematch", game=lin.view["game"])
        await screen.shows("(?s)1–0.*PLACE YOUR SHIPS")
        await lin.sees(phase="placing")
        screen.press("enter")
        await lin.place()
        await reply(lin)
        await lin.do("resign", game=lin.view["game"])
        await lin.until(lambda: lin.view["revealed"][1])


async def test_a_finished_game_is_stepped_through_with_its_odds(shared_server, lin):
    async with in_battle(shared_server, lin) as screen:
        screen.type("a1")
        await reply(lin, "E5")
        await lin.do("resign", game=lin.view["game"])
        await screen.shows("VICTORY")
        screen.press("v")
        await screen.shows("Aim score")
        screen.press("w")
        await screen.shows(r"(?s)Weak: .*A1.*8%.*to win: \d+%, then \d+%")
        assert screen.mark(screen.page.far_board, "A1") == "[+]"
        screen.press("right")
        await screen.shows("(?s)fired at E5.*TURN 2 OF 2")
        screen.press("left")
        await screen.shows("TURN 1 OF 2")
        screen.press("end")
        await screen.shows("(?s)Aim score.*SUMMARY")

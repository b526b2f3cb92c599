"""What the pages of a game say, and how little they repaint."""

import pytest
from textual import events

from battleship_client.tui.look.text import short_name
from tests.support.fake_server import CODE, finished, placing, rules, seated, view
from tests.support.players import CELLS, WATER, eventually
from tests.support.reviews import review_of
from tests.support.screens import on_fake_server

SHOTS = ("I1", "B7", "I2", "A2", "D7", "A3", "C3", "J9")


def said(text):
    return {"type": "chat", "game": CODE, "name": "Lin", "text": text}


def click(screen, widget, x, y):
    x, y = widget.content_region.offset + (x, y)  # noqa: RUF005
    screen.app.post_message(events.MouseDown(None, x, y, 0, 0, 1, False, False, False))


async def test_an_arrow_repaints_only_its_row_and_the_numbers():
    async with on_fake_server(view(*SHOTS)) as (screen, _):
        screen.press("up")
        await screen.shows("Fire at: E5")
        far, near, stale = screen.page.far_board, screen.page.near_board, []
        far.refresh = near.refresh = lambda *regions, **_: stale.append(regions)
        screen.press("right")
        await screen.shows("Fire at: E6")
        assert [(region.y, region.height) for [region] in stale] == [(1, 1), (6, 1)]


async def test_a_sinking_has_its_moment_and_keys_work_throughout():
    async with on_fake_server(view("I1", "B7")) as (screen, server):
        await screen.shows("YOUR TURN")
        await server.send(view("I1", "B7", "I2"))
        await screen.shows("YOU SANK THEIR DESTROYER!")
        screen.press(*"c4")
        await screen.shows("(?s)THEIR DESTROYER!.*Destroyer ××.*Next shot: C4")


async def test_a_long_chat_line_takes_one_row_until_it_is_asked_for():
    async with on_fake_server(view(*SHOTS)) as (screen, server):
        await server.send(said("blah " * 55 + "the end"))
        await screen.shows("(?s)fired at D7.*fired at J9.*Lin: blah.*… PgUp")
        screen.press("pageup")
        await screen.shows("the end")


async def test_chat_too_long_for_its_panel_starts_with_the_speaker_and_can_be_read_whole():
    async with on_fake_server(view(*SHOTS)) as (screen, server):
        await screen.resize(120, 36)
        await server.send(said("Hello"))
        await server.send(said("blah " * 55 + "amen"))
        await screen.shows("(?s)Lin: blah.*… PgDn")
        screen.press("pagedown", "pagedown")
        await screen.shows("amen")
        screen.press(*["pageup"] * 5)
        await screen.shows("(?s)Lin: Hello.*Lin: blah")

        await server.send(said("Still there?"))
        await screen.shows("(?s)Lin: Hello.*new: PgDn")
        screen.press(*["pagedown"] * 5)
        await screen.shows("(?s)amen.*Still there")


async def test_a_large_terminal_has_damage_the_chat_apart_and_a_clock():
    timed = {"clock": {"placement": None, "turn": 30}, "time_left": 20, "paused": True}
    async with on_fake_server(view(*SHOTS, rules=rules("1967"), **timed)) as (screen, server):
        await server.send(said("Lucky!"))
        await screen.resize(200, 55)
        await screen.shows("(?s)1 of 4 hit.*sunk +2 of 5 hit.*─ Log ─.*─ Chat ─.*─ Paused ─")
        await screen.shows("││ Lin: Lucky!")


async def test_a_guess_that_the_count_rules_out_is_flagged():
    game = view("A1 B1 B2 B3 B4", "J1 J2 J3 J4 J5", rules=rules("advanced-salvo"))
    async with on_fake_server(game) as (screen, _):
        screen.press(*"a1p")
        await screen.shows("Salvo 1, A1 B1 B2 B3 B4: 1 of these 5 hit")
        assert list(screen.page.far_board.picture.tones.values()) == ["same volley"] * 5
        screen.press(*"b1p")
        await screen.shows("(?s)1x!.*1x!.*your notes on A1 B1 cannot all be right")
        screen.press("p")
        await screen.hides("1x!|cannot")


async def test_a_waiting_table_shows_its_qr_code_on_a_key():
    game = placing(phase="waiting", players=[seated("Ada", ready=False)])
    async with on_fake_server(game) as (screen, _):
        await screen.shows("Q shows a QR code")
        screen.press("q")
        await screen.shows(f"(?s)Join this game.*game={CODE}")


async def test_the_review_goes_to_mistakes_the_turning_point_and_clicks():
    async with on_fake_server(view(*SHOTS)) as (screen, server):
        server.game, server.answers["review"] = finished(*SHOTS), review_of(SHOTS)
        await server.send(server.game)
        await screen.shows("VICTORY")
        screen.press("v")
        await screen.shows("Aim score")
        screen.press("w")
        await screen.shows("Ada Aim score 81/100 +Lin Aim score 64/100")
        for key, turn in (("m", 4), ("m", 7), ("m", 4), ("t", 5)):
            screen.press(key)
            await screen.shows(f"TURN {turn} OF 8")
        await screen.shows("52%, then 30% +☼ The turning point")

        page = screen.page
        click(screen, page.moves, 3, 0)
        await screen.shows("(?s)Weak: E5 was likelier than A2.*TURN 4 OF 8")
        click(screen, page.graph, page.graph.content_size.width - 1, 1)
        await screen.shows("SUMMARY")


def even_review(turns):
    move = review_of(SHOTS)["moves"][0]
    moves = [{**move, "turn": n, "by": n % 2} for n in range(turns)]
    chances = {"shots": [], "heat": [[0] * 100] * turns, "graph": [0.5] * (turns + 1)}
    return review_of(SHOTS) | chances | {"moves": moves, "turning_point": 0, "opens_at": 0}


async def test_a_long_games_graph_has_a_column_for_what_the_turning_point_did():
    point = 60
    shots = [cell for cell in WATER[:60] for _ in ("Ada", "Lin")]
    review = even_review(120)
    async with on_fake_server(view(*shots)) as (screen, server):
        server.game, server.answers["review"] = finished(*shots), review | {"turning_point": point}
        await server.send(server.game)
        await screen.shows("VICTORY")
        screen.press("v")
        await screen.shows("Aim score")
        screen.press("home")
        await screen.shows("(?s)☼.*TURN 1 OF")
        graph = screen.page.graph
        click(screen, graph, graph.render_line(graph.size.height - 1).text.index("☼") + 1, 0)
        await screen.shows(f"TURN {point + 2} OF 120")


async def test_the_first_game_after_the_lobby_is_centred():
    async with on_fake_server() as (screen, server):
        await screen.resize(200, 55)
        await screen.shows("Find a game")
        await server.send(placing())
        await screen.shows("PLACE YOUR SHIPS")
        table = screen.page.query_one("#table")
        await eventually(lambda: table.region.width == screen.page.page_layout.width)
        assert table.region.x == 200 - table.region.right > 0


async def test_a_salvos_review_marks_a_best_cell_for_every_shot():
    salvo = "J7 J8 J9 J10 G6"
    chances = {"F5": 1, "I5": 1, "J5": 1, "H6": 0.6, "G6": 0.5, "A1": 0.4}
    shots = [
        {"turn": 0, "cell": cell, "chance": 0, "best": "F5", "best_chance": 1}
        for cell in salvo.split()
    ]
    shots[-1] |= {"chance": 0.5, "best": "G6", "best_chance": 0.5}
    heat = [chances.get(cell, 0) for cell in CELLS]
    async with on_fake_server(view(salvo, rules=rules("salvo"))) as (screen, server):
        server.game = finished(salvo, rules=rules("salvo"))
        server.answers["review"] = even_review(1) | {"shots": shots, "heat": [heat]}
        best = [{"cell": cell, "chance": chances[cell]} for cell in list(chances)[:5]]
        server.answers["review"]["moves"][0]["best"] = best
        await server.send(server.game)
        await screen.shows("VICTORY")
        screen.press("v")
        await screen.shows("Aim score")
        screen.press("right")
        await screen.shows(" 100% .*shot ♦ best")
        marked = {cell for cell in CELLS if "♦" in screen.mark(screen.page.far_board, cell)}
        assert marked == {"F5", "I5", "J5", "H6", "G6"}
        await screen.resize(200, 55)
        await screen.shows(r"Best: F5 100%, I5 100%, J5 100%, H6 60%, G6 50%\.")


@pytest.mark.parametrize(
    ("name", "width", "short"),
    [
        ("Captain 2 (computer)", 20, "Captain 2 (computer)"),
        ("Captain 2 (computer)", 9, "Captain 2"),
        ("Captain 2 (computer)", 8, "Captai…2"),
        ("Bartholomew", 8, "Barthol…"),
        ("R1234567890", 8, "R123456…"),
        ("42", 8, "42"),
    ],
)
def test_a_shortened_name_keeps_its_number(name, width, short):
    assert short_name(name, width) == short

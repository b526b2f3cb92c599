"""The small board, a head start, and moves that are sent as time runs out."""

import asyncio

from tests.support.players import FLEET, WATER, play_out, start_battle

SMALL = {"small_board": True}
SMALL_SHIP_CELLS = ["A1", "A2", "A3", "A4", "C1", "C2", "C3", "E1", "E2"]
SMALL_WATER = [f"{row}{column}" for row in "GFD" for column in range(1, 8)]


async def test_the_small_board_has_three_ships_and_records_of_its_own(night):
    ada, lin = await night.seat("Ada", "Lin")
    await start_battle(ada, lin)
    await play_out(ada, lin)
    game = (await ada.do("create", first="me", options=SMALL))["game"]
    await lin.do("join", game=game)
    assert [ship["name"] for ship in ada.view["rules"]["ships"]] == [
        "Battleship",
        "Cruiser",
        "Destroyer",
    ]
    overboard = [{"at": "A5", "direction": "across"}, *FLEET[1:3]]
    assert await ada.refused("place", game=game, fleet=overboard) == "bad_fleet"
    for player in (ada, lin):
        await player.place(FLEET[:3])
    assert await ada.refused("fire", game=game, turn=0, cells=["H1"]) == "bad_cell"
    await asyncio.gather(ada.play_on(SMALL_SHIP_CELLS), lin.play_on(SMALL_WATER))

    standings = await ada.do("standings")
    row, awards = standings["standings"][0], standings["awards"]
    assert (ada.view["rules"]["size"], row["fewest_shots"], row["fewest_shots_small"]) == (7, 17, 9)
    fewest = [(it["title"], it["detail"]) for it in awards if it["kind"].startswith("fewest")]
    assert fewest == [
        ("Fewest shots", "17 shots against Lin"),
        ("Fewest shots, small board", "9 shots against Lin"),
    ]


async def test_the_russian_fleet_is_refused_by_name_on_the_small_board(night):
    (ada,) = await night.seat("Ada")
    refusal = await ada.send("create", options=SMALL | {"russian_fleet": True})
    assert refusal["message"] == "The Russian fleet does not fit on the small board."


async def test_quick_seats_nobody_at_a_small_board_or_a_head_start(night):
    ada, lin, max_ = await night.seat("Ada", "Lin", "Max")
    await ada.do("create", options=SMALL)
    await lin.do("create", head_start={"player": "me", "every": 4})
    await max_.do("quick")
    assert max_.view["phase"] == "waiting"


async def test_a_head_start_is_shown_kept_for_a_rematch_and_sets_no_record(night):
    ada, lin = await night.seat("Ada", "Lin")
    game = await start_battle(ada, lin, head_start={"player": "opponent", "every": 1})
    assert lin.view["terms"] == "Classic, you get two turns at a time"
    await ada.fire(WATER[0])
    await lin.fire("A1")
    await night.restart(ada, lin)
    assert (ada.view["status"], lin.view["status"]) == ("Lin's extra turn", "Your extra turn")

    await play_out(lin, ada)
    standings = await ada.do("standings")
    assert (standings["standings"][0].get("fewest_shots"), standings["awards"]) == (None, [])
    assert (await ada.do("games"))["games"][0]["terms"] == "Classic, Head start"
    for player in (ada, lin):
        await player.do("rematch", game=game)
    assert ada.view["terms"] == "Classic, Lin gets two turns at a time"


async def test_a_fleet_sent_at_the_deadline_keeps_its_legal_ships_and_is_no_strike(night):
    ada, lin = await night.seat("Ada", "Lin")
    game = (await ada.do("create"))["game"]
    await lin.do("join", game=game)
    draft = [*FLEET[:4], FLEET[0]]
    for _ in range(2):
        await ada.do("place", game=game, fleet=draft, mend=True)
    assert ada.view["fleet"][:4] == FLEET[:4]
    assert night.parts.matches.find(game).game.seats[0].timeouts == 0
    assert "your Destroyer had to be moved" in (await ada.look())["notices"][-1]["text"]
    assert "Destroyer" not in str((await lin.look())["notices"])


async def test_a_salvo_that_is_filled_in_says_how_much_of_it_was_chosen(night):
    ada, lin = await night.seat("Ada", "Lin")
    game = await start_battle(ada, lin, "salvo")
    for _ in range(2):
        await ada.do("fire", game=game, turn=0, cells=["B2", "A1"], fill=True)
    (volley,) = lin.view["volleys"]
    assert (volley["cells"][:2], len({*volley["cells"]}), volley["filled"]) == (["B2", "A1"], 5, 3)

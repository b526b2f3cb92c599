"""A team battle in lines."""


async def test_a_team_battle_from_opening_to_leaving(start_server, arrive, programs):
    lin = await arrive(server := start_server("--limit", "volley_seconds=0"), "Lin")
    ada = await programs.client("join", server.address, "--name", "Ada")
    await ada.asks("teambattle small-board first clock 600 called Cats, Dogs", "Rules: Salvo")
    await ada.hears("You are in Cats. Your team fires")
    await ada.hears("Type start")
    await ada.asks("ready", "nothing to place")

    max = await programs.client("join", server.address, "--name", "Max", home="max")
    game = (await max.hears(r"Team battle, .*Type join (\w+)"))[1]
    await max.asks(f"join {game}", "You are in Dogs")
    await lin.do("join", game=game, seat=0)
    await ada.hears("Lin joined Cats")
    await ada.asks("start", "Your team's turn: pick 3 squares")
    await max.hears("turn: pick 3 squares meanwhile")

    await ada.asks("a1 b2", "Your picks, 2 of 3: A1 B2")
    await ada.asks("a1", "Your picks, 1 of 3: B2")
    await ada.asks("h9", "off the board")
    await lin.do("pick", game=game, cells=["B2", "C3", "D4"])
    await lin.until(lambda: lin.frames[-1].get("counts", [{}])[0].get("B2") == 2)
    await ada.asks("picks", "Your team's picks: B2 by 2, C3 by 1 and D4 by 1")
    await ada.asks("pick c3 d4", "Your team fired at B2 C3 D4")
    await max.hears("Your team's turn")
    await ada.asks("picks", "Your picks, 0 of")

    await ada.asks("switch", "You are in Dogs")
    await ada.asks("teams", "Dogs: (Max.* and Ada|Ada.* and Max)")
    await ada.asks("leave", "You have left the team")
    await ada.asks("pick a1", "You are not in a team")
    ada.type(f"resign {game}")
    await lin.sees(reason="cancelled")

"""News is stored with its sentence, and reaches a player whenever they look."""

from tests.support.players import play_out, start_battle, start_tournament


async def news(player, *kinds):
    return [it["text"] for it in (await player.look())["notices"] if it["kind"] in kinds]


async def test_a_declined_challenge_is_news_after_a_restart_and_until_it_is_dismissed(night):
    ada, lin = await night.seat("Ada", "Lin")
    game = (await ada.do("create", invite="Lin", rules="salvo"))["game"]
    assert await news(lin, "challenge") == [
        "Ada wants to play. Salvo: a shot per ship afloat. Every hit names its ship."
    ]
    await lin.do("decline", game=game)
    await lin.do("rename", name="Lynn")
    await night.restart(ada, lin)
    (notice,) = (await ada.look())["notices"]
    assert notice["text"] == "Lynn would rather not play just now."
    assert (await lin.look())["notices"] == []

    await ada.do(**notice["actions"][0]["command"])
    await night.restart(ada)
    assert (await ada.look())["notices"] == []


async def test_a_challenge_that_a_tournament_game_overtakes_is_off(night):
    ada, lin, max_ = await night.seat("Ada", "Lin", "Max")
    await ada.do("create", invite="Lin")
    await start_tournament([ada, max_])
    await night.passes()
    assert await news(lin, "challenge", "challenge_off") == ["Ada is no longer waiting for you."]


async def test_a_corrected_result_is_news_to_both_players(night):
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    game = await start_battle(ada, lin)
    await play_out(ada, lin)
    assert (await ada.look())["notices"] == []
    await host.do("award", game=game, name="Lin")
    assert await news(ada, "corrected") == [
        "The host gave Lin the win. That changes your game against Lin."
    ]
    assert (await news(lin, "corrected"))[0].startswith("The host gave you the win.")


async def test_a_substitution_and_a_call_off_are_news_to_everyone(night):
    ada, lin, _, wall = await night.seat("Ada", "Lin", "Max", None)
    code = await start_tournament([ada, lin])
    await night.passes()
    await ada.do("substitute", tournament=code, name="Lin", by="Max")
    assert (lin.view["detail"], lin.view["ending"]) == (
        "substituted",
        "A substitute came in, so it starts afresh.",
    )
    await ada.do("call_off", tournament=code)
    assert [notice["text"] for notice in (await wall.look())["notices"]] == [
        "The knockout is called off.",
        "Max is now playing for Lin in the knockout.",
    ]


async def test_a_call_that_needs_an_answer_comes_first_and_cannot_be_dismissed(night):
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    await ada.do("create", invite="Lin")
    await host.do("announce", text="Pizza")
    challenge, _ = before = (await lin.look())["notices"]
    assert [action["kind"] for action in challenge["actions"]] == ["join", "decline"]
    await lin.do("dismiss", notice=challenge["id"])
    assert (await lin.look())["notices"] == before


async def test_a_new_name_reaches_the_chat_on_screen_and_a_kept_review(night):
    ada, lin = await night.seat("Ada", "Lin")
    game = await start_battle(ada, lin)
    await ada.do("chat", game=game, text="Hello")
    await ada.do("resign", game=game)
    await lin.do("review", game=game)
    await ada.do("rename", name="Grace")
    assert lin.frames[-1]["lines"][0]["name"] == lin.view["players"][0]["name"] == "Grace"
    assert (await lin.do("review", game=game))["summary"][0][0].startswith("Grace ")


async def test_a_right_to_left_name_cannot_reorder_a_sentence(night):
    noa, lin = await night.seat("נועה", "Lin")
    await noa.do("create", invite="Lin")
    assert await news(lin, "challenge") == ["\u2068נועה\u2069 wants to play."]


async def test_a_notice_that_someone_else_put_away_keeps_no_forgotten_name(night):
    host, ada, leaver = await night.seat("Host", "Ada", "Zenobia")
    code = await start_tournament([ada, leaver], "round-robin")
    for player in (ada, leaver):
        await player.drop()
    await night.passes()
    assert night.bracket(code).waits
    await ada.connect()
    for notice in (await ada.look())["notices"]:
        await ada.do("dismiss", notice=notice["id"])
    await host.do("forget", name="Zenobia")
    assert not any(b"Zenobia" in file.read_bytes() for file in night.folder.glob("night.db*"))

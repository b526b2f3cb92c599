"""Finding an opponent, and what follows a game, for a guest who has read nothing."""

import asyncio
import re

import pytest

from tests.support.players import FLEET, play_out, start_battle, start_tournament

SMALL = {"small_board": True}


async def texts(player, *kinds):
    return [it["text"] for it in (await player.look())["notices"] if it["kind"] in kinds]


def kinds(holder):
    return [action["kind"] for action in holder["actions"]]


async def test_two_who_missed_each_other_are_paired_and_a_ready_fleet_is_kept(night):
    ada, lin = await night.seat("Ada", "Lin")
    game = (await ada.do("quick"))["game"]
    await ada.drop()
    own = (await lin.do("quick"))["game"]
    await lin.place()
    await ada.connect()
    await night.passes()
    assert (lin.views[own]["detail"], lin.view["game"], lin.view["fleet"]) == (
        "paired",
        game,
        FLEET,
    )
    assert await texts(lin, "ended") == []


@pytest.mark.parametrize(
    ("theirs", "offer"),
    [
        ({"options": SMALL, "pair": True}, None),
        ({"options": SMALL, "pair": True, "rules": "salvo"}, "Salvo: a shot per ship afloat."),
    ],
)
async def test_those_who_wait_are_paired_if_the_terms_agree_or_else_offered_each_others_game(
    night, theirs, offer
):
    ada, lin = await night.seat("Ada", "Lin")
    await ada.do("create", options=SMALL, pair=True)
    await lin.do("create", **theirs)
    await night.passes()
    if offer:
        (notice,) = (it for it in (await ada.look())["notices"] if it["kind"] == "also_waiting")
        assert notice["text"].startswith(f"Lin is also waiting for a game. {offer}")
        assert len(await texts(lin, "also_waiting")) == 1
        await ada.do(**notice["actions"][0]["command"])
    assert ada.view["game"] == lin.view["game"]


async def test_games_that_were_opened_for_a_code_are_never_merged(night):
    ada, lin = await night.seat("Ada", "Lin")
    for player in (ada, lin):
        await player.do("create")
    await night.passes()
    assert (ada.view["phase"], lin.view["phase"]) == ("waiting", "waiting")


async def test_playing_the_computer_closes_your_own_empty_game(night):
    (ada,) = await night.seat("Ada")
    own = (await ada.do("quick"))["game"]
    await ada.do("create", opponent="cadet")
    assert (ada.views[own]["phase"], ada.view["players"][1]["name"]) == ("over", "Cadet (computer)")


async def test_while_an_arena_pairs_people_it_is_where_a_game_is_found(night):
    ada, late = await night.seat("Ada", "Late")
    await start_tournament([ada], "arena", duration=600)
    assert ["quick" in kinds(await it.look()) for it in (ada, late)] == [False, False]
    await night.passes(550)
    assert kinds(await late.look())[0] == "quick"


async def test_one_command_tells_what_any_code_is_for(night):
    ada, host, visitor = await night.seat("Ada", "Host", None)
    codes = {
        "game": (await ada.do("create"))["game"],
        "tournament": (await ada.do("tournament", format="knockout"))["tournament"],
        "link": (await ada.do("link"))["link"],
        "host_link": (await host.do("host_link"))["link"],
    }
    for kind, code in codes.items():
        found = await visitor.do("look_up", code=f" {code[:2].lower()}-{code[2:]} ")
        assert (found["kind"], found["code"]) == (kind, code)
    assert await visitor.refused("look_up", code="AAAA") == "no_such_game"


async def test_a_rematch_can_change_the_rules_and_keeps_the_score(night):
    ada, lin = await night.seat("Ada", "Lin")
    await lin.do("resign", game=(game := await start_battle(ada, lin)))
    await lin.do("rematch", game=game, rules="1967")
    await ada.do("rematch", game=game, rules="salvo", options=SMALL)
    (text,) = await texts(lin, "rematch")
    assert text.startswith("Ada wants a rematch, with other rules. Salvo:")
    assert ada.view["waiting"]["text"] == "Waiting for Lin to play Salvo, Small board."

    await night.restart(ada, lin)
    for player in (ada, lin, lin):
        await player.do("rematch", game=game)
    rules = ada.view["rules"]
    assert (rules["name"], rules["size"], ada.view["score"]) == ("salvo", 7, [1, 0])
    assert len(night.parts.matches.live) == 1


async def test_no_rematch_is_offered_against_someone_who_was_removed(night):
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    await start_battle(ada, lin)
    await host.do("remove", name="Lin")
    assert "rematch" not in kinds(ada.view)


async def test_the_winner_is_invited_to_show_their_ships_and_the_loser_can_ask(night):
    ada, lin = await night.seat("Ada", "Lin")
    game = await start_battle(ada, lin)
    await play_out(ada, lin)
    assert (ada.view["prompt"], lin.view["prompt"]) == ("Show Lin where your ships were?", None)
    assert await ada.refused("ask_to_see", game=game) == "wrong_phase"
    await lin.do("ask_to_see", game=game)
    asked = "Lin would like to see where your ships were."
    assert (ada.view["prompt"], await texts(ada, "asked_to_see")) == (asked, [asked])
    assert ("ask_to_see" in kinds(lin.view), lin.view["revealed"]) == (False, [None, None])
    await ada.do("reveal", game=game)
    assert (lin.view["revealed"][0], ada.view["prompt"]) == (FLEET, None)
    assert await texts(ada, "asked_to_see") == []


async def test_news_of_an_offer_does_not_follow_a_player_into_a_game(night):
    ada, lin, max_ = await night.seat("Ada", "Lin", "Max")
    await ada.do("resign", game=(await ada.do("create", invite="Lin"))["game"])
    assert await texts(lin, "challenge_off") == ["Ada is no longer waiting for you."]
    await start_battle(max_, lin)
    assert await texts(lin, "challenge_off") == []


async def test_a_cancelled_game_says_who_left(night):
    ada, lin = await night.seat("Ada", "Lin")
    await lin.do("join", game=(game := (await ada.do("create"))["game"]))
    await lin.do("resign", game=game)
    assert [it.view["ending"] for it in (ada, lin)] == [
        "Lin cancelled the game.",
        "You cancelled the game.",
    ]
    assert [len(await texts(it, "ended")) for it in (ada, lin)] == [1, 0]


async def test_a_game_is_held_while_its_player_waits_for_their_name_back(night):
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    game = await start_battle(ada, lin, options={"clock": {"turn": 300}})
    await lin.drop()
    await night.passes(130)
    words = asyncio.Queue()

    async def wait(told):
        words.put_nowait(told.word)
        await asyncio.Future()

    def ask():
        return asyncio.create_task(night.parts.reclaims.ask(lin.guest.id, "new phone", wait))

    first, word = ask(), await words.get()
    await night.passes(1000)
    assert (await ada.refused("claim", game=game), ada.view["turn"]) == ("too_soon", 0)
    assert ada.view["waiting"]["text"] == "Lin is waiting for the host to let them back in."
    assert (await texts(host, "reclaim"))[0].endswith("on hold until you answer.")

    reloaded = ask()
    assert await words.get() == word
    await host.do("refuse", word=word)
    await asyncio.gather(first, reloaded, return_exceptions=True)
    await ada.do("claim", game=game)


async def test_a_new_night_says_so_and_is_not_paused(night):
    host, ada = await night.seat("Host", "Ada")
    for command in ("pause", "new_night"):
        await host.do(command)
    await night.restart(ada)
    lobby = await ada.look()
    assert (lobby["paused"], [it["kind"] for it in lobby["notices"]]) == (False, ["new_night"])


async def test_anyone_can_open_a_players_record(night):
    ada, lin, visitor = await night.seat("Ada", "Lin", None)
    await lin.do("resign", game=await start_battle(ada, lin))
    record = (await visitor.do("record", name=" lin "))["record"]
    assert (record["name"], record["against"]) == ("Lin", [{"name": "Ada", "wins": 0, "losses": 1}])
    assert await visitor.refused("record") == "name_required"


async def test_no_sentence_of_a_tournament_holds_a_code_and_a_hosts_actions_say_they_are_done(
    night,
):
    host, ada, lin, late = await night.seat("Host", "Ada", "Lin", "Late")
    code = await start_tournament([ada, lin], options={})
    await night.passes()
    await ada.do("substitute", tournament=code, name="Lin", by="Late")
    await night.passes()
    assert await texts(lin, "replaced") == ["Late has taken your place in the knockout."]

    lobbies = [await it.look() for it in (host, ada, late)]
    sentences = re.findall(
        r"'(?:text|title|status|terms|warning|yours)': (['\"].*?['\"])[,}]", str(lobbies)
    )
    codes = [code, *night.parts.matches.live]
    assert len(sentences) > 50
    assert [it for it in sentences if any(code in it for code in codes)] == []
    holders = [lobbies[0], *lobbies[0]["games"], *lobbies[0]["tournaments"]]
    official = [it for holder in holders for it in holder["actions"] if it["official"]]
    assert {it["kind"] for it in official if not it["done"]} == {"host_link"}

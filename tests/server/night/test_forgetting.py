"""Forgetting someone is all or nothing, and reaches every screen at once."""

import pytest

from battleship_shared.errors import Close, Refusal
from tests.support.players import start_battle, start_tournament


@pytest.mark.parametrize("command", ["forget", "remove"])
async def test_it_is_one_commit_and_a_full_disk_leaves_everything_as_it_was(
    night, command, monkeypatch
):
    host, ada, lin = await night.seat("Host", "Ada", "Lin")
    await start_tournament([ada, lin], "round-robin")
    await night.passes()
    await host.do("create", invite="Lin")
    before = await host.look()
    with night.full_disk():
        assert await host.refused(command, name="Lin") == "storage_failed"
    assert (await host.look(), hasattr(lin, "close_code")) == (before, False)

    commits, commit = [], night.db.commit
    monkeypatch.setattr(night.db, "commit", lambda *writes: commits.append(1) or commit(*writes))
    await host.do(command, name="Lin")
    assert (len(commits), night.parts.matches.live) == (1, {})
    await night.restart(host)
    await night.passes()
    assert (await host.look())["tournaments"][0]["champion"] == "Ada"


async def test_their_devices_are_signed_out_and_do_not_bring_the_name_back(night):
    host, ada, lin = await night.seat("Host", "Ada", "Lin")
    await host.do("forget", name="Lin")
    await lin.until(lambda: lin.frames and lin.frames[-1].get("code") == "forgotten")
    assert lin.close_code == Close.REMOVED
    with pytest.raises(Refusal, match="signed out"):
        await lin.connect()
    tokens = [ada.hello["token"], lin.hello["token"], "unknown"]
    assert (await ada.do("check_tokens", tokens=tokens))["forgotten"] == [lin.hello["token"]]


async def test_no_open_screen_keeps_their_name_or_their_chat(night):
    host, ada, lin, fan = await night.seat("Host", "Ada", "Lin", "Fan")
    earlier = await start_battle(ada, fan)
    await host.do("watch", game=earlier)
    await ada.fire("A1")
    await fan.fire("B1")
    await fan.do("resign", game=earlier)
    game = await start_battle(ada, lin)
    await fan.do("watch", game=game)
    await fan.do("chat", game=game, text="From the stands")
    await fan.do("unwatch", game=game)
    revision = (await ada.look())["revision"]
    await fan.do("chat", text="In the lobby")

    await host.do("forget", name="Fan")
    assert (ada.heard(game), lin.heard(game), ada.heard(None)) == ([], [], [])
    assert (ada.views[earlier]["players"][1]["name"], ada.view["game"]) == ("a former player", game)
    assert "Fan" not in str(host.views)
    assert (await ada.look())["revision"] != revision

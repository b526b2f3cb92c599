"""A client that asks to be probed is online only while it answers."""

from tests.support.players import start_battle


async def test_a_client_that_answers_pings_but_not_probes_is_gone(start_server, arrive):
    server = start_server("--limit", "probe_seconds=0.2")
    ada, lin = await arrive(server), await arrive(server)
    await start_battle(ada, lin)
    lin.hello["probe"] = True
    await lin.connect()
    await lin.socket.wait_closed()
    await ada.until(lambda: not ada.view["players"][1]["online"])
    assert (lin.frames[-1], ada.view["waiting"]["why"]) == ({"type": "probe"}, "away")
    assert {"type": "probe"} not in ada.frames

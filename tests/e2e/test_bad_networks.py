"""Cut links, restarts and moves, between network namespaces. benchmarks/network.py times them."""

import asyncio

from tests.support.outages import Duel


async def test_no_shot_is_lost_or_doubled_by_a_silent_cut_on_either_turn(lan, programs):
    async def cut(name, seconds):
        duel = await Duel.begin(lan, programs)
        await duel.cut(name, seconds)
        victim, other = (duel.ada, duel.lin) if name == "Ada" else (duel.lin, duel.ada)
        assert "You are connected again." in victim.lines
        assert (f"{name} is offline" in other.output) == (f"{name} is back." in other.lines)

    # Only the longer cut outlasts the connection. All at once, since they spend their time waiting.
    await asyncio.gather(*(cut(name, seconds) for seconds in (15, 5) for name in ("Ada", "Lin")))


async def test_a_shot_fired_while_the_server_is_down_lands_once(lan, programs):
    duel = await Duel.begin(lan, programs)
    await duel.restart_server()
    assert "You are connected again." in duel.lin.lines


async def test_seats_follow_the_host_to_a_new_address_once_it_is_trusted(lan, programs):
    duel = await Duel.begin(lan, programs)
    duel.host.move_to("10.77.0.99")
    await duel.server.hears("The address has changed")
    await duel.server.hears("To play: +battleship join 10.77.0.99:9000")
    for player in (duel.ada, duel.lin):
        await player.hears("now seems to be at 10.77.0.99:9000")
        await player.asks("yes", "connected again")
    await duel.ada.hears("address has changed")
    duel.lin.type("b2")
    await duel.ada.hears("They fired at B2")

    await duel.lin.kill()
    laptop = duel.machines["Lin"]
    again = await programs.client("join", home=laptop.namespace, on=laptop)
    await again.hears("2 turns played")
    assert "seems to be" not in again.output

"""A knockout of eight with all that a real night brings, and a guest in the plain client."""

from tests.support.players import SHIP_CELLS, WATER, eventually


class Knockout:
    def __init__(self, host, code):
        self.host, self.code = host, code

    @property
    def bracket(self):
        return next((b for b in self.host.lobby["tournaments"] if b["tournament"] == self.code), {})

    def live(self, name=None):
        pairings = self.bracket.get("pairings", ())
        live = [p for p in pairings if p["game"] and not p["outcome"]]
        return [pairing for pairing in live if name in (None, *pairing["players"])]

    async def games(self, round, how_many):
        """Wait until that many games of the round are under way."""
        await self.host.until(lambda: [p["round"] for p in self.live()] == [round] * how_many)
        return self.live()


async def test_a_knockout_survives_its_guests_and_a_crash(start_server, arrive, programs):
    server = start_server()
    host = await arrive(server, "Host", host_key=server.host_key)
    await host.do("lobby", follow=True)
    guests = {name: await arrive(server, name) for name in ("A", "B", "C", "D", "E", "F")}
    late, spare = await arrive(server, "Late"), await arrive(server, "Spare")
    everyone = [host, late, spare, *guests.values()]
    ada = await programs.client("join", server.address, "--name", "Ada")
    await ada.hears("as Ada")

    terms = {"format": "knockout", "rules": "classic", "options": {"clock": {}}}
    code = (await host.do("tournament", **terms))["tournament"]
    knockout = Knockout(host, code)
    for guest in guests.values():
        await guest.do("enter", tournament=code)
    ada.type(f"enter {code}")
    await host.until(lambda: len(knockout.bracket.get("entrants", ())) == 7)
    await host.do("start", tournament=code)
    await knockout.games(round=1, how_many=3)

    # Someone comes late, and takes the one bye's empty place.
    await late.do("enter", tournament=code)
    guests["Late"] = late
    await knockout.games(round=1, how_many=4)

    async def ada_wins():
        (pairing,) = knockout.live("Ada")
        rival = guests[next(name for name in pairing["players"] if name != "Ada")]
        await rival.sees(game=pairing["game"])
        await eventually(lambda: f"Game {pairing['game']}" in ada.output)
        ada.type("ready", *SHIP_CELLS)
        await rival.play_on(WATER + SHIP_CELLS)
        await ada.hears("Game over. You win")

    async def second_seats_resign():
        others = [pairing for pairing in knockout.live() if "Ada" not in pairing["players"]]
        for pairing in others:
            await guests[pairing["players"][1]].do("resign", game=pairing["game"])
        return others

    # The plain client's opponent mends a typo, and another entrant goes home.
    (typo,) = set(knockout.live("Ada")[0]["players"]) - {"Ada"}
    guests["Mended"] = guests.pop(typo)
    await guests["Mended"].do("rename", name="Mended")
    leaver = next(p for p in knockout.live() if "Ada" not in p["players"])["players"][0]
    await host.do("substitute", tournament=code, name=leaver, by="Spare")
    guests["Spare"] = spare
    await host.until(lambda: knockout.live("Spare") and knockout.live("Mended"))

    # Pizza. Games go on, but the next round waits, through a crash too.
    await host.do("pause")
    await host.do("announce", text="Pizza is here")
    await ada.hears("Pizza is here")
    await ada_wins()
    decided = await second_seats_resign()
    await host.until(lambda: not knockout.live())
    server.restart()
    for player in everyone:
        await player.connect()
    await host.do("lobby", follow=True)
    assert (host.lobby["paused"], host.lobby["announcement"]) == (True, "Pizza is here")
    await host.until(lambda: {"name": "Ada", "game": None} in host.lobby["players"])
    assert not knockout.live()

    # One of those results was wrong.
    wrong = next(pairing for pairing in decided if "Spare" not in pairing["players"])
    await host.do("award", game=wrong["game"], name=wrong["players"][1])
    await host.do("resume")
    semi_finalists = {n for p in await knockout.games(round=2, how_many=2) for n in p["players"]}
    assert {"Ada", "Spare", wrong["players"][1]} < semi_finalists
    assert wrong["players"][0] not in semi_finalists

    await second_seats_resign()
    await ada_wins()
    await knockout.games(round=3, how_many=1)
    await ada_wins()
    await ada.hears("Ada is the champion")
    await host.until(lambda: knockout.bracket["champion"])
    assert [len(place) for place in knockout.bracket["podium"]] == [1, 1, 2]
    assert sum(row["wins"] for row in host.lobby["standings"]) == 7
    assert host.lobby["awards"][0]["detail"] == "17 shots against Mended"

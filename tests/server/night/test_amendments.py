"""Tournaments with people who come late, leave early, or are ruled on wrongly."""

import pytest

from tests.support.players import FLEET, start_tournament


class Event:
    """A started tournament, with the host as its organiser."""

    def __init__(self, night, players, code):
        self.night, self.code = night, code
        self.players = {player.name: player for player in players}
        self.host = self.players["Host"]

    @property
    def bracket(self):
        return self.night.bracket(self.code)

    async def win(self, number, seat=0):
        """The other seat resigns. Returns the game's code."""
        pairing = self.bracket.pairings[number]
        await self.players[pairing.players[1 - seat]].do("resign", game=pairing.game)
        await self.night.passes()
        return pairing.game

    async def begin_battle(self, number):
        pairing = self.bracket.pairings[number]
        for name in pairing.players:
            await self.players[name].do("place", game=pairing.game, fleet=FLEET)

    async def outlasts_a_restart(self):
        before = self.bracket
        await self.night.restart(*self.players.values())
        return self.bracket == before

    def game(self, code):
        return self.night.parts.matches.find(code).game

    def wins(self):
        return {row.name: row.wins for row in self.night.standings if row.wins}


@pytest.fixture
def started(night):
    async def start(names, format="knockout"):
        host, late, *entrants = players = await night.seat("Host", "Late", *names)
        code = await start_tournament(entrants, format, organiser=host)
        await night.passes()
        return Event(night, players, code), late

    return start


@pytest.mark.parametrize("names", ["ABC", "ABCD"])
async def test_a_latecomer_to_a_round_robin_meets_everyone(night, started, names):
    event, late = await started(names, "round-robin")
    await event.win(0)
    await late.do("enter", tournament=event.code)
    await late.do("enter", tournament=event.code)
    pairings = event.bracket.pairings
    assert sorted(p.players[0] for p in pairings if "Late" in p.players) == list(names)
    assert len({(p.round, name) for p in pairings for name in p.players}) == 2 * len(pairings)
    assert await event.outlasts_a_restart()

    while not event.bracket.champion:
        await night.passes()
        pairings = event.bracket.pairings
        await event.win(next(n for n, p in enumerate(pairings) if p.game and not p.outcome))
    assert {row.wins + row.losses for row in event.bracket.table} == {len(names)}
    assert event.bracket.podium == tuple((row.name,) for row in event.bracket.table[:3])
    assert await event.players["Host"].refused("enter", tournament=event.code) == "wrong_phase"


async def test_a_latecomer_takes_a_bye_even_once_its_holder_is_placing(night, started):
    event, late = await started("ABC")
    await event.win(1)
    holder, final = event.bracket.pairings[0].winner, event.bracket.pairings[2].game
    await late.do("enter", tournament=event.code)
    await night.passes()
    assert [player["name"] for player in late.view["players"]] == [holder, "Late"]
    assert "entered late" in event.players[holder].views[final]["note"]
    assert (event.bracket.pairings[2].players[0], event.bracket.pairings[2].game) == (None, None)
    assert await event.outlasts_a_restart()
    assert "no empty place" in (await event.host.send("enter", tournament=event.code))["message"]


async def test_a_latecomer_is_given_the_bye_that_upsets_no_game(started):
    event, late = await started("ABCDE")
    (placing,) = [p.game for p in event.bracket.pairings if p.round == 2 and p.game]
    await late.do("enter", tournament=event.code)
    assert event.game(placing).phase == "placing"


async def test_a_bye_is_gone_once_its_holder_has_begun_a_battle(started):
    event, late = await started("ABC")
    await event.win(1)
    await event.begin_battle(2)
    assert "has begun a battle" in (await late.send("enter", tournament=event.code))["message"]


async def test_only_the_organiser_withdraws_someone_else(night, started):
    event, late = await started("AB")
    assert await late.refused("withdraw", tournament=event.code, name="A") == "not_organiser"
    assert await event.host.refused("withdraw", tournament=event.code, name="Q") == "no_such_player"
    await event.host.do("withdraw", tournament=event.code, name="a")
    await event.host.do("withdraw", tournament=event.code, name="a")
    await night.passes()
    assert (event.bracket.podium, event.players["A"].view["detail"]) == (
        (("B",), ("A",)),
        "withdrew",
    )


async def test_a_substitute_plays_the_rest_and_a_game_under_way_starts_afresh(night, started):
    event, late = await started("ABCD")
    await event.win(0)
    await event.win(1)
    await event.begin_battle(2)
    final = event.bracket.pairings[2]
    leaver, rival = final.players
    await event.host.do("substitute", tournament=event.code, name=leaver, by="late")
    assert await event.outlasts_a_restart()
    await night.passes()
    assert "substitute" in event.game(final.game).ending.note
    assert (late.view["phase"], late.view["players"][1]["name"]) == ("placing", rival)

    await event.win(2)
    assert event.bracket.podium[:2] == (("Late",), (rival,))
    assert len(event.bracket.podium[2]) == 2
    assert event.wins() == {leaver: 1, rival: 1, "Late": 1}


async def test_a_computer_can_be_the_substitute(night, started):
    event, _ = await started("AB")
    await event.host.do("substitute", tournament=event.code, name="A", computer="cadet")
    await night.passes()
    assert {p["name"] for p in event.players["B"].view["players"]} == {"B", "Cadet (computer)"}


async def test_a_senseless_substitution_is_refused(started):
    event, late = await started("ABCD")
    await event.win(0)
    through, out = event.bracket.pairings[0].players
    for fields, code in (
        ({"name": through}, "bad_options"),
        ({"name": through, "by": "Late", "computer": "cadet"}, "bad_options"),
        ({"name": "Late", "by": "Host"}, "no_such_player"),
        ({"name": through, "by": "Nobody"}, "no_such_player"),
        ({"name": through, "by": out}, "not_allowed"),
        ({"name": out, "by": "Late"}, "wrong_phase"),
    ):
        assert await event.host.refused("substitute", tournament=event.code, **fields) == code
    wish = {"tournament": event.code, "name": through, "by": "Late"}
    assert await late.refused("substitute", **wish) == "not_organiser"


async def test_calling_off_cancels_unfinished_games_and_lets_finished_ones_stand(night, started):
    event, late = await started("ABCD")
    await event.begin_battle(1)
    first, second, _ = event.bracket.pairings
    await event.players[first.players[1]].do("resign", game=first.game)
    await event.host.do("call_off", tournament=event.code)
    assert await event.outlasts_a_restart()
    await night.passes(1000)
    assert event.game(second.game).ending.note == "The tournament was called off."
    assert (event.wins(), event.bracket.pairings[0].winner) == (
        {first.players[0]: 1},
        first.players[0],
    )
    assert (night.parts.matches.live, (await late.look())["tournaments"]) == ({}, [])
    assert await late.refused("enter", tournament=event.code) == "wrong_phase"


async def test_a_corrected_result_moves_the_bracket_and_the_standings(night, started):
    event, _ = await started("ABCD")
    wrong = await event.win(0)
    await event.win(1)
    stale = event.bracket.pairings[2].game
    right, rival = event.bracket.pairings[0].players[1], event.bracket.pairings[1].winner
    await event.host.do("award", game=wrong, name=right)
    assert await event.outlasts_a_restart()
    await night.passes()
    final = event.bracket.pairings[2]
    assert (final.players, night.names(event.game(final.game))) == ((right, rival), (right, rival))
    assert "corrected" in event.game(stale).ending.note
    assert event.wins() == {right: 1, rival: 1}
    assert await event.host.refused("award", game=stale, name=rival) == "not_allowed"


async def test_once_a_later_battle_has_begun_the_refusal_names_the_game_to_void(night, started):
    event, _ = await started("ABCD")
    wrong = await event.win(0)
    await event.win(1)
    await event.begin_battle(2)
    final = await event.win(2)
    assert event.bracket.finished_at
    refusal = await event.host.send("void", game=wrong)
    assert (refusal["code"], f"its code is {final}" in refusal["message"]) == ("not_allowed", True)
    # Its winner stays the same, so nothing rests on the change.
    await event.host.do("award", game=wrong, name=event.bracket.pairings[0].winner)

    await event.host.do("void", game=final)
    await night.passes()
    assert (event.bracket.champion, event.bracket.finished_at) == (None, None)
    await event.host.do("void", game=wrong)
    await night.passes()
    (replay,) = night.games_of(event.code)
    assert (night.names(replay.game), len(event.wins())) == (night.names(event.game(wrong)), 1)


async def test_a_forfeit_that_rested_on_a_corrected_result_is_struck_out_too(started):
    event, _ = await started("ABCD")
    wrong = await event.win(0)
    await event.win(1)
    await event.win(2)
    await event.host.do("award", game=wrong, name=event.bracket.pairings[0].players[1])
    assert (event.bracket.champion, sum(event.wins().values())) == (None, 2)


async def test_a_correction_can_change_a_round_robins_champion(started):
    event, _ = await started("AB", "round-robin")
    game = await event.win(0)
    runner_up = event.bracket.table[1].name
    await event.host.do("award", game=game, name=runner_up)
    assert (event.bracket.champion, event.wins()) == (runner_up, {runner_up: 1})
    assert await event.outlasts_a_restart()


async def test_a_result_writes_one_pairing_however_large_the_tournament(night, started):
    event, _ = await started([f"P{number}" for number in range(24)], "round-robin")
    statements = []
    night.db._db.set_trace_callback(statements.append)
    await event.win(0)
    assert 0 < sum(map(len, statements)) < 4000

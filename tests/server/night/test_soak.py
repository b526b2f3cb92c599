"""Seeded nights of tournaments, clocks, rematches, absences and restarts, in time that jumps.

After every step a referee, who keeps books of its own, checks the two rules of absence: nobody wins
for another's absence while absent themselves, and absence counts from when a player was needed.
"""

from collections import Counter
from random import Random

import pytest

from tests.support.players import FLEET, SHIP_CELLS, WATER

ALLOWANCE = 120
STEPS = 700
CLOCKS = [None, {"placement": 60, "turn": 30}, {"turn": 200}]


class Referee:
    def __init__(self, night, players):
        self.night = night
        self.players = players
        self.online = set(players)
        self.paused = False
        self.missed = Counter()
        """For each game, or tournament, and player: seconds away while someone waited."""
        self.live = set()
        self.judged = set()
        self.gone_home = set()
        self.seen = Counter()

    @property
    def brackets(self):
        return list(map(self.night.bracket, self.night.parts.tournaments.current))

    @property
    def has_seen_everything(self):
        absences = self.seen["claimed"] + self.seen["no-show"]
        return absences and all(self.seen[event] for event in ("clock", "rematch", "champion"))

    def is_waiting(self, name, tournament):
        """A computer waits only beside an entrant who is in the room."""
        if name in self.players:
            return name in self.online
        bracket = tournament and self.night.bracket(tournament)
        return bool(bracket and self.online & {*bracket.entrants} - {*bracket.withdrawn})

    def time_passes(self, seconds):
        if self.paused:
            return
        places = [
            (match.code, self.night.names(match.game), match.setup.tournament)
            for match in self.night.parts.matches.live.values()
            if match.is_contested
        ]
        for bracket in self.brackets:
            due = [p for p in bracket.pairings if all(p.players) and not (p.outcome or p.game)]
            places += [(bracket.tournament, p.players, bracket.tournament) for p in due]
        missing = {
            (code, name)
            for code, names, tournament in places
            for name, opponent in (names, names[::-1])
            if name not in self.online and self.is_waiting(opponent, tournament)
        }
        self.missed.update(dict.fromkeys(missing, seconds))

    def returns(self, name):
        self.online.add(name)
        self.gone_home.discard(name)
        self.missed = Counter({key: s for key, s in self.missed.items() if key[1] != name})

    def check(self):
        matches = self.night.parts.matches
        for code in self.live - matches.live.keys():
            self._check_ending(matches.find(code))
        for code in matches.live.keys() - self.live:
            if matches.live[code].setup.score != (0, 0):
                people = {
                    name
                    for name in self.night.names(matches.live[code].game)
                    if name in self.players
                }
                assert people <= self.online, "a rematch began without one of its players"
                self.seen["rematch"] += 1
        self.live = set(matches.live)

        for bracket in self.brackets:
            self.seen["champion"] += bool(bracket.champion)
            for pairing in bracket.pairings:
                is_walkover = pairing.outcome == "forfeit" and not pairing.game
                if (
                    is_walkover
                    and (key := (bracket.tournament, pairing.players)) not in self.judged
                ):
                    self.judged.add(key)
                    (loser,) = {*pairing.players} - {pairing.winner}
                    if loser not in bracket.withdrawn:
                        self._check_absence(bracket.tournament, pairing.winner, loser, key[0])

    def _check_ending(self, match):
        ending, tournament = match.game.ending, match.setup.tournament
        self.seen[ending.detail] += 1
        if ending.detail in ("no-show", "claimed", "clock"):
            winner, loser = (
                self.night.names(match.game)[ending.winner],
                self.night.names(match.game)[1 - ending.winner],
            )
            if ending.detail != "clock":
                self._check_absence(match.code, winner, loser, tournament)
            elif loser not in self.online and loser in self.players:
                assert self.is_waiting(winner, tournament), "won on the clock in an empty room"
                self.gone_home.add(loser)

    def _check_absence(self, place, winner, loser, tournament):
        assert not self.paused
        assert loser not in self.online
        assert self.is_waiting(winner, tournament), f"{winner} won while absent"
        had_time = loser in self.gone_home or self.missed[place, loser] >= ALLOWANCE
        assert had_time, f"{loser} had too little time"
        self.gone_home.add(loser)


async def act(player, night, rng):
    """Something that a player might do now. It may well be refused."""
    terms = {"rules": "salvo", "options": {"clock": rng.choice(CLOCKS)}}
    view, tournaments = player.view, night.parts.tournaments.unfinished
    if view and view["phase"] != "over":
        game, move = view["game"], rng.random()
        if view["claim_in"] is not None and move < 0.5:
            await player.send("claim", game=game)
        elif move > 0.85:
            await player.send(rng.choice(["resign", "leave_practice"]), game=game)
        elif view["phase"] == "battle":
            cells = player.next_cells(SHIP_CELLS + WATER)
            await player.send("fire", game=game, turn=view["turn"], cells=cells)
        else:
            await player.send("place", game=game, fleet=FLEET)
    elif view and not view["tournament"] and rng.random() < 0.6:
        await player.send("rematch", game=view["game"])
    elif tournaments and rng.random() < 0.6:
        code = rng.choice(tournaments).code
        await player.send(rng.choice(["enter"] * 12 + ["withdraw"]), tournament=code)
    elif rng.random() < 0.2:
        await player.send("create", opponent=rng.choice([None, "cadet"]), **terms)
    elif rng.random() < 0.5:
        await player.send("quick")


async def run_tournaments(host, night, rng):
    if not (tournaments := night.parts.tournaments.unfinished):
        format, clock = rng.choice(["knockout", "round-robin"]), rng.choice(CLOCKS)
        made = await host.do("tournament", format=format, rules="salvo", options={"clock": clock})
        await host.do("enter", tournament=made["tournament"], computer="cadet")
    elif len(tournaments[0].entrants) > 3:
        await host.do("start", tournament=tournaments[0].code)


@pytest.mark.parametrize("seed", range(4))
async def test_the_two_rules_of_absence_hold_all_night(night, seed, monkeypatch):
    rng = Random(seed)
    monkeypatch.setattr("secrets.randbelow", rng.randrange)
    for module in ("tournaments.organising", "games.timekeeper"):
        monkeypatch.setattr(f"battleship_server.night.{module}.SystemRandom", lambda: rng)
    # The computers sit still, so that nothing happens between two looks of the referee.
    monkeypatch.setattr(type(night.parts.opponents), "attend", lambda *_: None)
    await night.restart()
    host, *seated = await night.seat("Host", *"ABCDEF")
    players = {player.name: player for player in seated}
    referee = Referee(night, players)

    # A seed does not fix everything, such as the codes, so go on until each event has come up.
    for step in range(10 * STEPS):
        if step >= STEPS and referee.has_seen_everything:
            break
        player, luck, seconds = rng.choice(seated), rng.random(), 0
        if luck < 0.005:
            await night.restart(host)
            referee.online.clear()
        elif luck < 0.02:
            referee.paused = not referee.paused and rng.random() < 0.5
            await host.do("pause" if referee.paused else "resume")
        elif luck < 0.06:
            await run_tournaments(host, night, rng)
        elif luck < 0.25:
            seconds = rng.choice([10, 30, 60, 119, 200])
        elif player.name not in referee.online:
            if rng.random() < 0.4:
                await player.connect()
                referee.returns(player.name)
        elif luck < 0.35:
            await player.drop()
            referee.online.remove(player.name)
        else:
            await act(player, night, rng)
        referee.check()
        referee.time_passes(seconds)
        await night.passes(seconds)
        referee.check()

    assert referee.has_seen_everything, referee.seen

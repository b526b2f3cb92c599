"""Running a night from the plain client."""

from datetime import datetime, timedelta

import pytest

from battleship_client.clock import Clock
from battleship_client.errors import CommandFailed
from battleship_client.plain.commands.reader import is_command, read_line
from battleship_client.plain.console import Console
from battleship_client.plain.context import Context
from battleship_client.session.session import Session
from battleship_client.session_plan import SessionPlan
from battleship_client.settings import Settings
from battleship_shared.address import parse_address
from tests.support.fake_server import action, bell, bracket, fake_server, pairing, view
from tests.support.players import play_out

OFFERS = [
    action("start", warning="Entered: Lin and Max.", tournament="CUPS"),
    action("enter", warning="It has started.", tournament="CUPS"),
    action("withdraw", warning="You forfeit.", tournament="CUPS"),
    action("withdraw", warning="Lin forfeits.", tournament="CUPS", name="Lin"),
    action("substitute", warning="It starts afresh.", tournament="CUPS", name="Lin"),
    action("call_off", warning="That cancels 1 game.", tournament="CUPS"),
]
RULINGS = [
    action("void", "Void it", "Lin won it.", game="DONE"),
    action("award", "Award it to Kim", "Lin won it.", game="DONE", name="Kim"),
]
CUP = bracket("knockout", pairing(1, "Lin", "Kim", game="DONE", actions=RULINGS), actions=OFFERS)
CONTROLS = [
    action("remove", warning="They forfeit.", name="Lin")
    | {"alternative": action("forget", "Remove, and erase", name="Lin")},
    action("new_night", warning="Sure"),
]


class Typist(Console):
    def __init__(self, agrees):
        super().__init__(is_command)
        self.is_typed, self.agrees, self.asked = True, agrees, []

    async def prompt(self, question, problem, *, secret):
        self.asked.append(question)
        return {True: "yes", False: "no"}.get(self.agrees, self.agrees)


@pytest.mark.parametrize(
    ("line", "sent", "question"),
    [
        ("start", "start", "Entered: Lin and Max."),
        ("enter cups", "enter", "It has started"),
        ("withdraw", "withdraw", "You forfeit"),
        ("withdraw cups lin", "withdraw", "Lin forfeits"),
        ("substitute cups lin by admiral", "substitute", "starts afresh"),
        ("calloff cups", "call_off", "cancels 1 game"),
        ("void done", "void", "Lin won it. Void it?"),
        ("award done kim", "award", "Lin won it. Award it to Kim?"),
        ("remove LIN", "remove", "They forfeit"),
        ("forget Someone unlisted", "forget", "cannot be undone"),
        ("newnight", "new_night", "Sure"),
    ],
)
async def test_a_person_is_asked_before_what_cannot_be_undone(home, line, sent, question):
    async with fake_server(host=True, tournaments=[CUP], actions=CONTROLS) as server:
        server.answers["games"] = {"games": []}
        server.answers[sent] = {"tournament": "CUPS"}
        typist = Typist(agrees=False)
        session = Session(
            SessionPlan("join", parse_address(server.address), "Ada"),
            Settings(home),
            typist,
            Clock(),
        )
        command, words = read_line(line)

        async def decline_then_agree():
            with pytest.raises(CommandFailed, match="Nothing was done"):
                await command.act(Context(session, typist), words)
            assert not server.got(sent)
            typist.agrees = True
            await command.act(Context(session, typist), words)

        await session.run(decline_then_agree)
        assert question in typist.asked[0]
        assert len(server.got(sent)) == 1


async def test_a_night_with_a_pause_a_substitute_and_a_practice_game(
    start_server, arrive, programs
):
    server = start_server()
    kim, sam = await arrive(server, "Kim"), await arrive(server, "Sam by the Sea")
    key = "--host-key", server.host_key
    host = await programs.client("join", server.address, "--name", "Hots", *key)
    await host.asks("rename Host", "You are now Host")
    await host.asks("link", "Your sign-in code is [A-Z]{6}")
    await host.asks("pause", "has stopped the clocks")
    await host.asks("announce Pizza!", "Host: Pizza!")

    ada = await programs.client("join", server.address, "--name", "Ada", home="ada")
    await ada.hears("Host: Pizza!")
    await host.asks("resume", "The pause is over")
    code = (await host.asks("tournament knockout", r"type enter (\w+)"))[1]
    await kim.do("enter", tournament=code)
    await ada.asks("enter", "You are entered")
    await ada.asks("new cadet", "Cadet")
    host.type("start")
    await ada.hears("Your tournament game against Kim is ready.* Type go")
    await host.asks("bracket", r"Ada is playing the computer.* in \d:\d\d")
    await ada.asks("go", f"in tournament {code}")

    await host.asks("substitute ada by sam by the sea", "Sam by the Sea.* for Ada")
    await host.asks(f"feature {(await sam.sees(phase='placing'))['game']}", "It is on the TV")
    await kim.sees(game=sam.view["game"])
    await play_out(sam, kim)
    await ada.hears("Sam by the Sea is the champion")
    await ada.hears("Second: Kim")
    await ada.asks("standings", "Sam by the Sea, 17 shots")
    await host.asks("newnight", "A new night")
    await ada.asks("nights", "Night 1, .*Sam by the Sea")
    await ada.asks("night 1", f"Won by Sam by the Sea. Type bracket {code}")
    await ada.hears(r"games\.csv\?night=1")
    await ada.asks("night 1 games", "Sam by the Sea beat Kim")
    await ada.asks("record", "Against people: 0 wins, 0 losses")
    await host.asks("forget kim", "kim is erased")

    server.process.terminate()
    await ada.hears("The host has stopped hosting")


async def test_a_rename_does_not_have_old_chat_read_out_again(start_server, arrive, programs):
    lin = await arrive(server := start_server(), "Lin")
    ada = await programs.client("join", server.address, "--name", "Ada")
    await ada.hears("Here:")
    await lin.do("chat", text="Good evening")
    await lin.do("rename", name="Linda")
    await lin.do("chat", text="It is me")
    await ada.hears("Linda says in the lobby: It is me")
    assert ada.output.count("Good evening") == 1


async def sent_by(home, line, kind, agrees=True):
    arena = bracket("arena", started=True)
    async with fake_server(tournaments=[arena], actions=CONTROLS) as server:
        server.answers[kind] = {"tournament": "CUPS", "game": "KQXT"}
        typist = Typist(agrees)
        plan = SessionPlan("join", parse_address(server.address), "Ada")
        session = Session(plan, Settings(home), typist, Clock())
        command, words = read_line(line)
        await session.run(lambda: command.act(Context(session, typist), words))
        return server.got(kind)[0]


@pytest.mark.parametrize(
    ("words", "duration", "rules", "clock"),
    [
        ("arena", 3600, "classic", {"placement": 120, "turn": 45}),
        ("Arena 30 1967 clock 20", 1800, "1967", {"placement": 120, "turn": 20}),
        ("arena 1967", 3600, "1967", {"placement": 120, "turn": 45}),
        ("arena salvo 90 minutes no clock", 5400, "salvo", {}),
        ("arena until {later} named hits no-clock", None, "1967", {}),
        ("round robin", None, "classic", {"placement": 120, "turn": 45}),
    ],
)
async def test_a_tournament_has_a_length_and_clocks_unless_told_otherwise(
    home, words, duration, rules, clock
):
    words = words.format(later=f"{datetime.now() + timedelta(hours=2):%I:%M %p}")
    sent = await sent_by(home, f"tournament {words}", "tournament")
    assert (sent.get("duration"), sent["rules"]) == (duration, rules)
    assert sent["options"]["clock"] == clock
    assert ("until" in sent) == ("until" in words)


@pytest.mark.parametrize(
    ("words", "player", "every"),
    [
        ("small board head start for me", "me", 2),
        ("a big head-start for my opponent, small-board", "opponent", 1),
        ("head-start small me small_board", "me", 4),
    ],
)
async def test_a_head_start_and_the_small_board_are_asked_for_in_words(home, words, player, every):
    sent = await sent_by(home, f"new {words}", "create")
    assert sent["head_start"] == {"player": player, "every": every}
    assert sent["options"]["small_board"]


async def test_removing_a_player_offers_to_forget_them_too(home, capsys):
    assert (await sent_by(home, "remove lin", "forget", agrees="Forget"))["name"] == "Lin"
    assert "lin is removed and erased" in capsys.readouterr().out


async def test_the_organiser_moves_the_end(home):
    assert (await sent_by(home, "setend 10", "set_end"))["duration"] == 600
    assert (await sent_by(home, "setend cups 20 minutes", "set_end"))["duration"] == 1200
    later = f"{datetime.now() + timedelta(hours=2):%H:%M}"
    until = (await sent_by(home, f"setend until {later}", "set_end"))["until"]
    assert f"{datetime.fromtimestamp(until):%H:%M}" == later
    for line, problem in (
        ("setend", "Say when"),
        ("setend 22:30", "Say when"),
        (f"setend until {datetime.now():%H:%M}", "already"),
        (f"tournament arena until {datetime.now():%H:%M}", "already"),
    ):
        with pytest.raises(CommandFailed, match=problem):
            await sent_by(home, line, "set_end")


async def test_the_bell_is_told_of_when_it_moves_nears_or_changes_sides(programs):
    async with fake_server(view(bell=bell(300))) as server:
        ada = await programs.client("join", server.address, "--name", "Ada")
        await ada.hears(r"The arena: \d:\d\d left")
        await server.send(view(bell=bell(1200)))
        await ada.hears(r"The arena: \d\d:\d\d left")
        await server.send(view(bell=bell(60, near=True)))
        await ada.hears("Hits: you 0, Lin 0. Most hits wins when time is up. Ends in")
        await server.send(view("A1", bell=bell(60, (1, 0), near=True)))
        await ada.hears("Hits: you 1, Lin 0")


async def test_an_arena_in_lines_from_entry_to_its_podium(start_server, arrive, programs):
    lin = await arrive(server := start_server(), "Lin")
    ada = await programs.client("join", server.address, "--name", "Ada")
    code = (await ada.asks("tournament arena 30", r"type enter (\w+)"))[1]
    await ada.asks("enter", "You are entered")
    await ada.asks("start", "Waiting for someone else")
    await lin.do("enter", tournament=code)
    await lin.do("resign", game=(await lin.sees(phase="placing"))["game"])
    await ada.hears(r"You are 1st of 2, with 1 win.* \d\d:\d\d left. Press Enter, or type again")
    await (await arrive(server, "Max")).do("enter", tournament=code)
    await ada.hears(r"You are 1st of 3, with 1 win.* left\.")
    await ada.asks("again", "Ada against Max|Max against Ada")
    assert ada.output.count("Press Enter, or type again") == 1
    await ada.asks("table", r"1\. Ada: 1 win, 0 losses\. Playing\.")
    await ada.asks("react fire", "sent to the TV")
    await ada.asks("record lin", "Against people: 0 wins, 1 loss")
    await ada.asks("finish", "First: Ada")
    await ada.asks("final", "The final is ready to start. It is between Ada and Lin")


async def test_a_cell_off_the_small_board_is_refused_with_its_own_rows(shared_server, programs):
    ada = await programs.client("join", shared_server.address, "--name", "Small fry")
    await ada.asks("new small-board", "Proposed fleet")
    await ada.asks("k1", "A.G")

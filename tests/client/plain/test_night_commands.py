"""Running a night from the plain client."""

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
from tests.support.fake_server import bracket, fake_server, pairing
from tests.support.players import play_out

UNDER_WAY = bracket(
    "knockout",
    pairing(1, "Lin", "Kim", game="DONE", winner="Lin", outcome="played"),
    pairing(1, "Max", None, winner="Max", outcome="bye"),
    pairing(2, "Lin", "Max", game="LIVE"),
)
OPEN = bracket("knockout", entrants=["Lin", "Max"], tournament="OPEN")


class Typist(Console):
    def __init__(self, agrees):
        super().__init__(is_command)
        self.is_typed, self.agrees, self.asked = True, agrees, []

    async def confirm(self, question):
        self.asked.append(question)
        return self.agrees


@pytest.mark.parametrize(
    ("line", "sent", "question"),
    [
        ("start open", "start", "You have not entered. Entered: Lin and Max."),
        ("enter cups", "enter", "their game is cancelled"),
        ("withdraw cups lin", "withdraw", "Lin forfeits"),
        ("substitute cups lin by admiral", "substitute", "starts afresh"),
        ("calloff cups", "call_off", "cancels 1 game"),
        ("void live", "void", "Void LIVE"),
        ("award live Lin", "award", "Award LIVE to Lin"),
        ("void done", "void", "Lin won it. Changing that cancels Lin v Max."),
        ("award done Kim", "award", "Lin won it. Changing that cancels Lin v Max."),
        ("remove Lin", "remove", "forfeit their games"),
        ("release Lin", "release", "takes over that seat"),
        ("newnight", "new_night", "start again from nothing"),
    ],
)
async def test_a_person_is_asked_before_what_cannot_be_undone(home, line, sent, question):
    async with fake_server(host=True, tournaments=[UNDER_WAY, OPEN]) as server:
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
    await host.asks("link", "Your link code is [A-Z]{6}")
    await host.asks("pause", "has paused the night")
    await host.asks("announce Pizza!", "The host announces: Pizza!")

    ada = await programs.client("join", server.address, "--name", "Ada", home="ada")
    await ada.hears("The host announces: Pizza!")
    await host.asks("resume", "The pause is over")
    code = (await host.asks("tournament knockout", r"type enter (\w+)"))[1]
    await kim.do("enter", tournament=code)
    await ada.asks("enter", "You are entered")
    await ada.asks("new cadet", "Cadet")
    host.type("start")
    await ada.hears("Your tournament game against Kim is ready. Type go")
    await host.asks("bracket", r"Kim is waiting for Ada, who is practising \(0:\d\d so far")
    await ada.asks("go", f"in tournament {code}")

    await host.asks("substitute ada by sam by the sea", "Sam by the Sea comes in for Ada")
    await sam.sees(phase="placing")
    await kim.sees(game=sam.view["game"])
    await play_out(sam, kim)
    await ada.hears("Sam by the Sea is the champion")
    await ada.hears("Second: Kim")
    await ada.asks("standings", "Sam by the Sea, 17 shots")

    server.process.terminate()
    await ada.hears("The host has stopped the server")

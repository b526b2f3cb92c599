"""A name asked for back, a phone made a host, and a host whose now playing on another."""

from rich.cells import cell_len

from tests.support.players import Player
from tests.support.screens import client, on_fake_server

LOOPBACK = ("--host=127.0.0.1", "--port=0", "--no-announce")


async def test_thats_me_comes_first_and_can_be_given_up_refused_or_admitted(shared_server, lin):
    async def asks():
        await screen.shows("▸ That's me")
        screen.press("enter")
        return (await screen.shows(r"(?s)Waiting to be let in.*?│ +([A-Z]{3,}) +│"))[1]

    async with client(shared_server, name=lin.name) as screen:
        await asks()
        screen.press("escape")
        await lin.do("refuse", word=await asks())
        await lin.do("admit", word=await asks())
        await screen.shows(f"Lobby.*{lin.name}")


async def test_the_owner_of_a_name_is_told_and_lets_the_device_in(shared_server):
    async with client(shared_server, name="Two phones") as screen:
        await screen.shows("Lobby")
        phone = Player(shared_server, "Two phones", reclaim=True)
        word = (await phone.connect())["word"]
        await screen.shows(f"the word {word}")
        screen.press("n")
        await screen.choose("Let them in")
        screen.press("down", "enter")
        await phone.until(lambda: any(it["type"] == "welcome" for it in phone.frames))
        await phone.drop()


async def test_a_host_whose_seat_moves_keeps_serving_and_can_take_it_back(arrive):
    async with client(mode="host", name="Ada", server_options=LOOPBACK) as screen:
        await screen.shows("Lobby")
        screen.press("l")
        code = (await screen.shows(r"host=(\w+)"))[1]

        class Hosted:
            socket_url = f"ws://{screen.page.session.lobby.address}/ws"

        phone = await arrive(Hosted, "Ada", reclaim=True, host_link=code)
        await screen.shows("(?s)now playing on another.*Enter play here again")
        await phone.do("pause")
        screen.press("enter")
        await screen.shows("(?s)Lobby.*PAUSED")
        screen.press("h")
        await screen.choose("Stop Ada's phone")
        await screen.choose("Yes")
        await screen.shows("is a host no longer")


async def test_a_player_alone_at_a_table_can_join_a_friend(start_server, arrive):
    lin = await arrive(server := start_server(), "Lin")
    async with client(server) as screen:
        await screen.choose("Find a game")
        await screen.shows("Destroyer")
        await lin.do("create", rules="salvo")
        screen.press("ctrl+q")
        await screen.choose("Look at the lobby")
        await screen.shows("Challenge")
        await screen.choose("Join Lin")
        await screen.shows("(?s)against Lin.*PLACE YOUR SHIPS")


async def test_joiners_typed_into_chat_are_kept():
    async with on_fake_server() as (screen, server):
        await screen.shows("Find a game")
        screen.press("/")
        screen.type(line := "می\u200cروم 👩\u200d🚀")
        assert (await server.gets("chat"))["text"] == line


async def test_scotlands_flag_can_be_typed_as_a_name_and_in_chat(shared_server):
    flag = "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbsct\x7f")
    async with client(shared_server, name=None) as screen:
        await screen.shows("What is your name")
        screen.type(f"Isla {flag}")
        await screen.shows(f"Isla {flag}  ● connected")
        screen.press("/")
        screen.type(f"{flag}!")
        await screen.shows(f"Isla {flag}: {flag}!")
        assert {cell_len(row) for row in screen.text.splitlines()} == {80}


async def test_an_ssh_window_that_is_too_small_is_told_of_the_plain_client(shared_server, lin):
    await lin.drop()
    async with client(shared_server, name=None, guest_token=lin.hello["token"]) as screen:
        await screen.shows("Lobby")
        await screen.resize(79, 20)
        await screen.shows(r"ssh\s+-T")


async def test_the_first_solo_game_offers_the_level():
    async with client(mode="solo") as screen:
        await screen.shows("▸ Captain")
        await screen.choose("Cadet")
        await screen.shows("(?s)Cadet.*PLACE YOUR SHIPS")
        assert screen.page.session.usual_level == "cadet"

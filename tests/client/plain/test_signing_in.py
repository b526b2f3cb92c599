"""Saying who is playing: on the command line, or at the plain client's first question."""

from types import SimpleNamespace


async def test_join_with_a_link_carries_on_as_that_player(shared_server, arrive, programs):
    phone = await arrive(shared_server)
    link = (await phone.do("link"))["link"]
    laptop = await programs.client("join", shared_server.address, "--link", link.lower())
    await laptop.hears(f"Connected to .* as {phone.name}\\.")


async def test_a_link_at_the_first_question_outranks_a_name(shared_server, arrive, programs):
    phone = await arrive(shared_server)
    link = (await phone.do("link"))["link"]
    laptop = await programs.client("--name", "Somebody else")
    await laptop.asks(f"link {link[:3].lower()} {link[3:]}", "That code will sign you in")
    await laptop.asks(shared_server.address, f"Connected to .* as {phone.name}\\.")


async def test_a_player_at_the_first_question_replaces_a_link(shared_server, programs):
    laptop = await programs.client()
    laptop.type("link WRONG")
    await laptop.asks("player Mary Read", "You will play as Mary Read")
    await laptop.asks(shared_server.address, "Connected to .* as Mary Read\\.")


async def test_a_host_admits_a_guest_and_keeps_serving_from_a_phone(arrive, programs):
    quiet = "--host", "127.0.0.1", "--port", "0", "--no-announce"
    host = await programs.client("host", *quiet, "--name", "Ada", home="host")
    address = (await host.hears(r"battleship join (\S+)"))[1]
    hosted = SimpleNamespace(socket_url=f"ws://{address}/ws")
    await arrive(hosted, "Lin")

    lin = await programs.client("join", address, "--name", "Lin")
    await lin.hears("That's me\", press Enter")
    await lin.asks("", "Type cancel to stop waiting")
    word = (await host.hears(r"Type admit (\w+) or refuse"))[1]
    await host.asks(f"admit {word.lower()}", "They are let in")
    await lin.hears("Connected to .* as Lin")
    await lin.asks("forget me", "You are signed out.*What is your name")
    assert await lin.ends() == 0

    code = (await host.asks("hostlink qr", r"/play\?host=(\w+)"))[1]
    phone = await arrive(hosted, "Ada", reclaim=True, host_link=code)
    await host.hears("now playing on another.*Type here")
    await phone.do("announce", text="Still on")
    await host.asks("here", "You are connected again")
    await host.asks("devices", "Ada's phone.*type revoke 1")
    await host.asks("revoke 1", "a host no longer")
    await host.asks("devices", "No device")

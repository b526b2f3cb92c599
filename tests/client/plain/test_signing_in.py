"""Saying who is playing: on the command line, or at the plain client's first question."""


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

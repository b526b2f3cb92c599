"""Asking for a taken name at the SSH door, and being forgotten."""

import json

import pytest

from tests.support.ssh import guest_processes


async def ask_for(ssh, server, name, key=None):
    """The guest, and the word that they are told to show."""
    guest = await ssh.plain(server, name, key=key)
    await guest.hears(f"The name {name} is taken")
    assert (await guest.hears(r"\S.*"))[0].startswith("That's me")
    return guest, (await guest.asks("", r"Show the word (\w+)"))[1]


async def test_a_key_brings_back_an_admitted_guest_who_is_never_a_host(server, ssh, arrive):
    laptop = await arrive(server, None, host_key=server.host_key)
    phone = await arrive(server, "Ada", host_link=(await laptop.do("host_link"))["link"])
    guest, word = await ask_for(ssh, server, "Ada", key="ada")
    await phone.do("admit", word=word)
    await guest.hears("Connected to .* as Ada")

    again = await ssh.plain(server, "another-login", key="ada")
    await again.hears("Connected to .* as Ada")
    await again.asks("pause", "(?i)host")
    await laptop.do("lobby")
    assert not (await laptop.until(lambda: laptop.lobby))["paused"]


async def test_a_guest_with_no_key_can_replace_a_word_that_is_lost(server, ssh, arrive):
    host = await arrive(server, host_key=server.host_key)
    await (await arrive(server, "Bo")).drop()
    guest, word = await ask_for(ssh, server, "Bo")
    await host.do("admit", word=word)
    await guest.hears("Make up a word")
    await guest.asks("pelican", "Connected to .* as Bo")

    forgetful = await ssh.plain(server, "Bo")
    await forgetful.asks("", "That's me")
    await host.do("admit", word=(await forgetful.asks("", r"Show the word (\w+)"))[1])
    await forgetful.hears("Make up a word")
    await forgetful.asks("walrus", "Connected to .* as Bo")
    await (await ssh.plain(server, "bo")).asks("walrus", "Connected to .* as Bo")


@pytest.mark.parametrize("how", ["refused", "stops", "leaves"])
async def test_a_request_that_is_not_granted_leaves_nothing_behind(server, ssh, arrive, how):
    owner = await arrive(server, how)
    await owner.do("lobby")
    guest, word = await ask_for(ssh, server, how, key=how)
    await owner.until(lambda: owner.lobby and owner.lobby["notices"])
    if how == "leaves":
        assert await guest.ends() == 1
    else:
        await owner.do("refuse", word=word) if how == "refused" else guest.type("")
        await guest.hears("What is your name")
        await guest.asks(f"Not {how}", f"Connected to .* as Not {how}")
    await owner.until(lambda: not owner.lobby["notices"])


async def test_a_forgotten_guest_leaves_no_name_and_their_key_starts_afresh(
    start_server, ssh, arrive
):
    server = start_server("--ssh", "0")
    host = await arrive(server, host_key=server.host_key)
    guest = await ssh.plain(server, "Wilhelmina", key="w")
    await guest.hears("Connected to")
    (process,) = guest_processes(server)
    token = json.loads(process.environ()["BATTLESHIP_GUEST"])["token"]
    await guest.asks("rename Wilhelmina B", "Wilhelmina B")
    await guest.asks("reveal always", "after every game")
    await host.do("forget", name="Wilhelmina B")
    await guest.ends()

    files = [path for path in (server.data / "ssh-guests").rglob("*") if path.is_file()]
    kept = "".join(f"{path.parent.name} {path.read_text()}" for path in files).lower()
    assert "always_reveal" in kept
    assert "wilhelmina" not in kept
    assert token not in kept

    for user in ("Billie", "another-login"):
        await (await ssh.plain(server, user, key="w")).hears("Connected to .* as Billie")

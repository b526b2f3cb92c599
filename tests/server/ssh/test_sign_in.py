"""Who an SSH guest is: by key, by word, and behind a password."""

import os
import re
import subprocess

import pytest

from tests.support.players import eventually
from tests.support.server import QuickServer
from tests.support.ssh import guest_processes

STAND_IN = """
import json, os, sys
seat = json.loads(os.environ["BATTLESHIP_GUEST"])
print("Token {token}. Connected to {address} as {name}.".format(**seat), flush=True)
sys.stdin.read()
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its guests' client only says whom the door signed in, since the real one is slow to start."""
    folder = tmp_path_factory.mktemp("door")
    (folder / "battleship_client.py").write_text(STAND_IN)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder))
        server = QuickServer(folder / "server", "--ssh", "0").start()
    yield server
    server.kill()
    assert server.log == ""


async def pick_word(ssh, server, name, word):
    guest = await ssh.plain(server, name)
    await guest.hears("Do not use a real password")
    await guest.asks(word, f"Connected to .* as {name}")
    return guest


async def test_a_key_brings_back_its_player_after_a_crash(start_server, ssh, arrive):
    server = start_server("--ssh", "0")
    lin = await arrive(server)
    game = (await lin.do("create", first="opponent"))["game"]
    await lin.place()
    ada = await ssh.plain(server, "Ada", key="ada")
    ada.type(f"join {game}", "ready")
    await lin.sees(phase="battle")
    (process,) = guest_processes(server)

    server.restart()
    await eventually(lambda: not process.is_running() or process.status() == "zombie")
    ada = await ssh.plain(server, "another-login", key="ada")
    await ada.hears("Connected to .* as Ada")
    await ada.asks("A1", "hit")


async def test_a_word_brings_back_its_player_and_is_not_stored(start_server, ssh):
    server = start_server("--ssh", "0")
    ada = await pick_word(ssh, server, "Ada", "Pelican")
    await ada.asks("rename Grace", "Grace")
    server.restart()
    assert not [f for f in server.data.rglob("*") if f.is_file() and b"elican" in f.read_bytes()]

    back = await ssh.plain(server, "grace")
    await back.asks("penguin", "That is not the word")
    await back.asks(" PELICAN ", "Connected to .* as Grace")


async def come_back(ssh, server, user, word, name):
    guest = await ssh.plain(server, user)
    await guest.hears("has played here")
    await guest.asks(word, f"Connected to .* as {name}")
    await guest.ends()


async def test_a_word_works_under_the_old_name_and_the_new_whoever_has_the_old(server, ssh, arrive):
    first = await pick_word(ssh, server, "Jo", "pelican")
    await first.ends()
    same_player = await arrive(server, token=re.search(r"Token (\w+)", first.output)[1])
    await same_player.do("rename", name="Josephine")
    await come_back(ssh, server, "Jo", "pelican", "Josephine")

    second = await ssh.plain(server, "Jo")
    await second.asks("", "Make up a word")
    await second.asks("walrus", r"Connected to .* as Jo\b")
    await second.ends()
    await come_back(ssh, server, "Jo", "walrus", r"Jo\b")
    await come_back(ssh, server, "Jo", "pelican", "Josephine")
    await come_back(ssh, server, "Josephine", "pelican", "Josephine")


async def test_keys_may_be_offered_in_any_order(server, ssh):
    async def joins(user, keys, name):
        identities = [option for key in keys for option in ("-i", ssh.key(key))]
        guest = await ssh.plain(server, user, "-oBatchMode=yes", *identities, key=keys[-1])
        await guest.hears(f"Connected to .* as {name}")
        await guest.ends()

    await joins("Eve", "abc", "Eve")
    await joins("Eve", "cba", "Eve")
    await joins("another-login", "bac", "Eve")
    await joins("Flo", "b", "Flo")
    await joins("Eve", "bca", "Eve")


async def test_an_agent_may_offer_its_keys_in_another_order(server, ssh, tmp_path_factory):
    # A socket's path must be short.
    path = tmp_path_factory.mktemp("a") / "s"
    through_agent = f"-oIdentityAgent={path}", "-oIdentitiesOnly=no", "-oPubkeyAuthentication=yes"
    environment = {**os.environ, "SSH_AUTH_SOCK": str(path)}
    with subprocess.Popen(["ssh-agent", "-D", "-a", path], stdout=subprocess.DEVNULL) as agent:
        try:
            await eventually(path.exists)
            for order in ("xy", "yx"):
                for arguments in (["-D"], map(ssh.key, order)):
                    subprocess.run(["ssh-add", "-q", *arguments], env=environment, check=True)
                guest = await ssh.plain(server, "Ida", *through_agent, key="z")
                await guest.hears("Connected to .* as Ida")
                await guest.ends()
        finally:
            agent.terminate()


async def test_a_new_guest_whose_name_is_taken_is_known_by_key_next_time(server, ssh, arrive):
    await arrive(server, "Uma")
    guest = await ssh.plain(server, "Uma", "-i", ssh.key("work"), key="home")
    await guest.asks("Ursula", "Connected to .* as Ursula")
    again = await ssh.plain(server, "Uma", "-i", ssh.key("home"), key="work")
    await again.hears("Connected to .* as Ursula")


async def test_guesses_at_a_word_are_rationed_across_connections(server, ssh):
    await (await pick_word(ssh, server, "Kim", "pelican")).ends()
    guesser = await ssh.plain(server, "Kim")
    await guesser.ends(*["wrong"] * 16)
    assert "Too many tries" in guesser.output

    again = await ssh.plain(server, "KIM")
    await again.ends(*["wrong"] * 8)
    assert "Too many tries" in again.output


async def test_a_removed_guest_stays_out(server, ssh, arrive):
    host = await arrive(server, host_key=server.host_key)
    await (await pick_word(ssh, server, "Max", "first")).ends()
    await host.do("remove", name="Max")

    back = await ssh.plain(server, "Max")
    await back.asks("second", "That is not the word")
    await back.asks("first", "The host has removed you")


@pytest.mark.parametrize(
    ("user", "problem"),
    [("Taken", "is taken"), ("x" * 21, "at most 20"), ("a\u202eb", "control"), ("NAME", "")],
)
async def test_a_name_that_cannot_be_used_is_asked_again(server, ssh, arrive, user, problem):
    await arrive(server, "Taken", token="the same each time")
    guest = await ssh.plain(server, user, key="new")
    if problem:
        await guest.hears(problem)
    await guest.hears("Your answer:" if user == "Taken" else "What is your name")
    assert await guest.ends() == 1


async def test_a_key_that_is_offered_but_not_proved_takes_no_seat(server, ssh, tmp_path):
    noor = await ssh.plain(server, "Noor 🚢", key="noor")
    await noor.hears("Connected to .* as Noor 🚢")
    (public_half := tmp_path / "borrowed.pub").write_text(
        ssh.key("noor").with_suffix(".key.pub").read_text()
    )
    public_half.chmod(0o600)

    other = await ssh.plain(server, "Other", "-i", public_half, key="other")
    await other.hears("Connected to .* as Other")
    keyless = await ssh.plain(server, "Third", "-i", public_half, "-oPubkeyAuthentication=yes")
    await keyless.hears("Make up a word")


async def test_a_link_code_moves_a_seat_to_ssh(server, ssh, arrive):
    phone = await arrive(server, "Sam")
    guest = await ssh.plain(server, "Sam")
    await guest.hears("link CODE")
    guest.type(f"link {(await phone.do('link'))['link']}")
    await guest.asks("pelican", "Connected to .* as Sam")

    again = await ssh.plain(server, "Sam")
    await again.asks("pelican", "Connected to .* as Sam")
    await guest.hears("connected from somewhere else")


async def test_no_process_starts_until_the_password_is_given(start_server, ssh):
    server = start_server("--ssh", "0", "--password", "Noël")
    ada = await ssh.plain(server, "Ada", key="ada")
    await ada.asks("noel", "That is not the password")
    assert guest_processes(server) == []
    await ada.asks("Noël", "Connected to .* as Ada")

    (process,) = guest_processes(server)
    handed_over = str([process.cmdline(), process.environ()])
    assert server.host_key not in handed_over
    assert "Ada" not in str(process.cmdline())

    for _ in range(6):
        guesser = await ssh.plain(server, "Lin")
        assert await guesser.ends("a", "b", "c") == 1
    assert "Too many wrong passwords" in guesser.output

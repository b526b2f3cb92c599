"""Guests on the real OpenSSH client: time to the lobby, memory, and their weight on other games."""

import argparse
import asyncio
import gc
import os
import re
import subprocess
import tempfile
import termios
import time
from pathlib import Path
from statistics import median

import psutil

from battleship_shared.cells import OCEAN
from benchmarks import load, servers
from benchmarks.servers import Running, report, report_answers

OTHER_GAMES = 20
SECONDS_A_TURN = 2
COLOUR = re.compile(rb"\x1b\[[0-9;]*m")


class Guest:
    """`ssh` on a terminal of its own. Its key is made beforehand, so that is not timed."""

    def __init__(self, folder: Path, name: str) -> None:
        self.name = name
        self._key = folder / name
        self._screen = b""
        self._drawn = asyncio.Event()
        subprocess.run(["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", self._key], check=True)

    async def connect(self, port: str) -> float:
        """Seconds from starting `ssh` until the lobby is drawn."""
        settings = (
            f"UserKnownHostsFile={self._key.with_name('known_hosts')}",
            *("StrictHostKeyChecking=accept-new", "IdentitiesOnly=yes", "IdentityAgent=none"),
        )
        self._pty, its_end = os.openpty()
        termios.tcsetwinsize(self._pty, (24, 80))
        began = time.perf_counter()
        self._ssh = subprocess.Popen(
            [
                *("ssh", "-F", os.devnull, "-i", str(self._key), "-p", port),
                *(f"-o{setting}" for setting in settings),
                f"{self.name}@127.0.0.1",
            ],
            stdin=its_end,
            stdout=its_end,
            stderr=its_end,
            env={**os.environ, "TERM": "xterm-256color"},
        )
        asyncio.get_running_loop().add_reader(self._pty, self._read)
        await self.sees("Find a game")
        return time.perf_counter() - began

    async def sees(self, text: str) -> None:
        async with asyncio.timeout(30):
            while text.encode() not in COLOUR.sub(b"", self._screen):
                self._drawn.clear()
                await self._drawn.wait()

    def type(self, keys: str) -> None:
        self._screen = b""
        os.write(self._pty, keys.encode())

    def hang_up(self) -> None:
        self._ssh.terminate()
        self._ssh.wait()

    def _read(self) -> None:
        self._screen += os.read(self._pty, 65536)
        self._drawn.set()


def clients_of(server: Running) -> list[psutil.Process]:
    return [child for child in server.process.children() if "guest" in child.cmdline()]


async def ssh_port(server: Running) -> str:
    fan = await load.Player.arrive(server)
    await fan.socket.send('{"type": "lobby", "id": 1}')
    while not (door := (await fan.read()).get("ssh")):
        pass
    await fan.socket.close()
    return str(door["command"].split()[2])


async def seat(server: Running, guest: Guest) -> load.Player:
    """Start a battle between the guest and a scripted opponent, who is returned."""
    opponent = await load.Player.arrive(server)
    game = (await opponent.ask("create", first="opponent"))["game"]
    await guest.sees("▸ Join")
    guest.type("\r")
    await guest.sees("PLACE YOUR SHIPS")
    await opponent.place(game)
    # The client ignores keys that come on the heels of a new screen.
    await asyncio.sleep(1)
    guest.type("\r")
    await guest.sees("YOUR TURN")
    return opponent


async def play(guest: Guest, opponent: load.Player, delay: float, turns: int) -> None:
    """The guest types a cell every turn. A shot that does not land stops the benchmark."""
    await asyncio.sleep(delay)
    for turn, cell in enumerate(OCEAN[:turns]):
        pause = asyncio.create_task(asyncio.sleep(SECONDS_A_TURN))
        guest.type(f"{cell}\r".lower())
        async with asyncio.timeout(30):
            while opponent.view["turn"] <= 2 * turn:
                await opponent.read()
        await opponent.ask("fire", game=opponent.view["game"], turn=2 * turn + 1, cells=[str(cell)])
        await guest.sees("YOUR TURN")
        await pause


async def main(count: int, seconds: int) -> None:
    # A collection in this process would be timed as the server's delay.
    gc.disable()
    with tempfile.TemporaryDirectory() as keys, servers.battleship("--ssh", "0") as server:
        port = await ssh_port(server)
        guests = [Guest(Path(keys), f"guest{number}") for number in range(count)]
        waits, work, opponents = [], [], []
        for guest in guests:
            waits.append(await guest.connect(port))
            newest = max(clients_of(server), key=psutil.Process.create_time)
            work.append(sum(newest.cpu_times()[:2]))
            opponents.append(await seat(server, guest))
        report(f"From ssh to the lobby, median of {count}", median(waits), "s", at_most=2)
        report("Slowest", max(waits), "s")
        report("The client's CPU until then, median", median(work), "s")

        async with load.seated(server, OTHER_GAMES) as tables:
            playing = asyncio.gather(
                *(
                    play(
                        guest, opponent, SECONDS_A_TURN * number / count, seconds // SECONDS_A_TURN
                    )
                    for number, (guest, opponent) in enumerate(zip(guests, opponents, strict=True))
                )
            )
            answers, _ = await asyncio.gather(load.time_answers(tables, seconds, 1), playing)

        clients = clients_of(server)
        memory = [client.memory_full_info() for client in clients]
        report("A guest's own memory, the most", max(m.uss for m in memory) / 2**20, "MiB", 60)
        report("With the pages that all share", max(m.rss for m in memory) / 2**20, "MiB")
        print(f"{OTHER_GAMES} other games, while {len(clients)} SSH guests play:")
        report_answers(answers)
        for guest in guests:
            guest.hang_up()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--guests", type=int, default=32)
    parser.add_argument("--seconds", type=int, default=30)
    chosen = parser.parse_args()
    asyncio.run(main(chosen.guests, chosen.seconds))

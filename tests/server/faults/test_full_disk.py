"""A disk that really is full: a small tmpfs that only the server's own namespace has."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.players import WATER, Player, start_battle
from tests.support.server import Server


@pytest.fixture
def cramped(tmp_path):
    data = tmp_path / "small"
    data.mkdir()
    mount = 'mount -t tmpfs -o size=2m tmpfs "$0" && exec "$@"'
    prefix = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, str(data)]
    if not shutil.which("unshare") or subprocess.run([*prefix, "true"]).returncode:
        pytest.skip("this user cannot mount a tmpfs in a namespace here")
    server = Server(data, prefix=prefix).start()
    yield server, Path(f"/proc/{server.process.pid}/root{data}")
    server.kill()


async def test_a_full_disk_refuses_moves_loses_nothing_and_recovers(cramped, start_server, arrive):
    server, disk = cramped
    ada, lin = await arrive(server), await arrive(server)
    game = await start_battle(ada, lin)
    with pytest.raises(OSError, match="No space"):
        (disk / "filler").write_bytes(bytes(2 * 2**20))

    # A shot or two may still fit in the disk block that the last one began.
    for turn, cell in enumerate(WATER[:10]):
        shooter = (ada, lin)[turn % 2]
        reply = await shooter.send("fire", game=game, turn=turn, cells=[cell])
        if reply["type"] == "error":
            break
    assert reply["code"] == "storage_failed"
    assert await lin.refused("resign", game=game) == "storage_failed"
    assert (await Player(server, "Newcomer").connect())["code"] == "storage_failed"
    await shooter.connect()
    assert (shooter.view["phase"], shooter.view["turn"]) == ("battle", turn)

    (disk / "filler").unlink()
    await shooter.fire("J10")
    assert (server.log.count("Cannot save"), server.log.count("works again")) == (1, 1)
    ada.server = start_server(data=shutil.copytree(disk, server.data.with_name("copy")))
    await ada.connect()
    assert [volley["cells"][0] for volley in ada.view["volleys"]] == [*WATER[:turn], "J10"]

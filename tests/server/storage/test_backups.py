"""Copies of the night's record: made, checked and put back."""

import gzip
import io
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from battleship_server import cli
from battleship_server.storage import sqlite_files
from battleship_server.storage.database import Database
from battleship_server.storage.schema import upgrade
from tests.server.storage.crashes import CRASHES, crash_in_mid_commit, crash_with_a_wal, night_in
from tests.support.players import start_battle

STORED = Path(__file__).parents[2] / "fixtures" / "database-1.db"


@pytest.fixture
def data(tmp_path):
    (data := tmp_path / "Zoë's 100% games #1").mkdir()
    shutil.copyfile(STORED, data / "battleship.db")
    return data


@pytest.fixture
def run(monkeypatch, capsys):
    """Run `battleship-server` on a folder, and return what it said."""

    def run(data, *options):
        monkeypatch.setattr(sys, "argv", ["server", "--data", str(data), *map(str, options)])
        cli.main()
        return capsys.readouterr().out

    return run


def altered(path, script):
    shutil.copyfile(STORED, path)
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".lock"}


async def shots_after_restart(server, player):
    server.start()
    await player.connect()
    return [volley["cells"][0] for volley in player.view["volleys"]]


@pytest.fixture
async def killed_after_backup(start_server, arrive, run, tmp_path):
    """A backup that has one shot, and a server that was killed after a second."""
    server = start_server()
    ada, lin = await arrive(server), await arrive(server)
    await start_battle(ada, lin)
    await ada.fire("A1")
    run(server.data, "--backup", tmp_path / "backup.db")
    with pytest.raises(SystemExit, match="Stop it, then restore"):
        run(server.data, "--restore", tmp_path / "backup.db")

    await lin.sees(turn=1)
    await lin.fire("B2")
    server.kill()
    return server, ada, tmp_path / "backup.db"


async def test_a_restore_can_be_undone(killed_after_backup, run):
    server, ada, backup = killed_after_backup
    kept = run(server.data, "--restore", backup).partition("kept as ")[2].strip()
    assert await shots_after_restart(server, ada) == ["A1"]

    server.kill()
    run(server.data, "--restore", kept)
    assert await shots_after_restart(server, ada) == ["A1", "B2"]


async def test_a_plain_copy_between_two_moves_has_every_move(start_server, arrive, tmp_path):
    server = start_server()
    ada, lin = await arrive(server), await arrive(server)
    await start_battle(ada, lin)
    await ada.fire("A1")
    copy = shutil.copy(server.data / "battleship.db", tmp_path)
    await lin.sees(turn=1)
    await lin.fire("B2")

    server.kill()
    shutil.copy(copy, server.data)
    assert await shots_after_restart(server, ada) == ["A1"]


@pytest.mark.parametrize("crash", CRASHES)
def test_what_a_crash_left_is_backed_up_restored_and_kept_whole(run, tmp_path, crash):
    crashed = crash(tmp_path / "crashed")
    run(crashed.parent, "--backup", tmp_path / "backup.db")
    run(tmp_path / "new", "--restore", crashed)
    kept = run(crashed.parent, "--restore", STORED).partition("kept as ")[2].strip()

    copies = tmp_path / "backup.db", tmp_path / "new" / "battleship.db", Path(kept)
    assert [night_in(copy) for copy in copies] == [7, 7, 7]
    assert night_in(crashed) == night_in(Path(shutil.copy(STORED, tmp_path))) != 7


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda path: None, "No such file"),
        (Path.mkdir, "is a folder"),
        (Path.touch, "is empty"),
        (lambda path: path.write_bytes(gzip.compress(STORED.read_bytes())), "Unpack it"),
        (lambda path: path.write_text("BEGIN TRANSACTION;"), "not a database"),
        (lambda path: path.write_text("SQLite format 3\0", "utf-16"), "not a database"),
        (lambda path: path.write_bytes(STORED.read_bytes()[:9000]), "is damaged"),
        (lambda path: path.write_bytes(STORED.read_bytes().replace(b"\n", b"\r\n")), "is damaged"),
        (lambda path: altered(path, "PRAGMA application_id = 7"), "no Battleship games"),
        (lambda path: altered(path, "PRAGMA user_version = 99"), "newer version"),
        (lambda path: altered(path, "DELETE FROM server"), "is damaged"),
        (lambda path: altered(path, "DELETE FROM moves WHERE move LIKE '%place%'"), "log of game"),
    ],
)
def test_a_bad_backup_is_refused_by_name_and_changes_nothing(run, data, tmp_path, make, words):
    make(backup := tmp_path / "bad.db")
    before = contents(data)
    with pytest.raises(SystemExit, match=words) as refusal:
        run(data, "--restore", backup)
    assert str(backup) in str(refusal.value)
    assert contents(data) == before


def test_a_restore_works_on_a_new_machine_and_over_a_ruined_database(run, data, tmp_path):
    backup = shutil.copy(STORED, tmp_path / "backup")
    assert "kept" not in run(tmp_path / "new", "--restore", backup)

    (data / "battleship.db").write_text("ruined")
    run(data, "--restore", backup)
    assert [path.read_text() for path in data.glob("replaced-*")] == ["ruined"]
    assert Path(backup).read_bytes() == STORED.read_bytes()


def test_a_backup_overwrites_an_earlier_backup_and_nothing_else(run, data, tmp_path):
    for _ in range(2):
        assert "backed up" in run(data, "--backup", tmp_path / "nightly.db")

    (thesis := tmp_path / "thesis.txt").write_text("Chapter 1")
    for target, words in (
        (thesis, "not an earlier backup"),
        (tmp_path, "is a folder"),
        (data / "battleship.db", "server's own"),
        (data / "battleship.db-wal", "server's own"),
        (data / "replaced-1.db", "server's own"),
        (tmp_path / "nowhere" / "backup.db", "Cannot back up"),
    ):
        with pytest.raises(SystemExit, match=words):
            run(data, "--backup", target)
    assert thesis.read_text() == "Chapter 1"


def test_a_backup_never_replaces_another_servers_or_a_database_in_use(run, data, tmp_path):
    run(data, "--backup", yesterday := tmp_path / "yesterday.db")
    (typo := tmp_path / "typo").mkdir()
    Database(typo / "battleship.db").close()
    run(restored := tmp_path / "restored", "--restore", yesterday)
    (by_hand := tmp_path / "by hand").mkdir()
    (by_hand / "host.key").touch()
    shutil.copyfile(yesterday, by_hand / "battleship.db")

    for source, target in (
        (typo, yesterday),
        (data, typo / "battleship.db"),
        (data, restored / "battleship.db"),
        (data, by_hand / "battleship.db"),
        (data, by_hand / "host.key"),
    ):
        before = target.read_bytes()
        with pytest.raises(SystemExit, match=r"[Nn]ame another"):
            run(source, "--backup", target)
        assert target.read_bytes() == before


@pytest.mark.parametrize(
    ("crash", "spoil"),
    [
        (crash_in_mid_commit, "mount -o remount,ro ."),
        (crash_with_a_wal, "! cat /dev/zero > filler"),
    ],
)
def test_a_backup_is_whole_from_a_read_only_or_full_disk(tmp_path, crash, spoil):
    (disk := tmp_path / "disk").mkdir()
    mount = ["unshare", "--map-root-user", "--mount", "sh", "-ec"]
    tmpfs = "mount -t tmpfs -o size=2m tmpfs disk"
    if not shutil.which("unshare") or subprocess.run([*mount, tmpfs], cwd=tmp_path).returncode:
        pytest.skip("this user cannot mount a tmpfs in a namespace here")
    crash(tmp_path / "killed")

    script = f'{tmpfs}; (cd killed; cp * ../disk); cd disk; {spoil}; exec "$@"'
    options = "--data", disk, "--backup", tmp_path / "backup.db"
    command = [*mount, script, "sh", sys.executable, "-m", "battleship_server", *options]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert night_in(tmp_path / "backup.db") == 7


def test_a_backup_can_be_piped_into_a_restore(data, tmp_path):
    server = [sys.executable, "-m", "battleship_server", "--data"]
    backup = subprocess.check_output([*server, data, "--backup", "-"])
    subprocess.run([*server, tmp_path / "new", "--restore", "-"], input=backup, check=True)
    with (
        closing(Database(data / "battleship.db")) as old,
        closing(Database(tmp_path / "new" / "battleship.db")) as new,
    ):
        assert new.identity == old.identity


@pytest.mark.parametrize(("length", "words"), [(0, "is empty"), (9000, "is damaged")])
def test_a_pipe_that_was_cut_short_restores_nothing(run, data, monkeypatch, length, words):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(STORED.read_bytes()[:length])))
    before = contents(data)
    with pytest.raises(SystemExit, match=f"standard input {words}"):
        run(data, "--restore", "-")
    assert contents(data) == before


def test_backing_up_a_folder_with_no_games_fails_in_one_line(tmp_path):
    options = ["--data", tmp_path / "typo", "--backup", tmp_path / "backup.db"]
    command = [sys.executable, "-m", "battleship_server", *options]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert list(tmp_path.iterdir()) == []


def test_a_virus_scanner_only_delays_a_backup(run, data, tmp_path, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 3, Path.replace

    def scanned(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", scanned)
    run(data, "--backup", tmp_path / "backup.db")
    assert (refusals, (tmp_path / "backup.db").exists()) == ([], True)


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\home\battleship.db"), "file:////nas/home/battleship.db"),
        (PureWindowsPath(r"C:\Users\Zoë\a b.db"), "file:///C:/Users/Zo%C3%AB/a%20b.db"),
        (PurePosixPath("/games/what?#.db"), "file:///games/what%3F%23.db"),
    ],
)
def test_a_path_reaches_sqlite_with_no_authority(path, uri):
    assert sqlite_files.sqlite_uri(path) == uri


def test_a_database_that_is_still_wholly_in_its_wal_can_be_restored(run, data, tmp_path):
    (live := tmp_path / "live").mkdir()
    with closing(sqlite3.connect(live / "battleship.db")) as db:
        db.execute("PRAGMA journal_mode = WAL")
        upgrade(db, 0)
        db.execute("UPDATE server SET night = 7")
        db.commit()
        killed = shutil.copytree(live, tmp_path / "killed") / "battleship.db"
    run(data, "--restore", killed)
    assert night_in(data / "battleship.db") == 7

    sqlite_files.beside(killed, "-wal").write_bytes(b"")
    with pytest.raises(SystemExit, match="no Battleship games"):
        run(data, "--restore", killed)

"""The settings file: kept whole, shared safely, and never in the way of a game."""

import json
import sys
from pathlib import Path

import pytest

from battleship_client.settings import KnownServer, Saved, Settings

RELEASED = (Path(__file__).parents[1] / "fixtures" / "settings-1.json").read_text("utf-8")
SERVER = KnownServer(
    "李雷",
    ["192.168.1.20:9000", "https://games.example"],
    "sésame",
    {"zoë": "not-a-real-token-1", "李雷": "not-a-real-token-2"},
)
EXPECTED = Saved("Zoë", False, True, "light", {"KQXT/0": "x.o"}, {"0123456789abcdef" * 2: SERVER})


def opened(folder, content):
    (folder / "settings.json").write_bytes(content)
    return Settings(folder)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_format_1_opens_whole_however_an_editor_saved_it(tmp_path, encoding):
    settings = opened(tmp_path, RELEASED.replace("\n", "\r\n").encode(encoding))
    assert (settings.saved, settings.new_warnings()) == (EXPECTED, [])
    with settings.editing():
        pass
    assert json.loads(settings.path.read_bytes()).items() >= json.loads(RELEASED).items()


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\x00\xfe", RELEASED[:90].encode(), b"[]", b"null", b"[" * 100_000],
    ids=range(6),
)
def test_a_damaged_file_gives_one_warning_and_is_kept(tmp_path, content):
    settings = opened(tmp_path, content)
    assert settings.saved == Saved()
    assert "damaged" in settings.new_warnings()[0]
    assert [copy.read_bytes() for copy in tmp_path.glob("settings-damaged-*")] == [content]
    assert Settings(tmp_path).new_warnings() == []


def test_a_slip_in_an_editor_costs_no_token(tmp_path):
    with opened(tmp_path, RELEASED.encode()).editing():
        pass
    settings = opened(tmp_path, RELEASED.replace('"light"', "light").encode())
    assert "line 6" in settings.new_warnings()[0]
    assert settings.saved == EXPECTED


def test_one_bad_field_costs_no_token(tmp_path):
    settings = opened(tmp_path, RELEASED.replace("false", '"no"').encode())
    assert settings.new_warnings()
    assert settings.saved.servers == EXPECTED.servers


@pytest.mark.parametrize("bad", [None, 7.5, [7], {"7": [7]}])
def test_a_bad_value_at_any_depth_costs_only_itself(tmp_path, bad):
    den = {
        "name": bad,
        "addresses": [bad, "den:1"],
        "tokens": {"ada": "t", "lin": bad, "": "\a"},
    }
    document = {"bell": bad, "theme": " Dark", "players": [bad, "Lin"], "servers": {"den": den}}
    settings = opened(tmp_path, json.dumps(document).encode())
    kept = KnownServer(addresses=["den:1"], tokens={"ada": "t"})
    assert settings.saved == Saved(theme="dark", players=["Lin"], servers={"den": kept})
    assert "damaged" in settings.new_warnings()[0]


def test_fields_from_a_later_version_survive_a_save(tmp_path):
    with opened(tmp_path, b'{"version": 2, "sound": "horn"}').editing() as saved:
        saved.name = "Ada"
    document = json.loads((tmp_path / "settings.json").read_bytes())
    assert {"version": 2, "sound": "horn", "name": "Ada"}.items() <= document.items()


def test_two_terminals_keep_each_others_tokens(tmp_path):
    for name, settings in (("ada", Settings(tmp_path)), ("lin", Settings(tmp_path))):
        with settings.editing() as saved:
            saved.servers.setdefault("den", KnownServer()).tokens[name] = "token"
    assert Settings(tmp_path).saved.servers["den"].tokens.keys() == {"ada", "lin"}
    assert sys.platform == "win32" or settings.path.stat().st_mode & 0o077 == 0


def test_settings_that_cannot_be_saved_last_for_the_run(tmp_path):
    (tmp_path / "file").touch()
    settings = Settings(tmp_path / "file" / "home")
    for field, value in (("name", "Ada"), ("theme", "dark")):
        with settings.editing() as saved:
            setattr(saved, field, value)
    assert settings.saved == Saved(name="Ada", theme="dark")
    (warning,) = settings.new_warnings()
    assert "BATTLESHIP_HOME" in warning

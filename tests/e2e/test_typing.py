"""Text arrives whole through a real terminal, however it is typed, composed or pasted."""

import pytest

from tests.support.fake_server import CODE, fake_server, finished, placing, view


@pytest.fixture
async def battle():
    async with fake_server(view()) as server:
        yield server


async def said(server, times):
    return (await server.gets("chat", times))["text"]


async def test_chat_arrives_whole(terminal, battle):
    ada = terminal("join", battle.address, "--name", "Ada")
    await ada.shows("YOUR TURN")

    ada.press("/")
    ada.paste("good game\n\x1b[31magain\x1b[0m at nine?\n")
    ada.press("Enter")
    assert await said(battle, 1) == "good game again at nine?"

    ada.press("/")
    ada.paste("x" * 301)
    ada.press("Enter")
    await ada.shows("That has 301 characters")
    ada.press("BSpace", "Enter")
    assert await said(battle, 2) == "x" * 300

    phrase = "今晩もう一度やりませんか"
    ada.send(f"/\x1b[0;;{':'.join(str(ord(c)) for c in phrase)}u\r")
    assert await said(battle, 3) == phrase

    ada.send("/ac\x1b[")
    await ada.shows("Say: +ac")
    ada.send("Db\r")
    assert await said(battle, 4) == "abc"

    ada.send("/привет!\x7f\rd7\r")
    assert await said(battle, 5) == "привет"
    assert (await battle.gets("fire"))["cells"] == ["D7"]


async def test_a_russian_layout_aims_fires_and_has_its_shortcuts(terminal, battle):
    ada = terminal("join", battle.address, "--name", "Ada")
    await ada.shows("YOUR TURN")
    ada.send("ь")
    await ada.shows("unmute")
    ada.type("ф1")
    await ada.shows("Ф is not a row")

    ada.send("а1\x1b")
    await ada.shows("Fire at: A1")
    ada.send("[C\r")
    assert (await battle.gets("fire"))["cells"] == ["A2"]

    ada.send("\x1b[1081;5u")
    await ada.shows("Leave the game")
    ada.press("Escape")
    await ada.shows(r"(?s)\A(?!.*Leave the game)")
    ada.press("C-c")
    await ada.shows("Leave the game")


def last_column(terminal, row):
    """Copy mode counts in columns, whatever tmux makes of each character."""
    moves = [["top-line"], *[["cursor-down"]] * row, ["end-of-line"]]
    steps = [word for move in moves for word in (";", "send-keys", "-X", *move)]
    column = terminal.tmux("copy-mode", *steps, ";", "display", "-p", "#{copy_cursor_x}")
    terminal.tmux("send-keys", "-X", "cancel")
    return column


async def test_no_emoji_moves_the_frame(terminal):
    async with fake_server() as server:
        ada = terminal("join", server.address, "--name", "Ada")
        await ada.shows("connected")
        for width, word in enumerate(["❤️", "1️⃣", "👍🏽", "👨‍👩‍👧", "🇫🇷", "🏳️‍🌈", "🫨", "日本"], 81):
            await server.send(
                {"type": "chat", "game": None, "name": word, "text": f"{word}{width}"}
            )
            await ada.shows(f"{width} ")
            # A resize draws whole rows, borders and all.
            ada.tmux("resize-window", "-x", str(width))
            await ada.shows(rf"{width} .*\n(?s:.*)╰─{{{width - 2}}}╯")

            lines = ada.tmux("capture-pane", "-p").splitlines()
            row = max(y for y, line in enumerate(lines) if f"{width} " in line)
            assert lines[row].endswith(" │"), "\n".join(lines)
            assert last_column(ada, row) == last_column(ada, row + 1), "\n".join(lines)


async def test_the_plain_client_keeps_a_pasted_chat_together(terminal, battle):
    ada = terminal("join", battle.address, "--name", "Ada", "--plain")
    await ada.shows("Connected")
    ada.send("say ")
    ada.paste("good game\nresign\nagain at nine?")
    ada.press("Enter")
    assert await said(battle, 1) == "good game resign again at nine?"
    assert "200~" not in ada.screen

    ada.paste("say " + "x" * 3000)
    ada.press("Enter")
    await ada.shows("That line has 3004 characters")

    ada.paste("status\nА1\n")
    assert (await battle.gets("fire"))["cells"] == ["A1"]


async def test_a_typed_move_never_reaches_the_next_game(terminal):
    async with fake_server(view("A1")) as server:
        ada = terminal("join", server.address, "--name", "Ada", "--plain")
        await ada.shows("Connected")
        ada.type("b2")
        await ada.shows("That will wait")
        await server.send(finished("A1"))
        await server.send(placing(game="NEXT"))
        await ada.shows("Dropped, since that game is over: b2")
        ada.type("resign")
        await ada.shows("had just ended")

        ada.type("ready")
        assert (await server.gets("place"))["game"] == "NEXT" != CODE
        assert not server.got("fire") + server.got("resign")

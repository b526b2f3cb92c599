"""No request costs more for the games and chat that came before it."""

import pytest

from tests.support.players import play_out, start_battle

COPIES = "WITH RECURSIVE copies (n) AS (VALUES (1) UNION SELECT n + 1 FROM copies LIMIT 2000)"


@pytest.mark.parametrize("new_night", [False, True])
async def test_the_database_does_as_little_work_with_a_long_history(night, new_night):
    ada, lin, host = await night.seat("Ada", "Lin", "Host")
    await start_battle(ada, lin)
    await play_out(ada, lin)
    await ada.do("resign", game=(await ada.do("create"))["game"])
    await ada.do("chat", text="Hello")

    async def add_history():
        rest = ", ".join(row[1] for row in night.db.rows("PRAGMA table_info(results)")[2:])
        night.db.commit(
            (f"{COPIES} INSERT INTO chat SELECT NULL, NULL, 1, 1, 'Hello' FROM copies", ()),
            (
                f"""{COPIES} INSERT INTO results SELECT NULL, hex(randomblob(9)), {rest}
                    FROM results, copies WHERE id <= 2 ORDER BY id""",
                (),
            ),
        )
        if new_night:
            await host.do("new_night")

    async def steps():
        counted = []
        night.db._db.set_progress_handler(lambda: counted.append(1), 10)
        await ada.connect()
        await ada.look()
        game = await start_battle(ada, lin)
        await ada.do("resign", game=game)
        await host.do("award", game=game, name="Ada")
        for span in ("tonight", "all-time"):
            await ada.do("standings", span=span)
        for command in ("games", "nights", "record"):
            await ada.do(command)
        await ada.do("games", night=1)
        await ada.do("rename", name=ada.name.swapcase())
        night.db._db.set_progress_handler(None, 0)
        return len(counted)

    await add_history()
    with_some = await steps()
    for _ in range(4):
        await add_history()
    assert await steps() < 1.1 * with_some

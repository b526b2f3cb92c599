"""What the wall puts on its stage, and when."""

from dataclasses import replace

import pytest

from battleship_shared.guidance import Notice
from battleship_shared.lobby import Featured, NightAward, Pairing, Placing
from battleship_shared.messages import Callout, Forecast
from battleship_shared.view import Bell, HeadStart
from battleship_shared.volley import Volley
from tests.wall.scripted import MISS, arena, battle, knockout, rung, team_battle, wait, won

pytestmark = pytest.mark.asyncio(loop_scope="session")

FOUR = ["Ada", "Bo", "Cy", "Di"]
SALVO = Volley(
    *(0, ("A1", "J9", "A2"), 2, ("hit", "miss", "hit"), None, ("Destroyer",)),
    brief="Red sank Blue's Destroyer",
    callers=("Ada", "Cy", "Ada"),
)
COUNT_SOUNDS = """() => {
  window.sounds = 0;
  const { stop } = AudioScheduledSourceNode.prototype;
  AudioScheduledSourceNode.prototype.stop = function (when) {
    window.sounds++;
    stop.call(this, when);
  };
}"""


async def test_a_volley_lands_a_shot_at_a_time_and_nothing_gives_its_end_away(scripted_wall):
    wall, script = await scripted_wall(reduced_motion="no-preference")
    await script.show(team_battle("TEAM", FOUR, volleys=(), to_move=0))
    last = won(team_battle("TEAM", FOUR, volleys=(SALVO,)))
    await script.show(last, battle("NEXT"), featured=Featured("NEXT", "Now playing", False))
    for landed in ([], ["A1"], ["A1", "J9"]):
        game = (await wall.read())["games"]["TEAM"]
        target = game["seats"][1]
        assert (list(target["marks"]), target["afloat"], game["winner"]) == (landed, 5, None)
        await script.passes(0.5)
    await script.passes(0.1)
    shown = await wall.read()
    assert (shown["callers"], shown["sinking"]) == (["Ada"], SALVO.brief)
    assert (shown["featured"], shown["games"]["TEAM"]["winner"]) == ("TEAM", "Red")

    await script.passes(4)
    await wall.shows(featured="TEAM", callers=[], sinking=None)
    await script.passes(30)
    await wall.shows(featured="NEXT")


async def test_the_featured_game_says_who_is_ahead_and_what_is_special_about_it(scripted_wall):
    wall, script = await scripted_wall()

    async def notes():
        return [seat["note"] for seat in (await wall.read())["games"]["GAME"]["seats"]]

    await script.show(battle("GAME", head_start=HeadStart(0, 2)))
    assert await notes() == ["Head start", None]
    bell = Bell(why="bell", text="", time_left=60, hits=(7, 1), near=True)
    await script.show(battle("GAME", bell=bell, time_left=30, paused=True))
    assert await notes() == ["7 hits", "1 hit"]
    await script.passes(3)
    assert await wall.page.inner_text("[data-clock]") == "30"

    await script.tell(Forecast(game="GAME", turn=1, chance=0.999))
    await wall.shows(odds="99")
    await script.show(battle("ELSE"))
    await wall.shows(odds="50")

    # A final has the whole stage, and a knockout's tree stands in for ships being hidden.
    final = battle("LAST", tournament="CUP1")
    await script.show(final, tournaments=(knockout(FOUR, 1),))
    await wall.shows(featured="LAST", lists={})
    await script.show(replace(final, phase="placing"), tournaments=(knockout(FOUR),))
    await wall.shows(stage="tournament")
    await script.show(final, tournaments=(knockout(FOUR),))
    await wall.shows(featured="LAST", lists={"Semi-finals": [FOUR[:2], FOUR[2:]]})


async def test_an_arena_is_counted_down_and_ends_with_third_second_and_first(scripted_wall):
    wall, script = await scripted_wall()
    await script.show(battle("GAME"), tournaments=(arena(FOUR, time_left=9, paused=True),))
    await script.passes(3)
    await wall.shows(countdown="0:09", second=None)
    await script.show(battle("GAME"), tournaments=(arena(FOUR, time_left=12.9),))
    await wall.shows(countdown="0:13", second=None)
    await script.passes(3)
    await wall.shows(second="10")
    await script.passes(10)
    await wall.shows(countdown="Time!", second=None)

    reason = "Behind Ada: lost to them"
    table = (Placing("Ada", 3, 1), Placing("Bo", 3, 1, tiebreak=reason), Placing("Cy", 1, 2))
    decided = Pairing(1, ("Ada", "Di"), winner="Ada", outcome="bell", text="Ada beat Di on hits.")
    own = NightAward("fewest-shots", "Fewest shots", "Bo", "41 shots against Cy", "GAME")
    ended = rung(FOUR, ("Ada",), ("Bo",), ("Cy",), table=table, pairings=(decided,), awards=(own,))
    spoiler = Notice(id="1", kind="champion", text="Ada is the champion!", tournament="ARNA")
    others = (replace(own, detail="20 shots elsewhere"),)
    await script.ends(ended, battle("ELSE"), notices=(spoiler,), awards=others)
    await wall.shows(step="bell", sentence=None)
    await script.passes(3)
    assert decided.text in await wall.page.text_content("main")
    for seconds, podium in ((5, [[], [], ["Cy"]]), (3, [[], ["Bo"], ["Cy"]])):
        await script.passes(seconds)
        await wall.shows(podium=podium, champion=None, sentence=None)
        assert "Ada" not in await wall.page.text_content("main")
    await script.passes(4)
    await wall.shows(podium=[["Ada"], ["Bo"], ["Cy"]], champion="Ada")
    text = await wall.page.text_content("main")
    assert all(words in text for words in ("3 wins, 1 loss", reason, own.detail))
    assert "elsewhere" not in text
    await script.passes(20)
    await wall.shows(featured="ELSE")

    await script.ends(rung(FOUR), ago=4)
    assert await wall.page.text_content("main") == "Over, with no champion"
    await script.ends(ended, ago=600)
    stages = set()
    for _ in range(3):
        stages.add((await wall.read())["stage"])
        await script.passes(10)
    assert stages == {"welcome", "ceremony"}


async def test_news_is_called_in_turn_and_never_late_and_a_wait_follows_it(scripted_wall):
    wall, script = await scripted_wall()
    cup = knockout(FOUR, waits=(wait("Ada", "Bo"),))
    await script.passes(60)
    await script.show(tournaments=(cup,), notices=(Notice(id="1", kind="started", text="Begun."),))
    calls = [("arrival", "Ed."), ("leader", "Ada."), ("leader", "Bo."), ("ruling", "Ruled.")]
    await script.tell(*(Callout(kind=kind, text=text, name="Ada") for kind, text in calls))
    for sentence in ("Begun.", "Ruled.", "Bo."):
        await wall.shows(sentence=sentence)
        await script.passes(5)
    reminder = (await wall.read())["sentence"]
    assert reminder.startswith("Bo is waiting for Ada, who is offline. They forfeit in 0:")

    await script.show(battle("GAME"), battle("ELSE"))
    await script.tell(battle("GAME", volleys=(SALVO,), since=1, turn=2))
    await wall.shows(sentence=None)
    await script.tell(battle("ELSE", volleys=(SALVO,), since=1, turn=2))
    await wall.shows(sentence=SALVO.brief)
    await script.tell(Callout(kind="match point", text="One more hit!", name="Ada"))
    await wall.shows(sentence="One more hit!")
    await script.show(won(battle("GAME")))
    await wall.shows(sentence=None, title="Game over")


async def test_a_long_table_keeps_its_leaders_while_the_rest_take_turns(scripted_wall):
    wall, script = await scripted_wall()
    names = [f"Guest {number}" for number in range(20)]
    await script.show(battle("GAME"), tournaments=(arena(names),))
    seen = set()
    for _ in range(4):
        shown = [name for name, *_ in (await wall.read())["lists"]["Arena"]]
        assert shown[:5] == names[:5]
        seen |= set(shown)
        await script.passes(10)
    assert seen == set(names)


async def test_sound_starts_at_the_first_key_and_a_mute_is_remembered(scripted_wall):
    wall, script = await scripted_wall()
    page, turns = wall.page, iter(range(1, 9))

    async def is_heard():
        before = await page.evaluate("sounds")
        await script.show(battle("GAME", volleys=(replace(MISS, hits=1),) * next(turns)))
        return await page.evaluate("sounds") > before

    await page.evaluate(COUNT_SOUNDS)
    await wall.shows(sentence="Click or press a key for sound.")
    await script.show(battle("GAME", volleys=()))
    assert not await is_heard()
    await page.keyboard.press("Space")
    while await page.get_attribute("button", "aria-pressed") != "true":
        await script.tell()
    assert await is_heard()
    await page.keyboard.press("m")
    assert not await is_heard()

    await page.add_init_script("WakeLock.prototype.request = async () => { window.held = true; }")
    await page.add_init_script("window.AudioContext = null")
    await page.reload()
    await page.keyboard.press("Space")
    await page.clock.run_for(300)
    assert await page.evaluate("window.held"), "The screen is kept on, too."

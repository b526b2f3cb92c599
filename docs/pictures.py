"""Makes the manual's pictures, by playing an evening on a real server.

python -m docs.pictures

It needs what the tests need: Chromium, tmux, and the DejaVu and Noto Color Emoji fonts.
"""

import asyncio
import html
import tempfile
from pathlib import Path
from random import Random
from typing import Any

from playwright.async_api import Browser, Page, async_playwright
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from battleship_shared.cells import parse_cell
from battleship_shared.fleet import random_fleet
from battleship_shared.rules import make_rules
from tests.browser.phones import Phone
from tests.support.chromium import launch
from tests.support.players import CELLS, arrivals, eventually, start_tournament
from tests.support.server import Server
from tests.support.terminals import Terminal

IMAGES = Path(__file__).with_name("images")
GUESTS = "Ada", "Lin", "Max", "Zoë", "Omar", "Priya", "Tom", "Grandad", "Mei", "Sam"
CHANCE = Random(1)


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        # An address from the manual, since the real one is loopback.
        server = Server(Path(folder) / "server", "--advertise", "192.168.1.20:9000").start()
        try:
            async with async_playwright() as playwright, arrivals() as arrive:
                browser = await launch(playwright)
                wall = await browser.new_page(viewport={"width": 1600, "height": 900})
                await wall.emulate_media(reduced_motion="reduce")
                guests = [await arrive(server, name) for name in GUESTS]
                await wall.goto(f"http://localhost:{server.port}/wall")
                await wall.mouse.click(1, 1)
                await photograph(wall, "welcome", "body[data-stage=welcome] .qr img")
                await team_battle(browser, server, wall, guests)
                await duel(browser, server, Path(folder), await arrive(server, "Jo"))
                await arena(wall, guests, await arrive(server, None, host_key=server.host_key))
        finally:
            server.kill()


async def team_battle(browser: Browser, server: Any, wall: Page, guests: list[Any]) -> None:
    opener = guests[0]
    game = (await opener.do("create", teams=True, first="opponent"))["game"]
    phone = await Phone.switch_on(browser, (390, 760), device_scale_factor=2, color_scheme="dark")
    await phone.page.goto(f"{server.url}/play")
    await phone.sign_in("Noor")
    await phone.tap("Join the team battle")
    for guest in guests[1:]:
        await guest.do("join", game=game)
    await opener.do("begin", game=game)

    # It stops with the phone's team picking, while a hit of the other's is still in lights.
    for turn in range(30):
        for guest in guests:
            await guest.sees(game=game, phase="battle", turn=turn)
        view = opener.view
        scored = turn >= 6 and view["volleys"][-1]["hits"] and not view["volleys"][-1]["sunk"]
        is_last = scored and view["to_move"] == 1
        favourites = aim(opener, 2 * view["shots"], seat=view["to_move"])
        for guest in (it for it in guests if it.view["you"] == view["to_move"]):
            await guest.do("pick", game=game, cells=CHANCE.sample(favourites, view["shots"]))
        if view["to_move"] == 1:
            await phone.touch(*favourites[: view["shots"] - bool(is_last)])
        if is_last:
            break
    await photograph(wall, "wall", "[data-caller]")
    await photograph(phone.page, "phone", "[data-vote]")
    await phone.page.close()
    await opener.do("resign", game=game)
    await asyncio.gather(*(guest.sees(phase="over") for guest in guests))


async def arena(wall: Page, guests: list[Any], host: Any) -> None:
    code = await start_tournament(guests, "arena", "salvo", duration=1800)
    for turns in (200, 200, 7):
        # All ask at one moment, so that no two are left waiting for someone new.
        await host.do("pause")
        for guest in guests:
            await guest.do("enter", tournament=code)
        await host.do("resume")
        await asyncio.gather(*(play(guest, turns) for guest in guests))
    await wall.reload()
    await wall.mouse.click(1, 1)
    await photograph(wall, "arena", "[data-mark=hit]")
    await guests[0].do("finish", tournament=code)
    await photograph(wall, "podium", "[data-step=first]", linger=4)


async def duel(browser: Browser, server: Any, home: Path, rival: Any) -> None:
    terminal = Terminal.client(home, "join", server.address, "--name", "Kim")
    terminal.tmux("resize-window", "-x", "132", "-y", "38")
    try:
        await terminal.shows("Team battle")
        await rival.do("create", invite="Kim", first="opponent")
        await terminal.shows("wants to play")
        await terminal.chooses("n", "Accept")
        terminal.press("Enter")
        await terminal.accept_fleet()
        rivalry = asyncio.create_task(play(rival, 56))
        for turn in range(0, 56, 2):
            await rival.sees(phase="battle", turn=turn)
            terminal.type(aim(rival, 1, seat=1)[0])
        await rivalry
        await terminal.shows("YOUR TURN")
        screen = terminal.tmux("capture-pane", "-p", "-e", "-N")
    finally:
        terminal.close()
    await rival.drop()
    page = await browser.new_page(viewport={"width": 132 * 10, "height": 38 * 20})
    await page.set_content(as_html(screen))
    await photograph(page, "battle", "pre")


async def play(guest: Any, turns: int) -> None:
    """Play a guest's next game until that many turns have been taken."""
    await eventually(lambda: guest.view["phase"] == "placing")
    fleet = random_fleet(make_rules("classic"), CHANCE)
    await guest.place([{"at": str(it.at), "direction": it.direction} for it in fleet])

    def is_done() -> bool:
        return bool(guest.view["phase"] == "over" or guest.view["turn"] >= turns)

    while await guest.until(lambda: is_done() or guest.view["to_move"] == guest.view["you"]):
        if is_done():
            return
        await guest.fire(*aim(guest, guest.view["shots"]))


def aim(guest: Any, shots: int, seat: int | None = None) -> list[str]:
    """As a fair player would: beside hits on ships that are still afloat, or else anywhere."""
    by = guest.view["you"] if seat is None else seat
    own = [volley for volley in guest.view["volleys"] if volley["by"] == by]
    marks = {c: mark for it in own for c, mark in zip(it["cells"], it["marks"], strict=True)}
    sunk = {cell for volley in own for wreck in volley["wrecks"] for cell in wreck["cells"]}
    hits = [parse_cell(cell) for cell in marks.keys() - sunk if marks[cell] == "hit"]
    sides = (0, 1), (1, 0), (0, -1), (-1, 0)
    likely = {str(hit.step(*side)) for hit in hits for side in sides}
    left = [cell for cell in CHANCE.sample(CELLS, len(CELLS)) if cell not in marks]
    return sorted(left, key=lambda cell: cell not in likely)[:shots]


def as_html(screen: str) -> str:
    """A terminal's screen, with each character held to its own cell."""
    console, cells = Console(), []
    for text, style, _ in Text.from_ansi(screen).render(console):
        look = style.get_html_style() if style else ""
        for it in text:
            box = f'<span style="width:{10 * cell_len(it)}px;{look}">{html.escape(it)}</span>'
            cells.append(it if it == "\n" else box)
    return f"""<style>
        body, pre {{ margin: 0; background: #000; color: #fff }}
        pre {{ font: 17px/20px "DejaVu Sans Mono", "Noto Color Emoji" }}
        span {{ display: inline-block; height: 20px; vertical-align: top; overflow: hidden }}
        </style><pre>{"".join(cells)}</pre>"""


async def photograph(page: Page, name: str, selector: str, linger: float = 0.5) -> None:
    await page.wait_for_selector(selector, state="attached", timeout=60_000)
    await asyncio.sleep(linger)
    await page.screenshot(path=IMAGES / f"{name}.png")
    print(f"Made {name}.png")


if __name__ == "__main__":
    asyncio.run(main())

"""A server and its guests: phones, terminals, and players who speak the protocol directly."""

import re
from functools import cached_property

from battleship_shared.cells import parse_cell
from tests.browser.phones import SMALL_PHONE, Phone
from tests.support.players import CELLS, Player
from tests.support.quick_programs import QuickPrograms
from tests.support.server import QuickServer


class Party:
    def __init__(self, browser, folder, machine, spare_phones):
        self.browser = browser
        self.folder = folder
        self.machine = machine
        self._spare_phones, self._borrowed = spare_phones, []
        self.programs = QuickPrograms(folder)
        self.servers, self.phones, self.players = [], [], []

    @cached_property
    def server(self):
        """One of this test's own: forking it costs less than clearing a shared one."""
        self.host()
        return self.server

    def host(self, *options):
        """Guests go to a new server with these options from now on."""
        number = len(self.servers)
        # At the same address as in the last test, a spare phone still has the page's files.
        place = ("--host", self.machine.ip, "--port", 9000 + number) if self.machine else ()
        self.server = QuickServer(self.folder / f"server{number}", *place, *options)
        self.servers.append(self.server.start())

    async def blank_phone(self, size=SMALL_PHONE, has_sound=False, has_guards=False, **options):
        self.phones.append(phone := await Phone.switch_on(self.browser, size, **options))
        if not has_sound:
            await phone.silence()
        if not has_guards:
            await phone.skip_guards()
        return phone

    async def spare_phone(self):
        """One that is wiped after the test and lent again, at half the cost of a new one."""
        if self._spare_phones:
            self.phones.append(phone := self._spare_phones.pop())
        else:
            phone = await self.blank_phone()
        self._borrowed.append(phone)
        return phone

    async def phone(self, name=None, query="", script=None, socket=None, **options):
        """One that has opened the page and, given a name, reached the lobby.

        `script` runs before the page's own, and `socket` is put between the page and the server.
        """
        is_special = script or socket or options
        phone = await (self.blank_phone(**options) if is_special else self.spare_phone())
        if script:
            await phone.page.add_init_script(script)
        if socket:
            await phone.page.route_web_socket("**/ws", socket)
        await phone.page.goto(f"{self.server.url}/play{query}")
        if name:
            await phone.sign_in(name)
        return phone

    async def player(self, name, **hello):
        self.players.append(player := Player(self.server, name, **hello))
        assert (await player.connect())["type"] == "welcome"
        return player

    async def the_host(self):
        return await self.player("Host", host_key=self.server.host_key)

    async def terminal(self, name):
        terminal = await self.programs.client(
            "join", self.server.address, "--name", name, home=name
        )
        await terminal.hears(name)
        return terminal

    async def close(self):
        faults = []
        for phone in self.phones:
            if phone in self._borrowed:
                await phone.wipe([server.url for server in self.servers])
                self._spare_phones.append(phone)
            else:
                await phone.page.context.close()
            faults += phone.faults
            phone.faults.clear()
        for player in self.players:
            await player.drop()
        for server in self.servers:
            server.kill()
        await self.programs.close()
        assert not faults
        assert not [server.log for server in self.servers if "Traceback" in server.log]


async def challenge(player, phone, name="Ada", **terms):
    """Bring both to the battle, with the player on `FLEET` and the phone to move."""
    game = (await player.do("create", invite=name, **{"first": "opponent", **terms}))["game"]
    await phone.tap("Accept", "Ready")
    await player.place()
    await phone.has(".battle")
    return game


async def proposed_cells(terminal):
    """The cells of the fleet that a plain client proposes next."""
    line = (await terminal.hears("Proposed fleet: .*"))[0]
    ends = [map(parse_cell, pair) for pair in re.findall(r"([A-J]\d+) to ([A-J]\d+)", line)]
    return [
        CELLS[10 * row + column]
        for bow, stern in ends
        for row in range(bow.row, stern.row + 1)
        for column in range(bow.column, stern.column + 1)
    ]


async def fleet_cells(phone):
    """Where the ships lie on a phone that is placing them, by name."""
    await phone.has(".placing .cells")
    await phone.drawn()
    read = "(cells) => cells.map((cell) => cell.ariaLabel.split(', '))"
    labels = await phone.page.locator(".cells [data-ship]").evaluate_all(read)
    return {ship: [cell for cell, name in labels if name == ship] for _, ship in labels}


async def beat_terminal(phone, terminal):
    """From placing to the phone's victory, in a game where the terminal hits nothing."""
    targets = await proposed_cells(terminal)
    own = [cell for hull in (await fleet_cells(phone)).values() for cell in hull]
    board = await phone.cells()
    shots = targets + [cell for cell in board if cell not in targets]
    misses = [cell for cell in board if cell not in own]
    terminal.type("ready")
    await phone.tap("Ready")
    await phone.has(".battle")
    turn = 0
    while set(shots) & set(targets):
        if await phone.page.locator("[data-my-turn]").count():
            prompt = await phone.page.locator(".fire").inner_text()
            count = int(found[1]) if (found := re.search(r"of (\d+)", prompt)) else 1
            await phone.fire(*shots[:count])
            del shots[:count]
        else:
            count = int((await terminal.hears(r"Your turn: fire at (\d+)"))[1])
            terminal.type(" ".join(misses[:count]))
            del misses[:count]
        await phone.reaches_turn(turn := turn + 1)
    await terminal.hears("Game over")

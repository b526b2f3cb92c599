"""Two plain clients in mid-game on a test LAN, and the mishaps that befall them.

Each mishap checks that no shot is lost or doubled, and returns how long things took.
"""

import asyncio
import time
from dataclasses import dataclass

from tests.support.lan import Lan, Machine
from tests.support.programs import Program, Programs


@dataclass
class Delays:
    truth: float
    """From the mishap until the slower side said so, or until it was over."""
    resumed: float
    """From its end until the shot that was waiting reached the other player."""


@dataclass
class Duel:
    """Ada has fired at A1, and it is Lin's turn."""

    programs: Programs
    host: Machine
    server: Program
    ada: Program
    lin: Program
    machines: dict[str, Machine]

    @classmethod
    async def begin(cls, lan: Lan, programs: Programs) -> "Duel":
        host, machines = lan.machine(), {"Ada": lan.machine(), "Lin": lan.machine()}
        server = await programs.server(host)
        ada, lin = [
            await programs.client("join", host.ip, "--name", name, home=on.namespace, on=on)
            for name, on in machines.items()
        ]
        ada.type("new first", "ready", "a1")
        game = await ada.hears(r"Game (\w+)")
        lin.type(f"join {game[1]}", "ready")
        await lin.hears("They fired at A1")
        await lin.hears("Your turn")
        return cls(programs, host, server, ada, lin, machines)

    async def cut(self, name: str, seconds: float) -> Delays:
        """Lin fires just after that player's link goes silent."""
        victim, other = (self.ada, self.lin) if name == "Ada" else (self.lin, self.ada)
        self.machines[name].unplug()
        cut_at = time.monotonic()
        self.lin.type("b2")
        await victim.hears("you are offline")
        if seconds > 12:
            await other.hears(f"{name} is offline")
        noticed_at = max(victim.heard_at, other.heard_at)
        await asyncio.sleep(cut_at + seconds - time.monotonic())
        self.machines[name].plug_in()
        return await self._resume(noticed_at - cut_at)

    async def restart_server(self) -> Delays:
        killed_at = time.monotonic()
        await self.server.kill()
        self.lin.type("b2")
        await self.ada.hears("you are offline")
        await self.lin.hears("you are offline")
        noticed_at = max(self.ada.heard_at, self.lin.heard_at)
        self.server = await self.programs.server(self.host)
        return await self._resume(noticed_at - killed_at)

    async def _resume(self, truth: float) -> Delays:
        mended_at = time.monotonic()
        await self.ada.hears("They fired at B2")
        delays = Delays(truth, self.ada.heard_at - mended_at)
        self.ada.type("c3")
        await self.lin.hears("They fired at C3")
        await self.ada.hears("You fired at C3")
        for player in (self.ada, self.lin):
            cells = [
                line.split(" fired at ")[1][:2] for line in player.lines if " fired at " in line
            ]
            assert cells == ["A1", "B2", "C3"], player.output
        return delays

"""The real commands, forked where that changes nothing but the time they take to start."""

import asyncio
import sys
from contextlib import nullcontext

from tests.support.forks import ForkedProcess
from tests.support.programs import Program, Programs, environment


class QuickPrograms(Programs):
    async def _start(self, package, arguments, home, on, extra):
        # Python reads some variables, such as its path and the locale, only as it starts.
        if extra or sys.platform != "linux":
            return await super()._start(package, arguments, home, on, extra)
        settings = environment(self.folder / home, on, {})
        with on.inside() if on else nullcontext():
            process = ForkedProcess(package, [str(word) for word in arguments], settings)
        self._started.append(Program(await _AwaitedProcess.around(process)))
        return self._started[-1]


class _AwaitedProcess:
    """As much of asyncio's `Process` as the tests use."""

    def __init__(self, process, stdin, stdout):
        self.stdin, self.stdout = stdin, stdout
        self.pid, self.kill, self.send_signal = process.pid, process.kill, process.send_signal
        self._process = process

    @classmethod
    async def around(cls, process):
        loop, stdout = asyncio.get_running_loop(), asyncio.StreamReader()
        await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(stdout), process.stdout)
        stdin, _ = await loop.connect_write_pipe(asyncio.Protocol, process.stdin)
        return cls(process, stdin, stdout)

    async def wait(self):
        return await asyncio.to_thread(self._process.wait)

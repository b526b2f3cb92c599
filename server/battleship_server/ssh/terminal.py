"""A guest's terminal, at the far end of an SSH session."""

import asyncio
import codecs
import re
from collections.abc import Callable, Mapping
from contextlib import suppress

import asyncssh
from rich.cells import cell_len

from battleship_server.config import SSH_COLUMNS, SSH_ROWS

_ANSWER_LENGTH = 256
_WAITING_READS = 16
_ESCAPE_CODE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|O.|[^\[O])")
_ERASE, _ERASE_LINE, _GIVE_UP = "\x7f\b", "\x15", "\x03\x04"
# Mouse, focus and paste reports off; the usual keyboard, colours, wrapping, cursor and screen.
_BACK_TO_NORMAL = (
    b"\x1b[?1000;1002;1003;1004;1006;1015;1016;2004;2048l\x1b[<u\x1b[0m\x1b[?7;25h\x1b[?1049l"
)


class Left(Exception):
    """The guest did not stay. The message, if any, is the last thing that they are told."""


class Terminal(asyncssh.SSHServerSession[bytes]):
    def __init__(self, on_start: Callable[["Terminal"], None], on_end: Callable[[], None]) -> None:
        self.kind: str | None = None
        """What the guest gave as TERM, or None if they asked for no terminal."""
        self.size = (80, 24)
        self.on_resize: Callable[[], None] = lambda: None
        self._on_start = on_start
        self._on_end = on_end
        self._typed: asyncio.Queue[bytes] = asyncio.Queue()
        self._unread = b""
        self._has_room = asyncio.Event()
        self._has_room.set()

    # What the door does with it

    @property
    def environment(self) -> Mapping[bytes, bytes]:
        return self._channel.get_environment_bytes()

    async def read(self) -> bytes:
        """The next keys, or nothing once the guest's input has ended."""
        if self._unread:
            data, self._unread = self._unread, b""
            return data
        if self._typed.empty():
            self._channel.resume_reading()
        return await self._typed.get()

    async def write(self, data: bytes) -> None:
        """Send output, and wait while the guest is behind. That holds up only their process."""
        self._send(data)
        await self._has_room.wait()

    def say(self, text: str, end: str = "\n") -> None:
        lines = text + end
        self._send((lines if self.kind is None else lines.replace("\n", "\r\n")).encode())

    async def ask(self, question: str, *, secret: bool = False) -> str:
        """Ask for a line of text. Without a terminal, the guest's own side echoes and edits it."""
        self.say(question, end=" " if self.kind is not None else "\n")
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        answer = escape = shown = ""

        try:
            while (key := decoder.decode(await self._read_byte())) not in ("\r", "\n"):
                if escape or key == "\x1b":
                    escape += key
                    if _ESCAPE_CODE.fullmatch(escape) or len(escape) > 32:
                        escape = ""
                elif key:
                    answer = _edited(answer, key)
                    shown = await self._echo(shown, "*" * len(answer) if secret else answer)
        finally:
            if self.kind is not None:
                self.say("")

        if key == "\r":
            self._unread = self._unread.removeprefix(b"\n")
        return answer

    def put_back_to_normal(self) -> None:
        """Reset the guest's terminal, after a client that was ended before it could."""
        if self.kind not in (None, "dumb", "unknown"):
            self._send(_BACK_TO_NORMAL)

    def close(self, status: int) -> None:
        self._channel.exit(status)

    async def _read_byte(self) -> bytes:
        data = await self.read()
        if not data:
            raise Left
        self._unread = data[1:]
        return data[:1]

    async def _echo(self, before: str, after: str) -> str:
        if self.kind is not None and after.startswith(before):
            await self.write(after.removeprefix(before).encode())
        elif self.kind is not None:
            await self.write(b"\b \b" * (cell_len(before) - cell_len(after)))
        return after

    def _send(self, data: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(data)

    # What asyncssh tells it. Subsystems, such as file transfer, are refused by default.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self.kind = term_type
        self.terminal_size_changed(*term_size)
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.size = min(width or 80, SSH_COLUMNS), min(height or 24, SSH_ROWS)
        self.on_resize()

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Accept a command only so as to say why not. It is never looked at."""
        return True

    def session_started(self) -> None:
        if self._channel.get_command() is None:
            self._on_start(self)
        else:
            self._channel.write_stderr(b"This is only Battleship. Connect with no command.\r\n")
            self.close(1)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._typed.put_nowait(data)
        if self._typed.qsize() >= _WAITING_READS:
            self._channel.pause_reading()

    def eof_received(self) -> bool:
        """Stay open, since a script's input ends long before the answers to it do."""
        self._typed.put_nowait(b"")
        return True

    def pause_writing(self) -> None:
        self._has_room.clear()

    def resume_writing(self) -> None:
        self._has_room.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self._on_end()


def _edited(answer: str, key: str) -> str:
    if key in _GIVE_UP:
        raise Left
    if key in _ERASE:
        return answer[:-1]
    if key == _ERASE_LINE:
        return ""
    is_control = key < " " or "\x80" <= key <= "\x9f"
    return answer if is_control else (answer + key)[:_ANSWER_LENGTH]

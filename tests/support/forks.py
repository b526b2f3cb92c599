"""Servers and plain clients, forked from a process that has done the imports: most of a launch.

Each is a process of its own, with its own files, signals and exit status. Linux only.
A server's workers would have to import it all again, so here they are threads.
"""

import gc
import importlib
import json
import os
import pickle
import runpy
import select
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import get_args
from unittest.mock import Mock

from tests.support.lan import OWN_NAMESPACE, enter

_LONGEST_REQUEST = 128 * 1024
_IMPORTS = {
    "battleship_server": (
        *(".cli", ".serve", ".ssh.door", ".net.announce"),
        *(".computer.levels", ".computer.placing", ".computer.review"),
    ),
    "battleship_client": (".cli", ".plain.client", ".discovery"),
}


class ForkedProcess:
    """As much of `subprocess.Popen` as the tests use, for `python -m PACKAGE`.

    It runs in this thread's network namespace. With no file for its errors, they join its output.
    """

    def __init__(self, package, arguments, environment, stderr=None):
        (its_stdin, stdin), (stdout, its_stdout), (news, its_news) = os.pipe(), os.pipe(), os.pipe()
        its_stderr = os.dup(stderr.fileno() if stderr else its_stdout)
        namespace = os.open(OWN_NAMESPACE, os.O_RDONLY)
        handed_over = [its_stdin, its_stdout, its_stderr, its_news, namespace]
        request = json.dumps([arguments, environment]).encode()
        socket.send_fds(_template(package), [request], handed_over)
        _close(handed_over)

        self.stdin, self.stdout = os.fdopen(stdin, "wb"), os.fdopen(stdout, "rb")
        self.returncode = None
        self._news = os.fdopen(news, "rb", buffering=0)
        self.pid = int(self._news.readline())

    def send_signal(self, number):
        if self.returncode is None and not self._ends_within(0):
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def wait(self, timeout=None):
        if self.returncode is None:
            if not self._ends_within(timeout):
                raise subprocess.TimeoutExpired(f"process {self.pid}", timeout)
            with self._news:
                self.returncode = int(self._news.readline())
        return self.returncode

    def _ends_within(self, seconds):
        poll = select.poll()
        poll.register(self._news, select.POLLIN)
        return bool(poll.poll(None if seconds is None else seconds * 1000))


class _ThreadsAsWorkers(ThreadPoolExecutor):
    """As with processes, a job and its result must survive being pickled."""

    def __init__(self, size, *_):
        super().__init__(size)

    def submit(self, *call):
        job, *arguments = pickle.loads(pickle.dumps(call))
        return super().submit(lambda: pickle.loads(pickle.dumps(job(*arguments))))


@cache
def _template(package):
    """The line to the process that forks. It ends when this one does."""
    ours, its = socket.socketpair(type=socket.SOCK_SEQPACKET)
    command, root = [sys.executable, "-m", __name__, package], Path(__file__).parents[2]
    with its:
        subprocess.Popen(command, stdin=its, cwd=root)
    return ours


def _fork_on_request():
    """Returns only in a new process, which is ready to be the program."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    with socket.socket(fileno=os.dup(0)) as line:
        while True:
            request, descriptors, _, _ = socket.recv_fds(line, _LONGEST_REQUEST, 5)
            if not request:
                sys.exit()
            if not os.fork():
                break
            _close(descriptors)

    # This process stays behind as the program's parent, to report its pid and its exit status.
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    *streams, news, namespace = descriptors
    if pid := os.fork():
        _close([*streams, namespace])
        with suppress(BrokenPipeError):
            os.write(news, b"%d\n" % pid)
            os.write(news, b"%d\n" % os.waitstatus_to_exitcode(os.wait()[1]))
        os._exit(0)

    for number, stream in enumerate(streams):
        os.dup2(stream, number)
    # Python's own remember what kind of file they were opened on.
    sys.stdin, sys.stdout = _text_stream(0, "r"), _text_stream(1, "w")
    sys.stderr = _text_stream(2, "w", buffering=1, errors="backslashreplace")
    if not os.path.samestat(os.fstat(namespace), OWN_NAMESPACE.stat()):
        enter(namespace)
    _close(descriptors)
    sys.argv[1:], environment = json.loads(request)
    os.environ.clear()
    os.environ.update(environment)


def _text_stream(descriptor, mode, **options):
    return os.fdopen(descriptor, mode, encoding="utf-8", closefd=False, **options)


def _close(descriptors):
    for descriptor in descriptors:
        os.close(descriptor)


def _warm_up(package):
    gc.disable()
    for module in _IMPORTS[package]:
        importlib.import_module(module, package)
    from battleship_shared import messages, wire

    if package == "battleship_server":
        # The first one fills FastAPI's and pydantic's caches, and takes the longest by far.
        importlib.import_module(".web.app", package).make_app(Mock())
        workers = importlib.import_module(".night.games.workers", package)
        workers.ProcessPoolExecutor = _ThreadsAsWorkers

    wire.read_command('{"type": "pause", "id": 1}')
    for kind in get_args(messages.Message):
        wire._adapter(kind)
    # A collection in a fork would otherwise touch, and so copy, every page.
    gc.freeze()
    gc.enable()


if __name__ == "__main__":
    wanted = sys.argv[1]
    _warm_up(wanted)
    _fork_on_request()
    runpy.run_module(wanted, run_name="__main__", alter_sys=True)

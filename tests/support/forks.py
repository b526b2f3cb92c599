"""Server processes forked from one that has done the imports, which are most of a launch.

Each is a process of its own, with its own files, signals and exit status. Linux only.
"""

import json
import os
import runpy
import select
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from tests.support.lan import OWN_NAMESPACE, enter

_LONGEST_REQUEST = 128 * 1024


class ForkedProcess:
    """As much of `subprocess.Popen` as the tests use, for `python -m battleship_server`."""

    def __init__(self, arguments, environment, stderr):
        (its_stdin, stdin), (stdout, its_stdout), (news, its_news) = os.pipe(), os.pipe(), os.pipe()
        namespace = os.open(OWN_NAMESPACE, os.O_RDONLY)
        handed_over = [its_stdin, its_stdout, os.dup(stderr.fileno()), its_news, namespace]
        request = json.dumps([arguments, environment]).encode()
        socket.send_fds(_template(), [request], handed_over)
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
                raise subprocess.TimeoutExpired("battleship_server", timeout)
            with self._news:
                self.returncode = int(self._news.readline())
        return self.returncode

    def _ends_within(self, seconds):
        poll = select.poll()
        poll.register(self._news, select.POLLIN)
        return bool(poll.poll(None if seconds is None else seconds * 1000))


@cache
def _template():
    """The line to the process that forks. It ends when this one does."""
    ours, its = socket.socketpair(type=socket.SOCK_SEQPACKET)
    command, root = [sys.executable, "-m", __name__], Path(__file__).parents[2]
    with its:
        # Python notes at its start what kind of file its output is, and a server's is a pipe.
        subprocess.Popen(command, stdin=its, stdout=subprocess.PIPE, cwd=root)
    return ours


def _fork_on_request():
    """Returns only in a new process, which is ready to be the server."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    with socket.socket(fileno=os.dup(0)) as line:
        while True:
            request, descriptors, _, _ = socket.recv_fds(line, _LONGEST_REQUEST, 5)
            if not request:
                sys.exit()
            if not os.fork():
                break
            _close(descriptors)

    # This process stays behind as the server's parent, to report its pid and its exit status.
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
    if not os.path.samestat(os.fstat(namespace), OWN_NAMESPACE.stat()):
        enter(namespace)
    _close(descriptors)
    sys.argv[1:], environment = json.loads(request)
    os.environ.clear()
    os.environ.update(environment)


def _close(descriptors):
    for descriptor in descriptors:
        os.close(descriptor)


if __name__ == "__main__":
    import battleship_server.serve
    import battleship_server.ssh.door  # noqa: F401

    _fork_on_request()
    runpy.run_module("battleship_server", run_name="__main__", alter_sys=True)

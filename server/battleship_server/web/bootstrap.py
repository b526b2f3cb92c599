"""Install a server's own version of Battleship in the user's cache folder, and join that server.

This runs on the guest's machine: the server sends it as /join.py, with a call to `join` added.
`./run` installs with the same functions. So this uses only the standard library, and runs on
Python 3.6.
"""

import contextlib
import hashlib
import http.client
import os
import re
import shutil
import signal
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path

PROGRAMS = Path("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
# Written last, so that an interrupted install is never taken for a finished one.
RECEIPT = "installed.txt"
INSTALL_FAILED = (
    "The install failed; pip's reason is above. It needs the internet or your usual "
    "package index. Check that, then try again."
)

_OLDEST_PYTHON = (3, 11)
_KEEP_SECONDS = 30 * 24 * 3600

# The pasted command says this too, so it has nothing that any shell would expand.
UNREACHABLE = (
    "Could not download the game, so check that the server is on and copy its command again."
)


def join(address: str, url: str, filename: str, sha256: str) -> None:
    # The pasted command's hook blames the download for every error.
    sys.excepthook = sys.__excepthook__
    folder = _cache() / "battleship" / sha256[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # The Microsoft Store's Python is shown its files in AppData, but they are really kept
        # somewhere else, and only that place exists for the programs that it starts.
        folder = folder.resolve()
        receipt = folder / RECEIPT
        with (folder.parent / "install.lock").open("wb") as lock:
            wait_for_other_installs(lock.fileno())
            if not (receipt.exists() and (folder / PYTHON).exists()):
                print(f"Installing Battleship into {folder}. This is needed once.", flush=True)
                wheel = _download(url, sha256)
                make_environment(folder)
                (folder / filename).write_bytes(wheel)
                if not install(folder, filename, cwd=folder):
                    sys.exit(INSTALL_FAILED)
            receipt.touch()
            _prune(folder.parent)
    except KeyboardInterrupt:
        sys.exit("\nStopped. Paste the command again to start afresh.")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not install into {folder}: {error}")
    try:
        become(folder / PROGRAMS / "battleship", "join", address, *sys.argv[1:])
    except OSError as error:
        sys.exit(f"The game did not start ({error}), so delete {folder} and try again.")


def _cache() -> Path:
    given = os.environ.get("LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME")
    usual = "Library/Caches" if sys.platform == "darwin" else ".cache"
    return Path(given) if given else Path.home() / usual


def wait_for_other_installs(descriptor: int) -> None:
    """Lock the file, so that two terminals opened together do not install over each other."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX)


def _download(url: str, sha256: str) -> bytes:
    # A proxy meant for the internet cannot reach the LAN. pip, later, still uses it.
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(url, timeout=30) as response:
            wheel: bytes = response.read()
    except (OSError, http.client.HTTPException):
        sys.exit(UNREACHABLE)
    if hashlib.sha256(wheel).hexdigest() != sha256:
        sys.exit("The download was damaged. Paste the command again.")
    return wheel


def make_environment(folder: Path) -> None:
    """Make a virtual environment with the first Python that is new enough and able to, or uv."""
    check = f"import ensurepip, sys, venv; sys.exit(sys.version_info < {_OLDEST_PYTHON})"
    for python in _pythons():
        # One that cannot even start is no reason to pass over the rest.
        with contextlib.suppress(OSError):
            if subprocess.call([python, "-I", "-c", check], stderr=subprocess.DEVNULL) == 0:
                subprocess.check_call([python, "-I", "-m", "venv", "--clear", str(folder)])
                return
    if shutil.which("uv"):
        # It brings its own pip, and downloads a Python if there is none.
        shutil.rmtree(folder, ignore_errors=True)
        subprocess.check_call(
            ["uv", "venv", "--quiet", "--seed", "--python", ">=3.11", str(folder)]
        )
        return
    if sys.version_info < _OLDEST_PYTHON:
        sys.exit(
            f"Battleship needs Python 3.11 or newer, and this is {sys.version.split()[0]}. "
            "Install one from python.org, or install uv, then try again."
        )
    sys.exit(
        "This Python cannot make virtual environments. "
        "On Debian or Ubuntu: sudo apt install python3-venv"
    )


def _pythons() -> "Iterator[str]":
    """This Python, and then those on the path."""
    yield sys.executable
    for folder in os.get_exec_path():
        for program in sorted(Path(folder).glob("py*")):
            if re.fullmatch(r"python(3|3\.\d+)?(\.exe)?|py\.exe", program.name):
                yield str(program)


def install(environment: Path, *what: str, cwd: Path) -> bool:
    # With -I, pip does not count what PYTHONPATH or the current folder holds as installed.
    pip = [str(environment / PYTHON), "-I", "-m", "pip", "--disable-pip-version-check", "install"]
    # Compiling every module of every dependency would double the wait. A library's latest
    # release may have no wheel for this machine.
    command = [*pip, "--quiet", "--no-compile", "--prefer-binary", *what]
    return not subprocess.call(command, cwd=cwd, stdin=subprocess.DEVNULL, stdout=sys.stderr)


def _prune(cache: Path) -> None:
    """Delete the versions that have not been started for a month, unless they still run."""
    for folder in cache.iterdir():
        if not re.fullmatch("[0-9a-f]{16}", folder.name) or folder.is_symlink():
            continue
        receipt = folder / RECEIPT
        # Whatever cannot be examined or deleted stays, and is no reason not to play.
        with contextlib.suppress(OSError, subprocess.CalledProcessError):
            started = (receipt if receipt.exists() else folder).stat().st_mtime
            if time.time() - started > _KEEP_SECONDS and not _is_running(folder):
                if receipt.exists():
                    receipt.unlink()
                shutil.rmtree(folder)


def _is_running(folder: Path) -> bool:
    if os.name != "nt":
        return folder.name.encode() in _command_lines()
    try:
        # Windows lets nobody write to a program that is running.
        (folder / PYTHON).open("r+b").close()
    except FileNotFoundError:
        return False
    except OSError:
        return True
    return False


def _command_lines() -> bytes:
    if sys.platform != "linux":
        return subprocess.check_output(["ps", "-A", "-ww", "-o", "args"])
    lines = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        with contextlib.suppress(OSError):
            lines.append(path.read_bytes())
    return b"\n".join(lines)


def become(program: Path, *arguments: str) -> None:
    command = [str(program), *arguments]
    if os.name == "nt":
        # Windows has no exec. Ctrl+C reaches both processes, and is the game's to answer.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    if sys.argv[0] in ("", "-"):
        # Piped into Python, this script has used up standard input. The game needs the keyboard.
        with contextlib.suppress(OSError):
            os.dup2(os.open("/dev/tty", os.O_RDWR), 0)
    os.execv(command[0], command)

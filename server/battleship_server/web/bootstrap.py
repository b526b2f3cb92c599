"""Install a server's own version of Battleship in the user's cache folder, and join that server.

This runs on the guest's machine: the server sends it as /join.py, with a call to `join` added.
It uses only the standard library, and Python 3.6 can read it, if only to be told it is too old.
"""

import contextlib
import hashlib
import http.client
import importlib.util
import os
import re
import shutil
import signal
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

_OLDEST_PYTHON = (3, 11)
_PROGRAMS = "Scripts" if os.name == "nt" else "bin"
_PYTHON = "python.exe" if os.name == "nt" else "python"
_OR_UV = "Or use the uvx command on the server's page."
_RECEIPT = "installed.txt"
_KEEP_SECONDS = 30 * 24 * 3600

# The pasted command says this too, so it has nothing that any shell would expand.
UNREACHABLE = (
    "Could not download the game, so check that the server is on and copy its command again."
)


def join(address: str, url: str, filename: str, sha256: str) -> None:
    # The pasted command's hook blames the download for every error.
    sys.excepthook = sys.__excepthook__
    if sys.version_info < _OLDEST_PYTHON:
        sys.exit(
            f"Battleship needs Python 3.11 or newer, and this is {sys.version.split()[0]}. "
            f"Install one from python.org and paste the command again. {_OR_UV}"
        )
    folder = _cache() / "battleship" / sha256[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # The Microsoft Store's Python is shown its files in AppData, but they are really kept
        # somewhere else, and only that place exists for the programs that it starts.
        folder = folder.resolve()
        receipt = folder / _RECEIPT
        with (folder.parent / "install.lock").open("wb") as lock:
            _wait_for_other_installs(lock.fileno())
            if not (receipt.exists() and (folder / _PROGRAMS / _PYTHON).exists()):
                print(f"Installing Battleship into {folder}. This is needed once.", flush=True)
                _install(folder, filename, _download(url, sha256))
            # Written last, so that an interrupted install is never taken for a finished one.
            receipt.touch()
            _prune(folder.parent)
    except KeyboardInterrupt:
        sys.exit("\nStopped. Paste the command again to start afresh.")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not install into {folder}: {error}")
    try:
        _become([str(folder / _PROGRAMS / "battleship"), "join", address, *sys.argv[1:]])
    except OSError as error:
        sys.exit(f"The game did not start ({error}), so delete {folder} and try again.")


def _cache() -> Path:
    given = os.environ.get("LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME")
    usual = "Library/Caches" if sys.platform == "darwin" else ".cache"
    return Path(given) if given else Path.home() / usual


def _wait_for_other_installs(descriptor: int) -> None:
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


def _install(folder: Path, filename: str, wheel: bytes) -> None:
    if not all(map(importlib.util.find_spec, ("venv", "ensurepip"))):
        sys.exit(
            "This Python cannot make virtual environments. "
            f"On Debian or Ubuntu, run `sudo apt install python3-venv`. {_OR_UV}"
        )
    import venv

    venv.create(folder, clear=True, symlinks=os.name != "nt", with_pip=True)
    (folder / filename).write_bytes(wheel)
    # With -I, pip does not count what PYTHONPATH or the current folder holds as installed.
    pip = [str(folder / _PROGRAMS / _PYTHON), "-I", "-m", "pip", "install", "--quiet"]
    # Compiling every module of every dependency would double the wait.
    options = ["--disable-pip-version-check", "--no-compile", str(folder / filename)]
    if subprocess.call(pip + options, stdin=subprocess.DEVNULL):
        sys.exit(
            "The libraries that the game needs did not install; pip's reason is above. They come "
            "from the internet or your usual package index. Check that, then try again."
        )


def _prune(cache: Path) -> None:
    """Delete the versions that have not been started for a month, unless they still run."""
    for folder in cache.iterdir():
        if not re.fullmatch("[0-9a-f]{16}", folder.name) or folder.is_symlink():
            continue
        receipt = folder / _RECEIPT
        # Whatever cannot be examined or deleted stays, and is no reason not to play.
        with contextlib.suppress(OSError, subprocess.CalledProcessError):
            started = (receipt if receipt.exists() else folder).stat().st_mtime
            if time.time() - started > _KEEP_SECONDS and not _is_running(folder):
                receipt.unlink(missing_ok=True)
                shutil.rmtree(folder)


def _is_running(folder: Path) -> bool:
    if os.name != "nt":
        return folder.name.encode() in _command_lines()
    try:
        # Windows lets nobody write to a program that is running.
        (folder / _PROGRAMS / _PYTHON).open("r+b").close()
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


def _become(command: "list[str]") -> None:
    if os.name == "nt":
        # Windows has no exec. Ctrl+C reaches both processes, and is the game's to answer.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    if sys.argv[0] in ("", "-"):
        # Piped into Python, this script has used up standard input. The game needs the keyboard.
        with contextlib.suppress(OSError):
            os.dup2(os.open("/dev/tty", os.O_RDWR), 0)
    os.execv(command[0], command)

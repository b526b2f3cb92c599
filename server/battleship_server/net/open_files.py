"""Fitting the limits on guests to the system's limit on open files."""

import logging
import math
import sys
from contextlib import suppress
from dataclasses import replace

from battleship_server.config import Config

log = logging.getLogger(__name__)

_USUALLY_ENOUGH = 10_240
# For the database, the log, announcing, and the pipes to the computer's workers.
_OWN_FILES = 64
# A line, up to two pipes and a process handle, and the line of one more who is signing in.
_FILES_PER_SSH_GUEST = 5
# The rest is for seated players, who get in past `connections`, and for pages and refusals.
_SHARE_FOR_CONNECTIONS = 0.75


def allow_many_files(wanted: int = _USUALLY_ENOUGH) -> float:
    """Raise a shell's usual limit of 256 or 1,024 as far as is allowed, and return the result."""
    if sys.platform == "win32":
        return math.inf
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return math.inf

    # macOS has a ceiling of its own below an unlimited hard limit, so go up in two steps.
    for step in (_USUALLY_ENOUGH, wanted):
        allowed = step if hard == resource.RLIM_INFINITY else min(hard, step)
        with suppress(ValueError, OverflowError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
            soft = max(soft, allowed)
    return soft


def fit_to_open_files(config: Config) -> tuple[Config, float]:
    """The config with limits that the system can honour, and the most web sockets to hold open."""
    limits = config.limits
    ssh_guests = 0 if config.ssh is None else limits.ssh_guests
    wanted = limits.connections / _SHARE_FOR_CONNECTIONS + ssh_guests * _FILES_PER_SSH_GUEST
    files = allow_many_files(math.ceil(wanted) + _OWN_FILES)
    spare = max(files - _OWN_FILES, files / 4)
    if spare >= wanted:
        return config, spare - ssh_guests * _FILES_PER_SSH_GUEST

    ssh_guests = min(ssh_guests, spare / 2 // _FILES_PER_SSH_GUEST)
    sockets = spare - ssh_guests * _FILES_PER_SSH_GUEST
    limits = replace(
        limits,
        connections=min(limits.connections, int(sockets * _SHARE_FOR_CONNECTIONS)),
        ssh_guests=ssh_guests,
    )
    log.warning(
        "This system allows %d open files, so the server takes %d connections at once%s. "
        "For more, raise the hard limit (ulimit -Hn).",
        files,
        limits.connections,
        "" if config.ssh is None else f", {ssh_guests:.0f} of them by SSH",
    )
    return replace(config, limits=limits), sockets

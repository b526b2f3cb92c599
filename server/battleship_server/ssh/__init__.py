"""The SSH door: the terminal client, run on the host's machine for guests who have only `ssh`."""

import warnings

from battleship_server.config import CannotStart

# asyncssh imports old ciphers, which we never offer, and `cryptography` warns the host of each.
with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    try:
        import asyncssh  # noqa: F401
    except ModuleNotFoundError:
        raise CannotStart(
            "A guest's copy of the game comes without asyncssh. "
            "Host with ./run from the game's source, or install asyncssh beside this copy."
        ) from None

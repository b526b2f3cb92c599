"""The SSH door: the terminal client, run on the host's machine for guests who have only `ssh`."""

import warnings

# asyncssh imports old ciphers, which we never offer, and `cryptography` warns the host of each.
with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import asyncssh  # noqa: F401

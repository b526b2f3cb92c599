"""This machine's network adapters, divided among the sockets that announce and browse on them."""

import ifaddr

# Linux lets a socket join a multicast group on this many adapters. Zeroconf skips the rest.
_PER_SOCKET = 20


def address_batches(version: int) -> list[list[str]]:
    """Every address of that IP version, in lists that one Zeroconf each can serve.

    The versions are kept apart because, on macOS, one Zeroconf for both loses IPv4.
    """
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return []
    addresses = [
        found.ip if isinstance(found.ip, str) else found.ip[0]
        for adapter in adapters
        for found in adapter.ips
        if found.is_IPv4 == (version == 4)
    ]
    return [addresses[at : at + _PER_SOCKET] for at in range(0, len(addresses), _PER_SOCKET)]

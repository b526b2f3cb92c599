"""Announcing the server over mDNS. If that fails, hosting goes on without it."""

import asyncio
import logging

from zeroconf import IPVersion, ServiceInfo
from zeroconf.asyncio import AsyncZeroconf

from battleship_server.net.addresses import Ip, Whereabouts
from battleship_shared import PROTOCOL, SERVICE_TYPE

log = logging.getLogger(__name__)

_LOOK_SECONDS = 1


async def announce(name: str, identity: str, whereabouts: Whereabouts) -> None:
    """Until cancelled, and afresh whenever this machine's addresses change."""
    warned = False
    while True:
        ips = whereabouts.ips
        try:
            if ips:
                await _announce_until_moved(_service(name, identity, whereabouts), whereabouts)
        except Exception as error:
            if not warned:
                log.warning("Cannot announce (%s). Guests can still join by address.", error)
            warned = True
        await _moved(whereabouts, ips)


def _service(name: str, identity: str, whereabouts: Whereabouts) -> ServiceInfo:
    # The identity keeps two servers of one name apart, so no probing for clashes is needed.
    label = "".join(c if c.isascii() and c.isalnum() else "-" for c in name)[:30]
    return ServiceInfo(
        SERVICE_TYPE,
        f"{label}-{identity[:8]}.{SERVICE_TYPE}",
        port=whereabouts.port,
        properties={
            "name": name,
            "identity": identity,
            "protocol": str(PROTOCOL),
            "best": str(whereabouts.ips[0]),
        },
        server=f"battleship-{identity[:8]}.local.",
        parsed_addresses=[str(ip) for ip in whereabouts.ips],
    )


async def _announce_until_moved(service: ServiceInfo, whereabouts: Whereabouts) -> None:
    ips = whereabouts.ips
    async with AsyncZeroconf(ip_version=_versions(ips)) as zeroconf:
        await zeroconf.async_register_service(service, cooperating_responders=True)
        await _moved(whereabouts, ips)


def _versions(ips: list[Ip]) -> IPVersion:
    if len({ip.version for ip in ips}) > 1:
        return IPVersion.All
    return IPVersion.V4Only if ips[0].version == 4 else IPVersion.V6Only


async def _moved(whereabouts: Whereabouts, ips: list[Ip]) -> None:
    while whereabouts.ips == ips:
        await asyncio.sleep(_LOOK_SECONDS)

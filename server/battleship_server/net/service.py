"""What every connection and page shares."""

from dataclasses import dataclass

from battleship_server.config import Config
from battleship_server.net.addresses import OwnAddresses
from battleship_server.net.gate import Gate
from battleship_server.night.night import Night


@dataclass
class Service:
    config: Config
    night: Night
    gate: Gate
    addresses: OwnAddresses
    connections: int = 0

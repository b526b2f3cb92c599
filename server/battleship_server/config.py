"""What the host chose, and the limits that keep one guest from spoiling the night."""

from dataclasses import dataclass, field
from pathlib import Path

# docs/limits.md states these.
FRAME_BYTES = 16 * 1024
OUTBOX_BYTES = 2 * 1024 * 1024
GOODBYE_SECONDS = 1
COMMAND_BURST = 200
CHAT_RATE, CHAT_BURST = 1.0, 10
GUESS_RATE, GUESS_BURST = 0.2, 10
ADDRESS_GUESS_RATE, ADDRESS_GUESS_BURST = 2.0, 200
WATCHED_GAMES = 100
ENTRANTS = 64
TOURNAMENTS_EACH = 3
CHALLENGES, CHALLENGE_SECONDS = 3, 60
TIMEOUTS_TO_FORFEIT = 3
RECLAIMS, RECLAIMS_FOR_A_NAME = 16, 2
LOG_BYTES = 512 * 1024
SSH_PORT = 9022
SSH_COLUMNS, SSH_ROWS = 300, 100
SSH_INPUT_RATE, SSH_INPUT_BURST = 16 * 1024, 64 * 1024
SSH_SILENCE_SECONDS = 20


@dataclass(frozen=True, slots=True)
class Limits:
    """The limits that `--limit NAME=VALUE` can change."""

    connections: float = 4000
    players: float = 20_000
    """New names in one night."""
    games: float = 5000
    tables: float = 2000
    tournaments: float = 20
    computer_games: float = 100
    reviews: float = 16
    hello_seconds: float = 10
    ping_seconds: float = 5
    probe_seconds: float = 5
    absence_seconds: float = 120
    """Until a win may be claimed, or a no-show forfeits."""
    abandon_seconds: float = 600
    """Until a table or tournament that never started, and that nobody attends, is cleared."""
    reclaim_seconds: float = 300
    volley_seconds: float = 3
    """The least time between a team battle's volleys."""
    ssh_guests: float = 64
    ssh_sign_in_seconds: float = 120
    ssh_folders: float = 500
    """Guests' settings folders. Past it, those unused for longest are deleted."""


@dataclass(frozen=True, slots=True)
class Config:
    data: Path
    host: str = ""
    port: int = 0
    name: str = "Battleship"
    name_is_chosen: bool = False
    """The host gave the name, which is otherwise the machine's."""
    advertise: str | None = None
    bridged: bool = False
    """In a container whose own addresses no guest can reach."""
    announce: bool = False
    password: str | None = field(default=None, repr=False)
    ssh: int | None = None
    """The SSH door's port, if it is to be opened."""
    rate_limit: float = 50
    bot_delay: float = 0.8
    attached: bool = False
    """Run by another program, which reads its output as JSON and stops it by closing its input."""
    limits: Limits = Limits()


class CannotStart(Exception):
    """A reason not to serve, in words for the host."""

"""What the player asked for, whether on the command line or from the first screen."""

from dataclasses import dataclass, field, replace
from typing import Literal

from battleship_shared.address import Address
from battleship_shared.rules import Level, RulesName

USUAL_LEVEL: Level = "captain"
USUAL_MINUTES = 60
"""How long an arena lasts."""
USUAL_TEAM_SECONDS = 15
"""How long a turn of a team battle lasts."""

Mode = Literal["choose", "host", "join", "watch", "solo"]


@dataclass(frozen=True, slots=True)
class SessionPlan:
    mode: Mode = "choose"
    address: Address | None = None
    name: str | None = None
    game: str | None = None
    level: Level | None = None
    rules: RulesName | None = None
    password: str | None = field(default=None, repr=False)
    host_key: str | None = field(default=None, repr=False)
    server_options: tuple[str, ...] = ()
    link: str | None = field(default=None, repr=False)
    """A code from another device, to sign in as the player who is there."""
    was_found: bool = False
    """The address comes from an announcement, which anyone can make, and was not typed."""
    guest_token: str | None = field(default=None, repr=False)
    """The seat of someone whom the SSH door has signed in."""
    is_signed_out: bool = False
    """The last session's player was forgotten, so this one starts by asking for a name."""

    @property
    def is_guest(self) -> bool:
        """Whether this is an SSH guest, who runs on the host's machine and gets only its game."""
        return self.guest_token is not None

    @property
    def is_solo(self) -> bool:
        return self.mode == "solo"

    @property
    def runs_own_server(self) -> bool:
        return self.mode in ("host", "solo")

    @property
    def has_server(self) -> bool:
        """Whether the server is known, or the player has yet to choose one."""
        return self.runs_own_server or self.address is not None

    def signed_out(self) -> "SessionPlan":
        """This plan, with nothing that would sign the forgotten player in again."""
        return replace(self, name=None, link=None, game=None, is_signed_out=True)

    def visiting(self, address: Address, *, was_found: bool) -> "SessionPlan":
        """This plan, for the server at that address."""
        mode: Mode = "watch" if self.mode == "watch" else "join"
        return replace(self, mode=mode, address=address, was_found=was_found)

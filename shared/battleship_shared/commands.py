"""What a client may send."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool

from battleship_shared.cells import Cell
from battleship_shared.fleet import Placement
from battleship_shared.lobby import Format
from battleship_shared.rules import HOUSE_RULES, Level, Rules, RulesName, ShipNames, make_rules
from battleship_shared.view import Timing

# The widest range that both SQLite and a browser hold exactly.
Integer = Annotated[int, Field(strict=True, ge=-(2**53), le=2**53)]
Seconds = Annotated[float, Field(strict=True, ge=1, le=3600)]
Word = Annotated[str, Field(max_length=256)]
First = Literal["me", "opponent", "random"]
Span = Literal["tonight", "all-time"]


class _Model(BaseModel):
    # Building on first use keeps two dozen validators off the client's launch path.
    model_config = ConfigDict(frozen=True, defer_build=True)


class Clock(_Model):
    """Seconds allowed for placing a fleet and for each turn. Null is no limit."""

    model_config = ConfigDict(extra="forbid")

    placement: Seconds | None = None
    turn: Seconds | None = None


class Options(_Model):
    """A table's choices. An unknown one is refused, so that a misspelt rule is never dropped."""

    model_config = ConfigDict(extra="forbid")

    ship_names: ShipNames = "1967"
    no_touching: StrictBool = False
    shoot_again: StrictBool = False
    russian_fleet: StrictBool = False
    unnamed_salvo: StrictBool = False
    clock: Clock | None = None

    def applied_to(self, name: RulesName) -> Rules:
        house_rules = [rule for rule in HOUSE_RULES if getattr(self, rule)]
        return make_rules(name, house_rules, self.ship_names)

    @property
    def timing(self) -> Timing | None:
        clock = self.clock or Clock()
        return Timing(clock.placement, clock.turn) if clock.placement or clock.turn else None


class Hello(_Model):
    """The first frame. With no name and no known token, it makes an anonymous spectator."""

    type: Literal["hello"] = "hello"
    protocol: Integer
    name: str | None = None
    token: Word | None = Field(default=None, repr=False)
    password: Word | None = Field(default=None, repr=False)
    host_key: Word | None = Field(default=None, repr=False)


class Command(_Model):
    """Every frame after the hello. It gets one `ok` or one `error` with the same id."""

    id: Integer = 0


class GameCommand(Command):
    game: Word


class TournamentCommand(Command):
    tournament: Word


class Create(Command):
    """Open a table: for anyone, for the player named in `invite`, or against a computer."""

    type: Literal["create"] = "create"
    rules: RulesName = "classic"
    first: First = "random"
    opponent: Level | None = None
    invite: Word | None = None
    options: Options | None = None


class Quick(Command):
    """Join the table that has waited longest, or open one."""

    type: Literal["quick"] = "quick"
    rules: RulesName | None = None


class Follow(Command):
    type: Literal["lobby"] = "lobby"
    follow: StrictBool = True


class Join(GameCommand):
    type: Literal["join"] = "join"


class Decline(GameCommand):
    """Turn down a challenge."""

    type: Literal["decline"] = "decline"


class Watch(GameCommand):
    type: Literal["watch"] = "watch"


class Unwatch(GameCommand):
    type: Literal["unwatch"] = "unwatch"


class Place(GameCommand):
    type: Literal["place"] = "place"
    fleet: tuple[Placement, ...] = Field(max_length=100, repr=False)


class Unready(GameCommand):
    type: Literal["unready"] = "unready"


class Fire(GameCommand):
    type: Literal["fire"] = "fire"
    turn: Integer
    cells: tuple[Cell, ...] = Field(max_length=100)


class Resign(GameCommand):
    type: Literal["resign"] = "resign"


class Claim(GameCommand):
    """Take the win from an opponent who has been gone too long."""

    type: Literal["claim"] = "claim"


class Reveal(GameCommand):
    type: Literal["reveal"] = "reveal"


class Rematch(GameCommand):
    type: Literal["rematch"] = "rematch"


class Hint(GameCommand):
    """Ask what Admiral would call. Only in a game against the computer."""

    type: Literal["hint"] = "hint"


class AskReview(GameCommand):
    type: Literal["review"] = "review"


class Say(Command):
    type: Literal["chat"] = "chat"
    text: str
    game: Word | None = None


class AskStandings(Command):
    type: Literal["standings"] = "standings"
    span: Span = "tonight"


class AskGames(Command):
    """List finished games, newest first, a page at a time."""

    type: Literal["games"] = "games"
    before: Word | None = None


class Organise(Command):
    type: Literal["tournament"] = "tournament"
    format: Format
    rules: RulesName = "classic"
    options: Options | None = None


class Enter(TournamentCommand):
    """Enter yourself or, as the organiser, add a computer."""

    type: Literal["enter"] = "enter"
    computer: Level | None = None


class Withdraw(TournamentCommand):
    type: Literal["withdraw"] = "withdraw"


class Start(TournamentCommand):
    type: Literal["start"] = "start"


class CallOff(TournamentCommand):
    """Drop a tournament that has not started."""

    type: Literal["call_off"] = "call_off"


class Remove(Command):
    type: Literal["remove"] = "remove"
    name: Word


class Release(Command):
    """Let the next hello with this name take it over, seat and all."""

    type: Literal["release"] = "release"
    name: Word


class Void(GameCommand):
    type: Literal["void"] = "void"


class Award(GameCommand):
    type: Literal["award"] = "award"
    name: Word


class NewNight(Command):
    type: Literal["new_night"] = "new_night"


SeatCommand = Create | Quick | Join | Decline
PlayCommand = Fire | Place | Unready | Resign | Claim | Reveal | Rematch | Hint
LookCommand = Follow | Watch | Unwatch | AskReview | AskStandings | AskGames
EventCommand = Organise | Enter | Withdraw | Start | CallOff
HostCommand = Remove | Release | Void | Award | NewNight
AnyCommand = SeatCommand | PlayCommand | LookCommand | EventCommand | HostCommand | Say

# Repeating one of these after it took effect gets `ok` and changes nothing.
SAFE_TO_RESEND = (
    *(Join, Decline, Place, Unready, Fire, Resign, Claim, Reveal, Rematch, Hint),
    *(Follow, Watch, Unwatch, AskReview, AskStandings, AskGames, Enter, Withdraw, Start),
)


def is_safe_to_resend(command: Command) -> bool:
    adds_computer = isinstance(command, Enter) and command.computer is not None
    return isinstance(command, SAFE_TO_RESEND) and not adds_computer

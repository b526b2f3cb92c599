"""What a client may send, and which reply each command gets."""

from dataclasses import MISSING, fields
from typing import Annotated, ClassVar, Literal, Protocol, TypeVar

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, StrictBool

from battleship_shared.cells import Cell
from battleship_shared.fleet import Placement
from battleship_shared.lobby import Format
from battleship_shared.messages import Ok
from battleship_shared.replies import (
    Done,
    GameOpened,
    LinkCode,
    PastGames,
    Renamed,
    Reply,
    Standings,
    Suggestion,
    TournamentOpened,
    UnreadableReply,
    WholeBracket,
)
from battleship_shared.review import Review
from battleship_shared.rules import (
    HOUSE_RULES,
    RULE_SETS,
    Level,
    Rules,
    RulesName,
    ShipNames,
    make_rules,
)
from battleship_shared.view import Timing

# The widest range that both SQLite and a browser hold exactly.
Integer = Annotated[int, Field(strict=True, ge=-(2**53), le=2**53)]
Seconds = Annotated[float, Field(strict=True, ge=1, le=3600)]
Word = Annotated[str, Field(max_length=256)]
First = Literal["me", "opponent", "random"]
Span = Literal["tonight", "all-time"]


ItsReply = TypeVar("ItsReply", bound=Reply, covariant=True)
# In a command, `type` is the field of that name.
ClassOf = type[ItsReply]


def _in_the_table(name: object) -> object:
    if not isinstance(name, str) or name not in RULE_SETS:
        raise ValueError(f"Pick one of {', '.join(RULE_SETS)}")
    return name


# Checked against the table, so that a new row is all that a new rule set needs.
OfferedRules = Annotated[RulesName, PlainValidator(_in_the_table, json_schema_input_type=RulesName)]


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
    link: Word | None = Field(default=None, repr=False)


class Command(_Model):
    """Every frame after the hello. It gets one `ok` or one `error` with the same id."""

    id: Integer = 0
    reply: ClassVar[ClassOf[Reply]] = Done


class Request(Protocol[ItsReply]):
    """A command, as the type checker sees it: something that gets this kind of reply."""

    @property
    def reply(self) -> type[ItsReply]: ...


class GameCommand(Command):
    game: Word


class TournamentCommand(Command):
    tournament: Word
    reply: ClassVar[ClassOf[TournamentOpened]] = TournamentOpened


class Create(Command):
    """Open a table: for anyone, for the player named in `invite`, or against a computer."""

    type: Literal["create"] = "create"
    rules: OfferedRules = "classic"
    first: First = "random"
    opponent: Level | None = None
    invite: Word | None = None
    options: Options | None = None
    reply: ClassVar[ClassOf[GameOpened]] = GameOpened


class Quick(Command):
    """Join the table that has waited longest, or open one."""

    type: Literal["quick"] = "quick"
    rules: OfferedRules | None = None
    reply: ClassVar[ClassOf[GameOpened]] = GameOpened


class Follow(Command):
    type: Literal["lobby"] = "lobby"
    follow: StrictBool = True
    reply: ClassVar[ClassOf[Done]] = Done


class Join(GameCommand):
    type: Literal["join"] = "join"
    reply: ClassVar[ClassOf[GameOpened]] = GameOpened


class Decline(GameCommand):
    """Turn down a challenge."""

    type: Literal["decline"] = "decline"
    reply: ClassVar[ClassOf[GameOpened]] = GameOpened


class Watch(GameCommand):
    type: Literal["watch"] = "watch"
    reply: ClassVar[ClassOf[GameOpened]] = GameOpened


class Unwatch(GameCommand):
    type: Literal["unwatch"] = "unwatch"
    reply: ClassVar[ClassOf[Done]] = Done


class Place(GameCommand):
    type: Literal["place"] = "place"
    fleet: tuple[Placement, ...] = Field(max_length=100, repr=False)
    reply: ClassVar[ClassOf[Done]] = Done


class Unready(GameCommand):
    type: Literal["unready"] = "unready"
    reply: ClassVar[ClassOf[Done]] = Done


class Fire(GameCommand):
    type: Literal["fire"] = "fire"
    turn: Integer
    cells: tuple[Cell, ...] = Field(max_length=100)
    reply: ClassVar[ClassOf[Done]] = Done


class Resign(GameCommand):
    type: Literal["resign"] = "resign"
    reply: ClassVar[ClassOf[Done]] = Done


class Claim(GameCommand):
    """Take the win from an opponent who has been gone too long."""

    type: Literal["claim"] = "claim"
    reply: ClassVar[ClassOf[Done]] = Done


class Reveal(GameCommand):
    type: Literal["reveal"] = "reveal"
    reply: ClassVar[ClassOf[Done]] = Done


class Rematch(GameCommand):
    type: Literal["rematch"] = "rematch"
    reply: ClassVar[ClassOf[Done]] = Done


class LeavePractice(GameCommand):
    """Cancel a game against the computer, with no loss, to play the tournament game that waits."""

    type: Literal["leave_practice"] = "leave_practice"
    reply: ClassVar[ClassOf[Done]] = Done


class Hint(GameCommand):
    """Ask what Admiral would call. Only in a game against the computer."""

    type: Literal["hint"] = "hint"
    reply: ClassVar[ClassOf[Suggestion]] = Suggestion


class AskReview(GameCommand):
    type: Literal["review"] = "review"
    reply: ClassVar[ClassOf[Review]] = Review


class Say(Command):
    type: Literal["chat"] = "chat"
    text: str
    game: Word | None = None
    reply: ClassVar[ClassOf[Done]] = Done


class AskStandings(Command):
    type: Literal["standings"] = "standings"
    span: Span = "tonight"
    reply: ClassVar[ClassOf[Standings]] = Standings


class AskGames(Command):
    """List finished games, newest first, a page at a time."""

    type: Literal["games"] = "games"
    before: Word | None = None
    reply: ClassVar[ClassOf[PastGames]] = PastGames


class AskBracket(Command):
    """A tournament with all of its pairings, which a crowded lobby may have left out."""

    type: Literal["bracket"] = "bracket"
    tournament: Word
    reply: ClassVar[ClassOf[WholeBracket]] = WholeBracket


class Rename(Command):
    type: Literal["rename"] = "rename"
    name: str
    reply: ClassVar[ClassOf[Renamed]] = Renamed


class AskLink(Command):
    """Get a code that signs another device in as you."""

    type: Literal["link"] = "link"
    reply: ClassVar[ClassOf[LinkCode]] = LinkCode


class Organise(Command):
    type: Literal["tournament"] = "tournament"
    format: Format
    rules: OfferedRules = "classic"
    options: Options | None = None
    reply: ClassVar[ClassOf[TournamentOpened]] = TournamentOpened


class Enter(TournamentCommand):
    """Enter yourself or, as the organiser, add a computer."""

    type: Literal["enter"] = "enter"
    computer: Level | None = None


class Withdraw(TournamentCommand):
    """Withdraw yourself or, as the organiser, the entrant in `name`."""

    type: Literal["withdraw"] = "withdraw"
    name: Word | None = None


class Substitute(TournamentCommand):
    """Give an entrant's place to the player in `by`, or to a computer."""

    type: Literal["substitute"] = "substitute"
    name: Word
    by: Word | None = None
    computer: Level | None = None


class Start(TournamentCommand):
    type: Literal["start"] = "start"


class CallOff(TournamentCommand):
    """End a tournament with no champion. Its finished games stand."""

    type: Literal["call_off"] = "call_off"


class Remove(Command):
    type: Literal["remove"] = "remove"
    name: Word
    reply: ClassVar[ClassOf[Done]] = Done


class Release(Command):
    """Let the next hello with this name take it over, seat and all."""

    type: Literal["release"] = "release"
    name: Word
    reply: ClassVar[ClassOf[Done]] = Done


class Void(GameCommand):
    type: Literal["void"] = "void"
    reply: ClassVar[ClassOf[Done]] = Done


class Award(GameCommand):
    type: Literal["award"] = "award"
    name: Word
    reply: ClassVar[ClassOf[Done]] = Done


class NewNight(Command):
    type: Literal["new_night"] = "new_night"
    reply: ClassVar[ClassOf[Done]] = Done


class Pause(Command):
    """Stop clocks, absence and new pairings for everyone."""

    type: Literal["pause"] = "pause"
    reply: ClassVar[ClassOf[Done]] = Done


class Resume(Command):
    type: Literal["resume"] = "resume"
    reply: ClassVar[ClassOf[Done]] = Done


class Announce(Command):
    type: Literal["announce"] = "announce"
    text: str
    reply: ClassVar[ClassOf[Done]] = Done


SeatCommand = Create | Quick | Join | Decline
PlayCommand = Fire | Place | Unready | Resign | Claim | Reveal | Rematch | Hint | LeavePractice
LookCommand = Follow | Watch | Unwatch | AskReview | AskStandings | AskGames | AskBracket
NameCommand = Rename | AskLink
EventCommand = Organise | Enter | Withdraw | Start | CallOff | Substitute
HostCommand = Remove | Release | Void | Award | NewNight | Pause | Resume | Announce
AnyCommand = (
    SeatCommand | PlayCommand | LookCommand | EventCommand | HostCommand | NameCommand | Say
)

# Repeating one of these after it took effect gets `ok` and changes nothing.
SAFE_TO_RESEND = (
    *(Join, Decline, Place, Unready, Fire, Resign, Claim, Reveal, Rematch, Hint),
    *(Follow, Watch, Unwatch, AskReview, AskStandings, AskGames, Enter, Withdraw, Start),
    *(LeavePractice, AskBracket, Rename, Pause, Resume),
)


def is_safe_to_resend(command: Command) -> bool:
    adds_computer = isinstance(command, Enter) and command.computer is not None
    return isinstance(command, SAFE_TO_RESEND) and not adds_computer


def read_reply(command: Request[ItsReply], ok: Ok) -> ItsReply:
    """The typed reply that an `ok` holds for this command."""
    found = {}
    for field in fields(command.reply):
        if (value := getattr(ok, field.name)) is not None:
            found[field.name] = value
        elif field.default is MISSING:
            raise UnreadableReply(f"The server's answer has no {field.name}.")
    return command.reply(**found)


def write_reply(command: Command, reply: Reply) -> Ok:
    """The `ok` that carries a reply."""
    if not isinstance(reply, command.reply):
        raise TypeError(f"{type(command).__name__} is not answered with {type(reply).__name__}")
    return Ok(id=command.id, **{it.name: getattr(reply, it.name) for it in fields(reply)})

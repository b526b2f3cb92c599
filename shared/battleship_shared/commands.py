"""What a client may send: for each command its fields, its reply, who may send it, and how."""

from typing import Annotated, ClassVar, Literal, Protocol, TypeVar, cast

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator, StrictBool

from battleship_shared.cells import Cell
from battleship_shared.fleet import Placement
from battleship_shared.messages import Ok
from battleship_shared.replies import (
    CodeKind,
    ForgottenTokens,
    GameOpened,
    LinkCode,
    OwnRecord,
    PastGames,
    PastNights,
    Renamed,
    Standings,
    Suggestion,
    TournamentOpened,
    WholeBracket,
)
from battleship_shared.review import Review
from battleship_shared.rules import (
    HOUSE_RULES,
    RULE_SETS,
    SHIPS,
    Every,
    Level,
    Rules,
    RulesName,
    ShipNames,
    make_rules,
)
from battleship_shared.view import Timing

LONGEST_ARENA = 24 * 60 * 60

# The widest range that both SQLite and a browser hold exactly.
Integer = Annotated[int, Field(strict=True, ge=-(2**53), le=2**53)]
Seconds = Annotated[float, Field(strict=True, ge=1, le=3600)]
Duration = Annotated[float, Field(strict=True, ge=1, le=LONGEST_ARENA)]
Moment = Annotated[float, Field(strict=True, allow_inf_nan=False)]
Word = Annotated[str, Field(max_length=256)]
Night = Annotated[int, Field(strict=True, ge=1, le=2**53)]
First = Literal["me", "opponent", "random"]
Span = Literal["tonight", "all-time"]


ItsReply = TypeVar("ItsReply", bound=Ok, covariant=True)
# In a command, `type` is the field of that name.
ClassOf = type[ItsReply]


def _in_the_table(name: object) -> object:
    if not isinstance(name, str) or name not in RULE_SETS:
        raise ValueError(f"Pick one of {', '.join(RULE_SETS)}")
    return name


# Checked against the table, so that a new row is all that a new rule set needs.
OfferedRules = Annotated[RulesName, PlainValidator(_in_the_table, json_schema_input_type=RulesName)]


def _true_or_two_names(teams: object) -> object:
    match teams:
        case bool() | [str(), str()]:
            return teams
    raise ValueError("Send true, or the names of the two teams")


WantedTeams = Annotated[bool | tuple[Word, Word], BeforeValidator(_true_or_two_names)]


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class _Choices(_Model):
    """An unknown field is refused, so that a misspelt rule is never dropped."""

    model_config = ConfigDict(extra="forbid")


class TimeLimits(_Choices):
    """Seconds allowed for placing a fleet and for each turn. Null is no limit."""

    placement: Seconds | None = None
    turn: Seconds | None = None


class Options(_Choices):
    """A table's house rules, ship names and clocks."""

    ship_names: ShipNames = "1967"
    no_touching: StrictBool = False
    shoot_again: StrictBool = False
    russian_fleet: StrictBool = False
    unnamed_salvo: StrictBool = False
    small_board: StrictBool = False
    clock: TimeLimits | None = None

    def applied_to(self, name: RulesName) -> Rules:
        house_rules = [rule for rule in HOUSE_RULES if getattr(self, rule)]
        return make_rules(name, house_rules, self.ship_names)

    @classmethod
    def of(cls, rules: Rules, clock: Timing | None) -> "Options":
        """Those that give these rules and clocks again."""
        ship_names: ShipNames = "2002" if rules.ships[-1] == SHIPS["2002"][-1] else "1967"
        limits = TimeLimits(placement=clock.placement, turn=clock.turn) if clock else TimeLimits()
        return cls(ship_names=ship_names, clock=limits, **dict.fromkeys(rules.house_rules, True))

    @property
    def timing(self) -> Timing | None:
        clock = self.clock or TimeLimits()
        return Timing(clock.placement, clock.turn) if clock.placement or clock.turn else None


class WantedHeadStart(_Choices):
    """That player takes an extra turn after every so many of their own."""

    player: Literal["me", "opponent"]
    every: Every


class Hello(_Model):
    """The first frame. With no name and no known token, it makes an anonymous spectator."""

    type: Literal["hello"] = "hello"
    protocol: Integer
    name: str | None = None
    token: Word | None = Field(default=None, repr=False)
    password: Word | None = Field(default=None, repr=False)
    host_key: Word | None = Field(default=None, repr=False)
    link: Word | None = Field(default=None, repr=False)
    host_link: Word | None = Field(default=None, repr=False)
    reclaim: StrictBool = False
    """If the name is taken, ask a host or its owner to let this device have it."""
    take_seat: StrictBool = True
    """If false, the hello is refused while the player is connected on another device."""
    probe: StrictBool = False
    """The client answers probes, and is gone if it stops. For pages, which can be frozen."""


class Command(_Model):
    """Every frame after the hello. It gets one `ok` or one `error` with the same id."""

    id: Integer = 0
    reply: ClassVar[ClassOf[Ok]] = Ok
    sender: ClassVar[Literal["anyone", "player", "host"]] = "player"
    resend: ClassVar[bool] = False
    """Repeating it after it took effect gets `ok` and changes nothing."""
    is_rationed: ClassVar[bool] = False
    """It is stored for good or reaches many screens, so the chat's rate limit applies to it."""
    is_slow: ClassVar[bool] = False
    """It takes seconds and changes nothing, so later commands do not wait for it."""

    @property
    def is_safe_to_resend(self) -> bool:
        return self.resend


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
    pair: StrictBool = False
    """The game may be merged with someone else's that is waiting on the same terms."""
    teams: WantedTeams = False
    """Make it a team battle: true, or the names of the two teams."""
    head_start: WantedHeadStart | None = None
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
    sender = "anyone"
    resend = True


class Join(GameCommand):
    type: Literal["join"] = "join"
    seat: Annotated[int, Field(strict=True, ge=0, le=1)] | None = None
    """In a team battle, which team. The default is the smaller."""
    reply: ClassVar[ClassOf[GameOpened]] = GameOpened
    resend = True


class Leave(GameCommand):
    """Leave your team."""

    type: Literal["leave"] = "leave"
    resend = True


class Begin(GameCommand):
    """Start a team battle."""

    type: Literal["begin"] = "begin"
    resend = True


class Pick(GameCommand):
    """Replace your picks for your team's next volley."""

    type: Literal["pick"] = "pick"
    cells: tuple[Cell, ...] = Field(max_length=100)
    turn: Integer | None = None
    """The view's. A pick that comes after the volley that it was meant for is then refused."""
    resend = True


class Decline(GameCommand):
    """Turn down a challenge."""

    type: Literal["decline"] = "decline"
    reply: ClassVar[ClassOf[GameOpened]] = GameOpened
    resend = True


class Watch(GameCommand):
    type: Literal["watch"] = "watch"
    reply: ClassVar[ClassOf[GameOpened]] = GameOpened
    sender = "anyone"
    resend = True


class Unwatch(GameCommand):
    type: Literal["unwatch"] = "unwatch"
    sender = "anyone"
    resend = True


class Place(GameCommand):
    type: Literal["place"] = "place"
    fleet: tuple[Placement, ...] = Field(max_length=100, repr=False)
    mend: StrictBool = False
    """Time is nearly up: move whichever ships lie badly, instead of refusing the fleet."""
    resend = True


class Unready(GameCommand):
    type: Literal["unready"] = "unready"
    resend = True


class Fire(GameCommand):
    type: Literal["fire"] = "fire"
    turn: Integer
    cells: tuple[Cell, ...] = Field(max_length=100)
    fill: StrictBool = False
    """Time is nearly up: add random cells if there are too few."""
    resend = True


class Resign(GameCommand):
    type: Literal["resign"] = "resign"
    resend = True


class Claim(GameCommand):
    """Take the win from an opponent who has been gone too long."""

    type: Literal["claim"] = "claim"
    resend = True


class Reveal(GameCommand):
    type: Literal["reveal"] = "reveal"
    resend = True


class Rematch(GameCommand):
    """Ask for another game, or accept. With `rules`, propose those instead of the last game's."""

    type: Literal["rematch"] = "rematch"
    rules: OfferedRules | None = None
    options: Options | None = None
    resend = True

    def proposed(self, last: Rules) -> Rules | None:
        if not (self.rules or self.options):
            return None
        return (self.options or Options()).applied_to(self.rules or cast(RulesName, last.name))


class AskToSee(GameCommand):
    """Ask the winner to show their fleet."""

    type: Literal["ask_to_see"] = "ask_to_see"
    resend = True


class LeavePractice(GameCommand):
    """Cancel a game against the computer, with no loss, to play the tournament game that waits."""

    type: Literal["leave_practice"] = "leave_practice"
    resend = True


class Hint(GameCommand):
    """Ask what Admiral would call. Only in a game against the computer."""

    type: Literal["hint"] = "hint"
    reply: ClassVar[ClassOf[Suggestion]] = Suggestion
    resend = True
    is_slow = True


class AskReview(GameCommand):
    type: Literal["review"] = "review"
    reply: ClassVar[ClassOf[Review]] = Review
    sender = "anyone"
    resend = True
    is_slow = True


class Say(Command):
    type: Literal["chat"] = "chat"
    text: str
    game: Word | None = None
    is_rationed = True


class React(Command):
    """Send one of the catalogue's `reactions` to the wall."""

    type: Literal["react"] = "react"
    emoji: Word
    is_rationed = True


class AskStandings(Command):
    type: Literal["standings"] = "standings"
    span: Span = "tonight"
    night: Night | None = None
    """One of the past, instead of a span."""
    reply: ClassVar[ClassOf[Standings]] = Standings
    sender = "anyone"
    resend = True


class AskGames(Command):
    """List finished games, newest first, a page at a time."""

    type: Literal["games"] = "games"
    before: Word | None = None
    night: Night | None = None
    reply: ClassVar[ClassOf[PastGames]] = PastGames
    sender = "anyone"
    resend = True


class AskNights(Command):
    """List the nights on which a game was played, newest first, a page at a time."""

    type: Literal["nights"] = "nights"
    before: Night | None = None
    reply: ClassVar[ClassOf[PastNights]] = PastNights
    sender = "anyone"
    resend = True


class AskRecord(Command):
    """A player's wins and losses of all time, against each opponent. By default, your own."""

    type: Literal["record"] = "record"
    name: Word | None = None
    sender = "anyone"
    reply: ClassVar[ClassOf[OwnRecord]] = OwnRecord
    resend = True


class LookUp(Command):
    """Find out what a code that someone has typed is for."""

    type: Literal["look_up"] = "look_up"
    code: Word = Field(repr=False)
    reply: ClassVar[ClassOf[CodeKind]] = CodeKind
    sender = "anyone"
    resend = True


class AskBracket(Command):
    """A tournament with all of its pairings, which a crowded lobby may have left out."""

    type: Literal["bracket"] = "bracket"
    tournament: Word
    reply: ClassVar[ClassOf[WholeBracket]] = WholeBracket
    sender = "anyone"
    resend = True


class Rename(Command):
    type: Literal["rename"] = "rename"
    name: str
    reply: ClassVar[ClassOf[Renamed]] = Renamed
    resend = True
    is_rationed = True


class Forget(Command):
    """Erase a person. For a host, or that player."""

    type: Literal["forget"] = "forget"
    name: Word
    is_rationed = True


class CheckTokens(Command):
    """Find out which of the players whom a shared device remembers have been forgotten."""

    type: Literal["check_tokens"] = "check_tokens"
    tokens: tuple[Word, ...] = Field(max_length=50, repr=False)
    reply: ClassVar[ClassOf[ForgottenTokens]] = ForgottenTokens
    sender = "anyone"
    resend = True


class AskLink(Command):
    """Get a code that signs another device in as you."""

    type: Literal["link"] = "link"
    reply: ClassVar[ClassOf[LinkCode]] = LinkCode
    is_rationed = True


class Organise(Command):
    type: Literal["tournament"] = "tournament"
    format: Word
    duration: Duration | None = None
    """Seconds from the start, for a format that ends on time."""
    until: Moment | None = None
    """Instead, when it is to end, in seconds since 1970."""
    entrants: Annotated[tuple[Word, ...], Field(min_length=2, max_length=64)] | None = None
    """For a final: these are entered, and nobody else can be."""
    rules: OfferedRules = "classic"
    options: Options | None = None
    reply: ClassVar[ClassOf[TournamentOpened]] = TournamentOpened


class Enter(TournamentCommand):
    """Enter yourself or, as the organiser, add a computer."""

    type: Literal["enter"] = "enter"
    computer: Level | None = None

    @property
    def is_safe_to_resend(self) -> bool:
        return self.computer is None


class Withdraw(TournamentCommand):
    """Withdraw yourself or, as the organiser, the entrant in `name`."""

    type: Literal["withdraw"] = "withdraw"
    name: Word | None = None
    resend = True


class Substitute(TournamentCommand):
    """Give an entrant's place to the player in `by`, or to a computer."""

    type: Literal["substitute"] = "substitute"
    name: Word
    by: Word | None = None
    computer: Level | None = None


class Start(TournamentCommand):
    type: Literal["start"] = "start"
    resend = True


class SetEnd(TournamentCommand):
    """Move an arena's end."""

    type: Literal["set_end"] = "set_end"
    duration: Duration | None = None
    """Seconds from now or, if it has not started, from the start."""
    until: Moment | None = None
    """Instead, when it is to end, in seconds since 1970."""


class Finish(TournamentCommand):
    """End it now. The leader of its table is champion."""

    type: Literal["finish"] = "finish"
    resend = True


class CallOff(TournamentCommand):
    """End a tournament with no champion. Its finished games stand."""

    type: Literal["call_off"] = "call_off"


class Remove(Command):
    type: Literal["remove"] = "remove"
    name: Word
    sender = "host"


class Release(Command):
    """Let a removed player back in."""

    type: Literal["release"] = "release"
    name: Word
    sender = "host"


class Void(GameCommand):
    type: Literal["void"] = "void"
    sender = "host"


class Award(GameCommand):
    type: Literal["award"] = "award"
    name: Word
    sender = "host"


class NewNight(Command):
    type: Literal["new_night"] = "new_night"
    sender = "host"


class Pause(Command):
    """Stop clocks, absence and new pairings for everyone."""

    type: Literal["pause"] = "pause"
    sender = "host"
    resend = True


class Resume(Command):
    type: Literal["resume"] = "resume"
    sender = "host"
    resend = True


class Announce(Command):
    type: Literal["announce"] = "announce"
    text: str
    sender = "host"


class Feature(Command):
    """Pin a game to the wall or, with null, let the server choose again."""

    type: Literal["feature"] = "feature"
    game: Word | None = None
    sender = "host"
    resend = True


class AskHostLink(Command):
    """Get a code that makes one device a host."""

    type: Literal["host_link"] = "host_link"
    reply: ClassVar[ClassOf[LinkCode]] = LinkCode
    sender = "host"
    is_rationed = True


class Revoke(Command):
    """That device is a host no longer. It stays signed in."""

    type: Literal["revoke"] = "revoke"
    device: Word
    sender = "host"
    resend = True


class Admit(Command):
    """Give a name to the device that waits with this word. For a host, or the name's owner."""

    type: Literal["admit"] = "admit"
    word: Word


class Refuse(Command):
    type: Literal["refuse"] = "refuse"
    word: Word


class Dismiss(Command):
    """Put a notice away, on all of this player's devices."""

    type: Literal["dismiss"] = "dismiss"
    notice: Word
    resend = True


class Here(Command):
    """The answer to a probe."""

    type: Literal["here"] = "here"
    sender = "anyone"


AnyGameCommand = (
    Join | Decline | Watch | Unwatch | Place | Unready | Fire | Resign | Claim | Reveal | Rematch
    | Hint | LeavePractice | AskReview | Void | Award | AskToSee | Leave | Begin | Pick
)  # fmt: skip
AnyTournamentCommand = Enter | Withdraw | Substitute | Start | SetEnd | Finish | CallOff
AnyOtherCommand = (
    Create | Quick | Organise | Follow | Say | React | Dismiss | Here
    | AskStandings | AskGames | AskBracket | AskNights | AskRecord | LookUp
    | Rename | Forget | CheckTokens | AskLink | Admit | Refuse
    | Remove | Release | NewNight | Pause | Resume | Announce | AskHostLink | Revoke | Feature
)  # fmt: skip
AnyCommand = AnyGameCommand | AnyTournamentCommand | AnyOtherCommand

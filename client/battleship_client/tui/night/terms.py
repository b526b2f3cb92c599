"""The form for a new game, challenge, team battle or tournament."""

from typing import Any, ClassVar, Literal, NamedTuple

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from battleship_client.session.session import Session
from battleship_client.session_plan import USUAL_LEVEL, USUAL_MINUTES, USUAL_TEAM_SECONDS
from battleship_client.tui.dialogs.basic import Choice
from battleship_client.tui.look.text import muted, padded, styled
from battleship_client.tui.widgets.menu import Item, cycle, item
from battleship_client.tui.widgets.text import TextView
from battleship_client.words import night
from battleship_shared.commands import Create, Options, Organise, TimeLimits, WantedHeadStart
from battleship_shared.errors import Refusal
from battleship_shared.lobby import OfferedFormat
from battleship_shared.rules import (
    HEAD_STARTS,
    HOUSE_RULES,
    LEVELS,
    RULE_SETS,
    SHIP_NAMES,
    Described,
    RulesName,
)

Purpose = Literal["table", "computer", "tournament", "teams"]


class _Setting(NamedTuple):
    title: str
    values: dict[Any, Described]
    standard: Any


def _named(titles: dict[Any, str], help: str = "") -> dict[Any, Described]:
    return {value: Described(title, help) for value, title in titles.items()}


def _clock(title: str, standard: float | None = None) -> _Setting:
    limits = sorted({10, 20, 30, 60, 120, *([standard] if standard else [])})
    titles = {it: f"{it:g} s" if it else "None" for it in (None, *limits)}
    return _Setting(title, _named(titles), standard)


_FIRST = _named({"random": "Coin toss", "me": "Me", "opponent": "Opponent"})
_HEAD_START = _named(
    {None: "None", "me": "For me", "opponent": "For my opponent"}, "Extra turns for the weaker."
)
# Those that are changed most come first.
_SETTINGS: dict[str, _Setting] = {
    "opponent": _Setting("Computer", dict(LEVELS), USUAL_LEVEL),
    "turn": _clock("Turn clock"),
    "first": _Setting("First shot", _FIRST, "random"),
    "placement": _clock("Placing clock"),
    "head_start": _Setting("Head start", _HEAD_START, None),
    "every": _Setting("  How much", dict(HEAD_STARTS), 2),
    **{
        rule: _Setting(it.title, _named({False: "Off", True: "On"}, it.help), False)
        for rule, it in HOUSE_RULES.items()
    },
    "ship_names": _Setting(
        "Ship names", _named({name: it.title for name, it in SHIP_NAMES.items()}), "1967"
    ),
}
_LEFT_OUT: dict[Purpose, set[str]] = {
    "table": {"opponent"},
    "computer": set(),
    "teams": {"placement", "first", "head_start", "every"},
    "tournament": {"opponent", "first", "head_start", "every"},
}
_RESET = "reset"
_AGAINST: dict[Any, Described] = {None: Described("Another team", ""), **LEVELS}
_FOR_TEAMS = {
    "opponent": _Setting("Against", _AGAINST, None),
    "turn": _clock("Turn clock", USUAL_TEAM_SECONDS),
    "named": _Setting(
        "Team names", _named({False: "Red and Blue", True: "I will name them"}), False
    ),
}


def _for_a_tournament(formats: tuple[OfferedFormat, ...]) -> dict[str, _Setting]:
    first = formats[0]
    durations = sorted({seconds for it in formats for seconds in it.durations})
    lengths: dict[Any, str] = {
        **{it: night.duration(it) for it in durations},
        None: night.UNTIL_A_TIME,
    }
    return {
        "format": _Setting("Format", _named({it.name: it.title for it in formats}), first.name),
        "duration": _Setting("Length", _named(lengths), 60 * USUAL_MINUTES),
        "turn": _clock("Turn clock", first.clock.turn),
        "placement": _clock("Placing clock", first.clock.placement),
    }


class TermsForm(Choice):
    """Answers with a `Create`, or an `Organise` that may still need the time at which it ends.

    It opens on the terms last chosen, but a tournament's format and clocks are the server's.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        ("left", "change(-1)"),
        ("right,space", "change(1)"),
        ("tab,shift+tab", "jump"),
    ]
    hint = "Enter on a rule set starts · Tab settings · ←→ change · Esc back"

    def __init__(self, title: str, purpose: Purpose, session: Session) -> None:
        self._purpose = purpose
        self._settings = settings = session.settings
        self._formats = session.lobby.formats if purpose == "tournament" else ()
        offered = _for_a_tournament(self._formats) if self._formats else {}
        offered = _FOR_TEAMS if purpose == "teams" else offered
        others = {name: it for name, it in _SETTINGS.items() if name not in _LEFT_OUT[purpose]}
        self._choices = offered | {name: it for name, it in others.items() if name not in offered}
        self._standard = {name: it.standard for name, it in self._choices.items()}

        last = settings.saved.terms.get(purpose)
        last = {k: v for k, v in last.items() if k not in offered} if isinstance(last, dict) else {}
        usual: RulesName = "salvo" if purpose == "teams" else "classic"
        self._rules = next((name for name in RULE_SETS if name == last.get("rules")), usual)
        self._values = {
            name: next((it for it in values if it == last.get(name, standard)), standard)
            for name, (_, values, standard) in self._choices.items()
        }
        self._footnote = TextView(id="footnote")
        super().__init__(title, self._rows())

    def body(self) -> ComposeResult:
        yield from (self.menu, self._footnote)

    def on_mount(self) -> None:
        self.menu.prefer(self._rules)
        self._describe_format()

    def action_jump(self) -> None:
        """Move the highlight between the rule sets and the settings."""
        if (chosen := self.menu.chosen) and chosen.value in RULE_SETS:
            self._rules = chosen.value
            self.menu.prefer(next(iter(self._values)))
        else:
            self.menu.prefer(self._rules)

    def action_change(self, step: int) -> None:
        if (chosen := self.menu.chosen) and chosen.value in self._values:
            self._change(chosen.value, step)

    def choose(self, value: Any) -> None:
        if value in self._values:
            self._change(value, 1)
        elif value == _RESET:
            self._values = dict(self._standard)
            self.menu.prefer(self._rules)
            self._redraw()
        else:
            self._submit(value)

    @property
    def wants_team_names(self) -> bool:
        return self._applies("named") and bool(self._values["named"])

    @property
    def _format(self) -> OfferedFormat | None:
        return next((it for it in self._formats if it.name == self._values["format"]), None)

    def _submit(self, rules: RulesName) -> None:
        values = self._values
        options = Options(
            ship_names=values["ship_names"],
            clock=TimeLimits(placement=values.get("placement"), turn=values["turn"]),
            **{rule: values[rule] for rule in HOUSE_RULES},
        )
        try:
            options.applied_to(rules)
        except Refusal as refusal:
            self._footnote.show(styled(refusal.message, "bold $bad"))
            return

        terms = {"rules": rules, **values}
        if terms != self._settings.saved.terms.get(self._purpose):
            with self._settings.editing() as saved:
                saved.terms[self._purpose] = terms
        self.action_answer(self._command(rules, options))

    def _command(self, rules: RulesName, options: Options) -> Create | Organise:
        values = self._values
        if format := self._format:
            duration = values["duration"] if format.timed else None
            return Organise(format=format.name, duration=duration, rules=rules, options=options)
        if self._purpose == "teams":
            return Create(teams=True, rules=rules, opponent=values["opponent"], options=options)
        player = values["head_start"]
        return Create(
            rules=rules,
            first=values["first"],
            opponent=values.get("opponent"),
            head_start=WantedHeadStart(player=player, every=values["every"]) if player else None,
            options=options,
        )

    def _change(self, name: str, step: int) -> None:
        self._values[name] = cycle(self._values[name], list(self._choices[name].values), step)
        self._redraw()

    def _redraw(self) -> None:
        self._describe_format()
        self.menu.show(self._rows())

    def _describe_format(self) -> None:
        chosen = self._format
        lines = [chosen.help, chosen.estimate] if chosen else []
        self._footnote.show_lines(styled(line, "$calm") for line in lines if line)

    def _applies(self, name: str) -> bool:
        if name == "duration":
            return bool(self._format and self._format.timed)
        if name == "named":
            return not self._values["opponent"]
        return name != "every" or bool(self._values["head_start"])

    def _rows(self) -> list[Item]:
        rows = [item(it.title, it.help, name, name, 15) for name, it in RULE_SETS.items()]
        rows.append(Item(Content(" ")))
        for name in filter(self._applies, self._values):
            (title, values, standard), value = self._choices[name], self._values[name]
            setting = styled(f"‹ {values[value].title} ›", "bold $gold" * (value != standard))
            note = muted(f"  {values[value].help}")
            rows.append(Item(Content.assemble(padded(title, 16), setting, note), name, name))
        is_changed = self._values != self._standard
        return [
            *rows,
            Item(Content("Back to the standard settings"), _RESET if is_changed else None),
        ]

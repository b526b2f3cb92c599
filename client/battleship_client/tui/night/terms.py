"""The form for a new game, challenge or tournament."""

from typing import Any, ClassVar, Literal

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from battleship_client.session.session import Session
from battleship_client.session_plan import USUAL_LEVEL
from battleship_client.tui.dialogs.basic import Choice
from battleship_client.tui.look.text import muted, padded, styled
from battleship_client.tui.widgets.menu import Item, cycle, item
from battleship_client.tui.widgets.text import TextView
from battleship_shared.commands import Clock, Create, Options, Organise
from battleship_shared.errors import Refusal
from battleship_shared.rules import HOUSE_RULES, LEVELS, RULE_SETS, RulesName

Purpose = Literal["table", "computer", "tournament"]

_SECONDS: dict[Any, str] = {
    None: "None",
    **{seconds: f"{seconds} s" for seconds in (10, 20, 30, 60, 120)},
}
# Each setting's title, and its values with their names. The first value is the standard one.
# Those that are changed most come first.
_SETTINGS: dict[str, tuple[str, dict[Any, str]]] = {
    "opponent": ("Computer", {level: LEVELS[level].title for level in LEVELS}),
    "turn": ("Turn clock", _SECONDS),
    "first": ("First shot", {"random": "Coin toss", "me": "Me", "opponent": "Opponent"}),
    "placement": ("Placing clock", _SECONDS),
    **{rule: (it.title, {False: "Off", True: "On"}) for rule, it in HOUSE_RULES.items()},
    "ship_names": ("Ship names", {"1967": "1967", "2002": "2002"}),
}
_RESET = "reset"
_LEFT_OUT: dict[Purpose, set[str]] = {
    "table": {"opponent"},
    "computer": set(),
    "tournament": {"opponent", "first"},
}
_NOTES: dict[str, str] = {name: it.help for name, it in (*HOUSE_RULES.items(), *LEVELS.items())}


class TermsForm(Choice):
    """Answers with a `Create` or an `Organise`. It opens on the terms that were last chosen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        ("left", "change(-1)"),
        ("right,space", "change(1)"),
        ("tab,shift+tab", "jump"),
    ]
    hint = "Enter on a rule set starts · Tab settings · ←→ change · Esc back"

    def __init__(self, title: str, purpose: Purpose, session: Session) -> None:
        self._purpose = purpose
        self._settings = settings = session.settings
        formats = session.lobby.formats if purpose == "tournament" else ()
        self._notes = {**_NOTES, **{it.name: it.help for it in formats}}
        self._choices = {"format": ("Format", {it.name: it.title for it in formats}), **_SETTINGS}
        self._standard: dict[str, Any] = {
            name: USUAL_LEVEL if name == "opponent" else next(iter(values))
            for name, (_, values) in self._choices.items()
            if values and name not in _LEFT_OUT[purpose]
        }
        last = settings.saved.terms.get(purpose)
        last = last if isinstance(last, dict) else {}
        self._rules = next((name for name in RULE_SETS if name == last.get("rules")), "classic")
        self._values = {
            name: next((it for it in self._choices[name][1] if it == last.get(name, usual)), usual)
            for name, usual in self._standard.items()
        }
        self._refusal = TextView(id="refusal")
        super().__init__(title, self._rows())

    def body(self) -> ComposeResult:
        yield from (self.menu, self._refusal)

    def on_mount(self) -> None:
        self.menu.prefer(self._rules)

    def action_jump(self) -> None:
        """Between the rule sets and the settings."""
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

    def _submit(self, rules: RulesName) -> None:
        values = self._values
        options = Options(
            ship_names=values["ship_names"],
            clock=Clock(placement=values["placement"], turn=values["turn"]),
            **{rule: values[rule] for rule in HOUSE_RULES},
        )
        try:
            options.applied_to(rules)
        except Refusal as refusal:
            self._refusal.show(styled(refusal.message, "bold $bad"))
            return

        terms = {"rules": rules, **values}
        if terms != self._settings.saved.terms.get(self._purpose):
            with self._settings.editing() as saved:
                saved.terms[self._purpose] = terms
        if "format" in values:
            self.action_answer(Organise(format=values["format"], rules=rules, options=options))
        else:
            first, level = values["first"], values.get("opponent")
            self.action_answer(Create(rules=rules, first=first, opponent=level, options=options))

    def _change(self, name: str, step: int) -> None:
        self._values[name] = cycle(self._values[name], list(self._choices[name][1]), step)
        self._redraw()

    def _redraw(self) -> None:
        self._refusal.show()
        self.menu.show(self._rows())

    def _rows(self) -> list[Item]:
        rows = [item(it.title, it.help, name, name, 15) for name, it in RULE_SETS.items()]
        rows.append(Item(Content(" ")))
        standard = self._standard
        for name, value in self._values.items():
            title, labels = self._choices[name]
            setting = styled(
                f"‹ {labels[value]} ›", "" if value == standard[name] else "bold $gold"
            )
            note = muted(f"  {self._notes.get(name) or self._notes.get(value, '')}")
            rows.append(Item(Content.assemble(padded(title, 16), setting, note), name, name))
        is_changed = self._values != standard
        return [
            *rows,
            Item(Content("Back to the standard settings"), _RESET if is_changed else None),
        ]

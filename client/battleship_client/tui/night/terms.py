"""The form for a new game, challenge or tournament."""

from typing import Any, ClassVar, Literal

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from battleship_client.plan import USUAL_LEVEL
from battleship_client.tui.dialogs import Choice
from battleship_client.tui.widgets.menu import Item, cycle, item
from battleship_client.tui.widgets.text import TextView, muted, padded, styled
from battleship_client.words.night import FORMATS
from battleship_shared.commands import Clock, Create, Options, Organise
from battleship_shared.errors import Refusal
from battleship_shared.rules import HOUSE_RULES, LEVELS, RULE_SETS

Purpose = Literal["table", "computer", "tournament"]

_SECONDS: dict[Any, str] = {
    None: "None",
    **{seconds: f"{seconds} s" for seconds in (10, 20, 30, 60, 120)},
}
# Each setting's title, and its values with their names. The first value is the default.
_SETTINGS: dict[str, tuple[str, dict[Any, str]]] = {
    "format": ("Format", dict(FORMATS)),
    "opponent": ("Computer", {level: LEVELS[level].title for level in LEVELS}),
    "first": ("First shot", {"random": "Coin toss", "me": "Me", "opponent": "Opponent"}),
    "ship_names": ("Ship names", {"1967": "1967", "2002": "2002"}),
    "turn": ("Turn clock", _SECONDS),
    "placement": ("Placing clock", _SECONDS),
    **{rule: (it.title, {False: "Off", True: "On"}) for rule, it in HOUSE_RULES.items()},
}
_LEFT_OUT: dict[Purpose, set[str]] = {
    "table": {"format", "opponent"},
    "computer": {"format"},
    "tournament": {"opponent", "first"},
}
_NOTES: dict[str, str] = {name: it.help for name, it in (*HOUSE_RULES.items(), *LEVELS.items())}


class TermsForm(Choice):
    """Answers with a `Create` or an `Organise`."""

    BINDINGS: ClassVar[list[BindingType]] = [("left", "change(-1)"), ("right,space", "change(1)")]
    hint = "Enter on a rule set starts · ←→ change a setting · Esc back"

    def __init__(self, title: str, purpose: Purpose) -> None:
        shown = [name for name in _SETTINGS if name not in _LEFT_OUT[purpose]]
        self._values: dict[str, Any] = {name: next(iter(_SETTINGS[name][1])) for name in shown}
        if purpose == "computer":
            self._values["opponent"] = USUAL_LEVEL
        self._refusal = TextView(id="refusal")
        super().__init__(title, self._rows())

    def body(self) -> ComposeResult:
        yield from (self.menu, self._refusal)

    def action_change(self, step: int) -> None:
        if (chosen := self.menu.chosen) and chosen.value in self._values:
            self._change(chosen.value, step)

    def choose(self, value: Any) -> None:
        if value in self._values:
            self._change(value, 1)
            return
        values = self._values
        options = Options(
            ship_names=values["ship_names"],
            clock=Clock(placement=values["placement"], turn=values["turn"]),
            **{rule: values[rule] for rule in HOUSE_RULES},
        )
        try:
            options.applied_to(value)
        except Refusal as refusal:
            self._refusal.show(styled(refusal.message, "bold $bad"))
            return
        if "format" in values:
            self.action_answer(Organise(format=values["format"], rules=value, options=options))
        else:
            first, level = values["first"], values.get("opponent")
            self.action_answer(Create(rules=value, first=first, opponent=level, options=options))

    def _change(self, name: str, step: int) -> None:
        self._values[name] = cycle(self._values[name], list(_SETTINGS[name][1]), step)
        self._refusal.show()
        self.menu.show(self._rows())

    def _rows(self) -> list[Item]:
        rows = [item(it.title, it.help, name, width=15) for name, it in RULE_SETS.items()]
        rows.append(Item(Content(" ")))
        for name, value in self._values.items():
            title, labels = _SETTINGS[name]
            is_default = value == next(iter(labels)) and name not in ("format", "opponent")
            setting = styled(f"‹ {labels[value]} ›", "" if is_default else "bold")
            note = muted(f"  {_NOTES.get(name) or _NOTES.get(value, '')}")
            rows.append(Item(Content.assemble(padded(title, 16), setting, note), name, name))
        return rows

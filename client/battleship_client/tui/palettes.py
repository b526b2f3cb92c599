"""Colours, for dark, light, 16-colour and colourless terminals."""

import os
from dataclasses import dataclass, replace
from typing import Any

from rich.style import Style
from textual.app import App
from textual.theme import BUILTIN_THEMES, Theme

from battleship_client import terminal

THEMES = {"auto": "Automatic", "dark": "Dark", "light": "Light", "terminal": "The terminal's own"}


@dataclass(frozen=True)
class Palette:
    theme: Theme
    board: dict[str, str]
    """A Rich style for each thing that a board can show."""
    heat: tuple[str, ...]
    """From the least likely cell to the likeliest."""
    is_painted: bool = True
    """Cells have backgrounds, so a hull is drawn as a solid shape."""

    def style(self, role: str) -> Style:
        return Style.parse(self.board[role])


def _theme(name: str, page: str, panel: str, bar: str, ink: str, **colours: str) -> Theme:
    chosen = {
        "block-cursor-background": bar,
        "block-cursor-foreground": colours["gold"],
        "block-cursor-text-style": "bold",
        "block-hover-background": panel,
    }
    return Theme(
        name,
        primary=colours["calm"],
        foreground=ink,
        background=page,
        surface=page,
        panel=panel,
        dark=name != "light",
        variables={**colours, **chosen},
    )


_MARKS = {
    "hit": "bold #ffffff on #d70000",
    "cursor": "bold #000000 on #ffd75f",
    "chosen": "bold #ffffff on #af00af",
    "pick": "bold #000000 on #ffaf5f",
    "flash": "bold #d70000 on #ffffaf",
    "legal": "bold #005f00 on #5fd787",
    "illegal": "bold #ffffff on #d70000",
}
# Chosen to survive being rounded to 256 colours.
_DARK = Palette(
    _theme(
        "dark", page="#0b141d", panel="#282e34", bar="#144478", ink="#e2e4e6", muted="#a0a8b0",
        rule="#35506a", calm="#5fb7e8", gold="#ffd75f", good="#5fd787", bad="#ff7a70",
    ),
    {
        **_MARKS,
        "water": "#4f93d0 on #0e3f76",
        "ripple": "#4f93d0 on #10467f",
        "ship": "#585f66 on #c4c8cc",
        "second ship": "#40464c on #94999f",
        "third ship": "#70767c on #eeeeee",
        "miss": "#e4f1fa",
        "sunk": "#ffaf87 on #5f1c1c",
        "called": "bold #ffd787 on #5f5f87",
        "blank": "#8fb4d0",
        "kin": "bold #000000 on #87d7ff",
        "last": "bold #ffd75f",
        "frame": "#35506a",
        "active": "bold #ffd75f",
        "title": "bold #e2e4e6",
        "label": "#a0a8b0",
        "afloat": "#c4c8cc",
        "lost": "#c0564e",
    },
    (
        "#7f9fc0 on #0f2a54", "#afd7ff on #17508e", "#ffffff on #1f7f96",
        "#000000 on #5fb58a", "#000000 on #d7d75f", "#000000 on #ffaf5f",
    ),
)  # fmt: skip
_LIGHT = Palette(
    _theme(
        "light", page="#f8fafc", panel="#dde7f0", bar="#c8e0f7", ink="#1c2b38", muted="#586c7c",
        rule="#9db2c4", calm="#005faf", gold="#9a5200", good="#00753a", bad="#c21f1f",
    ),
    {
        **_MARKS,
        "water": "#5f9fd0 on #bfe0f7",
        "ripple": "#5f9fd0 on #b2d8f4",
        "ship": "#c6d0da on #4a5a6c",
        "second ship": "#dbe3ea on #7a8a9c",
        "third ship": "#aab4be on #28323c",
        "miss": "#00305f",
        "sunk": "#ffd7af on #6b2222",
        "called": "bold #ffffff on #5f5faf",
        "blank": "#3a6485",
        "kin": "bold #ffffff on #005faf",
        "last": "bold #875f00",
        "frame": "#9db2c4",
        "active": "bold #9a5200",
        "title": "bold #1c2b38",
        "label": "#586c7c",
        "afloat": "#56677a",
        "lost": "#c21f1f",
    },
    (
        "#6c8aa3 on #eef5fb", "#1c2b38 on #bfe0f7", "#1c2b38 on #8fdcd0",
        "#000000 on #b5e07f", "#000000 on #ffe45f", "#000000 on #ffa24f",
    ),
)  # fmt: skip
# Only colours that read on both a black and a white background, and none behind plain text.
_TERMINAL = Palette(
    replace(
        BUILTIN_THEMES["ansi-dark"],
        name="terminal",
        variables={
            **BUILTIN_THEMES["ansi-dark"].variables,
            **dict.fromkeys(("muted", "block-cursor-foreground"), "ansi_default"),
            **dict.fromkeys(("block-cursor-background", "block-hover-background"), "ansi_default"),
            **dict.fromkeys(("rule", "calm"), "ansi_cyan"),
            "block-cursor-text-style": "bold",
            "gold": "ansi_magenta",
            "good": "ansi_green",
            "bad": "ansi_red",
        },
    ),
    {
        **dict.fromkeys(("water", "ripple", "frame"), "cyan"),
        **dict.fromkeys(("miss", "blank", "label", "afloat"), "default"),
        **dict.fromkeys(("ship", "second ship", "third ship"), "default"),
        **dict.fromkeys(("cursor", "chosen", "flash"), "bold reverse default"),
        **dict.fromkeys(("last", "title", "called"), "bold default"),
        **dict.fromkeys(("pick", "active"), "bold magenta"),
        **dict.fromkeys(("sunk", "lost"), "red"),
        **dict.fromkeys(("hit", "illegal"), "bold reverse red"),
        "kin": "bold underline default",
        "legal": "bold reverse green",
    },
    ("cyan", "default", "green", "bold green", "magenta", "bold magenta"),
    is_painted=False,
)
PALETTES = {palette.theme.name: palette for palette in (_DARK, _LIGHT, _TERMINAL)}


def apply_palette(app: App[Any], preference: str) -> None:
    is_rich = app.console.color_system in ("256", "truecolor") and terminal.is_unicode()
    app.theme = pick_palette(preference, has_many_colours=is_rich and not app.no_color).theme.name


def current_palette(app: App[Any]) -> Palette:
    return PALETTES[app.theme]


def pick_palette(preference: str, *, has_many_colours: bool) -> Palette:
    if not has_many_colours:
        return _TERMINAL
    # Some terminals say "foreground;background", in which 7 and 15 are white.
    is_light = os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
    return PALETTES.get(preference) or (_LIGHT if is_light else _DARK)

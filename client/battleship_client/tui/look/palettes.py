"""Colours, for dark, light, 16-colour and colourless terminals."""

import os
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from rich.style import Style
from textual.app import App
from textual.theme import BUILTIN_THEMES, Theme

from battleship_client import terminal

THEMES = {"auto": "Automatic", "dark": "Dark", "light": "Light", "terminal": "The terminal's own"}
HEAT_LEVELS = 8


@dataclass(frozen=True, eq=False)
class Palette:
    theme: Theme
    board: dict[str, str]
    """For each role that a board has, a colour; or, if it is not painted, a whole Rich style."""
    is_painted: bool = True
    """Cells have backgrounds, so ships can be drawn in pixels."""

    def spot(self, ink: str, paper: str, ground: str) -> Style:
        """The style of a character. An empty role stands for the ground."""
        return _spot(self, ink or ground, paper or ground)


@lru_cache(maxsize=2048)
def _spot(palette: Palette, ink: str, paper: str) -> Style:
    board = palette.board
    if not palette.is_painted:
        return Style.parse(board.get(paper) or board.get(ink, "default"))
    is_bold = ink in _BOLD or (ink.endswith(" ink") and not ink.startswith("heat"))
    return Style(color=board[ink], bgcolor=board[paper], bold=is_bold)


def _heat(*colours: str, dark: range) -> dict[str, str]:
    """The heat map's colours, least likely first. The dark levels take light figures."""
    papers = {f"heat {level}": colour for level, colour in enumerate(colours)}
    inks = {f"heat {n} ink": "#d7d7e4" if n in dark else "#1c1c1c" for n in range(HEAT_LEVELS)}
    return papers | inks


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


_BOLD = ("active", "title", "aim", "name", "miss", "spark")
_MARKS = {
    "hit": "#d70000", "hit ink": "#ffffff", "flame": "#ff8700", "spark": "#ffe45f",
    "blast ink": "#870000", "flash": "#ffffaf", "flash ink": "#d70000",
    "cursor": "#ffd75f", "cursor ink": "#000000", "pick": "#ffaf5f", "pick ink": "#000000",
    "vote": "#875f5f", "popular": "#af5f00", "vote ink": "#ffffff",
    "legal": "#5fd787", "illegal": "#ff5f5f", "shot": "#5fd7ff",
    "best": "#00d787", "best ink": "#000000",
    "wreck": "#4e2a26", "char": "#262020", "rust": "#a8442a", "ember": "#ff9d66",
    "name": "#1c2630", "fitting": "#30383f", "runway": "#4a525a", "bridge": "#ffffff",
}  # fmt: skip
# Chosen to survive being rounded to 256 colours.
_DARK = Palette(
    _theme(
        "dark", page="#0b141d", panel="#282e34", bar="#144478", ink="#e2e4e6", muted="#a0a8b0",
        rule="#35506a", calm="#5fb7e8", gold="#ffd75f", good="#5fd787", bad="#ff7a70",
    ),
    {
        **_MARKS,
        "page": "#0b141d", "title": "#e2e4e6", "label": "#a0a8b0", "frame": "#35506a",
        "active": "#ffd75f", "active frame": "#ffd75f", "aim": "#ffd75f",
        "sea": "#0e3f76", "ripple": "#10467f", "wave": "#3a78b8", "shadow": "#0a2c56",
        "miss": "#e4f1fa", "foam": "#4f93d0", "spray": "#9fd0f5", "wake ink": "#afd7ff",
        "deck": "#c4c8cc", "second deck": "#9aa2aa", "third deck": "#eeeeee",
        "hull": "#808a94", "trim": "#6c747c",
        "called": "#5f5f87", "called ink": "#ffd787", "blank": "#8fb4d0",
        "chart": "#1c2631", "ahead": "#5fd787", "behind": "#ff7a70",
        "same volley": "#87d7ff", "same volley ink": "#000000",
        **_heat(
            "#0c0c2c", "#2c115f", "#5f187f", "#982d80", "#d3436e", "#f8765c", "#febb81", "#fcf4b6",
            dark=range(4),
        ),
    },
)  # fmt: skip
_LIGHT = Palette(
    _theme(
        "light", page="#f8fafc", panel="#dde7f0", bar="#c8e0f7", ink="#1c2b38", muted="#586c7c",
        rule="#9db2c4", calm="#005faf", gold="#9a5200", good="#00753a", bad="#c21f1f",
    ),
    {
        **_MARKS,
        "page": "#f8fafc", "title": "#1c2b38", "label": "#586c7c", "frame": "#9db2c4",
        "active": "#9a5200", "active frame": "#9a5200", "aim": "#5f2f00",
        "sea": "#a8d4f5", "ripple": "#9ccbf0", "wave": "#5f9fd0", "shadow": "#7fb0da",
        "miss": "#00305f", "foam": "#e0f0ff", "spray": "#ffffff", "wake ink": "#ffffff",
        "deck": "#8d98a4", "second deck": "#b4bcc4", "third deck": "#7a8694",
        "hull": "#46525e", "trim": "#46525e",
        "called": "#5f5faf", "called ink": "#ffffff", "blank": "#3a6485",
        "chart": "#e4ebf2", "ahead": "#2e9e5b", "behind": "#d9534f",
        "same volley": "#005faf", "same volley ink": "#ffffff",
        **_heat(
            "#ffffff", "#fff3b8", "#fed976", "#fea649", "#fc6c33", "#dc2424", "#a00030", "#5a0030",
            dark=range(5, 8),
        ),
    },
)  # fmt: skip
# Only colours that read on both a black and a white background, and none behind plain text.
# A role that is left out is drawn in the terminal's own ink.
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
        **dict.fromkeys(("frame", "wake ink", "heat 1 ink", "heat 2 ink"), "cyan"),
        **dict.fromkeys(("heat 3 ink", "heat 4 ink"), "green"),
        **dict.fromkeys(("heat 5 ink", "heat 6 ink", "active frame", "vote ink"), "magenta"),
        **dict.fromkeys(("cursor", "shot", "flash"), "bold reverse default"),
        **dict.fromkeys(("aim", "title", "miss", "called ink"), "bold default"),
        **dict.fromkeys(("pick", "active"), "bold magenta"),
        **dict.fromkeys(("wreck", "ember", "heat 7 ink"), "red"),
        **dict.fromkeys(("hit", "illegal"), "bold reverse red"),
        "same volley": "bold underline default",
        "wave": "dim cyan",
        "legal": "bold green",
        "ahead": "green",
        "behind": "red",
        "best": "bold reverse green",
    },
    is_painted=False,
)
PALETTES = {palette.theme.name: palette for palette in (_DARK, _LIGHT, _TERMINAL)}


def apply_palette(app: App[Any], preference: str) -> None:
    is_rich = app.console.color_system in ("256", "truecolor") and terminal.is_unicode()
    # Some terminals say "foreground;background", in which 7 and 15 are white.
    is_light = os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
    wanted = PALETTES.get(preference) or (_LIGHT if is_light else _DARK)
    app.theme = (wanted if is_rich and not app.no_color else _TERMINAL).theme.name


def current_palette(app: App[Any]) -> Palette:
    return PALETTES[app.theme]

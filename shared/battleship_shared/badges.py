"""How the room tells players apart, and how it answers the wall."""

# Their numbers share no factor, so 300 players in a row all differ. Dark text reads on each colour.
COLOURS = (
    "#ff8a80", "#ffd54f", "#69e0a5", "#6ec6ff", "#e39bff", "#ffab5e",
    "#c5e85c", "#5ee6e0", "#a9a7ff", "#ff9ecb", "#d9c3a0", "#cfd8dc",
)  # fmt: skip
# All are in Unicode 9 or earlier, and are pictures without a selector, so an old TV draws them.
EMBLEMS = tuple("🐙🦀🐳🐬🦈🐢🐧🦑🐠🐡🦐🐊🦆🦉🦊🐼🦁🐸🦄🐝🌵🍍🚀🎩🌙")
REACTIONS = tuple("👏🔥😱😂😭🎉")


def colour_of(badge: int) -> str:
    return COLOURS[badge % len(COLOURS)]


def emblem_of(badge: int) -> str:
    return EMBLEMS[badge % len(EMBLEMS)]

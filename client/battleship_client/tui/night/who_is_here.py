"""How the lobby lists who is here."""

from collections.abc import Iterator

from textual.content import Content

from battleship_client.tui.look.emblems import EMBLEM_COLUMNS, emblem
from battleship_client.tui.look.text import muted, padded, styled
from battleship_shared.lobby import Lobby


def people(lobby: Lobby, me: str | None, width: int, rows: int) -> Iterator[Content]:
    """Who is here, tonight's best first, with a dot for those who are free to play."""
    standings = {row.name: row for row in lobby.standings}
    places = {name: place for place, name in enumerate(standings)}
    players = sorted(lobby.players, key=lambda player: places.get(player.name, len(places)))
    total = len(players) + lobby.omitted.players

    shown = players if total <= rows else players[: rows - 1]
    for player in shown:
        row = standings.get(player.name)
        dot = styled("▸ ", "$bad") if player.game else styled("● ", "$good")
        is_leading = row and row.wins and row.place == 1
        tally = f"{'★' if is_leading else ''}{row.wins}–{row.losses}" if row else ""
        tally = tally and f" {tally}"
        name = padded(player.name, width - 2 - EMBLEM_COLUMNS - len(tally)).stylize(
            "bold" * (player.name == me)
        )
        sign = emblem(lobby.badges.get(player.name), player.name)
        yield dot + sign + name + styled(tally, "$gold" if is_leading else "$muted")
    if len(shown) < total:
        yield muted(f"and {total - len(shown)} more")

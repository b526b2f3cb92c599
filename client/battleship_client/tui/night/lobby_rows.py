"""How the lobby lists its games, its people and tonight's leaders."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from textual.content import Content

from battleship_client.tui.look.text import muted, padded, styled
from battleship_client.words import rules
from battleship_shared.lobby import Lobby, Table

_NARROWEST_NAME = 4
_TALLY = 6
_LONGEST_BAR = 30


def terms(table: Table, room: int) -> str:
    """A game's terms. Short of room, house rules are only counted and clocks stay whole."""
    if cell_len(table.terms) <= room:
        return table.terms
    extras = len(table.rules.house_rules)
    clock = table.clock
    seconds = clock and (clock.turn or clock.placement)
    tail = f"{f' +{extras}' if extras else ''}{f', {seconds:g} s' if seconds else ''}"
    title = Content(rules.title(table.terms))
    return title.truncate(max(1, room - len(tail)), ellipsis=True).plain + tail


def watch_labels(tables: Sequence[Table], width: int) -> list[Content]:
    """A row for each game, in columns: one player, the other, and the terms."""
    pairs = [table.players for table in tables]
    briefs = [
        cell_len(terms(table, 0)) + cell_len(rules.title(table.terms)) - 1 for table in tables
    ]
    for_names = width - len("Watch  v   ") - max(briefs, default=0)
    wanted = [max((cell_len(pair[side]) for pair in pairs), default=0) for side in (0, 1)]
    left = max(_NARROWEST_NAME, for_names // 2, for_names - wanted[1])
    left = min(wanted[0], left)
    right = min(wanted[1], max(_NARROWEST_NAME, for_names - left))
    room = width - len("Watch  v   ") - left - right
    return [
        Content.assemble("Watch ", padded(one, left), muted(" v "), padded(other, right), "  ")
        + muted(terms(table, room))
        for (one, other), table in zip(pairs, tables, strict=True)
    ]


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
        name = padded(player.name, width - 2 - _TALLY).stylize("bold" * (player.name == me))
        yield dot + name + styled(tally.rjust(_TALLY), "$gold" if is_leading else "$muted")
    if len(shown) < total:
        yield muted(f"and {total - len(shown)} more")


def leaders(lobby: Lobby, width: int, rows: int) -> Iterator[Content]:
    """Tonight's awards, and a bar for each player's wins."""
    for award in lobby.awards:
        yield styled(f"★ {award.title}: ", "bold $gold") + f"{award.name}, {award.detail}"
    if lobby.awards:
        yield Content()

    best = [row for row in lobby.standings if row.wins][: max(0, rows - len(lobby.awards) - 1)]
    if not best:
        yield muted("Nobody has won yet tonight.")
        return
    names = max(cell_len(row.name) for row in best)
    most = max(row.wins for row in best)
    longest = min(_LONGEST_BAR, width - names - 2 - _TALLY, 4 * most)
    for row in best:
        bar = "■" * max(1, round(longest * row.wins / most))
        ink = "$gold" if row.wins == most else "$calm"
        yield padded(row.name, names + 1) + styled(bar, ink) + muted(f" {row.wins}–{row.losses}")

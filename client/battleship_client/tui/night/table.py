"""Drawing a tournament's table, with an arena's games or a round robin's round."""

from collections.abc import Iterator
from itertools import zip_longest

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Region

from battleship_client.model.brackets import is_live, listing_order
from battleship_client.session.session import Session
from battleship_client.tui.look.emblems import EMBLEM_COLUMNS, emblem
from battleship_client.tui.look.text import muted, padded, styled
from battleship_client.tui.night.tree import Drawing
from battleship_shared.lobby import Bracket, Pairing

_NARROWEST_NAME = 12
_GAMES_COLUMNS = 44
_GAP = 3
_STATES: dict[str | None, Content] = {
    "playing": styled("● playing", "$bad"),
    "waiting": styled("○ waiting", "$gold"),
}


def draw_arena(bracket: Bracket, width: int, session: Session, picked: int | None) -> Drawing:
    """The table, with the games beside it where there is room and under it where there is not."""
    table = list(table_lines(bracket, session))
    left = max((line.cell_length for line in table), default=0) + _GAP
    is_beside = width - left >= _GAMES_COLUMNS
    table += muted(bracket.ranked_by or "").wrap(left - _GAP if is_beside and table else width)
    x, y = (left, 0) if is_beside else (0, len(table) + 1)

    games: list[Content] = []
    spots = {}
    last_title = ""
    for number in listing_order(bracket):
        pairing = bracket.pairings[number]
        if (title := "RESULTS" if pairing.outcome else "PLAYING NOW") != last_title:
            games += [*([Content()] if games else []), styled(title, "bold $calm")]
            last_title = title
        spots[number] = Region(x, y + len(games), width - x, 1)
        games.append(pairing_line(pairing, is_picked=number == picked))

    if not is_beside:
        return Drawing([*table, Content(), *games], spots)
    rows = zip_longest(table, games, fillvalue=Content())
    return Drawing([row.truncate(left, pad=True) + game for row, game in rows], spots)


def draw_round(bracket: Bracket, width: int, session: Session, picked: int | None) -> Drawing:
    """Draw the round that holds the picked pairing, and the table."""
    lines: list[Content] = []
    spots = {}
    if picked is not None:
        round = bracket.pairings[picked].round
        title = f"{bracket.rounds[round - 1].upper()} OF {len(bracket.rounds)}"
        lines.append(styled(f"‹ {title} ›", "bold $calm"))
        for number, pairing in enumerate(bracket.pairings):
            if pairing.round == round:
                spots[number] = Region(0, len(lines), width, 1)
                lines.append(pairing_line(pairing, is_picked=number == picked))
        lines.append(Content())

    lines += table_lines(bracket, session)
    if bracket.ranked_by:
        lines += muted(bracket.ranked_by).wrap(width)
    return Drawing(lines, spots)


def table_lines(bracket: Bracket, session: Session) -> Iterator[Content]:
    if not (rows := bracket.table):
        return
    names = max(_NARROWEST_NAME, *(cell_len(row.name) for row in rows)) + 1
    states = [_STATES.get(row.state, muted(row.state or "")) for row in rows]
    state_columns = max(state.cell_length for state in states)
    state_columns += 2 * bool(state_columns)
    yield muted(f"{'':{4 + EMBLEM_COLUMNS}}{'Player':<{names}}{'Won':>3}{'Lost':>5}")
    for row, state in zip(rows, states, strict=True):
        style = "$muted" if row.state == "withdrawn" else ""
        name = padded(row.name, names).stylize(
            "bold underline" * (row.name == session.name), 0, len(row.name)
        )
        style = "bold $gold" if row.place == 1 and row.wins else style
        yield Content.assemble(
            (f"{row.place:>2}. ", style),
            emblem(session.lobby.badges.get(row.name), row.name),
            (name + f"{row.wins:>3}{row.losses:>5}  ").stylize(style),
            state.truncate(state_columns, pad=True),
            muted("; ".join(filter(None, [row.tiebreak if bracket.over else None, row.note]))),
        )
    if bracket.omitted_rows:
        yield muted(f"{'':4}and {bracket.omitted_rows} more")


def pairing_line(pairing: Pairing, *, is_picked: bool) -> Content:
    is_on = is_live(pairing)
    style = "bold $gold" if is_picked else "$muted" if pairing.outcome else "bold" * is_on
    return Content.assemble(
        ("▸ " if is_picked else "  ", "bold $gold"),
        ("● " if is_on else "  ", "$bad"),
        (pairing.text, style),
    )

"""Drawing a round robin: one round's pairings, and the table."""

from textual.content import Content
from textual.geometry import Region

from battleship_client.tui.look.text import muted, styled
from battleship_client.tui.night.table import pairing_line, table_lines
from battleship_client.tui.night.tree import Drawing
from battleship_shared.lobby import Bracket


def draw_round(bracket: Bracket, width: int, me: str | None, picked: int | None) -> Drawing:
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

    lines += table_lines(bracket, me)
    if bracket.ranked_by:
        lines += muted(bracket.ranked_by).wrap(width)
    return Drawing(lines, spots)

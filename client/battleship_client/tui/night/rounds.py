"""Drawing a tournament that is no tree: one round's pairings, and the table."""

from textual.content import Content
from textual.geometry import Region

from battleship_client.model.brackets import is_live
from battleship_client.tui.look.text import muted, styled
from battleship_client.tui.night.standings import ranking
from battleship_client.tui.night.tree import Drawing
from battleship_client.words import night
from battleship_shared.lobby import Bracket, Pairing


def draw_round(bracket: Bracket, width: int, picked: int | None) -> Drawing:
    """The round that is shown is that of the picked pairing."""
    lines: list[Content] = []
    spots = {}
    if picked is not None:
        round = bracket.pairings[picked].round
        title = f"{bracket.rounds[round - 1].upper()} OF {len(bracket.rounds)}"
        lines.append(styled(f"‹ {title} ›", "bold $calm"))
        for number, pairing in enumerate(bracket.pairings):
            if pairing.round == round:
                spots[number] = Region(0, len(lines), width, 1)
                lines.append(_row(pairing, is_picked=number == picked))
        lines.append(Content())

    lines += ranking(bracket.table, width)
    if bracket.ranked_by:
        lines += muted(bracket.ranked_by).wrap(width)
    return Drawing(lines, spots)


def _row(pairing: Pairing, *, is_picked: bool) -> Content:
    is_on = is_live(pairing)
    style = "bold $gold" if is_picked else "$muted" if pairing.outcome else "bold" * is_on
    return Content.assemble(
        ("▸ " if is_picked else "  ", "bold $gold"),
        ("● " if is_on else "  ", "$bad"),
        (night.pairing(pairing), style),
    )

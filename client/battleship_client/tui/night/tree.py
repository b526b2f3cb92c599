"""Drawing a knockout bracket as a tree, with the champion at its root."""

from textual.content import Content

from battleship_client.tui.widgets.text import muted, shortened, styled
from battleship_client.words import night
from battleship_shared.lobby import Bracket, Pairing

_NARROWEST, _WIDEST = 12, 26


def is_a_tree(bracket: Bracket) -> bool:
    """Whether it is a knockout in which each round has half the pairings of the last."""
    rounds = len(bracket.pairings).bit_length()
    expected = [round for round in range(1, rounds + 1) for _ in range(2 ** (rounds - round))]
    actual = [pairing.round for pairing in bracket.pairings]
    return bracket.format == "knockout" and rounds > 0 and actual == expected


def draw_tree(bracket: Bracket, width: int, me: str | None) -> list[Content]:
    rounds = bracket.pairings[-1].round
    column = max(_NARROWEST, min(_WIDEST, width // (rounds + 1)))
    rows = [Content() for _ in range(2 ** (rounds + 1) - 1)]
    for round in range(1, rounds + 1):
        reach, start = 2 ** (round - 1), (round - 1) * column
        for index, pairing in enumerate(p for p in bracket.pairings if p.round == round):
            middle = (4 * index + 2) * reach - 1
            for y in range(middle - reach, middle + reach + 1):
                piece = _piece(pairing, (y - middle) / reach, column, me)
                rows[y] = rows[y].truncate(start, pad=True) + piece
    if bracket.champion:
        rows[len(rows) // 2] += styled(f" ★ {bracket.champion}", "bold $gold")
    titles = [night.round_name(bracket, round) for round in range(1, rounds + 1)]
    return [
        muted("".join(f" {t:<{column - 1}.{column - 2}}" for t in [*titles, "Champion"])),
        *rows,
    ]


def _piece(pairing: Pairing, height: float, width: int, me: str | None) -> Content:
    """One row of a pairing: -1 is its first player's, 0 the fork, and 1 its second player's."""
    if abs(height) < 1:
        stem = styled("│" if height else "├", "$rule")
        return muted(("" if height else _note(pairing, width)).rjust(width - 1)) + stem
    name = pairing.players[height > 0]
    style = "$muted" if pairing.winner not in (None, name) else "bold" if pairing.winner else ""
    text = name or ("(bye)" if pairing.outcome == "bye" else "")
    label = Content(f" {text} " if text else "").truncate(width - 2, ellipsis=True)
    line = "─" * (width - 1 - label.cell_length) + ("╮" if height < 0 else "╯")
    if name and name == me:
        style += " underline"
    return label.stylize(style) + styled(line, "$rule")


def _note(pairing: Pairing, width: int) -> str:
    """The word beside a pairing's fork."""
    if pairing.outcome == "forfeit" or night.unfamiliar_outcome(pairing):
        return f"{shortened(pairing.outcome or '', width - 2)} "
    return "playing " if pairing.game and not pairing.outcome else ""

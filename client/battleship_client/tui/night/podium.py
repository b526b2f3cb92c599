"""A finished tournament's podium, under a fall of confetti."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.content import Content

from battleship_client.tui.look.artwork import headline, trophy
from battleship_client.tui.look.confetti import amid_confetti
from battleship_client.tui.look.text import muted, padded, shortened, styled
from battleship_shared.lobby import Bracket, NightAward
from battleship_shared.text import listed

# Left to right: each step's place, height, label and colour.
_STEPS = ((1, 2, "2nd", "$calm"), (0, 3, "1st", "$gold"), (2, 1, "3rd", "$good"))
_NARROWEST_STEP = 16
_ROOMY_ROWS, _TALL_ROWS, _WIDE_COLUMNS = 32, 44, 110


def draw_podium(bracket: Bracket, width: int, rows: int, moment: int) -> list[Content]:
    places = bracket.podium
    firsts = list(places[0]) if places else [bracket.champion or ""]
    feat = "share first place" if firsts[1:] else "is the champion"
    verdict = styled(shortened(f"★ {listed(firsts)} {feat} ★", width), "bold $gold")
    scale = 2 if rows >= _TALL_ROWS and width >= _WIDE_COLUMNS else 1
    cup = trophy().split() if rows >= _ROOMY_ROWS else []
    title = headline("CHAMPIONS" if firsts[1:] else "CHAMPION", scale)
    lines = [*title.split(), verdict, Content(), *cup, *_steps(places, width)]
    return amid_confetti(lines, width, moment)


def award_line(award: NightAward) -> Content:
    title = padded(f"★ {award.title}", 25).stylize("bold $gold")
    return Content.assemble(title, (award.name, "bold"), muted(f", {award.detail}"))


def _steps(places: Sequence[Sequence[str]], width: int) -> list[Content]:
    longest = max((cell_len(name) for names in places for name in names), default=0)
    room = min(max(_NARROWEST_STEP, longest + 2), width // len(_STEPS))
    columns = []
    for place, height, label, ink in _STEPS:
        names = places[place] if place < len(places) else ()
        column = [styled(name, f"bold {ink}") for name in names]
        for row in range(height if names else 0):
            column.append(styled(("" if row else label).center(room), f"bold reverse {ink}"))
        columns.append([_centred(line, room) for line in column])

    tallest = max(map(len, columns))
    raised = [[muted(" " * room)] * (tallest - len(column)) + column for column in columns]
    return [Content().join(parts) for parts in zip(*raised, strict=True)]


def _centred(line: Content, width: int) -> Content:
    indent = max(0, width - line.cell_length) // 2
    return line.pad_left(indent).truncate(width, ellipsis=True, pad=True)

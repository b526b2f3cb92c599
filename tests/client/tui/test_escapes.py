"""A slow link may cut a terminal's escape sequences anywhere."""

from types import SimpleNamespace

import pytest
from textual import events

from battleship_client.tui.terminal import textual_internals


@pytest.fixture
def read(monkeypatch):
    """What Textual is given for these chunks, when half a second passes after each."""
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(textual_internals, "time", SimpleNamespace(monotonic=lambda: clock.now))

    def read(*chunks, pause=0.5):
        parser, heard = textual_internals.MendingParser(), []
        for chunk in chunks:
            heard += parser.feed(chunk)
            clock.now += pause
            heard += parser.tick()
        return [describe(event) for event in heard]

    return read


def describe(event):
    if isinstance(event, events.Paste):
        return event.text
    return event.key if isinstance(event, events.Key) else type(event).__name__


@pytest.mark.parametrize(
    ("sequence", "meaning"),
    [
        ("\x1b[D", "left"),
        ("\x1bOA", "up"),
        ("\x1b[5~", "pageup"),
        ("\x1b[<0;12;7M", "MouseDown"),
        ("\x1b[113;5u", "ctrl+q"),
        ("\x1b[200~one\rtwo\x1b[201~", "one\rtwo"),
    ],
)
def test_a_sequence_cut_anywhere_keeps_its_meaning(read, sequence, meaning):
    for cut in range(2, len(sequence)):
        assert read(sequence[:cut], sequence[cut:], "x") == [meaning, "x"], cut
    # A lone escape cannot be waited on for long, but what follows it is still not typed.
    assert read(sequence[:1], sequence[1:]) == ["escape", meaning]
    assert read(*sequence, pause=0.05) == [meaning]


def test_what_is_typed_after_the_escape_key_is_kept(read):
    assert read("\x1b", "O", "K") == ["escape", "O", "K"]


def test_half_a_sequence_does_not_take_a_later_key(read):
    assert read("\x1b[", "D", pause=5) == ["D"]

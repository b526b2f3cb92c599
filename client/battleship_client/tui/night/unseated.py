"""What a host's terminal shows while it serves the night, but they play on another device."""

from textual.app import ComposeResult
from textual.content import Content

from battleship_client.session.session import Session
from battleship_client.tui.look.text import muted, styled
from battleship_client.tui.messages import Post, ShowGame, ShowLobby
from battleship_client.tui.night.people import labelled, show_invitation
from battleship_client.tui.shell.session_page import SessionPage
from battleship_client.tui.widgets.keys import QUIT_KEY, Key
from battleship_client.tui.widgets.text import TextView
from battleship_client.words import night


class UnseatedPage(SessionPage):
    def __init__(self, session: Session, post: Post) -> None:
        super().__init__(session, post)
        self._text = TextView(classes="prose")

    def compose(self) -> ComposeResult:
        yield self._text

    @property
    def title(self) -> str:
        return "Hosting"

    @property
    def corner(self) -> Content:
        return styled("● hosting", "$good")

    def keys(self) -> list[Key]:
        return [
            Key("Enter", "play here again", self._play_here),
            Key("Q", "QR code", lambda: show_invitation(self)),
            QUIT_KEY,
        ]

    def draw(self) -> None:
        self._text.show_lines(
            [
                styled(self.session.unseated, "bold $gold"),
                Content(night.STILL_SERVING),
                muted("Press Enter to play here again.\n"),
                *map(labelled, night.ways_in(self.session)),
            ]
        )

    async def _play_here(self) -> None:
        await self.session.play_here()
        record = self.session.games.unfinished
        self.post(ShowGame(record.code) if record else ShowLobby())

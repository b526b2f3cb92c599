"""The base of the pages that show what a server has said."""

from functools import partial

from textual.content import Content

from battleship_client.session.events import Event
from battleship_client.session.session import Session
from battleship_client.tui.dialogs import ChatPrompt
from battleship_client.tui.messages import Post, ShowGame, ShowReview
from battleship_client.tui.page import Page
from battleship_client.tui.widgets.keys import Key
from battleship_client.tui.widgets.text import shortened, styled
from battleship_shared import commands
from battleship_shared.messages import Chat


class SessionPage(Page):
    """Drawn afresh from the session after every event."""

    shows_own_name = True

    def __init__(self, session: Session, post: Post) -> None:
        super().__init__(post)
        self.session = session

    @property
    def corner(self) -> Content:
        name = (self.session.name or "Spectator") if self.shows_own_name else ""
        if self.session.online:
            connection = styled("● connected", "$good")
        else:
            connection = styled(" ○ OFFLINE, reconnecting… ", "bold reverse $bad")
        return Content.assemble(shortened(name, 20), "  ", connection)

    def react(self, event: Event) -> None:
        """Do what an event calls for beyond a redraw, such as starting a flash or a request."""

    def chat_key(self, table: str | None) -> list[Key]:
        """For that game's table or, with None, for the lobby."""
        can_talk = self.session.name and self.session.plan.mode != "solo"
        return [Key("/", "chat", partial(self._chat, table))] if can_talk else []

    async def open_game(self, code: str) -> None:
        """Go to a game that the session may not be following yet."""
        record = await self.session.watch(code)
        self.post(ShowGame(record.code))

    async def open_review(self, code: str) -> None:
        record = await self.session.watch(code)
        self.post(ShowReview(record.code))

    async def _chat(self, table: str | None) -> None:
        typed = await self.prompt(ChatPrompt("Say:"))
        if text := (typed or "").strip():
            await self.session.request(commands.Say(text=text, game=table))


def chat_line(line: Chat) -> Content:
    return Content.assemble((f"{line.name}: ", "bold $calm"), line.text)

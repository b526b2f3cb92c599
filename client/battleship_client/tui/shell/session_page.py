"""The base of the pages that show what a server has said."""

from functools import partial

from textual.content import Content

from battleship_client.session.calls_to_play import RematchWanted
from battleship_client.session.events import Event
from battleship_client.session.session import Session
from battleship_client.tui.dialogs.basic import ChatPrompt
from battleship_client.tui.look.text import NEWLINE, shortened, styled
from battleship_client.tui.messages import Post, ShowGame, ShowReview
from battleship_client.tui.shell.banner import ANSWER_KEY, Headline, broadcasts, headlines
from battleship_client.tui.shell.page import Page
from battleship_client.tui.widgets.keys import Key
from battleship_shared import commands
from battleship_shared.messages import Chat


class SessionPage(Page):
    """Drawn afresh from the session after every event."""

    shows_own_name = True
    offers_rematch = False
    """Whether the page itself tells of a request for one."""
    code = ""
    """That of the game or tournament on the page."""

    def __init__(self, session: Session, post: Post) -> None:
        super().__init__(post)
        self.session = session

    @property
    def corner(self) -> Content:
        name = (self.session.name or "Spectator") if self.shows_own_name else ""
        if self.session.online:
            connection = styled("● connected", "$good")
        elif self.session.host_stopped:
            connection = styled("○ stopped by the host", "$calm")
        else:
            connection = styled(" ○ OFFLINE, reconnecting… ", "bold reverse $bad")
        return Content.assemble(shortened(name, 20), "  ", connection)

    @property
    def banner(self) -> Content:
        headline = self._headline
        return NEWLINE.join([*broadcasts(self.session), *([headline.text] if headline else [])])

    @property
    def needs_ticks(self) -> bool:
        session = self.session
        will_lapse = session.night.announcement or session.night.just_won
        is_counting = session.clocks_run and session.night.waits() and self._headline
        return self.counts_down or bool(will_lapse or is_counting)

    @property
    def _headline(self) -> Headline | None:
        for headline in headlines(self.session, self.post):
            is_on_page = self.code and headline.subject == self.code
            is_offered = self.offers_rematch and self.code == _rematch_in(headline)
            if not is_on_page and not is_offered:
                return headline
        return None

    def unlisted_keys(self) -> list[Key]:
        headline = self._headline
        return [Key(ANSWER_KEY, "", headline.action)] if headline else []

    def react(self, event: Event) -> None:
        """Do what an event calls for beyond a redraw, such as starting a flash or a request."""

    def chat_key(self, table: str | None) -> list[Key]:
        """For that game's table or, with None, for the lobby."""
        can_talk = self.session.name and not self.session.plan.is_solo
        return [Key("/", "chat", partial(self._chat, table))] if can_talk else []

    async def open_game(self, code: str) -> None:
        """Go to a game that the session may not be following yet."""
        record = await self.session.games.watch(code)
        self.post(ShowGame(record.code))

    async def open_review(self, code: str) -> None:
        record = await self.session.games.watch(code)
        self.post(ShowReview(record.code))

    async def _chat(self, table: str | None) -> None:
        typed = await self.prompt(ChatPrompt("Say:"))
        if text := (typed or "").strip():
            await self.session.request(commands.Say(text=text, game=table))


def _rematch_in(headline: Headline) -> str | None:
    return headline.call.record.code if isinstance(headline.call, RematchWanted) else None


def chat_line(line: Chat) -> Content:
    if line.announcement:
        return styled(f"{line.name}: {line.text}", "bold $gold")
    return Content.assemble((f"{line.name}: ", "bold $calm"), line.text)

"""The base of the pages that show what a server has said."""

from functools import partial

from textual.content import Content

from battleship_client.session.events import Event
from battleship_client.session.session import Session
from battleship_client.tui.dialogs.basic import ChatPrompt
from battleship_client.tui.dialogs.reactions import ReactionBar
from battleship_client.tui.look.emblems import emblem
from battleship_client.tui.look.text import NEWLINE, shortened, styled
from battleship_client.tui.messages import Notify, Post
from battleship_client.tui.shell.actions import carry_out
from battleship_client.tui.shell.banner import answer_key, banner_line
from battleship_client.tui.shell.page import Page
from battleship_client.tui.widgets.keys import Key
from battleship_client.words import night
from battleship_shared import commands
from battleship_shared.guidance import Action, Notice
from battleship_shared.messages import Chat
from battleship_shared.text import ordinal

_WIDE_COLUMNS = 100


class SessionPage(Page):
    """A page that is drawn afresh from the session after every event."""

    shows_own_name = True
    shows_place = True
    """Whether the corner has the player's place in a tournament, and its time left."""
    code = ""
    """The code of the game or tournament on the page."""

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
        parts = (self._place, self.time_to_bell) if self.shows_place else ()
        place = styled(", ".join(filter(None, parts)), "$gold")
        gap = "  " if place and name else ""
        own = self.emblem(name) if name in self.session.lobby.badges else Content()
        return Content.assemble(place, gap, own, shortened(name, 20), "  ", connection)

    @property
    def time_to_bell(self) -> str:
        """How long the player's arena has left."""
        running = (it for it in self.session.entered if it.started)
        return next(filter(None, (night.time_left(it, self.session) for it in running)), "")

    @property
    def _place(self) -> str:
        """Where the player stands in a tournament, once they have played in it."""
        for bracket in self.session.entered:
            for row in bracket.table:
                if row.name == self.session.name and (row.wins or row.losses):
                    is_wide = self.app.size.width >= _WIDE_COLUMNS
                    return ordinal(row.place) + (
                        f" of {len(bracket.table) + bracket.omitted_rows}" if is_wide else ""
                    )
        return ""

    @property
    def banner(self) -> Content:
        if self.session.host_stopped and not self.session.online:
            return styled(night.HOST_STOPPED, "$calm")
        return NEWLINE.join(banner_line(self.session, self.post, it) for it in self._notices)

    @property
    def needs_ticks(self) -> bool:
        session = self.session
        if session.clocks_run and any(map(session.night.time_to_bell, session.entered)):
            return True
        return any(
            (it.time_left and session.clocks_run)
            or (it.style == "news" and session.night.is_fresh(it))
            for it in self._notices
        )

    @property
    def _notices(self) -> list[Notice]:
        """The banners and the first of the others, which goes on top if someone is waiting."""
        listed = self.session.night.notices if self.session.online else []
        wanted = [notice for notice in listed if not self.hides_notice(notice)]
        others = [notice for notice in wanted if notice.style != "banner"]
        shown = [*(notice for notice in wanted if notice.style == "banner"), *others[:1]]
        return sorted(shown, key=lambda notice: not notice.pressing)

    def hides_notice(self, notice: Notice) -> bool:
        """Whether to hide a notice, as one about this very page is unless it asks a question."""
        is_question = notice.pressing and notice.actions
        return self.code in (notice.game, notice.tournament) and not is_question

    def only_points_to_own_game(self, notice: Notice) -> bool:
        own = self.session.games.unfinished
        return own is not None and notice.game == own.code and not notice.actions

    def dismiss_own_news(self) -> None:
        """Dismiss the news about this page's game or tournament, which the page shows itself."""
        for notice in self.session.night.notices:
            if notice.style == "news" and self.code in (notice.game, notice.tournament):
                self.session.dismiss(notice)

    def unlisted_keys(self) -> list[Key]:
        answerable = (notice for notice in self._notices if notice.style != "banner")
        return [answer_key(self.session, self.post, notice) for notice in answerable]

    def emblem(self, name: str) -> Content:
        return emblem(self.session.lobby.badges.get(name), name)

    def action_key(self, label: str, action: Action | None) -> list[Key]:
        """The key for an action, while the server offers it."""
        if not action:
            return []
        act = partial(carry_out, self.session, self.post, action)
        return [Key(label, action.title[:1].lower() + action.title[1:], act)]

    def follow_event(self, event: Event) -> None:
        """Do what an event calls for beyond a redraw, such as starting a flash or a request."""

    def chat_keys(self, table: str | None) -> list[Key]:
        """The keys for reacting, and for chatting in that game or, with None, in the lobby."""
        chat = Key("/", "chat", partial(self._chat, table), is_optional=True)
        return [chat, *self.react_key()] if self._has_company else []

    def react_key(self) -> list[Key]:
        react = Key("!", "react", self._react_on_the_tv, is_optional=True)
        return [react] if self._has_company else []

    @property
    def _has_company(self) -> bool:
        return bool(self.session.name) and not self.session.plan.is_solo

    async def _react_on_the_tv(self) -> None:
        if emoji := await self.prompt(ReactionBar("React")):
            await self.session.request(commands.React(emoji=emoji))
            self.post(Notify(f"You sent {emoji} to the TV."))

    async def _chat(self, table: str | None) -> None:
        typed = await self.prompt(ChatPrompt("Say:"))
        if text := (typed or "").strip():
            await self.session.request(commands.Say(text=text, game=table))


def chat_line(line: Chat) -> Content:
    if line.announcement:
        return styled(f"{line.name}: {line.text}", "bold $gold")
    return Content.assemble((f"{line.name}: ", "bold $calm"), line.text)

"""From the first screen into a session, and back when one ends."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from textual.content import Content

from battleship_client.clock import Clock
from battleship_client.errors import Farewell, GaveUp, SessionError, SignedOut
from battleship_client.session_plan import SessionPlan
from battleship_client.settings import Settings
from battleship_client.tui.dialogs.basic import Note, prompt
from battleship_client.tui.home import ConnectingPage, HomePage
from battleship_client.tui.messages import Leave, PageMessage, StartSession
from battleship_client.tui.shell.screen import MainScreen


class Router:
    def __init__(
        self, screen: MainScreen, plan: SessionPlan, settings: Settings, clock: Clock
    ) -> None:
        self.post: Callable[[PageMessage], None] = self._post_outside_a_session
        """Takes the messages of whichever page is up."""
        self._screen = screen
        self._plan = plan
        self._settings = settings
        self._clock = clock
        self._chosen: asyncio.Queue[SessionPlan] = asyncio.Queue()

    async def run(self) -> SessionError | None:
        """Play where the command line said or, failing that, wherever the player picks."""
        if self._plan.has_server:
            return await self._play(self._plan)

        takes_only_server = self._plan.mode != "choose"
        while error := await self._play(await self._choose(takes_only_server)):
            takes_only_server = False
            if not isinstance(error, GaveUp | Farewell):
                await prompt(self.post, Note("That did not work", Content(str(error))))
        return None

    def _post_outside_a_session(self, message: PageMessage) -> None:
        match message:
            case StartSession(plan):
                self._chosen.put_nowait(plan)
            case Leave():
                self._screen.app.exit()
            case _:
                self._screen.handle(message)

    async def _choose(self, takes_only_server: bool) -> SessionPlan:
        self._chosen = asyncio.Queue()
        self._screen.show(HomePage(self._plan, self._settings, self.post, takes_only_server))
        self._screen.show_warnings()
        return await self._chosen.get()

    async def _play(self, plan: SessionPlan) -> SessionError | None:
        """Run one whole session, and return the error that ended it, if the player did not."""
        self._screen.show(ConnectingPage(plan, self.post))
        self._screen.show_warnings()
        # The first screen needs neither the protocol nor the other pages, which take a while.
        from battleship_client.tui.routes import SessionRouter

        router = SessionRouter(self._screen, plan, self._settings, self._clock)
        self.post = router.post
        try:
            await router.run()
            return None
        except SignedOut:
            self._plan = replace(self._plan, name=None, link=None)
        except SessionError as error:
            return error
        finally:
            self.post = self._post_outside_a_session
            self._screen.cancel_work()
        return await self._play(plan.signed_out())

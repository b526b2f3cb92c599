"""A session's questions, as dialogs."""

from textual.content import Content

from battleship_client.session.prompter import LINK_WORD, THATS_ME
from battleship_client.tui.dialogs.basic import Choice, Dialog, Prompt, confirmation, prompt
from battleship_client.tui.look.text import styled
from battleship_client.tui.messages import Notify, Post
from battleship_client.tui.widgets.menu import item
from battleship_shared.rules import LEVELS, Level

_ANOTHER_NAME = "another"


class _Waiting(Dialog):
    hint = "Esc stop waiting"


class DialogPrompter:
    def __init__(self, post: Post) -> None:
        self._post = post

    async def prompt(self, question: str, problem: str, *, secret: bool) -> str | None:
        answer: str | None = await prompt(self._post, Prompt(question, problem, secret=secret))
        return answer

    def tell(self, news: str) -> None:
        self._post(Notify(news))

    async def confirm(self, question: str) -> bool:
        trusts = await prompt(
            self._post, confirmation("A new address", question, {"Yes, trust it": True})
        )
        if not trusts:
            self._post(Notify("Nothing was sent there. To be asked again, quit and join afresh."))
        return bool(trusts)

    async def name_is_taken(self, problem: str) -> str | None:
        choices = [
            item(THATS_ME, "the host or your other device lets you in", THATS_ME),
            item("Pick another name", "", _ANOTHER_NAME),
            item("Use a sign-in code", "from your other device", LINK_WORD),
        ]
        while True:
            answer: str | None = await prompt(self._post, Choice("Is it you?", choices, problem))
            if answer != _ANOTHER_NAME:
                return answer
            if name := await self.prompt("What is your name?", "", secret=False):
                return name

    async def await_admission(self, word: str, text: str) -> None:
        shown = Content.assemble(styled(f" {word} ", "bold reverse $gold"), "\n\n", text)
        dialog = _Waiting("Waiting to be let in", shown)
        try:
            await prompt(self._post, dialog)
        finally:
            if dialog.is_attached:
                dialog.action_answer()

    async def choose_level(self, usual: Level) -> Level | None:
        rows = [item(it.title, it.help, level, level, 9) for level, it in LEVELS.items()]
        choice = Choice("Whom will you play?", rows)
        choice.menu.prefer(usual)
        level: Level | None = await prompt(self._post, choice)
        return level

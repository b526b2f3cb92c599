"""What a command does when a line leaves doubt: whether to go ahead, or which one was meant."""

from battleship_client.errors import CommandFailed
from battleship_client.model.typed import typed_code
from battleship_client.plain.context import Context
from battleship_shared.text import listed


async def make_sure(context: Context, question: str) -> None:
    """Ask a person before what cannot be undone. A script has no stray keys, and is not asked."""
    if context.console.is_typed and not await context.console.confirm(question):
        raise CommandFailed("Nothing was done.")


def pick(words: str, codes: list[str], noun: str) -> str:
    """The code that was typed or, where there is only one to choose, that one."""
    if code := typed_code(words) or (len(codes) == 1 and codes[0]):
        return code
    raise CommandFailed(
        f"Say which {noun}: {listed(codes)}." if codes else f"There is no {noun} now."
    )

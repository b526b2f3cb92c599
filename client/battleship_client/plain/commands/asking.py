"""What a command does when a line leaves doubt: whether to go ahead, or which one was meant."""

from collections.abc import Iterable, Mapping

from battleship_client.errors import CommandFailed
from battleship_client.model.typed import typed_code
from battleship_client.plain.context import Context
from battleship_client.session import actions
from battleship_shared.commands import Award, Command, Forget, Remove, Void
from battleship_shared.guidance import Action
from battleship_shared.text import listed, name_key
from battleship_shared.wire import command_for


async def carry_out(
    context: Context, command: Command, also: Iterable[Action] = (), **chosen: object
) -> Command:
    """Send a command, asking first if the server offers it with a warning, there or in `also`.

    A script has no stray keys, and is not asked. What is not offered goes too, for the refusal.
    Returns what was sent, which may be the alternative that the server offered.
    """
    session = context.session
    fields = command.model_dump(exclude_none=True, exclude={"id"})
    offers = (*also, *actions.offered(session))
    action = next((it for it in offers if _keys(it.command) == _keys(fields)), None)
    is_for_host = isinstance(command, Remove | Forget | Void | Award)
    if not action and is_for_host and session.welcome.host:
        # The host can also name people and games that no list has room for.
        action = Action(fields["type"], "Go ahead", fields, "That cannot be undone.")

    if not (action and action.warning and context.console.is_typed):
        await session.request(command.model_copy(update=chosen))
        return command
    other = action.alternative
    others = {other.kind: other.title} if other else {}
    answer = await context.console.choose(f"{action.warning} {action.title}?", others)
    if not answer:
        raise CommandFailed("Nothing was done.")
    agreed = other if other and answer in others else action
    await actions.send(session, agreed, **chosen)
    return command_for(agreed, **chosen)


def _keys(fields: Mapping[str, object]) -> dict[str, str]:
    return {field: name_key(str(value)) for field, value in fields.items()}


def pick(words: str, codes: list[str], noun: str) -> str:
    """The code that was typed or, where there is only one to choose, that one."""
    if code := typed_code(words) or (len(codes) == 1 and codes[0]):
        return code
    raise CommandFailed(
        f"Say which {noun}: {listed(codes)}." if codes else f"There is no {noun} now."
    )

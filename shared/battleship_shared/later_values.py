"""Room in a message for the words of a later server."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

Known = TypeVar("Known", bound=str)


class _WrittenAsText:
    """Left to itself, pydantic tries each side of the union for every word that it writes."""

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, build: Callable[[object], Any]) -> Any:
        return {**build(source), "serialization": {"type": "str"}}


OrLater = Annotated[Known | str, _WrittenAsText]
"""`OrLater[Phase]` is one of today's phases, or any other word."""

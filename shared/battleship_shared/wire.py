"""Frames to and from JSON text. Only protocol types get through."""

import json
from functools import cache
from typing import Annotated, Any, get_args

from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from pydantic_core import from_json

from battleship_shared import PROTOCOL
from battleship_shared.commands import AnyCommand, Hello, Integer, ItsReply, Request
from battleship_shared.errors import ErrorCode, Refusal
from battleship_shared.guidance import Action
from battleship_shared.messages import Message, Ok
from battleship_shared.replies import WholeBracket
from battleship_shared.text import printable

_MESSAGES = {kind.__dataclass_fields__["type"].default: kind for kind in get_args(Message)}
_FIELD_CODES: dict[str, ErrorCode] = {
    "cells": "bad_cell",
    "fleet": "bad_fleet",
    "options": "bad_options",
    "head_start": "bad_options",
    "teams": "bad_options",
}


class Unreadable(Refusal):
    """A frame that is no command, with its id if that much could be read."""

    def __init__(self, code: ErrorCode, message: str, id: int | None = None) -> None:
        super().__init__(code, message)
        self.id = id


class _Numbered(BaseModel):
    id: Integer


def write_message(message: Message) -> str:
    # A bracket keeps its nulls, so that it reads the same in an `ok` as in the lobby.
    is_terse = isinstance(message, Ok) and not isinstance(message, WholeBracket)
    kind: type = type(message)
    return _adapter(kind).dump_json(message, exclude_none=is_terse).decode()


def read_message(frame: str | bytes) -> Message:
    """The message in a frame, with every string made printable. A bad frame is a ValueError."""
    match fields := from_json(frame):
        case {"type": str(name)} if name in _MESSAGES:
            message: Message = _adapter(_MESSAGES[name]).validate_python(_scrubbed(fields))
            return message
    raise ValueError("not a message of this release")


def read_reply(command: Request[ItsReply], frame: str | bytes) -> ItsReply:
    """The whole of an `ok`, whose other fields only its command can name."""
    kind: type = command.reply
    reply: ItsReply = _adapter(kind).validate_python(_scrubbed(from_json(frame)))
    return reply


def read_hello(frame: str | None) -> Hello:
    advice = f'Start with {{"type":"hello","protocol":{PROTOCOL},"name":"…"}}.'
    try:
        fields = from_json(frame or "")
    except ValueError:
        fields = None
    if not isinstance(fields, dict) or fields.get("type") != "hello":
        raise Unreadable("bad_message", advice, _id_of(frame))
    # Before the other fields, which another version may well spell differently.
    if type(version := fields.get("protocol")) is int and version != PROTOCOL:
        raise Refusal(
            "bad_protocol",
            f"This server speaks protocol {PROTOCOL}, not {str(version)[:9]}. "
            "Get its version of the game from its front page.",
        )
    try:
        return Hello.model_validate(fields)
    except ValidationError as error:
        raise _explain(error, 0, None) from None


def read_command(frame: str | None) -> AnyCommand:
    """The command in a text frame. None stands for a binary frame."""
    if frame is None:
        raise Unreadable("bad_message", "Send JSON in text frames, not binary ones.")
    try:
        command = _commands().validate_json(frame)
    except ValidationError as error:
        raise _explain(error, 1, _id_of(frame)) from None
    if "id" not in command.model_fields_set:
        raise Unreadable("bad_message", "Every command needs an integer id.")
    return command


def command_for(action: Action, **chosen: object) -> AnyCommand:
    """The command that carries out an action, with whatever the player had to choose."""
    return _commands().validate_python({**action.command, **chosen})


def schema() -> str:
    """The JSON Schema of every frame, as kept in docs/protocol.schema.json."""
    sent = TypeAdapter[Any](Hello | AnyCommand)
    replies = dict.fromkeys(it.reply for it in get_args(AnyCommand) if it.reply is not Ok)
    adapters = {"client": sent, "server": TypeAdapter[Any](Message)}
    adapters |= {reply.__name__: TypeAdapter(reply) for reply in replies}
    tops, shared = TypeAdapter.json_schemas([(k, "validation", it) for k, it in adapters.items()])
    definitions = shared["$defs"]
    for reply in replies:
        # One frame cannot show which command it answers, so an `ok` may have any reply's fields.
        definitions["Ok"]["properties"] |= definitions.pop(reply.__name__)["properties"]
    for definition in definitions.values():
        # The models default these two for the sake of Python callers. The wire needs them.
        needed = [name for name in ("type", "id") if name in definition["properties"]]
        for name in needed:
            definition["properties"][name].pop("default", None)
        definition["required"] = sorted({*definition.get("required", ()), *needed})
    definitions["ClientFrame"] = tops["client", "validation"]
    definitions["ServerFrame"] = tops["server", "validation"]
    document = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Battleship wire protocol, version {PROTOCOL}",
        "anyOf": [{"$ref": "#/$defs/ClientFrame"}, {"$ref": "#/$defs/ServerFrame"}],
        "$defs": definitions,
    }
    return json.dumps(document, indent=1) + "\n"


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    if not issubclass(kind, Message):
        raise TypeError(f"{kind.__name__} is not a protocol message")
    return TypeAdapter(kind)


@cache
def _commands() -> TypeAdapter[AnyCommand]:
    return TypeAdapter(Annotated[AnyCommand, Field(discriminator="type")])


def _scrubbed(value: object) -> object:
    if isinstance(value, str):
        return printable(value)
    if isinstance(value, list):
        return [_scrubbed(item) for item in value]
    if isinstance(value, dict):
        return {printable(key): _scrubbed(item) for key, item in value.items()}
    return value


def _id_of(frame: str | None) -> int | None:
    try:
        return _Numbered.model_validate_json(frame or "").id
    except ValidationError:
        return None


def _explain(error: ValidationError, tags: int, id: int | None) -> Unreadable:
    """Pydantic's own text quotes the input, which may be a fleet or a token. This does not."""
    first = error.errors(include_input=False, include_url=False)[0]
    path = [printable(str(part))[:30] for part in first["loc"][tags:]]
    if first["type"].startswith("union_tag"):
        return Unreadable("bad_message", "That is not a type of command this server knows.", id)
    if not path:
        return Unreadable("bad_message", "A frame is one JSON object.", id)
    problem = first["msg"].removeprefix("Value error, ").rstrip(".")
    code = _FIELD_CODES.get(path[0], "bad_message")
    where = "" if code == "bad_cell" and first["type"] == "value_error" else f"{'.'.join(path)}: "
    return Unreadable(code, f"{where}{problem}.", id)


if __name__ == "__main__":
    print(schema(), end="")

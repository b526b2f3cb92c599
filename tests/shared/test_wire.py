"""Reading and writing frames."""

import json
from dataclasses import fields
from random import Random
from typing import get_args

import pytest

from battleship_shared import commands, replies
from battleship_shared.errors import Refusal
from battleship_shared.fleet import Placement
from battleship_shared.messages import Chat, Ok
from battleship_shared.wire import (
    Unreadable,
    read_command,
    read_hello,
    read_message,
    read_reply,
    schema,
    write_message,
)
from tests.support.fuzz import odd_frame

FIRE = {"type": "fire", "id": 7, "game": "KQXT", "turn": 0, "cells": ["D7"]}
HELLO = {"type": "hello", "protocol": 1, "name": "Ada", "token": "t", "password": "p"}


def refusal_of(frame):
    with pytest.raises(Unreadable) as refused:
        read_command(frame)
    return refused.value.code, refused.value.id


@pytest.mark.parametrize("odd", [True, "3", 3.0, 2**70, None])
def test_only_a_plain_integer_is_an_integer(odd):
    assert refusal_of(json.dumps({**FIRE, "turn": odd})) == ("bad_message", 7)
    assert refusal_of(json.dumps({**FIRE, "id": odd})) == ("bad_message", None)
    with pytest.raises(Refusal):
        read_hello(json.dumps({**HELLO, "protocol": odd}))


@pytest.mark.parametrize(
    "frame",
    [None, "", "[]", "null", "{", "[" * 9000, '{"type":"lobby"}', '{"id":' + "9" * 9000 + "}"],
    ids=lambda frame: str(frame)[:16],
)
def test_a_frame_too_broken_for_an_id_is_refused_without_one(frame):
    assert refusal_of(frame) == ("bad_message", None)


def test_a_refusal_names_the_kind_of_field_at_fault():
    assert refusal_of(json.dumps({**FIRE, "cells": ["K4"]})) == ("bad_cell", 7)
    assert refusal_of('{"type":"place","id":1,"game":"X","fleet":[{}]}') == ("bad_fleet", 1)
    assert refusal_of('{"type":"create","id":1,"options":{"no_tuching":1}}') == ("bad_options", 1)


def test_unknown_fields_are_ignored_and_an_unknown_message_is_unreadable():
    assert read_command(json.dumps({**FIRE, "flourish": 1})).turn == 0
    assert read_message('{"type":"ok","id":1,"flourish":1}').id == 1
    with pytest.raises(ValueError, match="release"):
        read_message('{"type":"fireworks"}')


def test_text_from_a_server_is_made_printable():
    line = Chat(game=None, name="a\u202eb", text="\x1b[2J")
    assert read_message(write_message(line)) == Chat(game=None, name="ab", text="[2J")


def test_only_protocol_messages_can_be_written():
    with pytest.raises(TypeError):
        write_message(Placement((0, 0), "across"))


@pytest.mark.parametrize("reader", [read_command, read_hello])
def test_a_fuzzed_frame_is_read_or_gets_a_short_printable_refusal(reader):
    rng, refusals = Random(1), []
    for _ in range(4000):
        try:
            reader(odd_frame(rng) if reader is read_command else odd_frame(rng, [HELLO]))
        except Refusal as refusal:
            refusals.append(refusal.message)
    assert 1000 < len(refusals) < 4000
    assert all(message.isprintable() and len(message) < 200 for message in refusals)


def test_a_reply_is_typed_by_its_command_and_travels_as_a_plain_ok():
    create, opened = commands.Create(id=3), replies.GameOpened("KQXT", id=3)
    frame = write_message(opened)
    assert json.loads(frame) == {"type": "ok", "id": 3, "game": "KQXT"}
    assert read_message(frame) == Ok(id=3)
    assert read_reply(create, frame) == opened
    with pytest.raises(ValueError, match="game"):
        read_reply(create, write_message(Ok(id=3)))


def test_the_schema_of_an_ok_has_room_for_the_reply_of_every_command():
    room = json.loads(schema())["$defs"]["Ok"]["properties"].keys()
    for command in get_args(commands.AnyCommand):
        assert {field.name for field in fields(command.reply)} <= room

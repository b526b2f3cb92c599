"""Codes and names as typed, cut to fit in a command. One that long gets the server's refusal."""

from battleship_shared.text import parse_code

_CODE_LENGTH = 20
_NAME_LENGTH = 99


def typed_code(text: str) -> str:
    return parse_code(text)[:_CODE_LENGTH]


def typed_name(text: str) -> str:
    return text[:_NAME_LENGTH]

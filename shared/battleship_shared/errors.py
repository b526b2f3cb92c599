"""Refusals: a code for programs and a sentence for people."""

from enum import IntEnum
from typing import Literal

ErrorCode = Literal[
    "bad_message",
    "bad_protocol",
    "bad_name",
    "name_taken",
    "wrong_password",
    "bad_link",
    "removed",
    "forgotten",
    "not_admitted",
    "playing_elsewhere",
    "no_such_word",
    "name_required",
    "not_host",
    "rate_limited",
    "limit_reached",
    "storage_failed",
    "server_error",
    "no_such_game",
    "no_such_player",
    "no_such_tournament",
    "bad_options",
    "already_playing",
    "opponent_busy",
    "game_full",
    "not_invited",
    "not_your_game",
    "wrong_phase",
    "bad_fleet",
    "bad_cell",
    "not_your_turn",
    "wrong_turn",
    "wrong_count",
    "already_called",
    "too_soon",
    "not_allowed",
    "not_organiser",
    "too_few_entrants",
]


class Refusal(Exception):
    """Something was asked for and not done. Nothing changed."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Close(IntEnum):
    """WebSocket close codes."""

    REFUSED = 1008
    SILENT = 1011
    REPLACED = 4001
    REMOVED = 4002

"""The names that transport.py borrows from uvicorn are still where it expects them."""

import ast
import inspect

import pytest
import uvicorn

from battleship_server.net import transport

OVERRIDDEN = {
    transport.WebServer: "capture_signals shutdown",
    transport.Http: "connection_made connection_lost on_response_complete handle_websocket_upgrade",
    transport.WebSocket: """handle_connect data_received send_receive_event_to_app handle_ping
        handle_pong handle_cont keepalive_timeout shutdown connection_lost""",
}
ADVICE = f"uvicorn {uvicorn.__version__} has changed. Bring net/transport.py into line with it."


def attributes_of_self(kind, *contexts):
    nodes = ast.walk(ast.parse(inspect.getsource(kind)))
    return {
        node.attr
        for node in nodes
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, contexts)
        if getattr(node.value, "id", "") == "self"
    }


@pytest.mark.parametrize("ours", OVERRIDDEN)
def test_uvicorn_still_has_exactly_the_methods_that_are_overridden(ours):
    shared = {name for name in vars(ours) if name in dir(ours.__base__) and "__" not in name}
    assert shared == set(OVERRIDDEN[ours].split()), ADVICE

    for name in shared:
        both = (list(inspect.signature(getattr(k, name)).parameters) for k in (ours, ours.__base__))
        assert next(both) == next(both), f"{name} takes other arguments. {ADVICE}"


@pytest.mark.parametrize("ours", OVERRIDDEN)
def test_uvicorn_still_has_every_attribute_that_is_used(ours):
    used = {name for name in attributes_of_self(ours, ast.Load, ast.Store) if name[0] != "_"}
    theirs = attributes_of_self(ours.__base__, ast.Store)
    assert used - theirs - set(dir(ours)) == set(), ADVICE

"""Frozen, slotted dataclasses that are quick to define.

`dataclass` compiles each of its methods afresh for every class, and a client defines some forty
before it can show the lobby. Here `==`, `hash` and `repr` are closures, which need no compiling.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, cast, dataclass_transform

Value = TypeVar("Value")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[Value]) -> type[Value]:
    """Behaves as `@dataclass(frozen=True, slots=True)`."""
    return _define(cls, kw_only=False)


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def frozen_kw_only(cls: type[Value]) -> type[Value]:
    """Behaves as `@dataclass(frozen=True, slots=True, kw_only=True)`."""
    return _define(cls, kw_only=True)


def _define(cls: type[Value], *, kw_only: bool) -> type[Value]:
    made: Any = dataclass(cls, frozen=True, slots=True, kw_only=kw_only, eq=False, repr=False)
    compared = [each.name for each in fields(made) if each.compare]
    shown = [each.name for each in fields(made) if each.repr]
    values: Callable[[object], object] = attrgetter(*compared) if compared else lambda _: ()

    def equals(self: object, other: object) -> object:
        return values(self) == values(other) if type(other) is type(self) else NotImplemented

    def describe(self: object) -> str:
        listed = ", ".join(f"{name}={getattr(self, name)!r}" for name in shown)
        return f"{type(self).__qualname__}({listed})"

    made.__eq__, made.__repr__ = equals, describe
    made.__hash__ = lambda self: hash(values(self))
    return cast(type[Value], made)

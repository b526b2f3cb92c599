"""The player's name, preferences and tokens: one JSON file, shared by all of their terminals."""

import json
import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast

from filelock import FileLock
from pydantic import (
    AfterValidator,
    StrictBool,
    StringConstraints,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    WrapValidator,
)
from pydantic_core import PydanticOmit, PydanticUseDefault

from battleship_shared.folders import replace
from battleship_shared.text import printable

VERSION = 1


def _mending(remedy: type[Exception]) -> WrapValidator:
    """A validator that drops or resets a bad value, and adds it to the context's list."""

    def validate(value: object, check: Callable[[object], object], info: ValidationInfo) -> object:
        try:
            return check(value)
        except ValidationError:
            cast(list[object], info.context).append(value)
            raise remedy from None

    return WrapValidator(validate)


def _showable(text: str) -> str:
    if printable(text)[:256] != text:
        raise ValueError(text)
    return text


T = TypeVar("T")
OrDefault = Annotated[T, _mending(PydanticUseDefault)]
OrDropped = Annotated[T, _mending(PydanticOmit)]
Text = OrDropped[Annotated[str, AfterValidator(_showable)]]
Keyword = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)]


@dataclass
class KnownServer:
    """What is kept for one server identity."""

    name: OrDefault[str] = ""
    """The name last played under there, if it is not the usual one."""
    addresses: OrDefault[list[Text]] = field(default_factory=list)
    """Those that the player trusts with the secrets below, the latest first."""
    password: OrDefault[str] = field(default="", repr=False)
    tokens: OrDefault[dict[str, Text]] = field(default_factory=dict, repr=False)


@dataclass
class Saved:
    name: OrDefault[str] = ""
    bell: OrDefault[StrictBool] = True
    always_reveal: OrDefault[StrictBool] = False
    theme: OrDefault[Keyword] = "auto"
    pencil: OrDefault[dict[str, Text]] = field(default_factory=dict)
    """Guesses in the latest games, a character for each cell."""
    servers: OrDefault[dict[str, OrDropped[KnownServer]]] = field(default_factory=dict)
    players: OrDefault[list[Text]] = field(default_factory=list)
    """Who else has played on this computer, besides `name`."""
    tips_given: OrDefault[list[Text]] = field(default_factory=list)
    """Which of the first game's tips have been shown."""
    terms: OrDefault[dict[str, Any]] = field(default_factory=dict)
    """What was last chosen for each kind of game. Its reader checks each value."""


_SAVED = TypeAdapter(Saved)


class Settings:
    """The settings file. What cannot be read or written becomes a warning, never an error."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "settings.json"
        self.saved = Saved()
        self.warnings: list[str] = []
        self.on_warning: Callable[[], None] = lambda: None
        """Called for each new warning, once a client is there to show it."""
        self._told = 0
        self._spare = folder / "settings.last-good"
        self._document: dict[str, Any] = {}
        self._unsaved = False
        self._load()

    def new_warnings(self) -> list[str]:
        fresh, self._told = self.warnings[self._told :], len(self.warnings)
        return fresh

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)
            self.on_warning()

    @contextmanager
    def editing(self) -> Iterator[Saved]:
        """Change the latest of what is on disk, so that two terminals keep each other's tokens."""
        with ExitStack() as held:
            try:
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                held.enter_context(FileLock(self.path.with_suffix(".lock"), timeout=2))
            except OSError as error:
                self._cannot_save(error)
            self._load()
            yield self.saved
            try:
                self._store()
            except OSError as error:
                self._cannot_save(error)

    def _load(self) -> None:
        if self._unsaved:
            return
        try:
            raw = self.path.read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return
        except OSError as error:
            # Writing over a file that could not be read would lose its tokens.
            self._cannot_save(error)
            return
        try:
            # Given bytes, json works out the encoding, and skips a byte order mark.
            document, fault = json.loads(raw), "a value of the wrong kind"
        except (ValueError, RecursionError) as error:
            document, fault = None, f"bad JSON at line {getattr(error, 'lineno', 1)}"
        self._document = document if isinstance(document, dict) else self._last_good()
        bad_values: list[object] = []
        self.saved = _SAVED.validate_python(self._document, context=bad_values)
        if bad_values or self._document is not document:
            self._set_aside(f"Your settings file was damaged ({fault}).")

    def _last_good(self) -> dict[str, Any]:
        """The settings as last saved, so that a slip in an editor does not cost every seat."""
        try:
            return dict(json.loads(self._spare.read_bytes()))
        except (OSError, ValueError, TypeError, RecursionError):
            return {}

    def _set_aside(self, warning: str) -> None:
        copy = self.path.with_name(f"settings-damaged-{time.time_ns() // 1000}.json")
        try:
            shutil.copy(self.path, copy)
            self._store()
        except OSError as error:
            self.warn(f"{warning} What could be recovered is in use.")
            self._cannot_save(error)
        else:
            self.warn(f"{warning} What could be recovered is in use. It was copied to {copy}")

    def _store(self) -> None:
        if self._unsaved:
            return
        # Fields from a later version stay as they are.
        document = {"version": VERSION, **self._document, **asdict(self.saved)}
        target = self.path.resolve()
        draft = target.with_suffix(".new")
        draft.touch(mode=0o600)
        with draft.open("w", encoding="utf-8") as file:
            json.dump(document, file, indent=2)
            file.flush()
            os.fsync(file.fileno())
        shutil.copy(draft, self._spare)
        replace(draft, target)

    def _cannot_save(self, error: OSError) -> None:
        self._unsaved = True
        self.warn(
            f"Settings cannot be saved ({error.strerror or 'locked'}), so you are signed in only "
            "until you quit. Set BATTLESHIP_HOME to a folder you can write to."
        )

"""A loaded world."""

import copy
import hashlib
import json
import os
import sys
import warnings
from collections.abc import Iterable
from types import FrameType
from typing import Any, Self

from . import _native
from ._spelling import Overrides, pairs

FilePath = str | os.PathLike[str]


class SkirmishWarning(UserWarning):
    """A likely mistake in a world, or a reason to distrust an answer."""


def warn(messages: Iterable[str]) -> None:
    """Warns in the name of the first caller outside this package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    for message in messages:
        warnings.warn(message, SkirmishWarning, stacklevel=level)


class World:
    """A YAML file or a bundled world, loaded and checked. It never changes.

    `overrides` maps dotted paths to values, as `--set` does: a string is read as YAML, and None removes a value.
    """

    def __init__(self, source: FilePath, overrides: Overrides | None = None) -> None:
        self._load(os.fspath(source), None, pairs(overrides))

    def _load(self, source: str, text: str | None, overrides: list[tuple[str, str]]) -> None:
        self._recipe = (source, text, overrides)
        self._native = _native.World(source, text, overrides)

    @classmethod
    def parse(cls, yaml: str, overrides: Overrides | None = None) -> Self:
        """A world from its text. It can use the library, but reads no file."""
        world = cls.__new__(cls)
        world._load("world.yaml", yaml, pairs(overrides))
        return world

    def set(self, overrides: Overrides) -> Self:
        """This world with some values changed."""
        return self._changed(pairs(overrides))

    def patch(self, yaml: str) -> Self:
        """This world under the text of a file of overrides, such as the `yaml` that `train` gives."""
        return self._changed(_native.World.read_patch("the patch", yaml))

    def _changed(self, overrides: list[tuple[str, str]]) -> Self:
        source, text, earlier = self._recipe
        world = copy.copy(self)
        world._recipe, world._native = (source, text, earlier + overrides), self._native.changed(overrides)
        return world

    @property
    def name(self) -> str:
        return self._native.name()

    @property
    def teams(self) -> list[str]:
        return self._native.teams()

    def get(self, path: str) -> Any:
        """The value in effect at a dotted path, be it written, inherited or a default."""
        return json.loads(self._native.json_at(path))

    def to_yaml(self) -> str:
        """The world as one file, with its includes and overrides written out."""
        return self._native.to_yaml()

    def __repr__(self) -> str:
        source, _, overrides = self._recipe
        return f"World({source!r}, {dict(overrides)!r})" if overrides else f"World({source!r})"

    def __copy__(self) -> Self:
        world = type(self).__new__(type(self))
        world.__dict__.update(self.__dict__)
        return world

    # It travels as the way to load it, so that the commands in a report are the same in every process.
    def __getstate__(self) -> tuple[tuple[str, str | None, list[tuple[str, str]]], str]:
        return self._recipe, self._digest()

    def __setstate__(self, state: tuple[tuple[str, str | None, list[tuple[str, str]]], str]) -> None:
        recipe, digest = state
        self._load(*recipe)
        if self._digest() != digest:
            raise _native.WorldError(f"{recipe[0]} is not the same here as where this World was pickled")

    def _digest(self) -> str:
        return hashlib.sha256(self.to_yaml().encode()).hexdigest()


WorldLike = World | FilePath


def load(world: WorldLike, *, roster: bool = False) -> _native.World:
    """Warns of the world's likely mistakes. A `roster` is a world whose teams are to be replaced."""
    loaded = (world if isinstance(world, World) else World(world))._native
    warn(loaded.warnings(roster))
    return loaded


def load_all(worlds: WorldLike | Iterable[WorldLike]) -> list[_native.World]:
    loaded = [load(worlds)] if isinstance(worlds, World | str | os.PathLike) else [load(world) for world in worlds]
    if not loaded:
        raise _native.Error("give at least one world")
    return loaded

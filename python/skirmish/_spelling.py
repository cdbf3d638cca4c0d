"""Python's values, spelt as the command line and the world format take them."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from ._native import Error

Overrides = Mapping[str, object]
Names = str | Iterable[str]
Range = str | tuple[float, float]


def as_yaml(value: object) -> str:
    """A string is YAML already, as it is after `--set`."""
    return str(value) if isinstance(value, str) else json.dumps(value, default=_plain, ensure_ascii=False)


def _plain(value: Any) -> object:
    # numpy's scalars and arrays, and pandas' series.
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a world cannot hold {value!r}, which is of type {type(value).__name__}")


def items(argument: str, mapping: Mapping[str, Any]) -> list[tuple[str, Any]]:
    if not isinstance(mapping, Mapping):
        raise TypeError(f"`{argument}` must be a dict, not {type(mapping).__name__}")
    return list(mapping.items())


def only_item(argument: str, mapping: Mapping[str, Any]) -> tuple[str, Any]:
    found = items(argument, mapping)
    if len(found) != 1:
        raise Error(f"`{argument}` must have one entry, not {len(found)}")
    return found[0]


def pairs(overrides: Overrides | None) -> list[tuple[str, str]]:
    return [] if overrides is None else [(path, as_yaml(value)) for path, value in items("overrides", overrides)]


def names(given: Names) -> list[str]:
    """One name is not taken for a list of its letters."""
    return [given] if isinstance(given, str) else list(given)


def spell_range(path: str, bounds: Range) -> str:
    if isinstance(bounds, str):
        return f"{path}={bounds}"
    if not isinstance(bounds, tuple | list) or len(bounds) != 2:
        raise Error(f"the range of `{path}` must be (low, high), not {bounds!r}")
    return f"{path}={as_yaml(bounds[0])}..{as_yaml(bounds[1])}"


def spell_values(path: str, values: str | Iterable[object]) -> str:
    if isinstance(values, str):
        return f"{path}={values}"
    spelt = [as_yaml(value) for value in values]
    if len(spelt) < 2:
        raise Error(f"`{path}` needs at least two values to vary over, not {len(spelt)}")
    for value in spelt:
        if any(mark in value for mark in (",", "=", "..")):
            raise Error(f"`{path}` can vary over numbers and names, but not over {value}")
    return f"{path}={','.join(spelt)}"


def spell_target(target: Mapping[str, float] | None) -> str | None:
    if target is None:
        return None
    figure, value = only_item("target", target)
    return f"{figure}={as_yaml(value)}"

"""The lab's questions that are answered in one piece, and change nothing."""

import json
import os
from collections.abc import Iterable

from . import _native
from ._report import Report, report_of
from ._spelling import Names, names
from ._world import FilePath, WorldLike, load, load_all


def battles(world: WorldLike, *, runs: int, figures: Names = (), seed: int = 1, jobs: int | None = None) -> Report:
    """The same as `run`, but the main table has a row for each battle."""
    answer, lines = _native.battles(_native.Job(seed, runs, jobs, None), load(world), names(figures))
    return report_of(answer, {"battles": [json.loads(line) for line in lines.split("\n") if line]})


def test(worlds: WorldLike | Iterable[WorldLike], *, name: str | None = None, jobs: int | None = None) -> Report:
    """Runs the `tests:` of some worlds, or those with `name` in their names."""
    return report_of(_native.test(_native.Job(1, None, jobs, None), load_all(worlds), name))


# Or pytest would take it for a test, wherever it is imported by name.
test.__dict__["__test__"] = False


def why(
    world: WorldLike,
    *,
    action: str | None = None,
    attack: str | None = None,
    creature: str | None = None,
    unit: str | None = None,
    runs: int | None = None,
    seed: int = 1,
    jobs: int | None = None,
) -> Report:
    """What keeps everybody, one creature or one unit from an action or an attack, over many battles."""
    return report_of(_native.why(_native.Job(seed, runs, jobs, None), load(world), action, attack, creature, unit))


def why_at(world: WorldLike, unit: str, tick: int, *, action: str | None = None, seed: int = 1) -> Report:
    """Explains a unit's last think by a tick of one battle."""
    return report_of(_native.why_at(_native.Job(seed, None, None, None), load(world), unit, tick, action))


def why_in_trace(trace: FilePath, unit: str, tick: int, *, action: str | None = None) -> Report:
    """Explains a unit's last think by a tick of a recorded battle."""
    return report_of(_native.why_in_trace(_native.Job(1, None, None, None), os.fspath(trace), unit, tick, action))


def worth(
    world: WorldLike,
    creatures: Names = (),
    *,
    base: str | None = None,
    count: int = 3,
    most: int = 60,
    runs: int = 100,
    seed: int = 1,
    jobs: int | None = None,
) -> Report:
    """How many of one creature equal one of another, and a cost in points for each. `base` is "NAME=POINTS"."""
    job = _native.Job(seed, runs, jobs, None)
    return report_of(_native.worth(job, load(world, roster=True), names(creatures), base, count, most))

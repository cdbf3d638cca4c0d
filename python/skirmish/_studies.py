"""The lab's questions that can be split among machines.

Battles use the seeds `seed`, `seed + 1` and so on. `runs=None` leaves their number to the question, and `jobs=None`
uses every core. The answer is the same on any number of threads or shards.
"""

import functools
import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Generic, NamedTuple, ParamSpec

from . import _native
from ._report import Report, report_of
from ._spelling import Names, items, names, spell_values
from ._world import WorldLike, load

P = ParamSpec("P")


class _Plan(NamedTuple):
    seed: int
    runs: int | None
    jobs: int | None
    ask: Callable[[_native.Job], _native.Study]

    def study(self, shard: tuple[int, int] | None) -> _native.Study:
        return self.ask(_native.Job(self.seed, self.runs, self.jobs, shard))


class Splittable(Generic[P]):
    """A question that is called like a function, and that also has `shard`."""

    def __init__(self, plan: Callable[P, _Plan]) -> None:
        self._plan = plan
        functools.update_wrapper(self, plan)
        self.__signature__ = inspect.signature(plan).replace(return_annotation=Report)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Report:
        return report_of(self._plan(*args, **kwargs).study(None).report())

    def shard(self, number: int, of: int, /, *args: P.args, **kwargs: P.kwargs) -> str:
        """Runs part `number`, from 1, of `of`. It gives what `--shard` prints, for `merge`."""
        return self._plan(*args, **kwargs).study((number, of)).to_shard()

    def __reduce__(self) -> str:
        # Pickled by name, as a function is.
        return self._plan.__name__


@Splittable
def run(
    world: WorldLike,
    *,
    runs: int | None = None,
    precision: float | None = None,
    figures: Names = (),
    seed: int = 1,
    jobs: int | None = None,
) -> _Plan:
    """Counts `runs` battles (default 1), or as many as make the outcomes' intervals as tight as `precision`."""
    return _Plan(seed, runs, jobs, lambda job: _native.run(job, load(world), names(figures), precision))


@Splittable
def compare(
    a: WorldLike, b: WorldLike, *, runs: int | None = None, figures: Names = (), seed: int = 1, jobs: int | None = None
) -> _Plan:
    """What differs between two worlds, fought on the same seeds."""
    return _Plan(seed, runs, jobs, lambda job: _native.compare(job, load(a), load(b), names(figures)))


@Splittable
def doctor(world: WorldLike, *, runs: int | None = None, seed: int = 1, jobs: int | None = None) -> _Plan:
    """Looks for stupid behaviour."""
    return _Plan(seed, runs, jobs, lambda job: _native.doctor(job, load(world)))


@Splittable
def sweep(
    world: WorldLike,
    vary: Mapping[str, str | Iterable[object]],
    *,
    runs: int | None = None,
    figures: Names = (),
    seed: int = 1,
    jobs: int | None = None,
) -> _Plan:
    """Figures over one or two paths. Each has a list of values, or a range such as "300..600:4"."""
    axes = [spell_values(path, values) for path, values in items("vary", vary)]
    return _Plan(seed, runs, jobs, lambda job: _native.sweep(job, load(world), axes, names(figures)))


@Splittable
def rank(
    world: WorldLike,
    paths: Names = (),
    *,
    step: float = 0.1,
    figure: str | None = None,
    runs: int | None = None,
    seed: int = 1,
    jobs: int | None = None,
) -> _Plan:
    """Which numbers under `paths` move a figure most, when each goes down and up by the share `step`."""
    return _Plan(seed, runs, jobs, lambda job: _native.rank(job, load(world), names(paths), step, figure))


@Splittable
def matrix(
    world: WorldLike,
    creatures: Names = (),
    *,
    count: int = 1,
    runs: int | None = None,
    seed: int = 1,
    jobs: int | None = None,
) -> _Plan:
    """Fights every creature against every other, `count` a side. "guard:3" gives one a count of its own."""
    return _Plan(seed, runs, jobs, lambda job: _native.matrix(job, load(world, roster=True), names(creatures), count))


def merge(shards: Iterable[str]) -> Report:
    """Puts together the texts of all the shards of one job, in any order."""
    return report_of(_native.merge(names(shards)))

"""The lab's questions that search for a better or a smaller world. None of them writes a file."""

from collections.abc import Iterable, Mapping

from . import _native
from ._report import Report, report_of
from ._spelling import Names, Overrides, Range, names, only_item, pairs, spell_range, spell_target
from ._world import WorldLike, load, load_all


def tune(
    world: WorldLike,
    vary: Mapping[str, Range],
    *,
    target: Mapping[str, float] | None = None,
    test: str | None = None,
    tolerance: float | None = None,
    runs: int = 20_000,
    seed: int = 1,
    jobs: int | None = None,
) -> Report:
    """Searches one path, within (low, high), for where one figure meets its target. `data["value"]` has it."""
    job, bounds = _native.Job(seed, runs, jobs, None), spell_range(*only_item("vary", vary))
    return report_of(_native.tune(job, load(world), bounds, spell_target(target), test, tolerance))


def train(
    worlds: WorldLike | Iterable[WorldLike],
    vary: Mapping[str, Range] | Names,
    *,
    maximise: str | None = None,
    minimise: str | None = None,
    target: Mapping[str, float] | None = None,
    variants: Iterable[Overrides] = (),
    keep_tests: bool = True,
    generations: int = 30,
    population: int | None = None,
    runs: int = 40,
    confirm: int = 1000,
    seed: int = 1,
    jobs: int | None = None,
) -> Report:
    """Searches many values at once. A path may have wildcards, and without a range goes from half to twice.

    If a gain is confirmed, the report's `yaml` has the values, for `World.patch`.
    """
    plan: _native.TrainingPlan = {
        "vary": [spell_range(*entry) for entry in vary.items()] if isinstance(vary, Mapping) else names(vary),
        "maximise": maximise,
        "minimise": minimise,
        "target": spell_target(target),
        "variants": [";".join(f"{path}={value}" for path, value in pairs(variant)) for variant in variants],
        "keep_tests": keep_tests,
        "generations": generations,
        "population": population,
        "confirm": confirm,
    }
    return report_of(_native.train(_native.Job(seed, runs, jobs, None), load_all(worlds), plan))


def shrink(
    world: WorldLike,
    *,
    test: str | None = None,
    finding: str | None = None,
    runs: int | None = None,
    seed: int = 1,
    jobs: int | None = None,
) -> Report:
    """The smallest world that still fails a test, or still has a finding of `doctor`. The report's `yaml` has it.

    `runs` and `seed` are for a finding: a test has its own.
    """
    return report_of(_native.shrink(_native.Job(seed, runs, jobs, None), load(world), test, finding))

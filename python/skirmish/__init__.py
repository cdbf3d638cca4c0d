"""Skirmish, a combat AI sandbox: its balance lab, a learning environment, and its brains for your own game."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from . import _native
from ._batch import BatchEnv, BatchStep
from ._hosted import Attack, Carried, Command, HostedBattle, Unit, UnitId, Wall
from ._inquiries import battles, test, why, why_at, why_in_trace, worth
from ._native import Error, WorldError, bundled_worlds
from ._report import Report
from ._searches import shrink, train, tune
from ._studies import compare, doctor, matrix, merge, rank, run, sweep
from ._world import SkirmishWarning, World, WorldLike

if TYPE_CHECKING:
    from .pettingzoo import ParallelEnv

__version__: str = _native.VERSION

__all__ = [
    "Attack",
    "BatchEnv",
    "BatchStep",
    "Carried",
    "Command",
    "Error",
    "HostedBattle",
    "Report",
    "SkirmishWarning",
    "Unit",
    "UnitId",
    "Wall",
    "World",
    "WorldError",
    "battles",
    "bundled_worlds",
    "compare",
    "doctor",
    "matrix",
    "merge",
    "parallel_env",
    "rank",
    "run",
    "shrink",
    "sweep",
    "test",
    "train",
    "tune",
    "why",
    "why_at",
    "why_in_trace",
    "worth",
]


def parallel_env(
    world: WorldLike, teams: Sequence[str], *, step_seconds: float | None = None, damage_reward: float = 1.0
) -> "ParallelEnv":
    """A PettingZoo environment in which the units of `teams` learn, and all others use their brains.

    A step lasts `step_seconds`, by default the time between a brain's thinks. A team earns 1 for winning, and
    `damage_reward` for taking all of its enemies' health.
    """
    # Late, since PettingZoo is optional.
    from .pettingzoo import ParallelEnv

    return ParallelEnv(world, teams, step_seconds=step_seconds, damage_reward=damage_reward)

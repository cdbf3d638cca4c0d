"""Many battles, stepped together into numpy arrays."""

import os
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._spelling import names
from ._world import FilePath, WorldLike, load


class BatchStep(NamedTuple):
    """What a step came to. Its arrays are new, and are yours to keep."""

    observations: NDArray[np.float32]
    """(battles, agents, features). All zeros for an agent that is not alive."""
    masks: NDArray[np.bool_]
    """(battles, agents, actions): which it may take next. Action 0, to wait, is never masked."""
    alive: NDArray[np.bool_]
    """(battles, agents): it has entered, and has neither died nor escaped."""
    rewards: NDArray[np.float32]
    """(battles, agents): what its team earned, whether or not it is alive."""
    refused: NDArray[np.bool_]
    """(battles, agents): its action was masked, so it waited."""
    terminated: NDArray[np.bool_]
    """(battles,): the battle was won or drawn."""
    truncated: NDArray[np.bool_]
    """(battles,): it ran out of time, or came to a stalemate."""
    winners: NDArray[np.int32]
    """(battles,): the winner's place in the world's teams, or else -1. An alliance goes by its first team."""


def checked_actions(actions: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.int64]:
    array = np.asarray(actions)
    if array.dtype.kind not in "iu":
        raise TypeError(f"actions must be whole numbers, not {array.dtype}")
    if array.shape != shape:
        raise _native.Error(f"the actions must have the shape {shape}, not {array.shape}")
    return array.astype(np.int64, copy=False)


class BatchEnv:
    """Many battles in which the units of `teams` learn, stepped on `jobs` threads without the GIL.

    A battle that ends is replaced at once: that step has the rewards and the ending of the old episode, and the
    observations, masks and `alive` of the new. The other arguments are those of `parallel_env`.
    """

    def __init__(
        self,
        world: WorldLike,
        teams: Sequence[str],
        battles: int,
        *,
        step_seconds: float | None = None,
        damage_reward: float = 1.0,
        jobs: int | None = None,
    ) -> None:
        plan: _native.EpisodePlan = {
            "teams": names(teams),
            "step_seconds": step_seconds,
            "damage_reward": damage_reward,
            "battles": battles,
            "restarts": True,
            "jobs": jobs,
        }
        self._episodes = _native.Episodes(load(world), plan)
        self._shape = (battles, len(self._episodes.agents()))
        self.battles = battles
        self.agents = [name for name, _ in self._episodes.agents()]
        self.team_of = dict(self._episodes.agents())
        self.feature_names = self._episodes.feature_names()
        self.action_names = self._episodes.action_names()
        self.step_seconds = self._episodes.step_seconds()

    @property
    def seeds(self) -> list[int]:
        """Those of the battles under way."""
        return self._episodes.seeds()

    def reset(self, seed: int = 1) -> BatchStep:
        """Begins every battle afresh. Battle `i` plays the seeds `seed + i`, `seed + i + battles` and so on."""
        return BatchStep._make(self._episodes.reset(seed))

    def step(self, actions: ArrayLike) -> BatchStep:
        """Takes whole numbers in the shape (battles, agents)."""
        return BatchStep._make(self._episodes.step(checked_actions(actions, self._shape)))

    def save_trace(self, path: FilePath, battle: int, *, finished: bool = True) -> None:
        """Writes the last episode that `finished` in one battle's place, or else the one under way there."""
        self._episodes.save_trace(os.fspath(path), battle, finished)

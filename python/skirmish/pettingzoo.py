"""The learning environment under PettingZoo's parallel API."""

import operator
import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._batch import BatchStep
from ._spelling import names
from ._world import FilePath, WorldLike, load

try:
    import pettingzoo
    from gymnasium import spaces
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("`parallel_env` needs PettingZoo: pip install pettingzoo. `BatchEnv` does not") from error

__all__ = ["Observation", "ParallelEnv"]

Observation = dict[str, NDArray[Any]]
_Infos = dict[str, dict[str, Any]]
_SEEDS = 2**64


class ParallelEnv(pettingzoo.ParallelEnv[str, Observation, Any]):
    """One battle at a time: see `skirmish.parallel_env`. An agent is a unit, and goes by its name."""

    metadata = {"name": "skirmish_v0", "render_modes": [], "is_parallelizable": True}
    render_mode = None

    def __init__(
        self, world: WorldLike, teams: Sequence[str], *, step_seconds: float | None = None, damage_reward: float = 1.0
    ) -> None:
        plan: _native.EpisodePlan = {
            "teams": names(teams),
            "step_seconds": step_seconds,
            "damage_reward": damage_reward,
            "battles": 1,
            "restarts": False,
            "jobs": 1,
        }
        loaded = load(world)
        self._episodes, self._teams = _native.Episodes(loaded, plan), loaded.teams()
        self._next_seed = 1
        self._is_under_way = False
        self.team_of = dict(self._episodes.agents())
        self.possible_agents = list(self.team_of)
        self.agents: list[str] = []
        self._places = {agent: place for place, agent in enumerate(self.possible_agents)}
        self.feature_names = self._episodes.feature_names()
        self.action_names = self._episodes.action_names()
        self.step_seconds = self._episodes.step_seconds()
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents}

    def _new_observation_space(self) -> spaces.Space[Any]:
        features = spaces.Box(-np.inf, np.inf, (len(self.feature_names),), np.float32)
        return spaces.Dict(observation=features, action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8))

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], _Infos]:
        """Begins the battle of `seed`, or else of the one after the last, from 1. There are no `options`."""
        seed = self._next_seed if seed is None else operator.index(seed)
        step = BatchStep._make(self._episodes.reset(seed))
        self._next_seed, self._is_under_way = (seed + 1) % _SEEDS, True
        self.agents = self._alive(step)
        return {agent: self._observation(step, agent) for agent in self.agents}, {agent: {} for agent in self.agents}

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], _Infos]:
        """Takes an action for each of `agents`. An info says whether it was `refused`, and at the end the `winner`."""
        if not self._is_under_way:
            raise _native.Error("no episode is under way: call `reset`")
        step = BatchStep._make(self._episodes.step(self._in_order(actions)[np.newaxis]))
        is_over = bool(step.terminated[0] or step.truncated[0])
        alive = self._alive(step)
        told = self.agents if is_over else list(dict.fromkeys(self.agents + alive))
        self.agents, self._is_under_way = [] if is_over else alive, not is_over
        ending = {"winner": self._teams[step.winners[0]] if step.winners[0] >= 0 else None} if is_over else {}
        places = {agent: self._places[agent] for agent in told}
        terminated = {agent: bool(step.terminated[0] or not step.alive[0, at]) for agent, at in places.items()}
        return (
            {agent: self._observation(step, agent) for agent in told},
            {agent: float(step.rewards[0, at]) for agent, at in places.items()},
            terminated,
            {agent: is_over and not terminated[agent] for agent in told},
            {agent: {"refused": bool(step.refused[0, at])} | ending for agent, at in places.items()},
        )

    def save_trace(self, path: FilePath) -> None:
        """Writes the episode since the last reset, finished or not, for `skirmish view` and `skirmish replay`."""
        self._episodes.save_trace(os.fspath(path), 0, False)

    def _in_order(self, actions: Mapping[str, Any]) -> NDArray[np.int64]:
        if unknown := [agent for agent in actions if agent not in self._places]:
            raise _native.Error(f"there is no agent called {unknown[0]!r}")
        ordered = np.zeros(len(self.possible_agents), np.int64)
        for agent in self.agents:
            if agent not in actions:
                raise _native.Error(f"{agent} was given no action")
            try:
                ordered[self._places[agent]] = operator.index(actions[agent])
            except (TypeError, OverflowError):
                raise _native.Error(f"{agent} was given {actions[agent]!r}, which is no action's number") from None
        return ordered

    def _alive(self, step: BatchStep) -> list[str]:
        return [self.possible_agents[place] for place in np.flatnonzero(step.alive[0])]

    def _observation(self, step: BatchStep, agent: str) -> Observation:
        place = self._places[agent]
        return {"observation": step.observations[0, place], "action_mask": step.masks[0, place].view(np.int8)}

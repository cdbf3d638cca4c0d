"""Trains five marines to fight five of Skirmish's, with sb3-contrib's MaskablePPO. Fails unless they beat random play.

All five share one policy, and each acts on what it perceives. The library sees each of them as an environment.
"""

import argparse
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

import skirmish

WORLD = skirmish.World("marines", {"teams.right.spawn.0.count": 5})
TEAM = "left"
# Far above any that training gets to.
FRESH_SEED = 10**9

Policy = Callable[[NDArray[np.float32], NDArray[np.bool_]], NDArray[np.integer[Any]]]


class AgentsAsEnvs(VecEnv):  # type: ignore[misc, unused-ignore]
    """A fallen marine waits out its battle, and goes on sharing its team's reward."""

    render_mode = None

    def __init__(self, batch: skirmish.BatchEnv) -> None:
        self.batch, self.last = batch, batch.reset()
        self.actions: NDArray[Any] = np.zeros(0)
        features = spaces.Box(-np.inf, np.inf, (len(batch.feature_names),), np.float32)
        super().__init__(self.last.alive.size, features, spaces.Discrete(len(batch.action_names)))

    def reset(self) -> NDArray[np.float32]:
        self.last = self.batch.reset()
        return self.last.observations.reshape(self.num_envs, -1)

    def step_async(self, actions: NDArray[Any]) -> None:
        self.actions = actions.reshape(self.last.alive.shape)

    def step_wait(self) -> tuple[NDArray[np.float32], NDArray[np.float32], NDArray[np.bool_], list[dict[str, Any]]]:
        step = self.last = self.batch.step(self.actions)
        dones = np.repeat(step.terminated | step.truncated, len(self.batch.agents))
        return step.observations.reshape(self.num_envs, -1), step.rewards.ravel(), dones, [{} for _ in dones]

    def action_masks(self) -> NDArray[np.bool_]:
        return self.last.masks.reshape(self.num_envs, -1)

    # What follows is how the library reaches into its environments.
    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> list[Any]:
        return list(getattr(self, method_name)(*args, **kwargs))

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self, attr_name)] * self.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self, attr_name, value)

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False] * self.num_envs

    def close(self) -> None:
        pass


def evaluate(policy: Policy, battles: int, trace: str | None = None) -> NDArray[np.bool_]:
    """Whether it wins each of some fresh seeds. Only the first episode in each place counts."""
    batch = skirmish.BatchEnv(WORLD, [TEAM], battles)
    step, won, going = batch.reset(FRESH_SEED), np.zeros(battles, bool), np.ones(battles, bool)
    while going.any():
        agents = step.alive.size
        actions = policy(step.observations.reshape(agents, -1), step.masks.reshape(agents, -1))
        step = batch.step(actions.reshape(step.alive.shape))
        won |= going & (step.winners == WORLD.teams.index(TEAM))
        going &= ~(step.terminated | step.truncated)
    if trace:
        batch.save_trace(trace, 0)
    return won


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1_000_000, help="counted for each marine")
    parser.add_argument("--battles", type=int, default=1000, help="to judge each policy by")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--trace", help="a file to save a battle of the trained policy in")
    arguments = parser.parse_args()
    # A network this small gains nothing from more.
    torch.set_num_threads(1)

    envs = AgentsAsEnvs(skirmish.BatchEnv(WORLD, [TEAM], 64, jobs=1))
    model = MaskablePPO(
        "MlpPolicy",
        envs,
        n_steps=32,
        batch_size=1024,
        n_epochs=4,
        learning_rate=1e-3,
        seed=arguments.seed,
        device="cpu",
    )
    start = time.process_time()
    model.learn(arguments.steps)
    print(f"Trained for {time.process_time() - start:.0f} s of processor time.")

    luck = np.random.default_rng(arguments.seed)
    random = evaluate(lambda _, masks: (luck.random(masks.shape) * masks).argmax(-1), arguments.battles)
    trained = evaluate(
        lambda seen, masks: model.predict(seen, action_masks=masks, deterministic=True)[0],
        arguments.battles,
        arguments.trace,
    )
    brain = skirmish.run(WORLD, runs=arguments.battles, seed=FRESH_SEED).data["wins"][TEAM]
    print(f"Of {arguments.battles} fresh battles: random play wins {random.sum()}, the trained policy {trained.sum()},")
    print(f"and the marines' own brain {brain}.")
    gains = trained.astype(float) - random
    if gains.mean() <= 1.96 * gains.std(ddof=1) / np.sqrt(len(gains)):
        sys.exit("That is no better than random play, beyond luck.")


if __name__ == "__main__":
    main()

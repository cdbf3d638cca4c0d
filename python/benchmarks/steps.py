"""Steps a second of `BatchEnv` on `marines`, against JaxMARL's SMAX on `5m_vs_6m`. Fails under twice as many.

A step is half a second of one battle, with the observations, masks and rewards of its five learners, and a new battle
when it ends. The six use each simulator's own heuristic. The policy is timed too, and is the same in both. All of
it runs on one core, in turns, and is counted in processor time. Each contender's best round counts.

SMAX is tried both a step at a time and with a whole rollout compiled, which Skirmish has no match for, and both
simulators at several sizes of batch. Compiling is not timed.
"""

import argparse
import os
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

import skirmish

REQUIRED_RATIO = 2.0
STEP_SECONDS = 0.5
ROLLOUT = 16

# Does some steps, and says how many.
Work = Callable[[], int]


def preferences(actions: int, attacks: list[int], east: int) -> Any:
    """The policy takes the allowed action that this rates highest: it shoots if it can, and else walks east."""
    ratings = np.ones(actions, np.uint8)
    ratings[east], ratings[attacks] = 2, 3
    return ratings


def skirmish_steps(battles: int) -> Work:
    env = skirmish.BatchEnv("marines", ["left"], battles, step_seconds=STEP_SECONDS, jobs=1)
    attacks = [action for action, name in enumerate(env.action_names) if "enemy" in name]
    ratings = preferences(len(env.action_names), attacks, env.action_names.index("walk east"))
    step = env.reset()

    def work() -> int:
        nonlocal step
        for _ in range(ROLLOUT):
            step = env.step((step.masks * ratings).argmax(-1))
        return battles * ROLLOUT

    return work


def smax_steps(battles: int, *, whole_rollout: bool) -> Work:
    import jax
    from jaxmarl.environments.smax import HeuristicEnemySMAX, map_name_to_scenario

    env = HeuristicEnemySMAX(scenario=map_name_to_scenario("5m_vs_6m"))
    assert env.time_per_step * env.world_steps_per_env_step == STEP_SECONDS
    ratings = preferences(env.num_ally_actions, list(range(env.num_movement_actions, env.num_ally_actions)), east=1)

    def step(carry: Any, _: None = None) -> tuple[Any, Any]:
        key, state, masks = carry
        key, step_key = jax.random.split(key)
        actions = {agent: (masks[agent] * ratings).argmax() for agent in env.agents}
        observations, state, rewards, dones, _ = env.step(step_key, state, actions)
        masks = env.get_avail_actions(state)
        return (key, state, masks), ([observations[agent] for agent in env.agents], masks, rewards, dones)

    def begin(key: Any) -> Any:
        state = env.reset(key)[1]
        return key, state, env.get_avail_actions(state)

    def rollout(carry: Any) -> tuple[Any, Any]:
        return jax.lax.scan(jax.vmap(step), carry, length=ROLLOUT)  # type: ignore[no-any-return, unused-ignore]

    carry = jax.jit(jax.vmap(begin))(jax.random.split(jax.random.key(1), battles))
    advance = jax.jit(rollout if whole_rollout else jax.vmap(step))

    def work() -> int:
        nonlocal carry
        for _ in range(1 if whole_rollout else ROLLOUT):
            carry, seen = advance(carry)
        jax.block_until_ready((carry, seen))
        return battles * ROLLOUT

    return work


def steps_a_second(work: Work, seconds: float) -> float:
    steps, start = 0, time.process_time()
    while (elapsed := time.process_time() - start) < seconds:
        steps += work()
    return steps / elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batches", type=int, nargs="+", default=[4, 8, 16, 32, 64])
    parser.add_argument("--rounds", type=int, default=12)
    parser.add_argument("--seconds", type=float, default=0.2, help="for each contender in each round")
    arguments = parser.parse_args()
    # JAX sizes its thread pools as it loads, which is why it is imported late.
    os.environ["JAX_PLATFORMS"] = "cpu"
    if sys.platform == "linux":
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    # Made first, so that the battles are not strewn over the holes that JAX's compiler leaves in the heap.
    contenders = {("Skirmish", battles): skirmish_steps(battles) for battles in arguments.batches}
    for battles in arguments.batches:
        contenders["SMAX, by the step", battles] = smax_steps(battles, whole_rollout=False)
        contenders["SMAX, by the rollout", battles] = smax_steps(battles, whole_rollout=True)
    for work in contenders.values():
        # To compile, and to spread the battles over their stages.
        for _ in range(3):
            work()
    best = dict.fromkeys(contenders, 0.0)
    for _ in range(arguments.rounds):
        for contender, work in contenders.items():
            best[contender] = max(best[contender], steps_a_second(work, arguments.seconds))

    print(f"{'':22}{'batch':>6}{'steps a second':>16}")
    for (name, battles), speed in sorted(best.items()):
        print(f"{name:22}{battles:6}{speed:16,.0f}")
    ours = max(speed for (name, _), speed in best.items() if name == "Skirmish")
    theirs = max(speed for (name, _), speed in best.items() if name != "Skirmish")
    print(f"Best against best: {ours / theirs:.2f} times")
    if ours < REQUIRED_RATIO * theirs:
        sys.exit(f"That is under the {REQUIRED_RATIO} times that are required.")


if __name__ == "__main__":
    main()

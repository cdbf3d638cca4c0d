"""The batched environment."""

import multiprocessing
import sys
import threading

import numpy as np
import pytest
from conftest import Command, records
from numpy.typing import NDArray

import skirmish


def last_allowed(masks: NDArray[np.bool_]) -> NDArray[np.intp]:
    return np.asarray((masks * np.arange(masks.shape[-1])).argmax(-1))


def test_each_battle_is_the_parallel_envs_episode_of_its_seed(command: Command) -> None:
    batch, single = skirmish.BatchEnv("marines", ["left"], 3), skirmish.parallel_env("marines", ["left"])
    step, (observations, _) = batch.reset(seed=10), single.reset(seed=12)
    assert step.observations.shape == (3, 5, len(batch.feature_names)) and batch.agents == single.possible_agents
    while single.agents:
        assert [agent for agent, alive in zip(batch.agents, step.alive[2], strict=True) if alive] == single.agents
        for agent in single.agents:
            assert np.array_equal(step.observations[2, batch.agents.index(agent)], observations[agent]["observation"])
        actions = last_allowed(step.masks)
        observations, rewards, *_ = single.step(dict(zip(batch.agents, actions[2], strict=True)))
        step = batch.step(actions)
        assert set(rewards.values()) == set(step.rewards[2].tolist())
    assert step.terminated[2] and step.winners[2] == 1 and step.alive[2].all() and batch.seeds[2] == 15

    batch.save_trace("batch.jsonl", 2)
    single.save_trace("single.jsonl")
    assert records("batch.jsonl") == records("single.jsonl")
    command("replay batch.jsonl --verify")


def test_a_step_leaves_earlier_arrays_alone() -> None:
    env = skirmish.BatchEnv("marines", ["left"], 2)
    first = env.reset().observations
    kept = first.copy()
    second = env.step(np.ones((5, 2), np.uint8).T).observations
    assert np.array_equal(first, kept) and not np.array_equal(first, second)


def test_python_goes_on_during_a_step() -> None:
    env, actions = skirmish.BatchEnv("marines", ["left"], 64, jobs=1), np.zeros((64, 5), np.int64)
    env.reset()
    may_run, has_run = threading.Lock(), threading.Event()

    def run_when_let() -> None:
        with may_run:
            has_run.set()

    interval = sys.getswitchinterval()
    # No thread is now made to give up the GIL, so the other runs only if a step lets go of it.
    sys.setswitchinterval(1e6)
    try:
        with may_run:
            threading.Thread(target=run_when_let).start()
        for _ in range(2000):
            if not has_run.is_set():
                env.step(actions)
        assert has_run.is_set()
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks by default")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_forked_process_can_go_on_with_it() -> None:
    env = skirmish.BatchEnv("marines", ["left"], 4)
    env.reset()
    child = multiprocessing.get_context("fork").Process(target=env.step, args=(np.zeros((4, 5), int),), daemon=True)
    child.start()
    # The limit only turns a hang into a failure.
    child.join(300)
    assert child.exitcode == 0


def test_a_mistake_is_named() -> None:
    for battles in 0, -1, 10**12:
        with pytest.raises(skirmish.Error, match="from 1 to"):
            skirmish.BatchEnv("marines", ["left"], battles)
    with pytest.raises(skirmish.Error, match="damage reward"):
        skirmish.BatchEnv("marines", ["left"], 1, damage_reward=float("nan"))
    env = skirmish.BatchEnv("marines", ["left"], 2)
    with pytest.raises(skirmish.Error, match="call `reset`"):
        env.step(np.zeros((2, 5), int))
    env.reset()
    with pytest.raises(skirmish.Error, match=r"shape \(2, 5\), not \(5, 2\)"):
        env.step(np.zeros((5, 2), int))
    with pytest.raises(TypeError, match="whole numbers"):
        env.step(np.zeros((2, 5)))
    with pytest.raises(skirmish.Error, match="marine-1 in battle 0 was given action -1"):
        env.step(np.full((2, 5), -1))
    with pytest.raises(skirmish.Error, match="`battle` must be from 0 to 1"):
        env.save_trace("episode.jsonl", 2)

"""The PettingZoo environment."""

from typing import Any

import numpy as np
import pytest
from conftest import Command, records
from pettingzoo.test.parallel_test import parallel_api_test
from pettingzoo.test.seed_test import parallel_seed_test

import skirmish
from skirmish.pettingzoo import Observation, ParallelEnv

# Plain fights, both sides at once, waves, a wave that may never come, and summons.
SEATS = [
    ("marines", ["left"]),
    ("marines", ["left", "right"]),
    ("ambush", ["watch"]),
    ("siege", ["horde"]),
    ("heist", ["watch"]),
    ("dragon", skirmish.World("dragon").teams),
]


def fight(env: ParallelEnv, observations: dict[str, Observation]) -> dict[str, int]:
    """Shoots the nearest enemy if it can, and else walks east."""
    east, fire = env.action_names.index("walk east"), env.action_names.index("rifle.fire enemy0")
    return {agent: fire if observations[agent]["action_mask"][fire] else east for agent in env.agents}


# PettingZoo allows it, but remarks on an episode that ends before a wave has come. Any other remark fails.
@pytest.mark.filterwarnings("error", "ignore:No agents present but not all possible_agents")
@pytest.mark.parametrize(("world", "teams"), SEATS)
def test_pettingzoo_accepts_it(world: str, teams: list[str]) -> None:
    def new_env() -> ParallelEnv:
        env = skirmish.parallel_env(world, teams=teams, step_seconds=0.5)
        for number, agent in enumerate(env.possible_agents):
            env.action_space(agent).seed(number)
        return env

    parallel_api_test(new_env(), num_cycles=1000)
    parallel_seed_test(new_env)  # type: ignore[no-untyped-call]


@pytest.mark.filterwarnings("ignore::skirmish.SkirmishWarning")
@pytest.mark.parametrize("name", skirmish.bundled_worlds())
def test_every_bundled_world_gives_observations_in_its_spaces(name: str) -> None:
    world = skirmish.World(name)
    env = skirmish.parallel_env(world, teams=world.teams[:1])
    env.reset()
    observations = env.step(dict.fromkeys(env.agents, 1))[0]
    assert observations and all(seen in env.observation_space(agent) for agent, seen in observations.items())


def test_an_episode_ends_with_a_winner_and_is_saved_as_it_was_played(command: Command) -> None:
    env = skirmish.parallel_env(skirmish.World("marines", {"teams.left.spawn.0.count": 12}), teams=["left"])
    observations, _ = env.reset(seed=5)
    earned, health = dict.fromkeys(env.agents, 0.0), env.feature_names.index("self.health")
    infos: dict[str, Any] = {}
    while env.agents:
        observations, rewards, terminated, truncated, infos = env.step(fight(env, observations))
        earned |= {agent: earned[agent] + reward for agent, reward in rewards.items()}
    assert all(terminated.values()) and not any(truncated.values())
    assert all(info["winner"] == "left" and earned[agent] == pytest.approx(2) for agent, info in infos.items())

    env.save_trace("episode.jsonl")
    assert "left" in command("replay episode.jsonl")
    command("replay episode.jsonl --verify")
    last = [record for record in records("episode.jsonl") if record["type"] == "frame"][-1]
    recorded = {unit["name"]: unit["health"] / 45 for unit in last["units"] if unit["name"] in observations}
    assert recorded == {agent: pytest.approx(seen["observation"][health]) for agent, seen in observations.items()}


def test_time_running_out_truncates() -> None:
    env = skirmish.parallel_env(skirmish.World("marines", {"time_limit": 0.5}), teams=["left"])
    env.reset()
    _, _, terminated, truncated, infos = env.step(dict.fromkeys(env.agents, 0))
    assert not any(terminated.values()) and list(truncated.values()) == [True] * 5
    assert env.agents == [] and infos["marine-1"] == {"refused": False, "winner": None}


def test_a_reset_with_no_seed_takes_the_next() -> None:
    env = skirmish.parallel_env("marines", teams=["left"])
    first, second, again = (env.reset(seed)[0]["marine-1"]["observation"] for seed in (8, None, 9))
    assert np.array_equal(second, again) and not np.array_equal(first, second)


def test_a_masked_action_is_refused_and_a_mistake_is_named() -> None:
    env = skirmish.parallel_env("marines", teams=["left"])
    with pytest.raises(skirmish.Error, match="call `reset`"):
        env.step({})
    env.reset()
    waiting = dict.fromkeys(env.agents, 0)
    infos = env.step(waiting | {"marine-2": env.action_names.index("rifle.fire enemy0")})[4]
    assert [agent for agent, info in infos.items() if info["refused"]] == ["marine-2"]
    mistakes: list[tuple[dict[str, Any], str]] = [
        ({}, "marine-1 was given no action"),
        (waiting | {"marine-9": 0}, "no agent called 'marine-9'"),
        (waiting | {"marine-2": 999}, "marine-2 was given action 999"),
        (waiting | {"marine-2": 1.5}, "marine-2 was given 1.5"),
        (waiting | {"marine-2": 2**70}, "marine-2 was given"),
    ]
    for actions, message in mistakes:
        with pytest.raises(skirmish.Error, match=message):
            env.step(actions)
    with pytest.raises(skirmish.Error, match="nowhere"):
        env.save_trace("nowhere/episode.jsonl")
    with pytest.raises(skirmish.Error, match="did you mean `left`"):
        skirmish.parallel_env("marines", teams=["lft"])

"""Times MAgent2's battle_v4 with 10,082 agents on one core, and prints one line of JSON.

Each side charges the other's centre and attacks an adjacent enemy. Only the calls into the C++ engine
are timed, observations included, and only living agents are counted.
"""

import json
import os
import time
from typing import Any

SECONDS = 3.0
SIDE = 71
MOVES = [(x, y) for y in range(-2, 3) for x in range(-2, 3) if x * x + y * y <= 4]
HITS = [(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y]


def choose(mine: Any, theirs: Any, size: int, random: Any) -> Any:
    """Gives each agent of one side its action."""
    import numpy as np

    moves, hits = np.array(MOVES), np.array(HITS)
    enemy_at = np.zeros((size, size), bool)
    enemy_at[theirs[:, 0], theirs[:, 1]] = True
    adjacent = enemy_at[mine[:, :1] + hits[:, 0], mine[:, 1:] + hits[:, 1]]
    want = theirs.mean(axis=0) - mine
    want *= 2 / np.maximum(np.abs(want).sum(axis=1, keepdims=True), 2)
    want += random.normal(0, 0.7, want.shape)
    move = (2 * want @ moves.T - (moves**2).sum(axis=1)).argmax(axis=1)
    return np.where(adjacent.any(axis=1), len(MOVES) + adjacent.argmax(axis=1), move).astype(np.int32)


def agent_steps_a_second() -> float:
    import magent2
    import numpy as np
    from magent2.environments.battle.battle import default_reward_args, get_config

    size, random = 5 * SIDE, np.random.default_rng(1)
    env = magent2.GridWorld(get_config(size, minimap_mode=False, seed=1, **default_reward_args))
    teams, middle = env.get_handles(), size // 2
    env.reset()
    for team, sign in zip(teams, (-1, 1)):
        block = [(middle + sign * (3 + 2 * i), middle - SIDE + 2 * j) for i in range(SIDE) for j in range(SIDE)]
        env.add_agents(team, method="custom", pos=block)
    engine, agent_steps = 0.0, 0
    while engine < SECONDS and all(env.get_num(team) for team in teams):
        places = [env.get_pos(team) for team in teams]
        actions = [choose(places[side], places[1 - side], size, random) for side in (0, 1)]
        start = time.process_time()
        for team, action in zip(teams, actions):
            env.get_observation(team)
            env.set_action(team, action)
        env.step()
        env.clear_dead()
        engine += time.process_time() - start
        agent_steps += sum(map(len, places))
    return agent_steps / engine


def main() -> None:
    # The libraries read these as they load, which is why they are imported late.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", PYGAME_HIDE_SUPPORT_PROMPT="1")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    result = {"agents": 2 * SIDE * SIDE, "observe": True, "engine_agent_steps_per_cpu_s": agent_steps_a_second()}
    print(json.dumps({"results": [result]}))


if __name__ == "__main__":
    main()

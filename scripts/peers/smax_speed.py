"""Times scenarios of JaxMARL's SMAX, such as 5m_vs_6m, on one core, and prints one line of JSON.

Both sides use SMAX's built-in heuristic. Compiling is not timed.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from typing import Any

SECONDS = 4.0
# The quickest of the sizes from 4 to 2,048 on 5m_vs_6m.
BATCH = 8


def battle_of(env: Any) -> Callable[[Any], Any]:
    """Makes a function from a random key to the end of one battle."""
    import jax
    import jax.numpy as jnp
    from jaxmarl.environments.smax import heuristic_enemy

    sides = [env.agents[: env.num_allies], env.agents[env.num_allies :]]
    policies = [jax.vmap(heuristic_enemy.create_heuristic_policy(env, team)) for team in (0, 1)]

    def advance(carry: tuple[Any, Any, list[Any]]) -> tuple[Any, Any, list[Any]]:
        key, state, minds = carry
        key, step_key, *side_keys = jax.random.split(key, 4)
        observations = env.get_obs(state)
        actions: dict[str, Any] = {}
        new_minds = []
        for names, policy, mind, side_key in zip(sides, policies, minds, side_keys):
            seen = jnp.stack([observations[name] for name in names])
            chosen, new_mind = policy(jax.random.split(side_key, len(names)), mind, seen)
            actions.update(zip(names, chosen))
            new_minds.append(new_mind)
        return key, env.step_env(step_key, state, actions)[1], new_minds

    def blank_minds(count: int) -> Any:
        blank = heuristic_enemy.get_heuristic_policy_initial_state()
        return jax.tree.map(lambda field: jnp.stack([field] * count), blank)

    def battle(key: Any) -> Any:
        key, reset_key = jax.random.split(key)
        start = (key, env.reset(reset_key)[1], [blank_minds(len(side)) for side in sides])
        end = jax.lax.while_loop(lambda carry: ~carry[1].done, advance, start)[1]
        return end.step, end.unit_alive

    return battle


def battles_a_second(scenario: str) -> float:
    import jax
    from jaxmarl.environments.smax import SMAX, map_name_to_scenario

    battle = jax.vmap(battle_of(SMAX(scenario=map_name_to_scenario(scenario))))
    run = jax.jit(lambda seed: battle(jax.random.split(jax.random.key(seed), BATCH))).lower(0).compile()
    jax.block_until_ready(run(0))
    batches, start = 0, time.process_time()
    while time.process_time() - start < SECONDS:
        batches += 1
        jax.block_until_ready(run(batches))
    return batches * BATCH / (time.process_time() - start)


def main() -> None:
    # JAX sizes its thread pools as it loads, which is why it is imported late.
    os.environ["JAX_PLATFORMS"] = "cpu"
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    # JaxMARL prints as it loads, so only the result goes to the real standard output.
    report = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    results = {scenario: {"battles_per_cpu_s": battles_a_second(scenario)} for scenario in sys.argv[1:]}
    print(json.dumps({"results": results}), file=report, flush=True)


if __name__ == "__main__":
    main()

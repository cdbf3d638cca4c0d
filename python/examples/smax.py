"""Drives the allies of JaxMARL's SMAX with Skirmish's `fighter` brain, against SMAX's own heuristic enemy.

SMAX owns the bodies and judges the hits. This file only translates, and the tactics are in smax.yaml. It fails unless
the brain wins more than SMAX's heuristic does in the same seat on the same seeds, beyond luck, on every map.
"""

import argparse
import math
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jax
import numpy as np
from jaxmarl.environments.smax import HeuristicEnemySMAX, heuristic_enemy, map_name_to_scenario
from numpy.typing import NDArray

import skirmish

# SMAX's actions: north, east, south, west, stop, and then an attack on each enemy.
MOVES = np.array([[0, 1], [1, 0], [0, -1], [-1, 0]])
STOP, FIRST_ATTACK = 4, 5
# The share of its speed under which a unit is taken to stand.
LEAST_PACE = 0.25
# The normal distribution's, for 95%.
Z = 1.96

# From SMAX's states, observations and masks to its actions, each by battle and then by ally.
Policy = Callable[[Any, Any, NDArray[np.bool_]], Any]


class Bridge:
    """One battle of SMAX, mirrored in Skirmish."""

    def __init__(self, world: skirmish.World, env: Any, types: NDArray[Any], places: NDArray[Any], seed: int) -> None:
        self.battle = skirmish.HostedBattle(world, seed=seed, hits="host")
        self.tick, self.seconds = env.time_per_step, env.time_per_step * env.world_steps_per_env_step
        self.speeds = np.asarray(env.unit_type_velocities)[types]
        self.units = [
            self.battle.add("allies" if index < env.num_allies else "enemies", env.unit_type_names[kind], place)
            for index, (kind, place) in enumerate(zip(types, places.tolist(), strict=True))
        ]
        self.allies, self.enemies = self.units[: env.num_allies], self.units[env.num_allies :]
        for enemy in self.enemies:
            self.battle.set_driven(enemy, True)

    def report_hits(self, last_actions: NDArray[Any], healths: NDArray[Any]) -> None:
        """What an ally has lost is put down to the enemies who attacked it, whose actions count allies backwards."""
        for index, ally in enumerate(self.allies):
            aimed = last_actions[len(self.allies) :] == FIRST_ATTACK + len(self.allies) - 1 - index
            if aimed.any() and (lost := self.battle.unit(ally).health - healths[index]) > 0:
                for enemy in (self.enemies[place] for place in np.flatnonzero(aimed)):
                    self.battle.hit(enemy, ally, f"{self.battle.unit(enemy).creature}.fire", lost / aimed.sum())

    def actions(self, places: NDArray[Any], healths: NDArray[Any], masks: NDArray[np.bool_]) -> list[int]:
        # Health counts from the end of the next tick, so that tick is run before the brains are asked.
        for unit, health in zip(self.units, healths.tolist(), strict=True):
            self.battle.set_health(unit, health)
        for command in self.battle.step(self.tick):
            self.battle.place(command.unit, places[self.units.index(command.unit)].tolist(), command.facing)
        commands = {command.unit: command for command in self.battle.step(self.seconds - self.tick)}
        return [
            self.action(commands[ally], speed, mask) if ally in commands else STOP
            for ally, speed, mask in zip(self.allies, self.speeds, masks, strict=False)
        ]

    def action(self, command: skirmish.Command, speed: float, mask: NDArray[np.bool_]) -> int:
        """The nearest thing to a command that SMAX allows: a unit moves or attacks for a whole step."""
        unit, along = self.battle.unit(command.unit), MOVES @ command.velocity / speed
        attack = FIRST_ATTACK + self.enemies.index(unit.target) if unit.target in self.enemies else None
        if attack is not None and mask[attack] and along.max() < 0.5:
            return attack
        if attack is not None and not mask[attack] and command.release:
            # It has come into range within the step, but SMAX wants it there at the start.
            along = MOVES @ np.subtract(command.release.at, unit.position)
        return int(along.argmax()) if along.max() > LEAST_PACE else STOP


def brain_policy(world: skirmish.World, env: Any, seeds: range) -> Policy:
    bridges: list[Bridge] = []

    def policy(state: Any, _: Any, masks: NDArray[np.bool_]) -> Any:
        types, places, healths, done = map(
            np.asarray, (state.unit_types, state.unit_positions, state.unit_health, state.done)
        )
        last_actions = np.asarray(state.prev_attack_actions)
        # SMAX can push a unit over its edge, which kills it.
        places = places.clip(0, [env.map_width, env.map_height])
        if not bridges:
            bridges.extend(Bridge(world, env, types[n], places[n], seed) for n, seed in enumerate(seeds))
        actions = np.full(masks.shape[:2], STOP)
        for n in np.flatnonzero(~done):
            bridges[n].report_hits(last_actions[n], healths[n])
            actions[n] = bridges[n].actions(places[n], healths[n], masks[n])
        return actions

    return policy


def heuristic_policy(env: Any, seeds: range) -> Policy:
    choose = jax.jit(jax.vmap(jax.vmap(heuristic_enemy.create_heuristic_policy(env, team=0))))
    shape, key = (len(seeds), env.num_allies), jax.random.key(seeds.stop)
    blank = heuristic_enemy.get_heuristic_policy_initial_state()
    minds = jax.tree.map(lambda field: np.broadcast_to(field, shape + np.shape(field)), blank)

    def policy(_: Any, observations: Any, __: NDArray[np.bool_]) -> Any:
        nonlocal key, minds
        key, used = jax.random.split(key)
        actions, minds = choose(jax.random.split(used, shape), minds, observations)
        return actions

    return policy


class Arena:
    """A map of SMAX, on which many battles are stepped together."""

    def __init__(self, name: str) -> None:
        env = self.env = HeuristicEnemySMAX(scenario=map_name_to_scenario(name))

        def view(key: Any, observations: Any, state: Any) -> tuple[Any, Any, Any, Any]:
            masks = env.get_avail_actions(state)
            seen, masks = (jax.numpy.stack([each[ally] for ally in env.agents]) for each in (observations, masks))
            return key, state, seen, masks.astype(bool)

        def reset(seed: Any) -> tuple[Any, Any, Any, Any]:
            key, used = jax.random.split(jax.random.key(seed))
            return view(key, *env.reset(used))

        def step(key: Any, state: Any, actions: Any) -> tuple[Any, Any, Any, Any]:
            key, used = jax.random.split(key)
            observations, after = env.step_env(used, state, dict(zip(env.agents, actions, strict=True)))[:2]
            # A battle that is over stays as it ended.
            after = jax.tree.map(lambda old, new: jax.numpy.where(state.state.done, old, new), state, after)
            return view(key, observations, after)

        self.reset, self.step = jax.jit(jax.vmap(reset)), jax.jit(jax.vmap(step))

    def wins(self, policy: Policy, seeds: range) -> NDArray[np.bool_]:
        """Whether the allies win each battle: all of the enemies are dead, and not all of them."""
        keys, state, observations, masks = self.reset(np.array(seeds))
        while not np.all(state.state.done):
            actions = policy(state.state, observations, np.asarray(masks))
            keys, state, observations, masks = self.step(keys, state, actions)
        allies, enemies = np.split(np.asarray(state.state.unit_alive), [self.env.num_allies], axis=1)
        return np.asarray(allies.any(axis=1) & ~enemies.any(axis=1))


def check_units(world: skirmish.World, env: Any) -> None:
    """Fails unless the world describes the units of a map as SMAX has them."""
    for kind in set(np.asarray(env.scenario).tolist()):
        name = env.unit_type_names[kind]
        creature, attack = f"creatures.{name}", f"weapons.{name}.attacks.fire"
        for path, figures in {
            f"{creature}.health": env.unit_type_health,
            f"{creature}.speed": env.unit_type_velocities,
            f"{creature}.radius": env.unit_type_radiuses,
            f"{creature}.vision.radius": env.unit_type_sight_ranges,
            f"{attack}.damage": env.unit_type_attacks,
            f"{attack}.shot.range": env.unit_type_attack_ranges,
            f"{attack}.cooldown": env.unit_type_weapon_cooldowns,
        }.items():
            if not math.isclose(world.get(path), figures[kind], rel_tol=1e-5):
                sys.exit(f"{path} is {world.get(path)}, but SMAX has {figures[kind]}.")


def rate(wins: NDArray[np.bool_]) -> str:
    """With Wilson's interval."""
    count, share = len(wins), wins.mean()
    middle = (share + Z**2 / (2 * count)) / (1 + Z**2 / count)
    margin = Z * math.sqrt(share * (1 - share) / count + Z**2 / (4 * count**2)) / (1 + Z**2 / count)
    return f"{share:.1%} ({max(middle - margin, 0):.1%} to {middle + margin:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="*", default=["3m", "5m_vs_6m", "2s3z"])
    parser.add_argument("--world", default=Path(__file__).with_suffix(".yaml"))
    parser.add_argument("--battles", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    world, seeds = skirmish.World(arguments.world), range(arguments.seed, arguments.seed + arguments.battles)

    unbeaten = []
    print(f"Wins in {len(seeds)} battles, with 95% intervals\n{'map':10}{'Skirmish':26}SMAX's heuristic")
    for name in arguments.maps:
        arena = Arena(name)
        check_units(world, arena.env)
        ours = arena.wins(brain_policy(world, arena.env, seeds), seeds)
        theirs = arena.wins(heuristic_policy(arena.env, seeds), seeds)
        print(f"{name:10}{rate(ours):26}{rate(theirs)}")
        # McNemar's test, on the seeds that only one of the two wins.
        only_ours, only_theirs = np.count_nonzero(ours & ~theirs), np.count_nonzero(theirs & ~ours)
        if only_ours - only_theirs <= Z * math.sqrt(only_ours + only_theirs):
            unbeaten.append(name)
    if unbeaten:
        sys.exit(f"The brain does no better than the heuristic on {', '.join(unbeaten)}.")


if __name__ == "__main__":
    main()

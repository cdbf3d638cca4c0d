"""Plays battles of every kind, for a build with `MATURIN_PGO=true` to see where they spend their time."""

import numpy as np

import skirmish

WORLDS = "ambush brawl cards dragon firefight heist marines mixed ruins shapes siege village".split()
# No benchmark uses these seeds.
SEED = 1_000_000
BATTLES = 16
# Steps of one learner in each world, so that none outweighs the rest.
STEPS = 3000


def main() -> None:
    random = np.random.default_rng(SEED)
    for name in WORLDS:
        world = skirmish.World(name)
        skirmish.run(world, runs=2, seed=SEED, jobs=1)
        env = skirmish.BatchEnv(world, world.teams[:1], BATTLES, jobs=1)
        # Learners who never strike would leave out all that follows from their hits.
        leaning = np.array([1 + ("enemy" in action) for action in env.action_names])
        step = env.reset(SEED)
        for _ in range(STEPS // len(env.agents)):
            step = env.step((step.masks * (leaning + random.random(step.masks.shape))).argmax(-1))


if __name__ == "__main__":
    main()

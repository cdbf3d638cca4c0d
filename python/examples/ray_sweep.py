"""Spreads a sweep over Ray, and checks that it gives what one machine does.

It starts a Ray of its own on this machine's loopback. Give `--address` to use a cluster, whose nodes all need Skirmish.
"""

import argparse
import contextlib
import os
import site
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import skirmish

WORLD = "marines"
VARY = {"teams.left.spawn.0.count": [5, 6, 7], "weapons.rifle.attacks.fire.damage": [6, 9, 15]}


def sweep_shard(number: int, of: int, world: skirmish.World, runs: int) -> str:
    # Ray gives a task one core.
    return skirmish.sweep.shard(number, of, world, VARY, runs=runs, jobs=1)


def keep_ray_to_this_machine(home: Path) -> None:
    """Ray must not have been imported yet."""
    os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    # Despite its name, this keeps Ray on loopback under Linux too.
    os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
    # Even with no statistics, Ray asks each cloud's metadata service where it is, unless its home has this file.
    (home / "ray_bootstrap_config.yaml").write_text("provider: {type: local}")
    os.environ.update(PYTHONUSERBASE=site.getuserbase(), HOME=str(home), USERPROFILE=str(home))


@contextlib.contextmanager
def connected_ray(address: str | None) -> Iterator[Any]:
    with tempfile.TemporaryDirectory() as home:
        if address is None:
            keep_ray_to_this_machine(Path(home))
        import ray

        if address is None:
            ray.init(address="local", num_cpus=2, num_gpus=0, resources={"TPU": 0}, include_dashboard=False)
        else:
            ray.init(address=address)
        try:
            yield ray
        finally:
            ray.shutdown()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--address", help="that of a Ray cluster")
    parser.add_argument("--shards", type=int, default=8)
    parser.add_argument("--runs", type=int, default=1000, help="battles at each point")
    arguments = parser.parse_args()
    world, of = skirmish.World(WORLD), arguments.shards

    with connected_ray(arguments.address) as ray:
        task = ray.remote(sweep_shard)
        shards = ray.get([task.remote(number, of, world, arguments.runs) for number in range(1, of + 1)])
    spread = skirmish.merge(shards)
    print(spread)

    if spread != skirmish.sweep(world, VARY, runs=arguments.runs):
        sys.exit("One machine gives something else.")
    print(f"One machine gives the same as these {of} shards.")


if __name__ == "__main__":
    main()

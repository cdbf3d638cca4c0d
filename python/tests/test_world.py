"""Loading, changing and pickling worlds."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import skirmish

HEALTH = "creatures.marine.health"


@pytest.mark.parametrize("value", [60, 60.0, "60", np.int64(60), np.float32(60)])
def test_an_override_may_be_a_python_value_a_numpy_one_or_yaml(value: object) -> None:
    assert skirmish.World("marines", {HEALTH: value}).get(HEALTH) == 60


def test_maps_merge_lists_replace_and_none_removes() -> None:
    world = skirmish.World("marines")
    changed = world.set({"creatures.marine": {"health": 1e-3}, "arena.size": np.array([40, 30]), "teams.left": None})
    assert (changed.get(HEALTH), changed.get("creatures.marine.speed")) == (pytest.approx(1e-3), pytest.approx(3.15))
    assert (changed.get("arena.size"), changed.teams) == ([40, 30], ["right"])
    assert (world.get(HEALTH), world.teams) == (45, ["left", "right"])


def test_a_world_loads_from_a_file_or_from_text() -> None:
    text = skirmish.World("marines", {"name": "Zoë's"}).to_yaml()
    Path("own.yaml").write_text(text, encoding="utf-8")
    assert skirmish.World(Path("own.yaml")).name == skirmish.World.parse(text).name == "Zoë's"


def test_a_mistake_in_a_world_is_named() -> None:
    with pytest.raises(skirmish.WorldError, match="did you mean `marines`"):
        skirmish.World("marine")
    with pytest.raises(skirmish.WorldError, match="did you mean `health`"):
        skirmish.World("marines", {"creatures.marine.helth": 1})
    with pytest.raises(skirmish.WorldError, match=r"world\.yaml:2"):
        skirmish.World.parse("name: x\ntime_limit: soon")
    with pytest.raises(skirmish.WorldError, match="NaN"):
        skirmish.World("marines", {HEALTH: float("nan")})
    with pytest.raises(TypeError, match="a world cannot hold"):
        skirmish.World("marines", {HEALTH: object()})


def test_a_likely_mistake_is_a_warning_at_the_callers_line() -> None:
    with pytest.warns(skirmish.SkirmishWarning, match="spare") as caught:
        skirmish.run(skirmish.World("marines", {"creatures.spare": {"health": 1}}))
    assert caught[0].filename == __file__


def test_a_pickled_world_is_the_same_or_says_that_it_is_not() -> None:
    Path("own.yaml").write_text("include: [marines]")
    world = skirmish.World("own.yaml", {HEALTH: 50}).set({"time_limit": 4})
    pickled = pickle.dumps(world)
    assert skirmish.run(pickle.loads(pickled), runs=3) == skirmish.run(world, runs=3)
    Path("own.yaml").write_text("include: [marines]\narena: {size: [50, 50]}")
    with pytest.raises(skirmish.WorldError, match="not the same here"):
        pickle.loads(pickled)

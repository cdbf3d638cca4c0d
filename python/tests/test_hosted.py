"""A game that owns the bodies."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from conftest import Command, records

import skirmish
from skirmish import HostedBattle, UnitId

WORLD = skirmish.World("marines", {"creatures.marine.dash": {}, "arena.doors.gate": {"at": [3, 3], "size": [1, 2]}})
FIRE = "rifle.fire"


def duel(world: skirmish.World = WORLD, **setup: Any) -> tuple[HostedBattle, UnitId, UnitId]:
    """Ours has its brain. Theirs is the game's, and stands 7 m off."""
    battle = HostedBattle(world, **setup)
    ours, theirs = battle.add("left", "marine", (10, 16)), battle.add("right", "marine", [17, 16], facing=180)
    battle.set_driven(theirs, True)
    return battle, ours, theirs


def play(battle: HostedBattle, steps: int) -> list[dict[str, Any]]:
    events = []
    for _ in range(steps):
        battle.step(0.1)
        events += battle.events
    return events


def test_a_game_moves_a_body_as_it_is_told_and_the_resolver_judges_the_hits() -> None:
    battle, ours, theirs = duel()
    cues: list[skirmish.Attack | None] = []
    place, events = np.array([10.0, 16.0]), []
    while battle.unit(theirs).life == "alive" and len(cues) < 200:
        command = battle.step(0.05)[0]
        assert command == battle.commands[0] and command.unit == ours
        place += np.multiply(command.velocity, 0.05)
        battle.place(ours, place.tolist(), command.facing)
        cues.append(command.release)
        events += battle.events
    assert 11.5 < place[0] < 13 and battle.unit(ours).position == pytest.approx(place)
    assert {(cue.name, cue.target, cue.at) for cue in cues if cue} == {(FIRE, theirs, (17, 16))}
    assert {"type": "death", "unit": theirs, "killer": ours, "fell": False} in events
    assert battle.units == [ours, theirs]
    battle.remove(theirs)
    assert battle.units == [ours]


def test_a_game_can_judge_the_hits() -> None:
    battle, ours, theirs = duel(hits="host")
    play(battle, 30)
    assert (battle.unit(ours).option, battle.unit(ours).target, battle.unit(theirs).health) == ("attack", theirs, 45)
    battle.attack(theirs, FIRE, ours)
    battle.hit(theirs, ours, FIRE, 7)
    battle.set_health(ours, 38)
    battle.set_door("gate", True)
    events = play(battle, 1)
    assert [(event["attacker"], event["damage"]) for event in events if event["type"] == "hit"] == [(theirs, 7)]
    assert any(event["type"] == "attack_started" and event["unit"] == theirs for event in events)
    assert {"type": "door", "door": "gate", "open": True} in events
    assert (battle.unit(ours).name, battle.unit(ours).health) == ("marine-1", 38)


def test_a_wall_hides_and_cover_does_not() -> None:
    def spots(height: float | None) -> bool:
        battle, ours, _ = duel(size=(40, 32), walls=[skirmish.Wall([(15, 2), (16, 2), (16, 30), (15, 30)], height)])
        return any(event["type"] == "spotted" and event["unit"] == ours for event in play(battle, 6))

    assert spots(0.5) and not spots(None)


def test_a_wall_can_be_taken_away() -> None:
    battle, ours, theirs = duel(walls=[skirmish.Wall([(15, 0), (16, 0), (16, 32), (15, 32)])])
    spotted = {"type": "spotted", "unit": ours, "target": theirs}
    assert spotted not in play(battle, 6)
    battle.set_walls([])
    assert spotted in play(battle, 6)


def test_orders_take_a_unit_from_its_brain() -> None:
    battle, ours, theirs = duel()
    battle.order(ours, move_to=(14, 18))
    play(battle, 20)
    assert battle.unit(ours).position == pytest.approx((14, 18), abs=0.1)
    battle.order(ours, posture="prone")
    battle.order(ours, attack=FIRE, target=theirs, aim="head")
    assert [event["region"] for event in play(battle, 30) if event["type"] == "hit"] == ["head"]
    assert battle.unit(ours).posture == "prone"
    battle.order(ours, dash=(0, 1))
    assert {"type": "dashed", "unit": ours} in play(battle, 10)
    battle.order(ours, think=True)
    play(battle, 10)
    assert battle.unit(ours).option is not None


def test_a_saved_battle_goes_on_as_the_original_does() -> None:
    battle = duel()[0]
    play(battle, 10)
    copy = HostedBattle(WORLD)
    assert copy.restore(battle.save()) == skirmish.Carried(True, None)
    events = play(battle, 20)
    assert events and play(copy, 20) == events


def test_a_world_is_reloaded_in_a_running_battle() -> None:
    Path("game.yaml").write_text("include: [marines]")
    battle, ours, theirs = duel(skirmish.World("game.yaml"))
    Path("game.yaml").write_text("include: [marines]\nweapons: {rifle: {attacks: {fire: {damage: 500}}}}")
    assert battle.reload("game.yaml").whole
    assert [event["target"] for event in play(battle, 30) if event["type"] == "hit"] == [theirs]
    carried = battle.reload(skirmish.World("game.yaml", {"teams.third": {"spawn": [{"creature": "thug"}]}}))
    assert not carried.whole and carried.reason and battle.unit(ours).life == "alive"


def test_a_recording_opens_in_the_command(command: Command) -> None:
    battle = duel()[0]
    battle.record("game.jsonl")
    play(battle, 20)
    battle.finish_recording()
    assert {"decision", "hit", "end"} <= {record["type"] for record in records("game.jsonl")}
    assert "marine-1" in command("replay game.jsonl")


MISTAKES: list[tuple[Callable[[HostedBattle, UnitId], object], str]] = [
    (lambda battle, _: battle.add("lft", "marine", (1, 1)), "did you mean `left`"),
    (lambda battle, unit: battle.place(unit, (float("nan"), 1), 0), "cannot be NaN"),
    (lambda battle, _: battle.remove(UnitId(7)), "there is no unit 7"),
    (lambda battle, _: battle.unit(UnitId(-1)), "`unit` must be from 0"),
    (lambda battle, _: battle.step(16), "from 0 to 5 seconds"),
    (lambda battle, unit: battle.attack(unit, "rifle.fir"), "did you mean `rifle.fire`"),
    (lambda battle, unit: battle.attack(unit, "fire"), "`weapon.attack`"),
    (lambda battle, unit: battle.order(unit), "one order in a call, not 0"),
    (lambda battle, unit: battle.order(unit, stop=True, parry=True), "one order in a call, not 2"),
    (lambda battle, unit: battle.order(unit, overwatch=FIRE), "`overwatch` goes with `at`"),
    (lambda battle, unit: battle.order(unit, wield="rifel"), "did you mean `rifle`"),
    (lambda battle, _: battle.restore(b"junk"), "not made by `save`"),
    (lambda battle, _: battle.record("nowhere/game.jsonl"), "nowhere"),
]


@pytest.mark.parametrize(("call", "message"), MISTAKES, ids=[message for _, message in MISTAKES])
def test_a_mistake_is_named_and_changes_nothing(call: Callable[[HostedBattle, UnitId], object], message: str) -> None:
    battle, ours, _ = duel()
    before = battle.save()
    with pytest.raises(skirmish.Error, match=message):
        call(battle, ours)
    assert battle.save() == before

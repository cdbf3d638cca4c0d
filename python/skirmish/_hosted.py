"""A battle whose bodies are a game's: the game reports, and Skirmish does the thinking."""

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NewType

from . import _native
from ._world import FilePath, WorldLike, load

UnitId = NewType("UnitId", int)
Point = Sequence[float]
Life = Literal["alive", "dead", "escaped"]
Posture = Literal["standing", "crouching", "prone"]
Activity = Literal[
    "ready", "winding_up", "striking", "recovering", "parrying", "guarding", "dashing", "stunned", "busy"
]


@dataclass(frozen=True)
class Wall:
    """The corners of its outline, in order. With a `height` it is cover, which can be seen and shot over."""

    corners: Sequence[Point]
    height: float | None = None


@dataclass(frozen=True, kw_only=True)
class Attack:
    """An attack, and what it is aimed at."""

    name: str
    """As `weapon.attack`."""
    target: UnitId | None
    at: tuple[float, float]
    """The place of that target, the place that it is aimed at, or the end of its reach."""


@dataclass(frozen=True, kw_only=True)
class Command:
    """What one unit is to do in one step."""

    unit: UnitId
    velocity: tuple[float, float]
    """Metres a second, for the whole step. It goes round walls and bodies, and has any dash or knockback in it."""
    facing: float
    """At the end of the step. It keeps to the creature's `turn_rate`."""
    wanted_facing: float
    """What it is turning to, for a game that turns its bodies in its own way."""
    attack: Attack | None
    """One whose wind-up begins in this step: the cue for its animation."""
    release: Attack | None
    """One that goes off in this step: the cue for a game to judge its hits."""
    activity: Activity
    posture: Posture
    health: float
    life: Life
    """Unless it is alive, this is its last command."""


@dataclass(frozen=True, kw_only=True)
class Unit:
    """The state of a unit."""

    name: str
    team: str
    creature: str
    life: Life
    position: tuple[float, float]
    velocity: tuple[float, float]
    facing: float
    radius: float
    posture: Posture
    health: float
    max_health: float
    stamina: float
    mana: float
    wielded: str | None
    ready: bool
    """Whether it could start something now."""
    option: str | None
    """What its brain has chosen."""
    target: UnitId | None
    """Whom that is about."""
    state: str | None
    """The state that its brain is in, if that has states."""
    suspicion: float | None
    """How near it is to spotting an enemy, from 0 to 1, if it is slow to notice or its brain asks."""


@dataclass(frozen=True)
class Carried:
    """How much of a battle came through a reload or a restore."""

    whole: bool
    """If not, the units keep their ids, places and shares of health, but brains and weapons start afresh."""
    reason: str | None
    """Why not."""


class HostedBattle:
    """The brains and rules of a world, running beside a game. It has no units at first, and never ends.

    In each frame, say where the bodies are and what has happened to them, call `step`, and carry out its commands.
    Lengths are metres, and facings are degrees counter-clockwise from +x. Attacks are named `weapon.attack`. A call
    that fails changes nothing.

    With `hits="host"`, attacks touch nobody until the game reports a hit, and only the game changes health. `size`
    replaces that of the world's arena, and `walls` are added to it. Only a large battle gains from more `jobs`.
    """

    def __init__(
        self,
        world: WorldLike,
        *,
        seed: int = 0,
        hits: Literal["resolver", "host"] = "resolver",
        size: Point | None = None,
        walls: Iterable[Wall] = (),
        jobs: int | None = 1,
    ) -> None:
        outlines = [(wall.corners, wall.height) for wall in walls]
        self._battle = _native.HostedBattle(load(world, roster=True), seed, hits, size, outlines, jobs)

    def add(self, team: str, who: str, at: Point, facing: float = 0.0) -> UnitId:
        """Adds a unit at full health. `who` is a creature, or the `name` of a line in the team's `spawn` list."""
        return UnitId(self._battle.add(team, who, at, facing))

    def remove(self, unit: UnitId) -> None:
        """Takes a unit out, dead or alive. Its id is never used again."""
        self._battle.remove(unit)

    def place(self, unit: UnitId, at: Point, facing: float) -> None:
        """Says where a body is. One that is not placed is taken to have done as it was told."""
        self._battle.place(unit, at, facing)

    def set_health(self, unit: UnitId, health: float) -> None:
        """Says what health a unit has. At zero or less it dies, for good."""
        self._battle.set_health(unit, health)

    def set_driven(self, unit: UnitId, driven: bool) -> None:
        """Makes a unit the game's to move, as a player is, or gives it back to its brain."""
        self._battle.set_driven(unit, driven)

    def set_door(self, name: str, open: bool) -> None:
        """Opens or closes one of the world's doors."""
        self._battle.set_door(name, open)

    def set_walls(self, walls: Iterable[Wall]) -> None:
        """Replaces the game's walls. It costs as much as a reload, so it is not for every frame."""
        self._battle.set_walls([(wall.corners, wall.height) for wall in walls])

    def attack(self, unit: UnitId, attack: str, target: UnitId | None = None) -> None:
        """Says that a unit has begun an attack that it was not told to make, so that others can react."""
        self._battle.attack(unit, attack, target)

    def hit(self, attacker: UnitId, target: UnitId, attack: str, damage: float) -> None:
        """Says that an attack has hit. With `hits="host"`, report the target's new health too."""
        self._battle.hit(attacker, target, attack, damage)

    def order(
        self,
        unit: UnitId,
        *,
        stop: bool = False,
        move_to: Point | None = None,
        walk: Point | None = None,
        face: Point | None = None,
        attack: str | None = None,
        overwatch: str | None = None,
        target: UnitId | None = None,
        aim: str | None = None,
        at: Point | None = None,
        parry: bool = False,
        guard: bool | None = None,
        dash: Point | None = None,
        posture: Posture | None = None,
        wield: str | None = None,
        form: str | None = None,
        pick_up: bool = False,
        swap_plate: bool = False,
        think: bool = False,
    ) -> None:
        """Gives one order, which takes the unit from its brain until `think`.

        The keywords are the keys of a world's `script`, except that `walk` and `dash` take vectors.
        """
        moves = {"stop": stop, "move_to": move_to, "walk": walk, "face": face, "dash": dash, "posture": posture}
        blows = {"attack": attack, "overwatch": overwatch, "target": target, "aim": aim, "at": at}
        gear = {"wield": wield, "form": form, "pick_up": pick_up, "swap_plate": swap_plate}
        self._battle.order(unit, {**moves, **blows, **gear, "parry": parry, "guard": guard, "think": think})

    def step(self, seconds: float) -> list[Command]:
        """Lets up to 5 s of the game's time pass, and says what each unit is to do in them."""
        self._battle.step(seconds)
        return self.commands

    @property
    def commands(self) -> list[Command]:
        """What the last step gave."""
        return [_command(fields) for fields in self._battle.commands()]

    @property
    def events(self) -> list[dict[str, Any]]:
        """What happened in the last step, in order. Each is as in a trace, but has no tick, and has units as ids."""
        return list(json.loads(self._battle.events_json()))

    @property
    def units(self) -> list[UnitId]:
        """Those that have not been removed, the dead included."""
        return [UnitId(unit) for unit in self._battle.units()]

    def unit(self, unit: UnitId) -> Unit:
        return Unit(**self._battle.unit(unit))

    def reload(self, world: WorldLike) -> Carried:
        """Goes on under another version of its world. A path is read again."""
        reason = self._battle.reload(load(world, roster=True))
        return Carried(reason is None, reason)

    def save(self) -> bytes:
        """The battle, for a saved game. It does not hold the world, the walls or the other arguments."""
        return self._battle.save()

    def restore(self, saved: bytes) -> Carried:
        """Puts what `save` gave in the place of this battle."""
        reason = self._battle.restore(saved)
        return Carried(reason is None, reason)

    def record(self, path: FilePath) -> None:
        """Starts to write a trace, which `skirmish view --follow` shows as it grows."""
        self._battle.record(os.fspath(path))

    def finish_recording(self) -> None:
        """Ends the trace, and raises if any of it could not be written."""
        self._battle.finish_recording()


def _command(fields: dict[str, Any]) -> Command:
    cues = {cue: fields[cue] and Attack(**fields[cue]) for cue in ("attack", "release")}
    return Command(**fields | cues)

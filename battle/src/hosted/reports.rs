//! What a game tells its battle.

use skirmish_ai::Order;
use skirmish_sim::{AttackId, DoorId, Life, Report, SpawnId, UnitId, Vec2, heading, intent::Aim};
use skirmish_worlds::World;

use super::{HostError, HostedBattle, Track, error::finite};

/// No hit does more, so that sums of damage stay finite.
const MOST_DAMAGE: f32 = 1e9;

impl HostedBattle {
    /// Adds a unit to one of the world's teams, at full health. Facings are in degrees counter-clockwise from +x.
    ///
    /// `who` is a creature, or the `name` of a line in that team's `spawn` list. Where the list has such a line, the
    /// unit gets its `brain`, `duty` and `health_share`; several lines are filled in order, each up to its `count`.
    pub fn add(&mut self, team: &str, who: &str, at: Vec2, facing: f32) -> Result<UnitId, HostError> {
        let (spawn, (at, facing)) = (self.find_spawn(team, who)?, self.pose(at, facing)?);
        let unit = self.admit(spawn, at, facing);
        self.battle.welcome();
        Ok(unit)
    }

    pub(super) fn admit(&mut self, spawn: SpawnId, at: Vec2, facing: Vec2) -> UnitId {
        let unit = self.battle.sim.admit(spawn, at, facing);
        self.link.tracks.push(Track::at(at));
        self.link.arrivals.push(unit);
        unit
    }

    pub(super) fn find_spawn(&self, team: &str, who: &str) -> Result<SpawnId, HostError> {
        let defs = self.battle.sim.defs();
        let id = self.world().team(team).ok_or_else(|| match &defs.teams[..] {
            [] => {
                HostError::NoSuchName(format!("the world has no teams; add `teams: {{{team}: {{}}}}` to it"))
            }
            teams => HostError::unknown("team", team, teams.iter().map(|team| &team.name)),
        })?;
        let own =
            || defs.listed_spawns().iter().zip((0..).map(SpawnId)).filter(|(spawn, _)| spawn.team == id);
        let called = || own().filter(|(spawn, _)| spawn.name == who).map(|(_, id)| id);
        let missing = || {
            if !World::library_creatures().contains(&who) {
                return HostError::unknown("creature", who, own().map(|(spawn, _)| &spawn.name));
            }
            let cure = format!("add `{who}: {{extends: {who}}}` to its `creatures`");
            HostError::NoSuchName(format!("the world does not use the library's `{who}`; {cure}"))
        };
        called().find(|&spawn| !self.battle.sim.is_mustered(spawn)).or(called().last()).ok_or_else(missing)
    }

    /// Takes a unit out of the battle, dead or alive. Its id is never used again.
    pub fn remove(&mut self, unit: UnitId) -> Result<(), HostError> {
        self.track(unit)?;
        self.link.tracks[unit.index()].is_removed = true;
        self.battle.sim.report(Report::Gone { unit });
        Ok(())
    }

    /// Says where a body is, and which way it faces. One that is not placed is taken to have done as it was told.
    pub fn place(&mut self, unit: UnitId, at: Vec2, facing: f32) -> Result<(), HostError> {
        self.track(unit)?;
        // A corpse may be thrown anywhere.
        if self.battle.sim.bodies()[unit.index()].is_active() {
            let pose = self.pose(at, facing)?;
            self.link.tracks[unit.index()].correct(&mut self.battle.sim, unit, pose, self.link.last_step);
        }
        Ok(())
    }

    pub(super) fn pose(&self, at: Vec2, facing: f32) -> Result<(Vec2, Vec2), HostError> {
        let (at, size) = (
            Vec2::new(finite("a place", at.x)?, finite("a place", at.y)?),
            self.battle.sim.defs().arena.size,
        );
        if at != at.clamp(Vec2::ZERO, size) {
            return Err(HostError::BadNumber(format!(
                "{at} is off the ground, which is from [0, 0] to {size}"
            )));
        }
        Ok((at, heading(finite("a facing", facing)? % 360.0)))
    }

    /// Says what health a unit has. At zero or less it dies, for good.
    pub fn set_health(&mut self, unit: UnitId, health: f32) -> Result<(), HostError> {
        self.track(unit)?;
        let body = &self.battle.sim.bodies()[unit.index()];
        if finite("health", health)? > body.max_health {
            let (creature, most) = (self.world().creature_name(body.creature), body.max_health);
            return Err(HostError::BadNumber(format!(
                "{health} is more than the `health` of `{creature}`, which is {most}"
            )));
        }
        if health > 0.0 && body.life == Life::Dead {
            let name = self.battle.unit_name(unit);
            return Err(HostError::BadNumber(format!(
                "`{name}` is dead, and cannot have health; add a new unit"
            )));
        }
        let by = if health > 0.0 { health - body.health } else { f32::MIN };
        self.battle.sim.report_health(unit, by);
        Ok(())
    }

    /// Makes a unit the game's to move, as a player is, or gives it back to its brain. Others still see and fight it.
    pub fn set_driven(&mut self, unit: UnitId, driven: bool) -> Result<(), HostError> {
        self.track(unit)?;
        if self.battle.sim.units()[unit.index()].driven != driven {
            self.battle.sim.set_driven(unit, driven);
            self.battle.order(unit, if driven { Order::Stop } else { Order::Think });
        }
        Ok(())
    }

    /// As [`Battle::order`](crate::Battle::order). It is also how to say that a driven unit guards, parries or crouches.
    pub fn order(&mut self, unit: UnitId, order: Order) -> Result<(), HostError> {
        self.track(unit)?;
        if let Order::AttackUnit(_, target, _) = order {
            self.track(target)?;
        } else if let Order::MoveTo(at)
        | Order::Walk(at)
        | Order::Face(at)
        | Order::Dash(at)
        | Order::AttackPoint(_, at)
        | Order::Overwatch(_, at) = order
        {
            finite("a place or a direction", at.x).and(finite("a place or a direction", at.y))?;
        } else if order == Order::Think {
            self.battle.sim.set_driven(unit, false);
        }
        self.battle.order(unit, order);
        Ok(())
    }

    /// Says that a unit has begun to wind up an attack that it was not told to make, so that others can dodge, parry
    /// or take cover. It goes off after its `windup`, whatever it costs, unless it is hit or
    /// begins another first. With no `target` it goes straight ahead.
    pub fn attack(
        &mut self,
        unit: UnitId,
        attack: AttackId,
        target: Option<UnitId>,
    ) -> Result<(), HostError> {
        self.check_attack(attack, [unit, target.unwrap_or(unit)])?;
        let aim = target
            .filter(|&target| target != unit)
            .map_or(Aim::Ahead, |unit| Aim::Unit { unit, region: None });
        self.battle.sim.report(Report::Attack { unit, attack, aim });
        Ok(())
    }

    /// Says that an attack has hit, and for how much. The victim calls for help and holds its grudge, and the attack's
    /// knockback, stun and other `effects` follow. With [`Hits::Host`](super::Hits::Host), report its new health too.
    pub fn hit(
        &mut self,
        attacker: UnitId,
        target: UnitId,
        attack: AttackId,
        damage: f32,
    ) -> Result<(), HostError> {
        // An arrow can outlive its archer.
        self.check_added(attacker)?;
        self.check_attack(attack, [target; 2])?;
        if !(0.0..=MOST_DAMAGE).contains(&damage) {
            return Err(HostError::BadNumber(format!("damage is from 0 to {MOST_DAMAGE}, not {damage}")));
        }
        self.battle.sim.report(Report::Hit { attacker, target, attack, damage });
        Ok(())
    }

    /// As [`World::attack`], with an error that suggests the nearest name.
    pub fn find_attack(&self, weapon: &str, attack: &str) -> Result<AttackId, HostError> {
        let defs = self.battle.sim.defs();
        let names = defs.attacks.iter().map(|it| format!("{}.{}", defs[it.weapon].name, it.name));
        self.world()
            .attack(weapon, attack)
            .ok_or_else(|| HostError::unknown("attack", &format!("{weapon}.{attack}"), names))
    }

    fn check_attack(&self, attack: AttackId, units: [UnitId; 2]) -> Result<(), HostError> {
        if attack.index() >= self.battle.sim.defs().attacks.len() {
            return Err(HostError::NoSuchName(format!("the world has no attack number {}", attack.0)));
        }
        units.into_iter().try_for_each(|unit| self.track(unit).map(drop))
    }

    /// Opens or closes one of the world's `arena.doors`.
    pub fn set_door(&mut self, name: &str, open: bool) -> Result<(), HostError> {
        let doors = || self.battle.sim.defs().arena.doors.iter().map(|door| &door.name);
        let door =
            doors().position(|door| door == name).ok_or_else(|| HostError::unknown("door", name, doors()))?;
        self.battle.sim.report(Report::Door { door: DoorId::from_index(door), open });
        Ok(())
    }
}

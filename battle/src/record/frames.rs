//! The simulation's state as records.

use skirmish_sim::{
    self as sim, DoorId, ObstacleId, Sim, UnitId,
    defs::Moves,
    degrees_of,
    unit::{Activity, Phase},
};
use skirmish_trace::{self as trace, Condition, Frame, Resources, Tick, UnitState};

use super::{
    Cast,
    header::{concealment, objectives},
    rounding::{fine, point, tenths},
};
use crate::Battle;

impl Cast<'_> {
    /// The units that a frame lists, if frames are this many ticks apart.
    pub(super) fn listed(&self, sim: &Sim, period: Tick) -> impl Iterator<Item = UnitId> + use<> {
        (0..self.units.len())
            .map(UnitId::from_index)
            .chain(sim.latecomers_since(sim.tick().saturating_sub(period.max(1))))
    }

    pub(crate) fn frame(&self, battle: &Battle, period: Tick) -> Frame {
        let (sim, defs) = (battle.sim(), self.defs());
        let blast = |blast: &sim::field::Blast| trace::Blast {
            blast: blast.id,
            attacker: self.name(blast.attacker),
            weapon: self.weapon_of(blast.attack),
            attack: self[blast.attack],
            at: point(blast.pose.at),
            facing: tenths(degrees_of(blast.pose.facing)),
            since: blast.placed_at,
            lands: blast.lands_at,
            until: blast.until,
        };
        let doors = defs.arena.doors.iter().zip((0..).map(DoorId));
        let open = doors.filter(|(door, id)| sim.is_open(*id) && sim.durability(door.obstacle) > 0.0);
        let cloud = |cloud: &sim::field::Cloud| trace::Cloud {
            at: point(cloud.at),
            radius: cloud.radius,
            level: concealment(cloud.level),
            until: cloud.until,
        };
        let round = |round: &sim::field::Round| trace::Round {
            round: round.id,
            attacker: self.name(round.attacker),
            from: point(round.origin),
            at: point(round.position()),
        };
        let item = |item: &sim::field::Item| trace::Item { weapon: self[item.weapon], at: point(item.at) };
        let worn = |&(obstacle, whole): &(ObstacleId, f32)| {
            let left = sim.durability(obstacle);
            (left < whole).then(|| trace::Worn { obstacle: obstacle.0, durability: fine(left) })
        };
        Frame {
            tick: sim.tick(),
            units: self.listed(sim, period).map(|unit| self.unit_state(battle, unit)).collect(),
            open: open.map(|(door, _)| door.obstacle.0).collect(),
            blasts: sim.blasts().iter().map(blast).collect(),
            progress: objectives(defs).map(|(_, _, clause)| fine(sim.progress(clause))).collect(),
            items: sim.items().iter().map(item).collect(),
            clouds: sim.clouds().iter().map(cloud).collect(),
            rounds: sim.rounds().iter().map(round).collect(),
            worn: self.breakable.iter().filter_map(worn).collect(),
        }
    }

    fn unit_state(&self, battle: &Battle, id: UnitId) -> UnitState {
        let (body, unit) = (&battle.sim().bodies()[id.index()], &battle.sim().units()[id.index()]);
        let mut state = UnitState::new(
            self.name(id),
            point(body.position),
            tenths(degrees_of(body.facing)),
            fine(body.health),
        );
        state.life = life(body.life);
        if !body.is_active() {
            return state;
        }
        state.posture = posture(body.posture);
        state.pushed = unit.push.ticks > 0;
        if let Some(choice) = battle.choice(id) {
            let choice = self.choice(id, choice);
            (state.option, state.target) = (Some(choice.option), choice.target);
        }
        let timed = !matches!(unit.activity, Activity::Ready | Activity::Guarding);
        state.span = timed.then_some([unit.since, unit.until]);
        state.activity = match unit.activity {
            Activity::Ready => trace::Activity::Ready,
            Activity::Attacking(swing) => {
                (state.weapon, state.attack) = (Some(self.weapon_of(swing.attack)), Some(self[swing.attack]));
                state.target = swing.aim.unit().map(|unit| self.name(unit)).or(state.target);
                match swing.phase {
                    Phase::Windup => trace::Activity::Windup,
                    Phase::Active => trace::Activity::Active,
                    // The rules have already moved on to the next tick's phase. A frame shows this tick's, or
                    // an attack that is active for one tick would never be seen.
                    Phase::Recovery if unit.since > battle.tick() => {
                        let active = self.compiled.book().reach(swing.attack).active;
                        state.span = Some([unit.since.saturating_sub(active), unit.since]);
                        trace::Activity::Active
                    }
                    Phase::Recovery => trace::Activity::Recovery,
                }
            }
            Activity::Parrying { .. } => trace::Activity::Parrying,
            Activity::Guarding => trace::Activity::Guarding,
            Activity::Dashing { .. } => trace::Activity::Dashing,
            Activity::Stunned => trace::Activity::Stunned,
            Activity::Busy(_) => trace::Activity::Busy,
        };
        state
    }

    pub(super) fn resources(&self, battle: &Battle, id: UnitId) -> Resources {
        let (sim, unit) = (battle.sim(), &battle.sim().units()[id.index()]);
        Resources {
            tick: sim.tick(),
            unit: self.name(id),
            stamina: fine(unit.stamina),
            mana: fine(unit.mana),
            energy: fine(unit.energy),
            suppression: fine(unit.suppression),
            suspicion: fine(suspicion(battle, id)),
        }
    }

    /// Which fiftieth of its range each resource is in.
    pub(super) fn resource_levels(&self, battle: &Battle, id: UnitId) -> [u8; 5] {
        let sim = battle.sim();
        let (unit, creature) = (&sim.units()[id.index()], &self.defs()[sim.bodies()[id.index()].creature]);
        let shares =
            [unit.stamina / creature.stamina, unit.mana / creature.mana, unit.energy / creature.energy.max];
        [shares[0], shares[1], shares[2], unit.suppression, suspicion(battle, id)]
            .map(|share| (share * 50.0) as u8)
    }

    /// Overwrites all of `into` but its tick, reusing its lists.
    pub(super) fn condition(&self, sim: &Sim, id: UnitId, into: &mut Condition) {
        fn refill<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
            list.clear();
            list.extend(items);
        }

        let defs = self.defs();
        let (body, unit) = (&sim.bodies()[id.index()], &sim.units()[id.index()]);
        let kit = &unit.kit;
        let carried = |slot: &sim::unit::Slot| trace::Carried {
            name: self[slot.weapon],
            charges: defs[slot.weapon].charges.map(|_| slot.charges),
        };
        let affliction = |status: &sim::unit::Affliction| trace::Affliction {
            name: self[status.status],
            stacks: status.stacks,
            until: status.until,
        };
        let hand = match &defs[body.creature].moves {
            Moves::Rotation(attacks) => std::slice::from_ref(&attacks[kit.rotation % attacks.len()]),
            Moves::Free | Moves::Deck { .. } => kit.deck.hand(),
        };
        into.unit = self.name(id);
        into.form = self.form(id, body.form);
        into.wielded = body.wielded.map(|weapon| self[weapon]);
        into.parry = sim.parry_of(id).map(|arc| trace::ParryArc {
            radius: arc.radius,
            angle: arc.angle.degrees(),
            perfect: Some(arc.perfect),
        });
        into.guard = sim.guard_of(id).map(|guard| guard.angle.degrees());
        into.guard_stamina = sim.guard_of(id).map(|guard| guard.stamina);
        into.vision = sim.vision_factor(id);
        into.calm = !body.in_combat;
        into.taunted_by = sim.observe(id).taunter_of(id).map(|by| self.name(by));
        into.invulnerable = body.invulnerable;
        into.armour = if kit.armour.1 > sim.tick() { fine(kit.armour.0) } else { 0.0 };
        into.temporary_armour = into.armour;
        into.spare_plates = kit.spare_plates;
        into.piles = [kit.deck.draw_pile().len(), kit.deck.discards().len()];
        let usable = unit.weapons.iter().filter(|slot| slot.forms & (1 << body.form.0) != 0);
        refill(&mut into.weapons, usable.map(carried));
        refill(&mut into.statuses, kit.statuses.iter().map(affliction));
        refill(&mut into.wounds, kit.wounds.iter().map(|&wound| self.wound(wound)));
        refill(&mut into.plates, kit.plates.iter().copied().map(fine));
        refill(&mut into.hand, hand.iter().map(|&attack| self[attack]));
    }
}

fn suspicion(battle: &Battle, id: UnitId) -> f32 {
    battle.suspicion(id).filter(|_| battle.sim().bodies()[id.index()].is_active()).unwrap_or(0.0)
}

fn life(life: sim::Life) -> trace::Life {
    match life {
        sim::Life::Alive => trace::Life::Alive,
        sim::Life::Dead => trace::Life::Dead,
        sim::Life::Escaped => trace::Life::Escaped,
        _ => unreachable!("{life:?} has no record"),
    }
}

pub(super) fn posture(posture: sim::Posture) -> trace::Posture {
    match posture {
        sim::Posture::Crouching => trace::Posture::Crouching,
        sim::Posture::Prone => trace::Posture::Prone,
        sim::Posture::Standing => trace::Posture::Standing,
        _ => unreachable!("{posture:?} has no record"),
    }
}

//! Watching a battle for the faults that `doctor` names, and for the options that they come of.

use skirmish_ai::{Action, BrainId, Decision, Task};
use skirmish_battle::Battle;
use skirmish_sim::{
    Event, Hit, Sim, StatusId, Ticks, UnitId, Vec2,
    defs::{Spawn, Verb},
    unit::Activity,
};

use super::{
    chart::{Chart, Fault},
    sheet::{Group, Layout, Moment, Sheet, points},
};

/// Seconds with nobody hurt or healed after which effort is in vain: toward a target, and in a search.
const LULL: f32 = 10.0;
const SEARCH_LULL: f32 = 30.0;
/// Metres nearer its target than it has been that count as progress.
const HEADWAY: f32 = 1.0;
/// Seconds for which a change of mind counts as effort.
const RESTLESS: f32 = 5.0;
/// Seconds of being shot at in which it should have done something, and the longest gap between those shots.
const TIME_TO_REACT: f32 = 3.0;
const VOLLEY_GAP: f32 = 5.0;
/// Below this share of its speed, a unit is as good as standing.
const CRAWL: f32 = 1.0 / 3.0;

#[derive(Clone, Copy, Debug)]
struct Patient {
    chart: Chart,
    brain: BrainId,
    notes: Notes,
}

#[derive(Clone, Copy, Debug, Default)]
struct Notes {
    option: Option<usize>,
    /// The option under which its latest attack began.
    attacking: Option<usize>,
    changed_at: Ticks,
    /// The nearest that it has been to a target in this lull, and when it last got nearer.
    nearest: Option<(f32, Ticks)>,
    /// When it last had nothing to strive for, or got nearer to where its duty sends it.
    content_at: Ticks,
    /// Where it was when it last did, and the furthest that it has been from there since.
    headway: Option<(Vec2, f32)>,
    volley: Option<Volley>,
}

impl Notes {
    /// Whether it is at its goal, or has gained on it. A quarry moves, so both its own steps and the gap must say so.
    fn nears(&mut self, goal: Vec2, here: Vec2) -> bool {
        let distance = goal.distance(here);
        let gained = |&(was, furthest): &(Vec2, f32)| distance <= goal.distance(was).min(furthest) - HEADWAY;
        let stalled = self.headway.filter(|headway| !gained(headway));
        self.headway =
            Some(stalled.map_or((here, distance), |(was, furthest)| (was, furthest.max(distance))));
        stalled.is_none() || distance <= HEADWAY
    }
}

/// Shots that a unit has taken without answering or getting away.
#[derive(Clone, Copy, Debug)]
struct Volley {
    first: Ticks,
    last: Ticks,
    place: Vec2,
}

#[derive(Debug)]
pub(super) struct Examiner {
    /// By unit.
    patients: Vec<Option<Patient>>,
    /// When anybody was last hurt or healed, a door was hit or moved, or a wave came.
    last_gain: Ticks,
    /// No more than one side is on the field, and there are waves to wait for.
    awaits_enemies: bool,
}

impl Examiner {
    /// `None` unless the layout has charts.
    pub fn new(layout: &Layout) -> Option<Self> {
        layout.groups.iter().find(|group| group.chart.is_some())?;
        Some(Self { patients: Vec::new(), last_gain: 0, awaits_enemies: false })
    }

    /// Takes on the battle's next unit.
    pub fn admit(&mut self, group: &Group, now: Ticks) {
        let patient =
            |(chart, brain)| Patient { chart, brain, notes: Notes { content_at: now, ..Notes::default() } };
        self.patients.push(group.chart.zip(group.brain).map(patient));
    }

    pub fn reset(&mut self) {
        self.patients.clear();
        self.last_gain = 0;
    }

    pub fn observe(&mut self, battle: &Battle, sheet: &mut Sheet) {
        let sim = battle.sim();
        let mut sides = sim.active().iter().map(|unit| sim.bodies()[unit.index()].side);
        self.awaits_enemies = sim.defs().listed_spawns().iter().any(Spawn::has_latecomers)
            && sides.next().is_none_or(|first| sides.all(|side| side == first));
        battle.turns().for_each(|decision| self.decision(battle, decision, sheet));
        sim.events().iter().for_each(|event| self.event(sim, event, sheet));
        for thought in battle.explanations() {
            let Some(Patient { chart, brain, .. }) = self.patients[thought.unit.index()] else { continue };
            let brain = &battle.world().compiled().playbook().brains[brain.0 as usize];
            for run in &thought.queries {
                let Some(query) = brain.option(run.choice).place.map(usize::from) else { continue };
                sheet.add(chart.asked(query), 1, moment(sim, thought.unit));
                sheet.add(chart.answered(query), run.answer.is_some().into(), moment(sim, thought.unit));
            }
        }
    }

    /// Puts a fault down to the unit's present option.
    pub fn blame(&self, sim: &Sim, unit: UnitId, fault: Fault, amount: u64, sheet: &mut Sheet) {
        if let Some(Patient { chart, notes, .. }) = self.patients[unit.index()] {
            sheet.add(chart.fault(fault, notes.option), amount, moment(sim, unit));
        }
    }

    fn blame_attack(&self, sim: &Sim, unit: UnitId, fault: Fault, amount: u64, sheet: &mut Sheet) {
        if let Some(Patient { chart, notes, .. }) = self.patients[unit.index()] {
            sheet.add(chart.fault(fault, notes.attacking), amount, moment(sim, unit));
        }
    }

    fn decision(&mut self, battle: &Battle, decision: &Decision, sheet: &mut Sheet) {
        let (sim, brains) = (battle.sim(), &battle.world().compiled().playbook().brains);
        let Some(Patient { notes, brain, .. }) = &mut self.patients[decision.unit.index()] else { return };
        let (now, rules, body) = (sim.tick(), &sim.defs().rules, &sim.bodies()[decision.unit.index()]);
        notes.option = decision.choice.map(|choice| choice.option.into());
        if decision.changed {
            notes.changed_at = now;
        }
        notes.nearest.take_if(|nearest| nearest.1 < self.last_gain);
        let target = decision.choice.and_then(|choice| choice.target);
        if let Some(distance) =
            target.map(|target| sim.bodies()[target.index()].position.distance(body.position))
            && notes.nearest.is_none_or(|nearest| distance <= nearest.0 - HEADWAY)
        {
            notes.nearest = Some((distance, now));
        }
        let action = decision.choice.map(|choice| brains[brain.0 as usize].option(choice).action);
        let spawn = sim.units()[decision.unit.index()].spawn;
        let duty = &battle.world().compiled().playbook().spawns[spawn.index()].duty;
        let is_content = match duty.as_ref().and_then(|duty| goal_of(&duty.task, sim, body.position)) {
            Some(goal) => notes.nears(goal, body.position),
            // Keeping watch is all that a guard or a patrol is there for.
            None => action == Some(Action::Duty),
        };
        if is_content || (target.is_none() && self.awaits_enemies) {
            notes.content_at = now;
        }
        let moving = body.velocity != Vec2::ZERO;
        let searching = moving && notes.nearest.is_none();
        let lull = if searching { SEARCH_LULL } else { LULL };
        let since = notes.nearest.map_or(self.last_gain, |nearest| nearest.1).max(notes.content_at);
        // An attack may be lying in wait, and one that comes to nothing is a fault of its own. A turret
        // that would advance is only waiting too.
        let waits = |action| {
            [Action::Wait, Action::Hold, Action::Look].contains(&action)
                || (action == Action::Advance && sim.units()[decision.unit.index()].speed == 0.0)
        };
        let on_errand = action.is_some_and(|action| !action.attacks() && !waits(action));
        let striving = moving || on_errand || now - notes.changed_at < rules.ticks(RESTLESS);
        if striving && body.in_combat && !body.disengaging && now - since >= rules.ticks(lull) {
            self.blame(sim, decision.unit, Fault::Toiling, 1, sheet);
        }
    }

    fn event(&mut self, sim: &Sim, event: &Event, sheet: &mut Sheet) {
        if let Event::AttackStarted { unit, attack, .. } = *event {
            if let Some(Patient { notes, .. }) = &mut self.patients[unit.index()] {
                (notes.attacking, notes.volley) = (notes.option, None);
            }
            self.blame_attack(sim, unit, Fault::SelfHarm, points(sim.defs()[attack].cost.health), sheet);
        } else if let Event::Hit(hit) = event {
            self.hit(sim, hit, sheet);
        } else if let Event::Effect { source, unit, verb, amount } = *event {
            self.effect(sim, (source, unit), verb, amount, sheet);
        } else if let Event::Suffered { unit, source, damage, .. } = *event {
            self.last_gain = sim.tick();
            self.blame_attack(
                sim,
                unit,
                Fault::SelfHarm,
                if unit == source { points(damage) } else { 0 },
                sheet,
            );
        } else if let Event::Door { .. } | Event::Entered { summoner: None, .. } = event {
            self.last_gain = sim.tick();
        } else if let Event::DoorHit { damage: amount, .. } | Event::Mended { amount, .. } = *event {
            self.last_gain = if amount > 0.0 { sim.tick() } else { self.last_gain };
        } else if let Event::StateEntered { unit, state } = *event
            && let Some(patient) = self.patients[unit.index()]
        {
            sheet.add(patient.chart.entered(state.index()), 1, moment(sim, unit));
        }
    }

    fn hit(&mut self, sim: &Sim, hit: &Hit, sheet: &mut Sheet) {
        if hit.damage > 0.0 {
            self.last_gain = sim.tick();
        }
        if !are_enemies(sim, hit.attacker, hit.target) {
            return;
        }
        // An invulnerable target is there to be hit, and worn armour is something gained.
        let wears = hit.absorbed > 0.0 || hit.plate.is_some_and(|(_, layer)| layer.wear > 0.0);
        let harmless = hit.base_damage > 0.0 && hit.damage == 0.0 && !wears;
        let harmless = harmless && !sim.bodies()[hit.target.index()].invulnerable;
        self.blame_attack(sim, hit.attacker, Fault::Harmless, harmless.into(), sheet);
        if hit.round.is_some() && self.stands_and_takes_it(sim, hit.target) {
            self.blame(sim, hit.target, Fault::UnderFire, points(hit.damage.min(hit.health_before)), sheet);
        }
    }

    /// Notes that a unit has been shot, and says whether it has had time to do something about that.
    fn stands_and_takes_it(&mut self, sim: &Sim, unit: UnitId) -> bool {
        let Some(Patient { notes, .. }) = &mut self.patients[unit.index()] else { return false };
        let (now, rules, body) = (sim.tick(), &sim.defs().rules, &sim.bodies()[unit.index()]);
        let speed = sim.defs()[body.creature].forms[body.form.index()].speed;
        let attacking = matches!(sim.units()[unit.index()].activity, Activity::Attacking(_));
        let goes_on = |volley: &Volley| {
            let gap = rules.seconds(now - volley.last);
            gap <= VOLLEY_GAP && volley.place.distance(body.position) <= CRAWL * speed * gap
        };
        let first = notes.volley.filter(goes_on).map_or(now, |volley| volley.first);
        notes.volley =
            (speed > 0.0 && !attacking).then_some(Volley { first, last: now, place: body.position });
        notes.volley.is_some() && now - first >= rules.ticks(TIME_TO_REACT)
    }

    fn effect(
        &mut self,
        sim: &Sim,
        (source, unit): (UnitId, UnitId),
        verb: Verb,
        amount: f32,
        sheet: &mut Sheet,
    ) {
        if let Verb::Heal { .. } = verb {
            self.last_gain = if amount > 0.0 { sim.tick() } else { self.last_gain };
            // A heal that only comes with a blow, or with a state, was not what it chose.
            if let Some(Patient { notes: Notes { attacking: Some(_), .. }, chart, .. }) =
                self.patients[source.index()]
                && !sim.events().iter().any(
                    |event| matches!(event, Event::Hit(hit) if hit.attacker == source && hit.damage > 0.0),
                )
            {
                sheet.add(chart.heals(), 1, moment(sim, source));
                self.blame_attack(sim, source, Fault::NeedlessHeal, (amount == 0.0).into(), sheet);
            }
        } else if matches!(verb, Verb::Damage { .. }) && source == unit {
            self.blame_attack(sim, source, Fault::SelfHarm, points(amount), sheet);
        } else if let Verb::Status { status, .. } = verb {
            // An aura is no choice, and comes with no hit.
            let auras = &sim.defs()[sim.bodies()[source.index()].creature].auras;
            let wasted = auras.iter().all(|aura| aura.status != status)
                && are_enemies(sim, source, unit)
                && is_immune(sim, unit, status);
            self.blame_attack(sim, source, Fault::Immune, wasted.into(), sheet);
        }
    }
}

fn moment(sim: &Sim, unit: UnitId) -> Moment {
    Moment { tick: sim.tick(), unit: Some(unit) }
}

/// The place that a duty sends a unit to, if it is done by getting somewhere.
fn goal_of(task: &Task, sim: &Sim, from: Vec2) -> Option<Vec2> {
    match task {
        Task::Reach(ground, via) => via.is_empty().then(|| ground.nearest(from)),
        Task::Destroy(quarry) => {
            let left = sim.active().iter().filter(|unit| quarry.includes(&sim.units()[unit.index()]));
            let places = left.map(|unit| sim.bodies()[unit.index()].position);
            places.min_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)))
        }
        Task::Guard(_) | Task::Patrol { .. } => None,
    }
}

fn are_enemies(sim: &Sim, a: UnitId, b: UnitId) -> bool {
    sim.bodies()[a.index()].side != sim.bodies()[b.index()].side
}

/// Whether a status does nothing but damage of a type that cannot hurt the unit.
fn is_immune(sim: &Sim, unit: UnitId, status: StatusId) -> bool {
    let (status, creature) = (&sim.defs()[status], &sim.defs()[sim.bodies()[unit.index()].creature]);
    let only_hurts =
        status.damage > 0.0 && [status.speed, status.damage_taken, status.damage_dealt] == [1.0; 3];
    only_hurts && creature.resistances.iter().any(|&(kind, share)| kind == status.damage_type && share >= 1.0)
}

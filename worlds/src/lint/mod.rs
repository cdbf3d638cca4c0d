//! Likely mistakes that show only in a whole, valid world.

mod encounters;

use std::collections::HashMap;

use skirmish_ai::{CompiledWorld, Input};
use skirmish_sim::{
    SpawnId,
    defs::{Area, Attack, Creature, Defs, Delivery, Spawn, Verb},
    geometry::{Footprint, Shape},
};

use crate::{
    Problem,
    build::{At, Context},
    report::Report,
    scalar::folded,
    sources::Sources,
    tree::Node,
};

/// Spawns are checked against every wall and every other spawn, so only this many are.
const SPAWNS_CHECKED: usize = 200;
/// The most of the ground that bodies can cover and still be placed.
const DENSEST_PACKING: f32 = 0.7;
/// Seconds. A shorter wind-up that outlasts the battle is only in a short drill.
const LONG_WINDUP: f32 = 30.0;

/// What a world is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Battle,
    /// Its creatures and arena, but not its teams.
    Roster,
}

pub fn lint(tree: &Node, compiled: &CompiledWorld, sources: &Sources, purpose: Purpose) -> Vec<Problem> {
    let report = Report::default();
    let context = Context { report: &report, numbers: None };
    let (root, defs) = (At::root(tree, &context), compiled.defs());
    let attacks: Vec<_> =
        root.get("weapons").entries().flat_map(|weapon| weapon.get("attacks").entries()).collect();
    for (weapon, at) in defs.weapons.iter().zip(root.get("weapons").entries()) {
        let costs = weapon.attacks.iter().map(|id| (id, defs[*id].cost.charges));
        if weapon.charges.is_some() && costs.clone().all(|(_, cost)| cost == 0) {
            at.get("charges").warn("no attack spends these charges", "add `cost: {charges: 1}` to an attack");
        }
        for (id, _) in costs.filter(|(_, cost)| weapon.charges.is_some_and(|charges| *cost > charges)) {
            let message = format!("`{}` never has this many charges", weapon.name);
            attacks[id.index()]
                .get("cost")
                .get("charges")
                .warn(message, "lower the cost, or raise `charges`");
        }
    }
    for (attack, at) in defs.attacks.iter().zip(&attacks) {
        proportions(attack, at);
        if attack.windup >= defs.time_limit.max(defs.rules.ticks(LONG_WINDUP)) {
            at.get("windup").warn(
                "this wind-up outlasts the battle",
                "times are seconds: write `300ms` for milliseconds",
            );
        }
    }
    damage_types(defs, &attacks, &root.get("creatures"));
    for (creature, at) in defs.creatures.iter().zip(root.get("creatures").entries()) {
        costs(defs, creature, &at, &attacks);
    }
    if purpose == Purpose::Battle {
        teams(compiled, &root.get("teams"));
    }
    encounters::lint(compiled, &root, &attacks);
    report.warnings(sources)
}

fn attacks_of<'a>(defs: &'a Defs, creature: &'a Creature) -> impl Iterator<Item = (usize, &'a Attack)> {
    let weapons = creature.forms.iter().flat_map(|form| &form.weapons);
    weapons.flat_map(|weapon| &defs[*weapon].attacks).map(|id| (id.index(), &defs[*id]))
}

fn costs(defs: &Defs, creature: &Creature, at: &At, written: &[At]) {
    for (index, attack) in attacks_of(defs, creature) {
        let cost = attack.cost;
        let pools = [
            ("stamina", cost.stamina, creature.stamina),
            ("mana", cost.mana, creature.mana),
            ("health", cost.health, creature.health),
        ];
        for (key, cost, most) in pools.into_iter().filter(|(_, cost, most)| cost > most) {
            // Whichever of the two the user wrote is the place to look.
            let price = written[index].get("cost").get(key);
            let message = format!(
                "`{}` can never pay {cost} {key} for `{}`: it has {most}",
                creature.name, attack.name
            );
            let blamed = if price.is_users() { price } else { at.get(key) };
            blamed.warn(message, format!("lower the cost, or raise its `{key}`"));
        }
    }
    if creature.forms.len() > 1 && creature.energy.switch_cost > creature.energy.max {
        at.get("energy").warn(
            format!("`{}` can never pay for a change of form", creature.name),
            "lower `switch_cost`, or raise `max`",
        );
    }
}

/// Safe ranges that depend on more than one key.
fn proportions(attack: &Attack, at: &At) {
    let Delivery::Sweep(sweep) = &attack.delivery else { return };
    let check = |at: At, value: f32, min: f32, max: f32, what: &str| {
        if value < min * 0.999 || value > max * 1.001 {
            at.warn(
                format!("`{}` is {value}, outside the safe range", at.name),
                format!("{min:.1} to {max:.1} plays well {what}"),
            );
        }
    };
    match sweep.area {
        Area::Shape(Shape::Circle { radius }) if attack.crit.inner_radius > 0.0 => {
            check(
                at.get("crit").get("inner_radius"),
                attack.crit.inner_radius,
                0.3 * radius,
                0.5 * radius,
                "in this circle",
            );
        }
        Area::Shape(Shape::Rect { length, width }) if sweep.lunge > 0.0 && attack.crit.chain.is_some() => {
            let rect = at.get("shape").get("rect");
            check(rect.get("length"), length, 3.0, 8.0, "for a lunge that chains");
            check(rect.get("width"), width, 0.8, 1.5, "for a lunge that chains");
        }
        _ => {}
    }
}

/// Any word is a damage type, so a slip in one shows only as a name used once beside a nearly equal one.
fn damage_types(defs: &Defs, attacks: &[At], creatures: &At) {
    const COMPARED: usize = 200;
    let effects = defs.attacks.iter().flat_map(|attack| &attack.effects);
    let by_effects = effects.filter_map(|effect| {
        if let Verb::Damage { damage_type, .. } = effect.verb { Some(damage_type) } else { None }
    });
    let resisted = defs.creatures.iter().flat_map(|creature| &creature.resistances).map(|(id, _)| *id);
    let by_statuses = defs.statuses.iter().map(|status| status.damage_type);
    let mut uses = vec![0_usize; defs.damage_types.len()];
    for id in defs
        .attacks
        .iter()
        .map(|attack| attack.damage_type)
        .chain(by_effects)
        .chain(by_statuses)
        .chain(resisted)
    {
        uses[id.index()] += 1;
    }
    let names: Vec<_> = defs.damage_types.iter().take(COMPARED).map(|name| folded(name)).collect();
    let slips: HashMap<_, _> = (0..names.len())
        .filter(|&id| uses[id] == 1)
        .filter_map(|id| {
            let is_meant = |&other: &usize| {
                (uses[other] > 1 || other < id) && strsim::osa_distance(&names[id], &names[other]) == 1
            };
            Some((&names[id], &defs.damage_types[(0..names.len()).find(is_meant)?]))
        })
        .collect();
    let typed = attacks.iter().filter_map(|attack| Some((attack.get("type").text()?, attack.get("type"))));
    let resistances = creatures.entries().flat_map(|creature| creature.get("resistances").entries());
    for (name, at) in typed.chain(resistances.map(|share| (share.name, share.on_key()))) {
        if let Some(meant) = slips.get(&folded(name)) {
            at.warn(
                format!("the damage type `{name}` stands nowhere else"),
                format!("did you mean `{meant}`?"),
            );
        }
    }
}

fn teams(compiled: &CompiledWorld, at: &At) {
    let defs = compiled.defs();
    if defs.listed_units() == 0 {
        return at.warn(
            "this world has no units",
            "add `teams: {NAME: {spawn: [{creature: NAME}]}}`, unless a game adds them",
        );
    }
    for team in at.entries().filter(|team| team.get("spawn").items().len() == 0) {
        team.warn(format!("`{}` has no units", team.name), "give it a `spawn` list");
    }
    let footprint = |spawn: &Spawn| {
        spawn.at_start() as f32 * std::f32::consts::PI * defs[spawn.creature].forms[0].radius.powi(2)
    };
    if defs.spawns.iter().map(footprint).sum::<f32>() > DENSEST_PACKING * defs.arena.size.element_product() {
        at.warn(format!("{} units don't fit in the arena", defs.unit_count()), "raise `arena.size`");
    }
    let is_armed = |spawn: &Spawn| attacks_of(defs, &defs[spawn.creature]).next().is_some();
    let has_enemies = defs.teams.iter().any(|team| team.side != defs.teams[0].side);
    if has_enemies && defs.arena.loot.is_empty() && !defs.spawns.iter().any(is_armed) {
        at.warn("no unit has an attack", "give a creature `weapons`");
    }
    let written = at.entries().flat_map(|team| team.get("spawn").items());
    for ((index, spawn), at) in defs.spawns.iter().enumerate().zip(written).take(SPAWNS_CHECKED) {
        let playbook = compiled.playbook();
        let brain = &playbook.brains[usize::from(playbook.brain_of(defs, SpawnId::from_index(index)).0)];
        if let Some(input) =
            brain.inputs().map(|probe| probe.input).find(|input| matches!(input, Input::Custom(_)))
        {
            at.warn(
                format!(
                    "`{}` reads `{}`, which a battle cannot give",
                    brain.name,
                    playbook.vocabulary.input_name(input)
                ),
                "in a `Battle`, options that read it are closed; an `Agent` takes it from your game",
            );
        }
        let holds = |footprint: &Footprint| footprint.inward(spawn.at, 1e-3) == spawn.at;
        let is_walled =
            spawn.scatter == 0.0 && defs.arena.obstacles.iter().any(|obstacle| holds(&obstacle.footprint));
        if is_walled || (spawn.scatter == 0.0 && defs.arena.pits.iter().any(holds)) {
            let message =
                format!("`{}` starts inside a {}", spawn.name, if is_walled { "wall" } else { "pit" });
            at.get("at").warn(message, "it will be moved to open ground; `at` of an obstacle is its centre");
        } else if is_cut_off(compiled, SpawnId::from_index(index)) {
            at.get("at").warn(
                format!("`{}` cannot reach any enemy", spawn.name),
                "open a way wider than its body, or move it",
            );
        }
    }
}

/// Whether units that would go looking for a fight can neither walk to an enemy nor shoot as far as one.
fn is_cut_off(compiled: &CompiledWorld, id: SpawnId) -> bool {
    let (defs, playbook) = (compiled.defs(), compiled.playbook());
    let (spawn, creature) = (&defs[id], &defs[defs[id].creature]);
    let thinks = playbook.spawns[id.index()].script.is_none()
        && playbook.spawns[id.index()].duty.is_none()
        && !playbook.brains[usize::from(playbook.brain_of(defs, id).0)].options.is_empty();
    let ranges = attacks_of(defs, creature)
        .map(|(_, attack)| if let Delivery::Shot(shot) = attack.delivery { shot.range } else { 0.0 });
    let Some(range) =
        ranges.reduce(f32::max).filter(|_| thinks && spawn.count > 0 && creature.forms[0].speed > 0.0)
    else {
        return false;
    };
    let is_enemy = |other: &&Spawn| other.count > 0 && defs[other.team].side != defs[spawn.team].side;
    let mut enemies = defs.spawns.iter().filter(is_enemy).take(SPAWNS_CHECKED).peekable();
    let is_reached = |enemy: &Spawn| {
        spawn.at.distance(enemy.at) <= range
            || compiled.can_walk(creature.forms[0].radius, spawn.at, enemy.at)
    };
    enemies.peek().is_some() && !enemies.any(is_reached)
}

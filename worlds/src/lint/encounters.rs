//! Conditions that can never hold, duties that will not be done, and summons with no end.

use std::collections::BTreeSet;

use skirmish_ai::{CompiledWorld, Landmark, Task};
use skirmish_sim::{
    CreatureId, SpawnId, TeamId, Ticks, Vec2,
    defs::{Clause, Condition, Defs, Spawn, Verb, Who},
    geometry::Footprint,
};

use super::{SPAWNS_CHECKED, attacks_of};
use crate::build::{At, clauses};

/// Of the spawns that go by one name, this many are tried for a way to an area.
const WAYS_TRIED: usize = 8;

/// `attacks` are where each attack is written.
pub fn lint(compiled: &CompiledWorld, root: &At, attacks: &[At]) {
    let defs = compiled.defs();
    let check = |condition: &Option<Condition>, at: At, what: &str, winner: Option<TeamId>| {
        let parsed = condition.iter().flat_map(|condition| &defs.clauses[condition.0.clone()]);
        for (clause, at) in parsed.zip(clauses(&at)) {
            if let Some((key, why, help)) = obstacle(compiled, clause, winner) {
                at.get(key).on_key().warn(format!("{what}: {why}"), help);
            }
        }
    };
    for ((team, at), id) in defs.teams.iter().zip(root.get("teams").entries()).zip((0..).map(TeamId)) {
        check(&team.wins, at.get("wins"), "this objective can't be reached", Some(id));
        check(&team.loses, at.get("loses"), "this can never hold", None);
    }
    for (door, at) in defs.arena.doors.iter().zip(root.get("arena").get("doors").entries()) {
        check(&door.opens, at.get("opens"), "this never opens the door", None);
        check(&door.closes, at.get("closes"), "this never closes the door", None);
    }
    let written = root.get("teams").entries().flat_map(|team| team.get("spawn").items());
    for ((index, spawn), at) in defs.spawns.iter().enumerate().zip(written).take(SPAWNS_CHECKED) {
        check(&spawn.arrival.when, at.get("when"), "this never brings them in", None);
        duty(compiled, SpawnId::from_index(index), &at.get("duty"));
    }
    buried(defs, &root.get("arena"));
    endless_summons(defs, attacks);
}

/// What keeps a clause from ever holding: the key to blame, the cause and a remedy. `winner` is the team that it is to
/// win for.
fn obstacle(
    compiled: &CompiledWorld,
    clause: &Clause,
    winner: Option<TeamId>,
) -> Option<(&'static str, String, &'static str)> {
    let defs = compiled.defs();
    let spawns = |who: &Who| who.spawns.iter().map(|&spawn| &defs[spawn]).collect::<Vec<_>>();
    let is_too_late = |time: Ticks| time.saturating_add(clause.delay.unwrap_or(0)) > defs.time_limit;
    let stay = clause.inside.as_ref().map_or(0, |stay| stay.time);
    if is_too_late(clause.time.max(stay)) {
        let key = if clause.time > 0 {
            "time"
        } else if stay > 0 {
            "inside"
        } else {
            "delay"
        };
        return Some((key, "it takes longer than the battle lasts".into(), "raise `time_limit`"));
    }
    if let Some(who) = &clause.dead {
        let never_dies = |spawn: &&Spawn| {
            spawn.count > 0 && defs[spawn.creature].invulnerable && defs.arena.pits.is_empty()
        };
        let own = winner.map(|team| {
            defs.spawns.iter().zip((0..).map(SpawnId)).filter(move |(spawn, _)| spawn.team == team)
        });
        if spawns(who).iter().any(never_dies) {
            return Some((
                "dead",
                format!("`{}` is invulnerable", who.name),
                "name others, or let it be hurt",
            ));
        } else if who.ordinal.is_none() && spawns(who).iter().any(|spawn| is_too_late(last_wave(defs, spawn)))
        {
            return Some((
                "dead",
                format!("more of `{}` are due when the battle ends", who.name),
                "send fewer waves, or raise `time_limit`",
            ));
        } else if who.ordinal.is_none()
            && own.is_some_and(|mut own| own.all(|(_, id)| who.spawns.contains(&id)))
        {
            return Some((
                "dead",
                format!("with `{}` dead, the team is out", who.name),
                "name its enemies, or make this its `loses`",
            ));
        }
    }
    if let Some(alive) = &clause.alive {
        let most = |spawn: &&Spawn| if spawn.is_summoned() { f32::INFINITY } else { spawn.in_all() as f32 };
        let most = if alive.who.ordinal.is_some() { 1.0 } else { spawns(&alive.who).iter().map(most).sum() };
        if alive.min.is_some_and(|min| min > most) {
            return Some((
                "alive",
                format!("there are never more than {most} of `{}`", alive.who.name),
                "lower `min`",
            ));
        }
    }
    let stay = clause.inside.as_ref()?;
    let ((area, ground), walkers) = (&defs.arena.areas[stay.area], spawns(&stay.who));
    let gets_there = |spawn: &&Spawn| spawn.is_summoned() || can_reach(compiled, spawn, ground);
    let is_sent = |&spawn: &SpawnId| {
        let plan = &compiled.playbook().spawns[spawn.index()];
        let is_there = ground.nearest(defs[spawn].at).distance(defs[spawn].at) <= defs[spawn].scatter;
        is_there
            || plan.duty.is_some()
            || plan.script.is_some()
            || !compiled.does_duties(compiled.playbook().brain_of(defs, spawn))
    };
    if winner.is_some() && !stay.who.spawns.iter().any(is_sent) {
        return Some((
            "inside",
            format!("nothing sends `{}` to `{area}`", stay.who.name),
            "give its spawn `duty: {reach: …}`",
        ));
    }
    (walkers.len() <= WAYS_TRIED && !walkers.iter().any(gets_there)).then(|| {
        (
            "inside",
            format!("`{}` has no way to `{area}`", stay.who.name),
            "open a way wider than its body, or give a door `opens` or `health`",
        )
    })
}

/// Warns of areas and stops that lie within a wall that never breaks.
fn buried(defs: &Defs, arena: &At) {
    let is_door = |index: usize| defs.arena.doors.iter().any(|door| door.obstacle.index() == index);
    let is_walled = |places: &[Vec2]| {
        defs.arena.obstacles.iter().enumerate().any(|(index, wall)| {
            places.iter().all(|&at| wall.footprint.contains(at))
                && wall.durability.is_infinite()
                && !is_door(index)
        })
    };
    for ((name, ground), at) in defs.arena.areas.iter().zip(arena.get("areas").entries()).take(SPAWNS_CHECKED)
    {
        let (middle, far) = (ground.centre(), ground.span(0.0) + 1.0);
        let rim = [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)];
        if is_walled(&rim.map(|way| ground.nearest(middle + way * far)))
            && is_walled(&[ground.inward(middle, 0.0)])
        {
            at.on_key().warn(format!("the area `{name}` lies inside a wall"), "move it: `at` is its centre");
        }
    }
    for ((name, stops), at) in
        defs.arena.routes.iter().zip(arena.get("routes").entries()).take(SPAWNS_CHECKED)
    {
        for (stop, at) in
            stops.iter().zip(at.items()).take(SPAWNS_CHECKED).filter(|(stop, _)| is_walled(&[**stop]))
        {
            at.warn(format!("the stop {stop} of `{name}` lies inside a wall"), "move it to open ground");
        }
    }
}

/// The soonest that a spawn's last wave can come.
fn last_wave(defs: &Defs, spawn: &Spawn) -> Ticks {
    let clauses = spawn.arrival.when.iter().flat_map(|when| &defs.clauses[when.0.clone()]);
    // A wave that waits for more than time is not due meanwhile.
    let timed = clauses
        .filter(|clause| clause.is_timed())
        .map(|clause| clause.time.saturating_add(clause.delay.unwrap_or(0)));
    timed
        .min()
        .unwrap_or(0)
        .saturating_add(spawn.arrival.every.saturating_mul(spawn.arrival.times.saturating_sub(1)))
}

fn can_reach(compiled: &CompiledWorld, spawn: &Spawn, ground: &Footprint) -> bool {
    let forms = &compiled.defs()[spawn.creature].forms;
    let radius = forms.iter().map(|form| form.radius).fold(f32::INFINITY, f32::min);
    let tries = |at: Vec2| compiled.can_walk(radius, spawn.at, ground.inward(at, radius));
    ground.nearest(spawn.at).distance(spawn.at) <= spawn.scatter
        || (forms.iter().any(|form| form.speed > 0.0) && (tries(ground.centre()) || tries(spawn.at)))
}

fn duty(compiled: &CompiledWorld, id: SpawnId, at: &At) {
    let (defs, playbook) = (compiled.defs(), compiled.playbook());
    let Some(duty) = &playbook.spawns[id.index()].duty else { return };
    let (spawn, brain) = (&defs[id], playbook.brain_of(defs, id));
    let places = match &duty.task {
        Task::Guard(Landmark::Ground(ground)) | Task::Reach(ground, _) => vec![ground.clone()],
        Task::Patrol { route, .. } => route.iter().take(WAYS_TRIED).copied().map(Footprint::point).collect(),
        Task::Guard(Landmark::Units(_)) | Task::Destroy(_) => Vec::new(),
    };
    if !compiled.does_duties(brain) {
        let name = &playbook.brains[usize::from(brain.0)].name;
        at.on_key().warn(
            format!("the brain `{name}` does no duty"),
            "use one that extends `fighter`, or give it an option with `action: duty`",
        );
    } else if let Some(place) = places.iter().find(|place| !can_reach(compiled, spawn, place)) {
        let message = format!("`{}` has no way to {}", spawn.name, place.centre());
        at.on_key().warn(message, "open a way wider than its body, or give a door `opens` or `health`");
    }
}

/// Warns at each attack by which a creature that can be summoned calls, in the end, its own kind.
fn endless_summons(defs: &Defs, written: &[At]) {
    let calls = |creature: CreatureId| {
        attacks_of(defs, &defs[creature]).flat_map(|(index, attack)| {
            let verbs = attack.effects.iter().map(|effect| effect.verb);
            verbs.filter_map(move |verb| {
                if let Verb::Summon { creature, .. } = verb { Some((index, creature)) } else { None }
            })
        })
    };
    let summoned: BTreeSet<_> =
        defs.spawns[defs.listed_spawns().len()..].iter().map(|spawn| spawn.creature).collect();
    for &creature in summoned.iter().take(SPAWNS_CHECKED) {
        let leads_back = |&(_, first): &(usize, CreatureId)| {
            let (mut seen, mut waiting) = (BTreeSet::new(), vec![first]);
            while let Some(next) = waiting.pop() {
                waiting
                    .extend(seen.insert(next).then(|| calls(next).map(|call| call.1)).into_iter().flatten());
            }
            seen.contains(&creature)
        };
        if let Some((attack, _)) = calls(creature).find(leads_back) {
            let most = defs.rules.max_nested_summons;
            written[attack].get("effects").on_key().warn(
                format!("`{}` summons its own kind, and those summon more", defs[creature].name),
                format!(
                    "summoned units stop at {most} summons in a battle, which is `rules.max_nested_summons`"
                ),
            );
        }
    }
}

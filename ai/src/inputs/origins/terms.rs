//! The terms that take more than a line or two to list.

use skirmish_sim::{AttackId, UnitId, observation::Tell, shots::Mark, unit::Body};

use super::{Origin, about, figure};
use crate::{
    inputs::{Appraisal, formulas::shot},
    knowledge::{Actor, Claim, Enemy, Failure, Means, Role},
    places::judge_all,
    tactics::{
        attacks::Style, blows::WINDUP_STEP, danger::Danger, strength::outmatched, swings::degrees_between,
    },
    utility::{
        Measure::{self, Flag, Metres, Number, Seconds, Share},
        Target, Verdict,
    },
};

pub fn left_of(left: f32, most: f32) -> Vec<Origin> {
    vec![figure("points left", Number, left), figure("points in all", Number, most)]
}

pub fn charges(me: &Actor) -> Vec<Origin> {
    let held = me.slots().find(|slot| Some(slot.weapon) == me.body.wielded);
    match held.and_then(|slot| Some((slot.charges, me.defs()[slot.weapon].charges?))) {
        Some((left, most)) => {
            vec![figure("charges left", Number, left as f32), figure("charges in all", Number, most as f32)]
        }
        None => vec![figure("what it holds has charges", Flag, false)],
    }
}

pub fn full_health(it: &Appraisal, target: Target) -> f32 {
    let unit = it.person(target).unit;
    let ally = || allies(it).find(|ally| ally.0 == unit).map_or(it.me.body, |ally| ally.1).max_health;
    it.enemy_if_any(target).map_or_else(ally, |enemy| enemy.creature(it.me).health)
}

pub fn enemies_that(it: &Appraisal, count: impl Fn(&Enemy) -> bool) -> Vec<Origin> {
    let counted = it.enemies.iter().filter(|enemy| count(enemy));
    counted.map(|enemy| about(enemy.unit, "away", Metres, enemy.distance)).collect()
}

fn allies<'a>(it: &'a Appraisal) -> impl Iterator<Item = (UnitId, &'a Body)> {
    it.allies.all().iter().map(|ally| ally.unit()).zip(it.allies.bodies())
}

pub fn each_ally(
    it: &Appraisal,
    label: &'static str,
    measure: Measure,
    value: impl Fn(&Body) -> f32,
) -> Vec<Origin> {
    allies(it).map(|(unit, body)| about(unit, label, measure, value(body))).collect()
}

/// What each enemy adds to a total over those that are nearer, so that the parts sum to the whole.
fn added_by_each(it: &Appraisal, total: impl Fn(&[Enemy]) -> f32) -> Vec<Origin> {
    let added = |(index, enemy): (usize, &Enemy)| {
        about(enemy.unit, "adds", Number, total(&it.enemies[..=index]) - total(&it.enemies[..index]))
    };
    it.enemies.iter().enumerate().map(added).collect()
}

pub fn menaces(it: &Appraisal) -> Vec<Origin> {
    added_by_each(it, |enemies| outmatched(it.me, enemies, it.allies))
}

pub fn dangers(it: &Appraisal) -> Vec<Origin> {
    let danger = |enemies: &[Enemy]| Danger::new(it.me, enemies).at(it.me.here(), it.me.body.height);
    let blasts = Some(danger(&[])).filter(|&harm| harm > 0.0).map(|harm| figure("blasts add", Number, harm));
    added_by_each(it, danger).into_iter().chain(blasts).collect()
}

pub fn supporters(it: &Appraisal) -> Vec<Origin> {
    let steady = allies(it).filter(|(_, body)| !body.disengaging);
    steady
        .map(|(unit, body)| about(unit, "supports, at health", Share, body.health / body.max_health))
        .collect()
}

/// How far each ally is from an enemy, and how fast it is going there.
pub fn comers(it: &Appraisal, enemy: &Enemy) -> Vec<Origin> {
    let terms = |(unit, body): (_, &Body)| {
        let (way, distance) = (enemy.position - body.position).normalize_and_length();
        [
            about(unit, "from that enemy", Metres, distance),
            about(unit, "closes at", Number, body.velocity.dot(way)),
        ]
    };
    allies(it).filter(|(_, body)| !body.disengaging).flat_map(terms).collect()
}

/// Allies who have said that they are on an enemy.
pub fn claimants(it: &Appraisal, enemy: &Enemy, count: impl Fn(&Claim) -> bool) -> Vec<Origin> {
    let counted = it.side.claims_on(enemy.unit).filter(|(_, claim)| count(claim));
    let since = |claim: &Claim| it.me.seconds(it.me.now.saturating_sub(claim.origin.at));
    counted.map(|(unit, claim)| about(unit, "has been on it for", Seconds, since(claim))).collect()
}

/// Whether an ally was fighting its target before the thinker was.
pub fn was_first(it: &Appraisal, claim: &Claim) -> bool {
    let fights =
        |own: &&Claim| own.target == claim.target && [Role::Melee, Role::Shooting].contains(&own.role);
    it.side.own_claim().filter(fights).is_none_or(|own| claim.precedes(own))
}

/// What tells whether it can get away from the nearest enemy.
pub fn pursuit(it: &Appraisal) -> Vec<Origin> {
    let me = it.me;
    let mut parts = vec![
        figure("it was cornered a moment ago", Flag, it.memory.failures.is_fresh(Failure::Cornered, me)),
        figure("it is running", Flag, me.body.disengaging),
        figure("its speed", Number, me.unit.speed),
    ];
    if let Some(enemy) = it.enemies.first() {
        let gain = it.place(it.sitings.refuge, None).map(|at| at.distance(enemy.position) - enemy.distance);
        parts.extend([
            about(enemy.unit, "speed", Number, enemy.form.speed),
            about(enemy.unit, "is upon it", Flag, enemy.is_upon(me, WINDUP_STEP)),
            gain.map_or(figure("it has a refuge", Flag, false), |it| figure("its refuge gains", Metres, it)),
        ]);
    }
    parts
}

pub fn blow(it: &Appraisal) -> Option<[Origin; 2]> {
    let blow = it.blow()?;
    let attacker = it.enemies[blow.enemy].unit;
    Some([
        about(attacker, "winds up damage of", Number, it.me.worth(blow.attack).damage),
        about(attacker, "lands it in", Seconds, it.me.seconds(blow.lands_in)),
    ])
}

/// The blow with which it would forestall the one that is coming.
pub fn riposte(it: &Appraisal) -> Vec<Origin> {
    let Some(attacker) = it.blow().map(|blow| &it.enemies[blow.enemy]) else { return Vec::new() };
    let Ok(plan) = it.sweep(attacker, Style::default()) else {
        return vec![figure("it has a blow to answer with", Flag, false)];
    };
    vec![
        figure("its own lands in", Seconds, it.me.time_to_release(plan.attack)),
        figure("degrees to turn", Number, degrees_between(attacker.direction, it.me.body.facing)),
        figure("its own reaches", Metres, plan.within),
        about(attacker.unit, "away", Metres, attacker.distance),
        figure("its own does", Number, plan.damage),
        about(attacker.unit, "poise", Number, attacker.creature(it.me).poise),
    ]
}

/// Its own wind-up, and those whom it might touch.
pub fn swing(it: &Appraisal) -> Vec<Origin> {
    let Some((attack, left)) = it.me.winding_up() else {
        return vec![figure("it is winding up", Flag, false)];
    };
    let own = [
        figure("its swing lands in", Seconds, left),
        figure("it reaches", Metres, it.me.book.reach(attack).ahead),
    ];
    own.into_iter().chain(enemies_that(it, |enemy| enemy.sight.is_some())).collect()
}

pub fn loot_rate(it: &Appraisal) -> Option<Origin> {
    let loot = it.loot()?;
    let item = it.me.items(f32::INFINITY).find(|item| item.id == loot.item)?;
    Some(figure("that weapon's damage a second", Number, it.me.arsenal.weapon(item.weapon).rate))
}

/// What stands between it and each of these attacks that it carries.
pub fn costs(me: &Actor, named: &[AttackId]) -> Vec<Origin> {
    let mut parts = Vec::new();
    for attack in me.carried().filter(|attack| named.contains(attack)) {
        let ready = me.unit.kit.cooldowns.iter().rfind(|it| it.attack == attack).map_or(0, |it| it.ready);
        let cost = me.defs()[attack].cost;
        parts.extend([
            figure("cooldown left", Seconds, me.seconds(ready.saturating_sub(me.now + 1))),
            figure("stamina short", Number, (cost.stamina - me.unit.stamina).max(0.0)),
            figure("mana short", Number, (cost.mana - me.unit.mana).max(0.0)),
        ]);
    }
    if parts.is_empty() { vec![figure("it carries that attack", Flag, false)] } else { parts }
}

/// What an enemy needs to land a melee blow.
pub fn approach(me: &Actor, enemy: &Enemy) -> Vec<Origin> {
    let (unit, profile) = (enemy.unit, enemy.profile);
    if !profile.means.any_of(Means::MELEE) {
        return vec![about(unit, "has a melee attack", Flag, false)];
    }
    let busy = match enemy.tell(me) {
        Tell::Occupied { free_in } => Some(("is busy for", free_in)),
        Tell::WindingUp { lands_in, .. } => Some(("lands an attack in", lands_in)),
        Tell::Nothing | Tell::Defending => None,
    };
    let always = [
        about(unit, "reaches it from", Metres, profile.melee_reach + me.body.radius),
        about(unit, "speed", Number, enemy.form.speed),
        about(unit, "winds up for", Seconds, profile.windup),
    ];
    always
        .into_iter()
        .chain(busy.map(|(label, ticks)| about(unit, label, Seconds, me.seconds(ticks))))
        .collect()
}

/// Where the thinker is for an enemy, if it has ever seen which way that faces.
pub fn bearing(enemy: &Enemy) -> Option<Origin> {
    let degrees =
        (enemy.facing.length_squared() > 0.0).then(|| degrees_between(enemy.facing, -enemy.direction))?;
    Some(about(enemy.unit, "faces off it by degrees", Number, degrees))
}

/// How wide its best shot goes, against how large the enemy is.
pub fn spread(it: &Appraisal, enemy: &Enemy) -> Vec<Origin> {
    let me = it.me;
    let terms = || {
        let (plan, body) = (shot(it, enemy)?, enemy.body()?);
        let (shot, outline) = (me.shot_of(plan.attack)?, me.book.outline(body));
        let mark = Mark::Body { at: enemy.position, outline, region: plan.region };
        let geometry = me.shot_geometry(shot, mark, shot.rounds / 2);
        let hidden = me.ground().shadow(me.here(), me.body.eye_height(), enemy.position);
        Some(vec![
            figure("the spread's radius there", Metres, geometry.radius),
            about(enemy.unit, "height", Metres, body.height),
            about(enemy.unit, "hidden up to", Metres, hidden.min(body.height)),
        ])
    };
    terms().unwrap_or_else(|| vec![figure("it has a shot worth taking", Flag, false)])
}

/// What can keep harm from an enemy, and the side from which it would come.
pub fn protection(me: &Actor, enemy: &Enemy) -> impl Iterator<Item = Origin> {
    let (unit, creature) = (enemy.unit, enemy.creature(me));
    let kinds = [
        about(unit, "plates", Number, creature.plates.len() as f32),
        about(unit, "resistances", Number, creature.resistances.len() as f32),
        about(unit, "is invulnerable", Flag, enemy.is_invulnerable(me)),
    ];
    kinds.into_iter().chain(bearing(enemy))
}

/// The two places that `flank_gain` sets side by side. An answer is kept for a while, so they may have moved on.
pub fn flanks(it: &Appraisal, enemy: &Enemy) -> Vec<Origin> {
    let Some(answer) = it.answer(it.sitings.flank, Some(enemy)) else { return Vec::new() };
    let siting = &it.sitings.list[usize::from(answer.siting.0)];
    let places = judge_all(it, siting, Some(enemy).filter(|_| siting.reads_target), &answer);
    let best = places.iter().find(|place| Some(place.at) == answer.place);
    let both = [("the best place scores now", best), ("the first scores now", places.first())];
    let score = |verdict| if let Verdict::Score(score) = verdict { score } else { 0.0 };
    both.map(|(label, place)| figure(label, Number, place.map_or(0.0, |place| score(place.verdict)))).into()
}

/// How far its duty lets it go.
pub fn leash(it: &Appraisal, enemy: &Enemy) -> impl Iterator<Item = Origin> {
    let slack = it.errand().map(|(_, errand)| errand.slack(enemy.position)).filter(|slack| slack.is_finite());
    let slack = slack.map(|slack| about(enemy.unit, "within its leash by", Metres, slack));
    [figure("its duty lets it go there", Flag, it.may_pursue(enemy))].into_iter().chain(slack)
}

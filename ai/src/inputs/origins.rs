//! What inputs are made from, for a debugger to open. Every value comes from the functions that the inputs use.

use std::slice;

use skirmish_sim::UnitId;

use super::{Appraisal, Input, formulas::attackers};
use crate::{
    knowledge::{Enemy, Of},
    tactics::{danger::Danger, strength::outmatched},
    utility::{
        Candidate,
        Measure::{self, Metres, Number, Seconds, Share},
        Target,
    },
};

/// An input, or a figure that goes into one.
#[derive(Clone, Debug)]
pub struct Origin {
    /// An input's name, or a few words.
    pub label: &'static str,
    /// Empty unless it is an input.
    pub doc: &'static str,
    /// Whom it is about, if not the thinker.
    pub unit: Option<UnitId>,
    pub measure: Measure,
    pub value: f32,
    pub parts: Vec<Origin>,
}

type OwnRecipe = fn(&Appraisal) -> Vec<Origin>;
type EnemyRecipe = fn(&Appraisal, &Enemy) -> Vec<Origin>;

/// An input that is in neither list is measured directly.
const OWN: &[(Input, OwnRecipe)] = &[
    (Input::Health, |it| left_of(it.me.body.health, it.me.body.max_health)),
    (Input::Stamina, |it| left_of(it.me.unit.stamina, it.me.creature.stamina)),
    (Input::Mana, |it| left_of(it.me.unit.mana, it.me.creature.mana)),
    (Input::Enemies, |it| enemies_that(it, |_| true)),
    (Input::Allies, |it| {
        it.allies.all().iter().map(|ally| about(ally.unit(), "away", Metres, ally.distance)).collect()
    }),
    (Input::Attackers, |it| enemies_that(it, |enemy| attackers(it.me, slice::from_ref(enemy)) > 0.0)),
    (Input::NearestEnemy, |it| enemies_that(it, |enemy| enemy.index == 0)),
    (Input::UnderFire, |it| enemies_that(it, |enemy| enemy.has_in_sights())),
    (Input::Outmatched, strengths),
    (Input::Fear, |it| own(it, &[Input::Outmatched, Input::Bravery])),
    (Input::Outnumbered, |it| own(it, &[Input::Enemies, Input::Allies])),
    (Input::Incoming, blow),
    (Input::ImpactIn, blow),
    (Input::CanPreempt, blow),
    (Input::InDanger, |it| {
        added_by_each(it, |enemies| Danger::new(it.me, enemies).at(it.me.here(), it.me.body.height))
    }),
    (Input::AtRisk, |it| own(it, &[Input::InDanger, Input::Health])),
];

const ABOUT_AN_ENEMY: &[(Input, EnemyRecipe)] = &[
    (Input::Gap, |it, enemy| {
        let reach = figure("its reach, to that one's centre", Metres, enemy.distance - enemy.gap(it.me));
        [of_enemy(it, enemy, &[Input::Distance]), vec![reach]].concat()
    }),
    (Input::Band, |it, enemy| {
        let [close, mid] = it.me.bands();
        let ends =
            vec![figure("the close band ends", Metres, close), figure("the mid band ends", Metres, mid)];
        [of_enemy(it, enemy, &[Input::Distance]), ends].concat()
    }),
    (Input::ReachTime, |it, enemy| {
        let range = figure("its longest shot", Metres, it.me.profile.range);
        [of_enemy(it, enemy, &[Input::Gap]), vec![range, figure("its speed", Number, it.me.unit.speed)]]
            .concat()
    }),
    (Input::KeptInReach, |it, enemy| of_enemy(it, enemy, &[Input::IsCurrent, Input::Gap])),
    (Input::Evasive, |it, enemy| of_enemy(it, enemy, &[Input::TargetRanged, Input::Closing])),
    (Input::ShotMargin, |it, enemy| {
        [of_enemy(it, enemy, &[Input::ContactTime, Input::Staleness]), own(it, &[Input::ShotWindup])].concat()
    }),
    (Input::SpeedRatio, |it, enemy| {
        vec![
            figure("its speed", Number, it.me.unit.speed),
            about(enemy.unit, "speed", Number, enemy.form.speed),
        ]
    }),
    (Input::Threat, |it, enemy| {
        let theirs = about(enemy.unit, "damage a second", Number, enemy.profile.rate);
        vec![theirs, figure("its own damage a second", Number, it.me.profile.rate)]
    }),
    (Input::KillTime, |it, enemy| {
        vec![health_of(it, enemy), figure("its best damage a second", Number, it.best_rate(enemy))]
    }),
    (Input::Doomed, |it, enemy| {
        vec![figure("damage lined up by allies", Number, it.engagement(enemy).damage), health_of(it, enemy)]
    }),
];

/// An input about the thinker, or about one of its enemies, with all that it is made from. `None` for a host's.
fn origin(it: &Appraisal, input: Input, enemy: Option<&Enemy>) -> Option<Origin> {
    let (label, _) = input.entry().ok()?;
    let parts = match enemy {
        None => recipe(OWN, input).map(|recipe| recipe(it)),
        Some(enemy) => recipe(ABOUT_AN_ENEMY, input).map(|recipe| recipe(it, enemy)),
    };
    let target = enemy.map_or(Target::Nobody, |enemy| Target::Enemy(enemy.index.into()));
    Some(Origin {
        label,
        doc: input.doc(),
        unit: enemy.map(|enemy| enemy.unit),
        measure: input.measure(),
        value: input.read(it, Candidate::unranked(target), Of::Nothing),
        parts: parts.unwrap_or_default(),
    })
}

/// Every input that is made from something, for the thinker and for each enemy that it knows of.
pub fn origins(it: &Appraisal) -> Vec<Origin> {
    let of_enemies =
        it.enemies.iter().flat_map(|enemy| ABOUT_AN_ENEMY.iter().map(move |entry| (entry.0, Some(enemy))));
    let all = OWN.iter().map(|entry| (entry.0, None)).chain(of_enemies);
    all.filter_map(|(input, enemy)| origin(it, input, enemy)).collect()
}

fn recipe<R: Copy>(recipes: &[(Input, R)], input: Input) -> Option<R> {
    recipes.iter().find(|entry| entry.0 == input).map(|entry| entry.1)
}

fn figure(label: &'static str, measure: Measure, value: f32) -> Origin {
    Origin { label, doc: "", unit: None, measure, value, parts: Vec::new() }
}

fn about(unit: UnitId, label: &'static str, measure: Measure, value: f32) -> Origin {
    Origin { unit: Some(unit), ..figure(label, measure, value) }
}

fn own(it: &Appraisal, inputs: &[Input]) -> Vec<Origin> {
    inputs.iter().filter_map(|&input| origin(it, input, None)).collect()
}

fn of_enemy(it: &Appraisal, enemy: &Enemy, inputs: &[Input]) -> Vec<Origin> {
    inputs.iter().filter_map(|&input| origin(it, input, Some(enemy))).collect()
}

fn left_of(left: f32, most: f32) -> Vec<Origin> {
    vec![figure("points left", Number, left), figure("points in all", Number, most)]
}

fn health_of(it: &Appraisal, enemy: &Enemy) -> Origin {
    about(enemy.unit, "health left", Number, enemy.health(it.me))
}

fn enemies_that(it: &Appraisal, count: impl Fn(&Enemy) -> bool) -> Vec<Origin> {
    let counted = it.enemies.iter().filter(|enemy| count(enemy));
    counted.map(|enemy| about(enemy.unit, "away", Metres, enemy.distance)).collect()
}

/// What each enemy adds to a total over those that are nearer, so that the parts sum to the whole.
fn added_by_each(it: &Appraisal, total: impl Fn(&[Enemy]) -> f32) -> Vec<Origin> {
    let added = |(index, enemy): (usize, &Enemy)| {
        about(enemy.unit, "adds", Number, total(&it.enemies[..=index]) - total(&it.enemies[..index]))
    };
    it.enemies.iter().enumerate().map(added).collect()
}

fn strengths(it: &Appraisal) -> Vec<Origin> {
    let allies = it.allies.all().iter().zip(it.allies.bodies()).filter(|(_, body)| !body.disengaging);
    let support = allies
        .map(|(ally, body)| about(ally.unit(), "supports, at health", Share, body.health / body.max_health));
    let theirs = added_by_each(it, |enemies| outmatched(it.me, enemies, it.allies));
    theirs.into_iter().chain(own(it, &[Input::Health])).chain(support).collect()
}

fn blow(it: &Appraisal) -> Vec<Origin> {
    let Some(blow) = it.blow() else { return Vec::new() };
    let attacker = it.enemies[blow.enemy].unit;
    vec![
        about(attacker, "winds up damage of", Number, it.me.worth(blow.attack).damage),
        about(attacker, "lands it in", Seconds, it.me.seconds(blow.lands_in)),
        figure("its own health left", Number, it.me.body.health),
    ]
}

//! Running a query, and keeping its answer until something that it rests on changes.

use std::cell::{Cell, OnceCell};

use serde::{Deserialize, Serialize};
use skirmish_sim::{Ticks, UnitId, Vec2, defs::Placed, greater, random::mix};

use super::{
    generators::Anchor,
    query::{Siting, SitingId},
    site::{Site, Surroundings},
};
use crate::{
    knowledge::{Enemy, Failure},
    reason::Reason,
    tactics::hazards::shuns,
    utility::{Entrant, Verdict},
};

/// How many answers a unit keeps.
const KEPT: usize = 3;
/// Seconds for which an answer that depends on other units is kept at most, as allies move too.
const SHELF_LIFE: f32 = 1.0;
/// Seconds for which a place round the target just moves along with it, however that moves and turns. An option that
/// dozes keeps any answer so long, and for this share of the walk there besides.
const RIDES_ALONG: f32 = 0.35;
const WALK_SHARE: f32 = 0.15;
/// What a query lies round may move by these metres, and by this share of its distance, before the answer is stale.
const DRIFT: f32 = 0.3;
const DRIFT_SHARE: f32 = 0.05;
/// The cosine of 20°: how far the target may turn.
const SAME_FACING: f32 = 0.94;
/// Metres that the unit may stray, other than toward the place, and within which it has come to the place.
const STRAY: f32 = 1.0;
/// With a place that scores this much, no last resort is tried.
const WILL_DO: f32 = 0.1;

/// A buffer for a query's candidates.
pub type Candidates = Vec<Entrant<Vec2>>;

/// What a query came to, and on what grounds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Answer {
    pub siting: SitingId,
    /// `None` for a query that does not read the target.
    pub target: Option<UnitId>,
    pub place: Option<Vec2>,
    /// How much higher the place scored than the query's first candidate, if that was asked.
    pub gain: Option<f32>,
    pub at: Ticks,
    from: Vec2,
    grounds: Grounds,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Grounds {
    anchor: Vec2,
    facing: Vec2,
    /// Stands for which enemies it knew of.
    enemies: u32,
}

/// A unit's latest answers, the newest last.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Kept(Vec<Answer>);

impl Kept {
    pub fn find(&self, siting: SitingId, target: Option<UnitId>) -> Option<&Answer> {
        self.0.iter().find(|answer| (answer.siting, answer.target) == (siting, target))
    }

    pub fn keep(&mut self, answer: Answer) {
        self.0.retain(|old| (old.siting, old.target) != (answer.siting, answer.target));
        if self.0.len() == KEPT {
            self.0.remove(0);
        }
        // Most units have one at a time.
        self.0.reserve_exact(1);
        self.0.push(answer);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// A candidate, as an explanation shows it.
#[derive(Clone, Debug)]
pub struct Place {
    pub at: Vec2,
    pub verdict: Verdict<Reason>,
    /// The inputs of the query's gates, then those of its considerations.
    pub inputs: Vec<f32>,
}

impl Siting {
    fn site<'a>(&self, around: &'a Surroundings<'a>, target: Option<&'a Enemy<'a>>) -> Site<'a> {
        let (me, terms) = (around.me, &self.terms);
        Site {
            around,
            me,
            enemy: target.or(around.enemies.first()),
            attack: terms
                .attack
                .and_then(|name| me.carried().find(|attack| around.names.attacks(name).contains(attack))),
            aims: terms.aims,
            caution: terms.caution,
            height: me.form.height * me.rules().postures[terms.posture as usize].height,
            extent: 0.0,
            danger: OnceCell::new(),
            journey: Cell::new(None),
            taken: OnceCell::new(),
        }
    }

    fn grounds(&self, site: &Site) -> Grounds {
        if !self.restless {
            return Grounds::default();
        }
        Grounds {
            anchor: self.anchor.unwrap_or(Anchor::Target).find(site).unwrap_or_default(),
            facing: site.enemy.filter(|_| self.reads_target).map_or(Vec2::ZERO, |enemy| enemy.facing),
            enemies: site
                .around
                .enemies
                .iter()
                .fold(0, |sum, enemy| sum ^ mix(0, enemy.unit.0.into()) as u32),
        }
    }

    /// Lists the candidates. The place that it is committed to, if any, comes last.
    fn generate(
        &self,
        site: &mut Site,
        committed: Option<Entrant<Vec2>>,
        with_last_resort: bool,
        candidates: &mut Candidates,
    ) {
        candidates.clear();
        for generator in
            self.query.from.iter().filter(|generator| with_last_resort || !generator.is_last_resort())
        {
            generator.make(site, |at| candidates.push(Entrant::new(at)));
        }
        candidates.extend(committed);
        site.extent = candidates
            .iter()
            .map(|each| each.item.distance_squared(site.me.here()))
            .fold(0.0, greater)
            .sqrt();
    }

    fn judge(&self, site: &Site, &Entrant { item: at, staying, .. }: &Entrant<Vec2>) -> Verdict<Reason> {
        self.sieve.judge(staying, |probe| probe.input.read(site, at, probe.of), || usable(site, at))
    }
}

/// Whether a place can be stood on, or aimed at, at all.
fn usable(site: &Site, at: Vec2) -> Result<(), Reason> {
    let me = site.me;
    if site.aims {
        let placed = site.attack.and_then(|attack| me.defs()[attack].placed());
        let is_blocked = |placed: &Placed| {
            Placed { range: f32::MAX, ..*placed }.landing(me.ground(), me.body, at).distance(at) > DRIFT
        };
        if placed.is_some_and(is_blocked) { Err(Reason::WallInTheWay) } else { Ok(()) }
    } else if at == me.here() {
        Ok(())
    } else if shuns(me, at) {
        Err(Reason::InABlast)
    } else if site.around.strays_to(at) {
        Err(Reason::BeyondLeash)
    } else if !me.ground().has_room(at, me.body.radius) {
        Err(Reason::NoRoom)
    } else if site.around.memory.failures.is_fresh(Failure::DeadEnd(at), me) {
        Err(Reason::NoWayThere)
    } else {
        Ok(())
    }
}

impl Answer {
    /// Its place, moved along with what the query lies round, if the unit is on its way there or has come to it.
    fn committed(
        &self,
        siting: &Siting,
        site: &Site,
        grounds: Grounds,
        heading: Option<Vec2>,
    ) -> Option<Entrant<Vec2>> {
        let place = self.place.filter(|&at| heading == Some(at) || at.distance(site.me.here()) < STRAY)?;
        let moved = if siting.anchor.is_some() { grounds.anchor - self.grounds.anchor } else { Vec2::ZERO };
        Some(Entrant::favoured(place + moved, 1.0 + siting.query.commitment, heading == Some(place)))
    }

    /// A young answer, moved along with the target if its query lies round that, if the place will still do.
    fn ridden_along(
        &self,
        siting: &Siting,
        site: &Site,
        grounds: Grounds,
        heading: Option<Vec2>,
    ) -> Option<Self> {
        let (me, anchor) = (site.me, grounds.anchor);
        let walk = if siting.terms.is_lax { site.extent / greater(me.unit.speed, 1.0) } else { 0.0 };
        let youth = (RIDES_ALONG + WALK_SHARE * walk).min(SHELF_LIFE);
        let rides = siting.anchor == Some(Anchor::Target);
        let is_as_it_was = siting.terms.is_lax
            && siting.anchor.is_none()
            && self.grounds.enemies == grounds.enemies
            && !self.is_older_than_a_blast(site);
        if !(rides || is_as_it_was) || me.seconds(me.now - self.at) >= youth {
            return None;
        }
        let place = self.place.map(|at| if rides { at + (anchor - self.grounds.anchor) } else { at });
        let passes = |at| {
            siting
                .sieve
                .passes_cheap_gates(self.place == heading, |probe| probe.input.read(site, at, probe.of))
                && usable(site, at).is_ok()
        };
        place.is_none_or(passes).then_some(Self {
            place,
            grounds: if rides { Grounds { anchor, ..self.grounds } } else { self.grounds },
            ..*self
        })
    }

    fn is_older_than_a_blast(&self, site: &Site) -> bool {
        site.me.blasts().last().is_some_and(|blast| blast.placed_at > self.at)
    }

    fn holds(&self, siting: &Siting, site: &Site, grounds: Grounds, heading: Option<Vec2>) -> bool {
        let (me, old) = (site.me, self.grounds);
        let on_its_way = self.place.is_some() && self.place == heading;
        let still_passes = |at: Vec2| {
            siting.sieve.passes_cheap_gates(on_its_way, |probe| probe.input.read(site, at, probe.of))
                && !site.around.memory.failures.is_fresh(Failure::DeadEnd(at), me)
                && (site.aims || !shuns(me, at))
        };
        (me.seconds(me.now - self.at) < SHELF_LIFE || (on_its_way && !siting.restless))
            && (on_its_way || self.from.distance(me.here()) < STRAY)
            && old.enemies == grounds.enemies
            && (self.place.is_some() || !self.is_older_than_a_blast(site))
            && old.anchor.distance(grounds.anchor) <= DRIFT + DRIFT_SHARE * grounds.anchor.distance(me.here())
            && (old.facing == grounds.facing || old.facing.dot(grounds.facing) > SAME_FACING)
            && self.place.is_none_or(still_passes)
    }
}

/// What a query needs besides the unit's surroundings.
pub struct Asking<'a> {
    pub id: SitingId,
    pub siting: &'a Siting,
    pub target: Option<&'a Enemy<'a>>,
    /// The unit's last answer to it.
    pub last: Option<&'a Answer>,
    /// Where the unit is going.
    pub heading: Option<Vec2>,
}

/// The last answer if that still holds, and else a new one.
pub fn answer(around: &Surroundings, asking: Asking, with_gain: bool, candidates: &mut Candidates) -> Answer {
    let Asking { id, siting, target, last, heading } = asking;
    let mut site = siting.site(around, target);
    let (grounds, me) = (siting.grounds(&site), around.me);
    site.extent = last.and_then(|last| last.place).map_or(0.0, |at| at.distance(me.here()));
    if let Some(last) = last.filter(|last| last.gain.is_some() || !with_gain) {
        let held = last.holds(siting, &site, grounds, heading).then_some(*last);
        if let Some(kept) = held.or_else(|| last.ridden_along(siting, &site, grounds, heading)) {
            return kept;
        }
    }
    let mut site = siting.site(around, target);
    let committed = last.and_then(|last| last.committed(siting, &site, grounds, heading));
    let mut best_of = |with_last_resort| {
        siting.generate(&mut site, committed, with_last_resort, candidates);
        siting.sieve.best(
            candidates,
            |probe, &at| probe.input.read(&site, at, probe.of),
            |&at| usable(&site, at).is_ok(),
        )
    };
    let last_resorts = siting.query.from.iter().filter(|generator| generator.is_last_resort()).count();
    let mut best = best_of(last_resorts == siting.query.from.len());
    if (1..siting.query.from.len()).contains(&last_resorts) && best.is_none_or(|(_, score)| score < WILL_DO) {
        best = best_of(true);
    }
    let gain = |(index, score): (usize, f32)| match (index > 0).then(|| siting.judge(&site, &candidates[0])) {
        None => 0.0,
        Some(Verdict::Score(first)) => greater(score - first, 0.0),
        Some(Verdict::Gated(_) | Verdict::Barred(_) | Verdict::Impossible(_)) => score,
    };
    Answer {
        siting: id,
        target: target.map(|enemy| enemy.unit),
        place: best.map(|(index, _)| candidates[index].item),
        gain: with_gain.then(|| best.map_or(0.0, gain)),
        at: me.now,
        from: me.here(),
        grounds,
    }
}

/// Every candidate of a query as things stand, with the place of its answer among them.
pub fn judge_all(
    around: &Surroundings,
    siting: &Siting,
    target: Option<&Enemy>,
    answer: &Answer,
) -> Vec<Place> {
    let (mut site, mut candidates) = (siting.site(around, target), Candidates::new());
    siting.generate(
        &mut site,
        answer.place.map(|at| Entrant::favoured(at, 1.0, true)),
        true,
        &mut candidates,
    );
    // The copy that is kept is the one to which the looser bounds apply.
    let copies = || (0..candidates.len()).filter(|&index| Some(candidates[index].item) == answer.place);
    if let Some(first) = copies().next().filter(|_| copies().count() > 1) {
        candidates.swap_remove(first);
    }
    candidates.iter().map(|entrant| explained(siting, &site, entrant)).collect()
}

/// How a query would judge some places that need not be among its candidates.
pub fn survey(around: &Surroundings, siting: &Siting, target: Option<&Enemy>, ground: &[Vec2]) -> Vec<Place> {
    let mut site = siting.site(around, target);
    site.extent = ground.iter().map(|at| at.distance(around.me.here())).fold(0.0, greater);
    ground.iter().map(|&at| explained(siting, &site, &Entrant::new(at))).collect()
}

fn explained(siting: &Siting, site: &Site, entrant: &Entrant<Vec2>) -> Place {
    let (at, verdict) = (entrant.item, siting.judge(site, entrant));
    let read = siting.query.inputs().map(|probe| probe.input.read(site, at, probe.of));
    Place {
        at,
        verdict,
        inputs: if matches!(verdict, Verdict::Impossible(_)) { Vec::new() } else { read.collect() },
    }
}

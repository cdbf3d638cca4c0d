//! Taking pieces away for as long as the failure remains.

use std::collections::HashSet;

use skirmish_battle::Battle;
use skirmish_sim::{Ending, Ticks, Vec2};
use skirmish_worlds::World;

use super::{
    cure::{self, Cure},
    failure::{Evidence, Failure, Showing},
    sketch::{ATTACKS, Cut, ENTRIES, EXTRAS, FEATURES, OPTIONS, Path, SPAWNS, Size, Sketch, WALLS, WEAPONS},
};
use crate::{
    batch::{Progress, Seeds},
    questions::validate,
    stats::digest,
};

/// Seconds beyond twice the time of the failure that battles get at first, so that one that has stalled costs little.
const GRACE: f32 = 10.0;
/// For a failure that one battle shows: the battles in which a cure must go on working.
const CURE_BATTLES: u64 = 4;
/// A key says nothing if this many battles are the same without it.
const TIDY_BATTLES: u64 = 2;

/// What keeps the failure from becoming one of another kind.
#[derive(Clone)]
pub(super) enum Safeguard {
    Cure(Cure),
    /// It needs something to happen, so that taking things away cannot bring it about.
    Needless,
    /// Doing nothing would fail as well, and no cure was found. Whatever lets units act is left alone.
    Caution,
}

/// A world that has the failure.
#[derive(Clone)]
pub(super) struct Specimen {
    pub sketch: Sketch,
    pub world: World,
    pub evidence: Evidence,
}

pub(super) struct Search<'a> {
    pub failure: &'a Failure,
    pub best: Specimen,
    pub safeguard: Safeguard,
    /// How the battle that shows the failure has to end, lest a defeat be shrunk into a time-out.
    ending: Option<Ending>,
    /// What each smaller world is judged on.
    seeds: Seeds,
    progress: &'a Progress,
    news: &'a dyn Fn(Size),
    /// Digests of the worlds that did not have the failure.
    rejected: HashSet<String>,
}

fn played(world: &World, seed: u64) -> Battle {
    let mut battle = Battle::new(world, seed);
    battle.finish();
    battle
}

/// How each battle ends: when, and with everybody's place and health.
fn endings(world: &World, seeds: Seeds) -> Vec<(Ticks, Vec<(Vec2, f32)>)> {
    let ending = |index| {
        let battle = played(world, seeds.skip(index).first);
        (battle.tick(), battle.sim().bodies().iter().map(|body| (body.position, body.health)).collect())
    };
    (0..seeds.count).map(ending).collect()
}

impl<'a> Search<'a> {
    pub fn new(
        failure: &'a Failure,
        best: Specimen,
        seeds: Seeds,
        progress: &'a Progress,
        news: &'a dyn Fn(Size),
    ) -> Self {
        Self {
            failure,
            best,
            safeguard: Safeguard::Needless,
            ending: None,
            seeds,
            progress,
            news,
            rejected: HashSet::new(),
        }
    }

    pub fn run(&mut self) {
        let needs_action = self.failure.forbids_an_event() || !self.could_come_of_idleness();
        self.safeguard = self.find_safeguard(needs_action);
        if !needs_action && self.failure.is_of_a_figure() {
            self.ending = played(&self.best.world, self.best.evidence.seed).ending();
        }
        let is_bold = !matches!(self.safeguard, Safeguard::Caution);
        if is_bold {
            let seconds = self.best.world.compiled().defs().rules.seconds(self.best.evidence.tick);
            self.attempt(&[Cut::Hurry((seconds * 2.0 + GRACE).ceil() as u64)]);
        }
        // What could not go may be able to once something else has.
        let mut before = None;
        while before.replace(Size::of(&self.best.world)) != Some(Size::of(&self.best.world)) {
            self.thin_all();
            if is_bold {
                self.take_away(SPAWNS);
            }
            self.thin_each();
            self.drop_spare_entries(false);
            let bold: &[_] = if is_bold { &[WEAPONS, OPTIONS, ATTACKS, EXTRAS] } else { &[] };
            [WALLS, FEATURES].iter().chain(bold).for_each(|places| self.take_away(places));
        }
        if is_bold && !self.progress.is_stopped() {
            self.hurry();
            self.drop_spare_entries(false);
            self.tidy(&[], &endings(&self.best.world, self.shown_by(TIDY_BATTLES)));
        }
        self.drop_spare_entries(true);
    }

    /// The first so many of the battles that show the failure.
    fn shown_by(&self, count: u64) -> Seeds {
        if self.failure.is_absolute {
            Seeds { first: self.best.evidence.seed, count }
        } else {
            self.seeds.take(count)
        }
    }

    /// A change gives every seed another battle, so one that shows the failure has to be looked for again.
    fn judge(&self, world: &World) -> Showing {
        let blocks = if self.failure.is_absolute {
            let early = self.seeds.count / 4;
            vec![self.shown_by(1), self.seeds.take(early), self.seeds.skip(early)]
        } else {
            vec![self.seeds]
        };
        let mut showing = Showing::Moot;
        for seeds in blocks.into_iter().filter(|seeds| seeds.count > 0) {
            match self.failure.judge(world, seeds, self.progress) {
                fails @ Showing::Fails(_) => return fails,
                Showing::Passes => showing = Showing::Passes,
                Showing::Moot => {}
            }
        }
        showing
    }

    fn judge_cut(&self, cuts: &[Cut]) -> Showing {
        self.best.sketch.cut(cuts).load(self.failure.test()).map_or(Showing::Moot, |world| self.judge(&world))
    }

    fn find_safeguard(&self, needs_action: bool) -> Safeguard {
        let Specimen { sketch, world, evidence } = &self.best;
        let first_to_work = |cures: Vec<Cure>| {
            cures.into_iter().find(|cure| matches!(self.judge_cut(&cure.cuts), Showing::Passes))
        };
        let narrow = || first_to_work(cure::narrow(sketch, world, evidence.seed, self.failure.unused()));
        let broad = || first_to_work(cure::broad(sketch));
        if self.failure.unused().is_some() {
            return narrow().or_else(broad).map_or(Safeguard::Caution, Safeguard::Cure);
        }
        // Something that must never happen is rarer in any smaller battle, so that a cure for it would be luck.
        if needs_action && self.failure.is_absolute {
            return Safeguard::Needless;
        }
        match broad() {
            Some(cure) => Safeguard::Cure(cure),
            None if needs_action => Safeguard::Needless,
            None => narrow().map_or(Safeguard::Caution, Safeguard::Cure),
        }
    }

    /// Whether units with no options would fail too. A test that names an option cannot tell.
    fn could_come_of_idleness(&self) -> bool {
        let sketch = &self.best.sketch;
        let cuts: Vec<_> = sketch.pieces(&[OPTIONS, EXTRAS].concat()).into_iter().map(Cut::Remove).collect();
        let idle = sketch.cut(&cuts).load(self.failure.test()).filter(|idle| validate(idle).is_empty());
        idle.is_none_or(|idle| self.judge(&idle).evidence().is_some())
    }

    fn attempt(&mut self, cuts: &[Cut]) -> bool {
        self.attempt_if(cuts, &|_| true)
    }

    /// Keeps the cuts if they leave a world that `suits`, and that has the failure.
    fn attempt_if(&mut self, cuts: &[Cut], suits: &dyn Fn(&World) -> bool) -> bool {
        if self.progress.is_stopped() {
            return false;
        }
        let sketch = self.best.sketch.cut(cuts);
        let (key, size) = (digest(&sketch.text(None)), Size::of(&self.best.world));
        if self.rejected.contains(&key) {
            return false;
        }
        let world = sketch
            .load(self.failure.test())
            .filter(|world| Size::of(world).is_step_from(size) && suits(world));
        let Some(world) = world else { return false };
        let Some(evidence) = self.evidence(&sketch, &world) else {
            self.rejected.insert(key);
            return false;
        };
        if Size::of(&world) != size {
            (self.news)(Size::of(&world));
        }
        self.best = Specimen { sketch, world, evidence };
        true
    }

    fn evidence(&self, sketch: &Sketch, world: &World) -> Option<Evidence> {
        // Of many worlds that are tried, some will be a little out of bounds by luck.
        let evidence =
            self.judge(world).evidence().filter(|it| !it.is_close || self.best.evidence.is_close)?;
        if self.ending.is_some() && played(world, evidence.seed).ending() != self.ending {
            return None;
        }
        let Safeguard::Cure(cure) = &self.safeguard else { return Some(evidence) };
        let cured = sketch.cut(&cure.cuts).load(self.failure.test())?;
        let seeds = if self.failure.is_absolute {
            Seeds { first: evidence.seed, count: CURE_BATTLES }
        } else {
            self.seeds
        };
        matches!(self.failure.judge(&cured, seeds, self.progress), Showing::Passes).then_some(evidence)
    }

    fn take_away(&mut self, places: &[&str]) {
        self.take_from(self.best.sketch.pieces(places), &|_| true);
    }

    /// Tries all the pieces at once, then halves of what is left, and so on down to single ones.
    fn take_from(&mut self, mut pieces: Vec<Path>, suits: &dyn Fn(&World) -> bool) {
        let mut at_once = pieces.len();
        while at_once > 0 {
            let mut kept = Vec::new();
            for part in pieces.chunks(at_once) {
                if !self.attempt_if(&part.iter().cloned().map(Cut::Remove).collect::<Vec<_>>(), suits) {
                    kept.extend_from_slice(part);
                }
            }
            at_once = if at_once == 1 { 0 } else { at_once.div_ceil(2).min(kept.len()) };
            pieces = kept;
        }
    }

    /// Halves every spawn together, which keeps the odds as they were.
    fn thin_all(&mut self) {
        loop {
            let sketch = &self.best.sketch;
            let crowds = sketch.pieces(SPAWNS).into_iter().map(|spawn| (sketch.count(&spawn), spawn));
            let cuts: Vec<_> = crowds
                .filter(|it| it.0 > 1)
                .map(|(count, spawn)| Cut::Thin(spawn, count.div_ceil(2)))
                .collect();
            if cuts.is_empty() || !self.attempt(&cuts) {
                return;
            }
        }
    }

    fn thin_each(&mut self) {
        for spawn in self.best.sketch.pieces(SPAWNS) {
            let count = self.best.sketch.count(&spawn);
            let fewer = std::iter::successors(Some(1), |&count: &u64| Some(count + (count / 2).max(1)));
            let mut fewer =
                fewer.take_while(|&fewer| fewer + 1 < count).chain((count > 1).then(|| count - 1));
            fewer.any(|fewer| self.attempt(&[Cut::Thin(spawn.clone(), fewer)]));
        }
    }

    /// Bisects the time limit, in whole seconds.
    fn hurry(&mut self) {
        let (mut too_short, mut enough) = (0, Size::of(&self.best.world).seconds.ceil() as u64);
        while enough > too_short + 1 {
            let middle = too_short.midpoint(enough);
            *(if self.attempt(&[Cut::Hurry(middle)]) { &mut enough } else { &mut too_short }) = middle;
        }
    }

    /// Removes the entries that nothing uses and, with `library_too`, those that the library has just the same.
    /// The battles stay as they are, so there is nothing to judge.
    fn drop_spare_entries(&mut self, library_too: bool) {
        let mut before = None;
        while before.replace(self.best.sketch.pieces(ENTRIES)) != Some(self.best.sketch.pieces(ENTRIES)) {
            let whole = Sketch::of(&self.best.world);
            for entry in
                self.best.sketch.pieces(ENTRIES).into_iter().take_while(|_| !self.progress.is_stopped())
            {
                let is_spare = |world: &World| {
                    let left = Sketch::of(world);
                    left.get(&entry).is_null() || (library_too && left.get(&entry) == whole.get(&entry))
                };
                let sketch = self.best.sketch.cut(&[Cut::Remove(entry.clone())]);
                let world = sketch.load(self.failure.test());
                if let Some(world) = world.filter(|world| is_spare(world) && validate(world).is_empty()) {
                    (self.best.sketch, self.best.world) = (sketch, world);
                }
            }
        }
    }

    /// Removes the keys under a path that make no difference to the battles.
    fn tidy(&mut self, path: &[String], ends: &[(Ticks, Vec<(Vec2, f32)>)]) {
        let seeds = self.shown_by(TIDY_BATTLES);
        // The library might stand in for a whole entry with something else of its name.
        let holds_entries =
            |path: &[String]| ENTRIES.iter().any(|place| path.len() == 1 && place.starts_with(&path[0]));
        let mut keys = self.best.sketch.children(path);
        keys.retain(|key| !holds_entries(key) && !holds_entries(path) && *key != ["name"]);
        self.take_from(keys, &|world| endings(world, seeds) == ends);
        // A silhouette is mostly the library's, and then takes no lines at all.
        for child in self.best.sketch.children(path).into_iter().filter(|child| *child != ["silhouettes"]) {
            let value = self.best.sketch.get(&child);
            if value.is_object()
                || value.as_array().is_some_and(|items| items.iter().any(|item| item.is_object()))
            {
                self.tidy(&child, ends);
            }
        }
    }
}

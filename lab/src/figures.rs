//! The named figures of a world, each a ratio of two sums of a battle's counters.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use skirmish_ai::CompiledWorld;
use skirmish_sim::{AttackId, CreatureId, Ending, RegionId, SignalId, StateId, StatusId, TeamId, defs::Defs};
use skirmish_worlds::suggest_name;

use crate::{
    stats::Sample,
    tally::{Count, Group, Layout, Moment, Overall, PER_POINT, Sheet, Slot},
};

/// What sort of number a figure is, which decides its interval and how it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Kind {
    /// The share of battles in which something happened.
    Rate,
    /// One total over another, from 0 to 1.
    Share,
    /// An amount for each battle.
    Mean,
    /// The highest value in any battle.
    Peak,
}

impl Kind {
    pub fn is_fraction(self) -> bool {
        matches!(self, Self::Rate | Self::Share)
    }
}

/// Whom or what a figure is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Scope {
    Battle,
    Team(String),
    Creature(String),
    Attack(String),
    Region(String),
    /// A reason why battles end.
    Ending(String),
    Signal(String),
}

/// All that a report needs to know about a figure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Label {
    /// In full: `damage.watch`.
    pub name: String,
    /// The first part of the name.
    pub measure: String,
    pub scope: Scope,
    /// The last part of the name of a share of choices or time: an option, an action, a state or a status.
    pub topic: Option<String>,
    /// Whether it only adds up other figures, as the share of an action does those of its options.
    pub derived: bool,
    pub kind: Kind,
    /// How many of its counters' units make one of the figure's.
    pub divisor: f64,
    /// What a test or a search takes it for when there was nothing to measure.
    pub unmeasured: f64,
}

impl Label {
    /// Whether it is one of the rates at which battles end this way or that.
    pub fn is_outcome(&self) -> bool {
        matches!(&*self.measure, "win_rate" | "draw_rate" | "timeout_rate")
    }
}

/// The first part of a figure's name.
pub(crate) fn measure_of(name: &str) -> &str {
    name.split_once('.').map_or(name, |(measure, _)| measure)
}

/// The help for a name that is no figure. A wrong last part is looked for among its siblings.
pub(crate) fn suggest_figure(given: &str, figures: &[Figure]) -> String {
    let labels = || figures.iter().map(|figure| &figure.label);
    let (measure, rest) = given.split_once('.').unwrap_or((given, ""));
    let siblings: Vec<_> =
        labels().filter(|label| label.measure == measure).map(|label| &*label.name).collect();
    if siblings.is_empty() {
        return suggest_name(measure, distinct(labels().map(|label| &label.measure))).unwrap_or_default();
    }
    let tails = siblings.iter().filter_map(|name| name.get(measure.len() + 1..));
    match suggest_name(rest, tails) {
        Some(help) => format!("after `{measure}.`, {help}"),
        None => format!("`{measure}` is about the whole battle, and takes nothing after it"),
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Figure {
    /// Shared with every batch, as a world of many teams has millions.
    pub label: Arc<Label>,
    part: Vec<Slot>,
    whole: Vec<Slot>,
}

impl Figure {
    /// The share of battles in which any of these counters moved.
    pub fn rate(name: &str, slots: impl IntoIterator<Item = Slot>) -> Self {
        Self::new(name, Scope::Battle, Kind::Rate, 1.0, slots.into_iter().collect(), None)
    }

    /// The sum of some counters over that of another.
    pub fn share(name: &str, part: impl IntoIterator<Item = Slot>, whole: Slot) -> Self {
        Self::new(name, Scope::Battle, Kind::Share, 1.0, part.into_iter().collect(), Some(vec![whole]))
    }

    fn share_of(measure: &str, scope: &Scope, topic: &str, part: Vec<Slot>, whole: Vec<Slot>) -> Self {
        let mut figure = Self::new(measure, scope.clone(), Kind::Share, 1.0, part, Some(whole));
        figure.label_mut().topic = Some(topic.into());
        figure
    }

    /// `whole` is `None` for a figure that is per battle.
    fn new(
        measure: &str,
        scope: Scope,
        kind: Kind,
        divisor: f64,
        part: Vec<Slot>,
        whole: Option<Vec<Slot>>,
    ) -> Self {
        let label = Label {
            name: measure.into(),
            measure: measure.into(),
            scope,
            topic: None,
            derived: false,
            kind,
            divisor,
            unmeasured: 0.0,
        };
        Self { label: label.into(), part, whole: whole.unwrap_or_else(|| vec![Overall::Battles as Slot]) }
    }

    fn label_mut(&mut self) -> &mut Label {
        Arc::make_mut(&mut self.label)
    }

    /// Whether a look at the end of a battle is enough for it.
    pub fn is_read_at_the_end(&self, layout: &Layout) -> bool {
        self.part.iter().chain(&self.whole).all(|&slot| layout.is_set_at_the_end(slot))
    }

    #[inline]
    pub fn sample(&self, sheet: &Sheet) -> Sample {
        let values = |slot: &Slot| sheet.counters()[*slot].value;
        let total = |slots: &[Slot]| slots.iter().map(values).fold(0, u64::saturating_add);
        let part = match self.label.kind {
            Kind::Peak => self.part.iter().map(values).max().unwrap_or(0),
            Kind::Rate => total(&self.part).min(1),
            Kind::Share | Kind::Mean => total(&self.part),
        };
        Sample { part, whole: total(&self.whole) }
    }

    /// The moment of the battle that shows the figure best: its end, if nothing of the kind happened.
    pub fn moment(&self, sheet: &Sheet) -> Moment {
        let counters = sheet.counters();
        let largest = self.part.iter().map(|&slot| counters[slot]).filter(|counter| counter.size > 0);
        largest.max_by_key(|counter| counter.size).unwrap_or(counters[Overall::Ticks as Slot]).moment
    }
}

#[derive(Clone, Copy)]
enum Formula {
    Mean(Count),
    Health(Count),
    Share(Count, Count),
    Rate(Count),
    Peak(Count),
    PeakSeconds(Count),
}

/// The measures of any set of units. The first [`OF_ATTACKS`] are also measures of an attack.
const MEASURES: [(&str, Formula); 21] = [
    ("attacks", Formula::Mean(Count::Attacks)),
    ("hits", Formula::Mean(Count::Hits)),
    ("hit_rate", Formula::Share(Count::Landed, Count::Attacks)),
    ("crit_share", Formula::Share(Count::Crits, Count::Hits)),
    ("damage", Formula::Health(Count::Damage)),
    ("damage_taken", Formula::Health(Count::DamageTaken)),
    ("survivors", Formula::Mean(Count::Survivors)),
    ("deaths", Formula::Mean(Count::Deaths)),
    ("escapes", Formula::Mean(Count::Escapes)),
    ("kills", Formula::Mean(Count::Kills)),
    ("health_left", Formula::Share(Count::HealthLeft, Count::FullHealth)),
    ("friendly_fire", Formula::Share(Count::FriendlyDamage, Count::Damage)),
    ("flank_share", Formula::Share(Count::FlankHits, Count::Hits)),
    ("overkill", Formula::Share(Count::Wasted, Count::Attacks)),
    ("parries", Formula::Mean(Count::Parries)),
    ("blocks", Formula::Mean(Count::Blocks)),
    ("stuck_share", Formula::Share(Count::StuckTicks, Count::UnitTicks)),
    ("dither_share", Formula::Share(Count::DitherTicks, Count::UnitTicks)),
    ("stun_lock_rate", Formula::Rate(Count::StunLocks)),
    ("most_attackers", Formula::Peak(Count::MostAttackers)),
    ("longest_helpless", Formula::PeakSeconds(Count::LongestHelpless)),
];
const OF_ATTACKS: usize = 5;

const HEALING: [(&str, Formula); 2] =
    [("healing", Formula::Health(Count::Healing)), ("healing_taken", Formula::Health(Count::HealingTaken))];

/// Every figure of a world whose measure is `wanted`, outcomes first.
pub(crate) fn catalogue(
    compiled: &CompiledWorld,
    layout: &Layout,
    wanted: &dyn Fn(&str) -> bool,
) -> Vec<Figure> {
    let defs = compiled.defs();
    let mut list = Listing { compiled, wanted, figures: Vec::new(), names: BTreeSet::new() };
    for (index, team) in defs.teams.iter().enumerate() {
        let wins = vec![layout.wins(TeamId::from_index(index))];
        list.push(Figure::new("win_rate", Scope::Team(team.name.clone()), Kind::Rate, 1.0, wins, None));
    }
    list.push(Figure::rate("draw_rate", [Overall::Draws as Slot]));
    list.push(Figure::rate("timeout_rate", [Overall::Timeouts as Slot]));
    list.push(Figure::rate("stalemate_rate", [Overall::Stalemates as Slot]));
    let ticks = vec![Overall::Ticks as Slot];
    list.push(Figure::new("seconds", Scope::Battle, Kind::Mean, defs.rules.tick_rate.into(), ticks, None));

    let groups =
        |keep: &dyn Fn(&Group) -> bool| layout.groups.iter().copied().filter(keep).collect::<Vec<_>>();
    let creatures = distinct(layout.groups.iter().map(|group| group.creature));
    let mut sets = vec![(Scope::Battle, layout.groups.clone())];
    let mut by_team = vec![Vec::new(); defs.teams.len()];
    layout.groups.iter().for_each(|group| by_team[group.team.index()].push(*group));
    sets.extend(defs.teams.iter().map(|team| Scope::Team(team.name.clone())).zip(by_team));
    for &creature in &creatures {
        sets.push((
            Scope::Creature(defs[creature].name.clone()),
            groups(&|group| group.creature == creature),
        ));
    }
    sets.iter().for_each(|(scope, groups)| list.units(scope, groups));
    let looted = defs.arena.loot.iter().flat_map(|&(weapon, _)| defs[weapon].attacks.iter().copied());
    for attack in distinct(creatures.iter().flat_map(|&creature| attacks_of(defs, creature)).chain(looted)) {
        let scope = Scope::Attack(attack_name(defs, attack));
        list.measures(&MEASURES[..OF_ATTACKS], &scope, |count| vec![layout.attack(attack, count)]);
    }
    for (index, region) in defs.region_names.iter().enumerate() {
        let hits = vec![layout.hits_on(RegionId::from_index(index))];
        list.push(Figure::new("hits_on", Scope::Region(region.clone()), Kind::Mean, 1.0, hits, None));
    }
    // The columns of a file of rows are in this order, so a new figure goes at the end.
    for (scope, groups) in &sets {
        list.measures(&HEALING, scope, |count| slots_of(groups, count));
        list.states(scope, groups);
        list.statuses(scope, groups);
    }
    list.endings(layout);
    list.signals(layout);
    list.figures
}

fn slots_of<'a>(groups: impl IntoIterator<Item = &'a Group>, count: Count) -> Vec<Slot> {
    groups.into_iter().map(|group| group.slots.of(count)).collect()
}

/// The attacks of the weapons that a creature starts with.
pub(crate) fn attacks_of(defs: &Defs, creature: CreatureId) -> impl Iterator<Item = AttackId> {
    let weapons = defs[creature].forms.iter().flat_map(|form| &form.weapons);
    weapons.flat_map(|&weapon| defs[weapon].attacks.iter().copied())
}

pub(crate) fn attack_name(defs: &Defs, attack: AttackId) -> String {
    format!("{}.{}", defs[defs[attack].weapon].name, defs[attack].name)
}

/// The items in the order of their first appearance, each once.
pub(crate) fn distinct<T: Ord + Clone>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = BTreeSet::new();
    items.into_iter().filter(|item| seen.insert(item.clone())).collect()
}

struct Listing<'a> {
    compiled: &'a CompiledWorld,
    wanted: &'a dyn Fn(&str) -> bool,
    figures: Vec<Figure>,
    names: BTreeSet<String>,
}

impl Listing<'_> {
    /// Names the figure. If a team has already taken a creature's name, the creature's says which it is.
    fn push(&mut self, mut figure: Figure) {
        if !(self.wanted)(&figure.label.measure) {
            return;
        }
        let label = figure.label_mut();
        let (sort, subject) = match &label.scope {
            Scope::Battle => ("all", None),
            Scope::Team(name) => ("team", Some(name.as_str())),
            Scope::Creature(name) => ("creature", Some(name.as_str())),
            Scope::Attack(name) => ("attack", Some(name.as_str())),
            Scope::Region(name) => ("region", Some(name.as_str())),
            Scope::Ending(name) => ("ending", Some(name.as_str())),
            Scope::Signal(name) => ("signal", Some(name.as_str())),
        };
        let name = |sort| {
            [Some(&*label.measure), sort, subject, label.topic.as_deref()]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(".")
        };
        let plain = name(None);
        label.name = if self.names.contains(&plain) { name(Some(sort)) } else { plain };
        self.names.insert(label.name.clone());
        self.figures.push(figure);
    }

    fn measures(&mut self, measures: &[(&str, Formula)], scope: &Scope, slots: impl Fn(Count) -> Vec<Slot>) {
        for &(measure, formula) in measures.iter().filter(|(measure, _)| (self.wanted)(measure)) {
            let (kind, divisor, part, whole) = match formula {
                Formula::Mean(count) => (Kind::Mean, 1.0, count, None),
                Formula::Health(count) => (Kind::Mean, PER_POINT, count, None),
                Formula::Share(part, whole) => (Kind::Share, 1.0, part, Some(whole)),
                Formula::Rate(count) => (Kind::Rate, 1.0, count, None),
                Formula::Peak(count) => (Kind::Peak, 1.0, count, None),
                Formula::PeakSeconds(count) => {
                    (Kind::Peak, self.compiled.defs().rules.tick_rate.into(), count, None)
                }
            };
            self.push(Figure::new(measure, scope.clone(), kind, divisor, slots(part), whole.map(&slots)));
        }
    }

    fn units(&mut self, scope: &Scope, groups: &[Group]) {
        let slots = |count| slots_of(groups, count);
        self.measures(&MEASURES, scope, slots);
        if !(self.wanted)("action_share") {
            return;
        }
        let playbook = self.compiled.playbook();
        let (mut names, mut actions) = (Vec::new(), Vec::new());
        let (mut by_name, mut by_action) = (BTreeMap::new(), BTreeMap::new());
        for group in groups {
            let brain = group.brain.map(|brain| &playbook.brains[brain.0 as usize]);
            for (index, option) in brain.iter().flat_map(|brain| brain.options.iter().enumerate()) {
                let action = playbook.vocabulary.action_name(option.action);
                for (word, order, slots) in
                    [(&*option.name, &mut names, &mut by_name), (action, &mut actions, &mut by_action)]
                {
                    let slots: &mut Vec<_> = slots.entry(word).or_default();
                    order.extend(slots.is_empty().then_some(word));
                    slots.push(group.slots.chose(index));
                }
            }
        }
        // A word is an option's name if any option has it, and else stands for all options with that action.
        for word in distinct(names.into_iter().chain(actions)) {
            let named = by_name.contains_key(word);
            let part = if named { &mut by_name } else { &mut by_action }.remove(word).unwrap_or_default();
            let mut figure = Figure::share_of("action_share", scope, word, part, slots(Count::Thinks));
            figure.label_mut().derived = !named;
            self.push(figure);
        }
    }

    /// Each is a share of the time of those whose brain has a state of that name.
    fn states(&mut self, scope: &Scope, groups: &[Group]) {
        let (brains, mut states) = (&self.compiled.playbook().brains, Vec::new());
        for group in groups {
            let own = group.brain.iter().flat_map(|brain| brains[brain.0 as usize].states.iter().enumerate());
            states.extend(own.map(|(index, state)| (&*state.name, group, StateId::from_index(index))));
        }
        for name in distinct(states.iter().map(|state| state.0)) {
            let alike = || states.iter().filter(|state| state.0 == name);
            let part = alike().map(|&(_, group, state)| group.slots.in_state(state)).collect();
            let whole = slots_of(alike().map(|state| state.1), Count::UnitTicks);
            self.push(Figure::share_of("state_share", scope, name, part, whole));
        }
    }

    fn statuses(&mut self, scope: &Scope, groups: &[Group]) {
        for (index, status) in self.compiled.defs().statuses.iter().enumerate() {
            let part = groups.iter().map(|group| group.slots.under(StatusId::from_index(index))).collect();
            self.push(Figure::share_of(
                "uptime",
                scope,
                &status.name,
                part,
                slots_of(groups, Count::UnitTicks),
            ));
        }
    }

    fn endings(&mut self, layout: &Layout) {
        for ending in Ending::ALL {
            let (scope, part) = (Scope::Ending(ending.name().into()), vec![layout.ended_by(ending)]);
            let mut figure = Figure::new("end_rate", scope, Kind::Rate, 1.0, part, None);
            // With no objectives, the outcomes say it all.
            figure.label_mut().derived = !self.compiled.defs().has_objectives();
            self.push(figure);
        }
    }

    fn signals(&mut self, layout: &Layout) {
        let defs = self.compiled.defs();
        for (index, name) in defs.signals.iter().enumerate() {
            let (signal, scope) = (SignalId::from_index(index), Scope::Signal(name.clone()));
            let (raised, first) = (vec![layout.raised(signal)], vec![layout.first_raised(signal)]);
            self.push(Figure::new("signal_rate", scope.clone(), Kind::Rate, 1.0, raised.clone(), None));
            let mut figure = Figure::new(
                "first_signal",
                scope,
                Kind::Mean,
                defs.rules.tick_rate.into(),
                first,
                Some(raised),
            );
            // Never is later than any time, and not sooner.
            figure.label_mut().unmeasured = f64::from(defs.time_limit) / figure.label.divisor;
            self.push(figure);
        }
    }
}

//! Staged fights between small brains, with every think kept as a trace would have it.

use skirmish_ai::Explain;
use skirmish_battle::record::Translator;
use skirmish_sim::Ticks;
use skirmish_trace::{Cause, Decision, Name};

use crate::support::*;

/// Ticks from one think to the next.
pub const THINK: Ticks = 6;

/// An actor that sees all round, with these keys of a brain.
pub fn thinking(actor: Actor, brain: &str) -> Actor {
    actor.with(&format!("health: 1000, vision: {{radius: 28, angle: 360}}, brain: {{{brain}}}"))
}

/// An enemy that outlasts any test, and does nothing.
pub fn post(x: f32, y: f32) -> Actor {
    foe("post", x, y).with("health: 1e6")
}

pub struct Minds {
    pub play: Play,
    thinks: Vec<Decision>,
}

impl Minds {
    #[track_caller]
    pub fn of(scenario: Scenario, seconds: f32) -> Self {
        let world = scenario.world();
        let (mut play, translator, mut thinks) = (Play::new(&world, 1), Translator::new(&world), Vec::new());
        play.battle.explain(Explain { always: vec![true; world.units().len()], ..Explain::default() });
        while play.battle.tick() < play.defs().rules.ticks(seconds) && play.battle.outcome().is_none() {
            play.step();
            let battle = &play.battle;
            thinks.extend(battle.explanations().iter().map(|thought| translator.decision(battle, thought)));
        }
        Self { play, thinks }
    }

    pub fn thinks(&self, unit: &'static str) -> impl DoubleEndedIterator<Item = &Decision> {
        self.thinks.iter().filter(move |think| think.unit == unit)
    }

    #[track_caller]
    pub fn last(&self, unit: &'static str) -> &Decision {
        self.thinks(unit).next_back().unwrap()
    }

    /// Each option that a unit took up, and when.
    pub fn course(&self, unit: &'static str) -> Vec<(&'static str, Ticks)> {
        let chosen = |think: &Decision| (think.option.map_or("", |option| option.as_str()), think.tick);
        let mut course: Vec<_> = self.thinks(unit).map(chosen).collect();
        course.dedup_by_key(|step| step.0);
        course
    }

    pub fn options(&self, unit: &'static str) -> Vec<&'static str> {
        self.course(unit).into_iter().map(|step| step.0).collect()
    }

    /// The rules that ever closed an option, each once, in the order in which they first did.
    pub fn causes(&self, unit: &'static str, option: &str) -> Vec<Cause> {
        let tries =
            self.thinks(unit).flat_map(|think| &think.options).filter(|scored| scored.option == option);
        let mut causes = Vec::new();
        for cause in tries.filter_map(|scored| scored.cause) {
            causes.extend((!causes.contains(&cause)).then_some(cause));
        }
        causes
    }

    /// An input in a unit's last think.
    #[track_caller]
    pub fn input(&self, unit: &'static str, input: &str, target: Option<&str>) -> f32 {
        let think = self.last(unit);
        think
            .input(Name::new(input), target.map(Name::new))
            .unwrap_or_else(|| panic!("no {input} in {think:#?}"))
    }
}

/// Asserts that something came at the first think that it could.
#[track_caller]
pub fn assert_prompt(tick: Ticks, due: Ticks) {
    assert!((due..=due + THINK).contains(&tick), "tick {tick} is not within a think of {due}");
}

//! One unit's brain, outside any battle.

use std::{fmt, sync::Arc};

use skirmish_sim::{Ticks, UnitId, random::mix};

use super::{
    brain_of::{Asked, BrainOf},
    intent::Intent,
    perception::{Perception, ThinkError},
    told::Told,
};
use crate::{
    brain::BrainId,
    compiled::CompiledWorld,
    explanation::Explanation,
    utility::{Choice, Course, Hold, Progress, Subject},
};

/// A YAML brain that thinks for one of a game's units. `World::agent` makes one.
///
/// It remembers its state, its last choice and when its options ended. A clone goes on exactly as the original would.
#[derive(Clone)]
pub struct Agent {
    brain: Arc<BrainOf>,
    unit: UnitId,
    course: Course,
    /// What the game has said of the present option since the last think.
    progress: Option<Progress>,
    /// The time of the next think, unless its perception gives one.
    clock: Ticks,
    luck: u64,
}

impl Agent {
    /// Steps to another state if one is due, scores every option and chooses one.
    pub fn think(&mut self, perception: &Perception) -> Result<Intent, ThinkError> {
        let (intent, course, now) = self.deliberate(perception)?;
        let Explanation { choice, hold, .. } = *intent.explanation();
        (self.course, self.progress, self.luck) = (course, None, mix(self.luck, 1));
        let started = self.take(choice, hold == Some(Hold::Chained), now);
        self.clock = now.saturating_add(self.brain.world().defs().rules.think_period());
        Ok(intent.starting(started))
    }

    /// Says that the present option's attack has begun. It is then kept until [`Self::finish`], unless an `urgent`
    /// option outscores it.
    pub fn begin(&mut self) {
        self.progress = Some(Progress::UnderWay);
    }

    /// Says that the present option is done: its attack has recovered, or it has arrived. At the next think its
    /// `cooldown` starts, and its `then` follows.
    pub fn finish(&mut self) {
        self.progress = Some(Progress::Done(0));
    }

    /// The name of its brain.
    pub fn brain_name(&self) -> &str {
        &self.brain.brain().name
    }

    /// The name of each of the brain's options, with the name of its action.
    pub fn options(&self) -> impl Iterator<Item = (&str, &str)> {
        (0..self.brain.brain().options.len()).map(|index| self.brain.option(index))
    }

    /// The inputs that a [`Perception`] must have for this brain, and whom each is about. One that takes a name is
    /// written as `has_status(burn)`.
    pub fn inputs(&self) -> impl Iterator<Item = (&str, Subject)> {
        self.asked(false)
    }

    /// The inputs that a [`Perception`] may have too. The library's newer tactics read them, and are off without them.
    pub fn optional_inputs(&self) -> impl Iterator<Item = (&str, Subject)> {
        self.asked(true)
    }

    fn asked(&self, optional: bool) -> impl Iterator<Item = (&str, Subject)> {
        let inputs = self.brain.inputs.iter().filter(move |asked| asked.optional == optional);
        inputs.map(|Asked { probe, name, .. }| {
            (name.as_str(), self.brain.vocabulary().input_subject(probe.input))
        })
    }

    /// A think that changes nothing: its intent, the course that it was made on, and its time.
    fn deliberate(&self, perception: &Perception) -> Result<(Intent, Course, Ticks), ThinkError> {
        let (brain, scorer) = (&*self.brain, &self.brain.program().scorer);
        let last = self.clock.saturating_sub(brain.world().defs().rules.think_period());
        let now = perception
            .time()
            .map_or(self.clock, |seconds| brain.world().defs().rules.ticks(seconds).max(last));
        let mut course = self.course.clone();
        if let Some(option) = course.choice.map(|choice| scorer.option(choice)) {
            let progress = self.progress.map_or(course.progress, |said| {
                if said == Progress::UnderWay { said } else { Progress::Done(now) }
            });
            course.update(&option.timing, progress, now);
        }
        let mut entered = Vec::new();
        if !brain.brain().states.is_empty() {
            let state = course.state.unwrap_or_default();
            if course.state.is_none() {
                course.enter(*entered.push_mut(state), now);
            }
            let told = Told::new(perception, brain, &course, now)?;
            let next = scorer.next_state(&told, state);
            told.verdict()?;
            next.inspect(|&next| course.enter(*entered.push_mut(next), now));
        }
        let told = Told::new(perception, brain, &course, now)?;
        let mut explanation = Explanation {
            unit: self.unit,
            previous: course.ongoing(),
            state: course.state,
            ..Default::default()
        };
        let pick = scorer.choose(&told, &course, now, self.luck, &mut explanation.reasons).pick;
        (explanation.choice, explanation.hold) =
            (pick.map(|pick| pick.choice), pick.and_then(|pick| pick.hold));
        told.verdict()?;
        Ok((Intent::new(self.brain.clone(), explanation, entered), course, now))
    }

    fn take(&mut self, choice: Option<Choice>, chained: bool, now: Ticks) -> bool {
        let left = self.course.choice.map(|choice| &self.brain.program().scorer.option(choice).timing);
        self.course.take(choice, chained, left, now)
    }
}

#[doc(hidden)]
impl Agent {
    pub fn new(compiled: Arc<CompiledWorld>, brain: BrainId, unit: UnitId, seed: u64) -> Self {
        let (brain, luck) = (Arc::new(BrainOf::new(compiled, brain)), mix(seed, unit.0.into()));
        Self { brain, unit, course: Course::default(), progress: None, clock: 0, luck }
    }

    /// A think that commits to nothing. It was released with this signature.
    pub fn weigh(&self, perception: &Perception) -> Result<Intent, ThinkError> {
        self.deliberate(perception).map(|(intent, ..)| intent)
    }

    /// [`Self::think`] with the same luck each time, for a caller that takes the highest score itself.
    pub fn think_with_same_luck(&mut self, perception: &Perception) -> Result<Intent, ThinkError> {
        let luck = self.luck;
        let intent = self.think(perception);
        self.luck = luck;
        intent
    }
}

impl fmt::Debug for Agent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Agent")
            .field("unit", &self.unit)
            .field("brain", &self.brain_name())
            .finish_non_exhaustive()
    }
}

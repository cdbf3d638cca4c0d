//! "Why do my archers never retreat?": what became of one action or attack in every think of many battles.

mod attack;
mod census;
mod inquiry;
mod levers;
mod moment;
mod reasons;
mod remedy;
mod report;

use skirmish_ai::Explain;
use skirmish_battle::{Battle, record::Translator};
use skirmish_worlds::World;

use self::{census::Census, inquiry::Inquiry, reasons::Reasons};
pub use self::{
    inquiry::{Topic, Who},
    moment::{in_battle, in_recording},
};
use super::{Mistake, Progress, Report, Sampling};
use crate::batch::{UnitTag, restart, spread};

pub fn ask(
    world: &World,
    who: Who,
    topic: Topic,
    sampling: Sampling,
    progress: &Progress,
) -> Result<Report, Mistake> {
    let (inquiry, translator) = (Inquiry::new(world, who, topic)?, Translator::new(world));
    // With no list by id, those of the start go by their spawn too.
    let explain = Explain { latecomers: [vec![inquiry.watched.clone()], Vec::new()], ..Explain::default() };
    let watch = |(last, census, reasons): &mut (Option<Battle>, Census, Reasons), seed| {
        let battle = restart(last.take(), world, seed);
        let battle = last.insert(battle);
        battle.explain(explain.clone());
        census.add_battle(&inquiry, battle, |battle| {
            for thought in battle.explanations() {
                let decision = translator.decision(battle, thought);
                let think = (seed, decision.tick, UnitTag::of(battle.sim(), thought.unit));
                let known = attack::fate(&inquiry, battle, thought.unit, &decision);
                reasons.add(&inquiry, think, &decision, known);
            }
        });
    };
    let (mut census, mut reasons) = (Census::default(), Reasons::default());
    let seeds = sampling.seeds(world, 100);
    for (_, counted, sorted) in spread(seeds, progress, Default::default, watch) {
        census.merge(&counted);
        reasons.merge(sorted);
    }
    let seeds = seeds.take(census.battles);
    let remedy = remedy::find(&inquiry, &levers::list(&inquiry, &reasons), &census, seeds, progress);
    let deed = match topic {
        Topic::Action(word) => word.into(),
        Topic::Attack(word) => format!("use {word}"),
    };
    let title = format!("Why {} does or does not {deed}: {seeds}", who.name());
    let mut report = report::report(title, &inquiry, &census, &reasons);
    if !progress.is_stopped() {
        report::advise(&mut report, &inquiry, &census, remedy);
    }
    Ok(report)
}

//! "How many guards is an ogre worth?": rates of exchange between creatures, and a point cost for each.

mod costs;
mod exchange;
mod report;

use std::str::FromStr;

use skirmish_worlds::World;

use super::{
    Mistake, Progress, Report, parse_amount,
    ring::{armed_creatures, bout, check_creature, pairings},
};
use crate::figures::distinct;

/// `NAME`, or `NAME=POINTS`.
#[derive(Clone, Debug)]
pub struct Base {
    creature: String,
    points: f64,
}

const USUAL_POINTS: f64 = 10.0;

impl FromStr for Base {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let priced =
            text.rsplit_once('=').and_then(|(name, points)| Some((name, parse_amount(points).ok()?)));
        let (creature, points) = priced.unwrap_or((text, USUAL_POINTS));
        if points > 0.0 {
            Ok(Self { creature: creature.into(), points })
        } else {
            Err("POINTS must be above 0")
        }
    }
}

pub struct Options<'a> {
    /// With none, all the world's armed creatures.
    pub creatures: &'a [String],
    /// With none, the cheapest.
    pub base: Option<&'a Base>,
    /// How many of the stronger creature take the field.
    pub count: u32,
    /// The most of the weaker.
    pub most: u32,
    pub seed: u64,
    /// Battles for each size of crowd that is near to even.
    pub runs: u64,
}

pub fn ask(world: &World, options: &Options, progress: &Progress) -> Result<Report, Mistake> {
    let mut names = options.creatures.to_vec();
    if names.is_empty() {
        names.extend(armed_creatures(world));
    }
    let names = distinct(names.into_iter().chain(options.base.map(|base| base.creature.clone())));
    names.iter().try_for_each(|name| check_creature(world, name))?;
    if names.len() < 2 {
        return Err("it takes two armed creatures or more to weigh them; name them with --creatures".into());
    }
    if options.most <= options.count {
        return Err(format!("--most must be more than --count, which is {}", options.count).into());
    }
    // One that does not load is refused before any time is spent.
    names.iter().try_for_each(|name| bout(world, [(name, options.count), (name, options.most)]).map(drop))?;
    let (pairs, mut exchanges) = (pairings(names.len()).count() as u64, Vec::new());
    for (pair, done) in pairings(names.len()).zip(0..) {
        // A first guess, and then what the pairings so far have taken.
        let each = progress.counts().0.checked_div(done).unwrap_or(options.runs.saturating_mul(4));
        progress.expect(each.saturating_mul(pairs - done));
        let Some(exchange) = exchange::find(world, pair.map(|index| &*names[index]), options, progress)?
        else {
            break;
        };
        exchanges.push((pair, exchange));
    }
    Ok(report::report(world, &names, &exchanges, options))
}

//! All that is kept of many battles. Every part of it is the same in whatever order they are added.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use skirmish_battle::Battle;
use skirmish_sim::{Outcome, Sim, Ticks, Vec2};

use super::{Sighting, UnitTag, WorldSummary, limits::LimitsMet};
use crate::{
    figures::{Figure, Kind, Label},
    stats::{Estimate, Moments, RISK, Sample},
    tally::{Footfall, HeatMap, Sheet},
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sums {
    pub runs: u64,
    pub agent_ticks: u64,
    /// The sum of the battles' hashes, so that of a single battle is its own.
    pub hash: u64,
    /// The least and the greatest fingerprint.
    fingerprints: Option<(u64, u64)>,
    pub figures: Vec<FigureSums>,
    /// Battles by their [`Ending`] and then by their length, rounded down to its first eight bits.
    pub lengths: BTreeMap<Ending, BTreeMap<Ticks, Bin>>,
    pub deaths: HeatMap,
    pub footfall: Footfall,
    pub limits_met: LimitsMet,
}

/// How a battle ended: the index of the side that won, or one of the constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Ending(u32);

impl Ending {
    const DRAW: Self = Self(u32::MAX - 1);
    const TIMEOUT: Self = Self(u32::MAX);

    fn of(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win(side) => Self(side.index() as u32),
            Outcome::Draw => Self::DRAW,
            Outcome::Timeout | Outcome::Stalemate => Self::TIMEOUT,
            _ => unreachable!("{outcome:?} is not handled"),
        }
    }

    pub fn name(self, world: &WorldSummary) -> &str {
        match self {
            Self::DRAW => "draw",
            Self::TIMEOUT => "time-out",
            Self(side) => &world.sides[side as usize],
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Bin {
    pub battles: u64,
    /// The lowest seed among them, and its length.
    pub example: (u64, Ticks),
}

fn bin_width(length: Ticks) -> Ticks {
    1 << (Ticks::BITS - length.leading_zeros()).saturating_sub(8)
}

impl Bin {
    fn merge_into(self, bins: &mut BTreeMap<Ticks, Self>, length: Ticks) {
        let bin = bins.entry(length).or_insert(Self { battles: 0, ..self });
        *bin = Self { battles: bin.battles + self.battles, example: bin.example.min(self.example) };
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct FigureSums {
    pub moments: Moments,
    lowest: Option<Extreme>,
    highest: Option<Extreme>,
}

/// The battle in which a figure was lowest or highest. Of equals it is the lowest seed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Extreme {
    value: f64,
    seed: u64,
    tick: Ticks,
    unit: Option<UnitTag>,
}

/// Whether a battle goes further than the extreme so far, in the direction of `sign`.
#[inline]
fn outdoes(value: f64, seed: u64, held: &Option<Extreme>, sign: f64) -> bool {
    held.as_ref()
        .is_none_or(|held| value * sign > held.value * sign || (value == held.value && seed < held.seed))
}

impl Sums {
    pub fn new(figures: usize) -> Self {
        Self { figures: vec![FigureSums::default(); figures], ..Self::default() }
    }

    pub fn add_battle(&mut self, battle: &Battle, outcome: Outcome, fingerprint: u64, deaths: &[Vec2]) {
        let (sim, ticks) = (battle.sim(), battle.tick());
        self.runs += 1;
        self.agent_ticks += sim.agent_ticks();
        self.hash = self.hash.wrapping_add(battle.hash());
        self.widen((fingerprint, fingerprint));
        let bin = Bin { battles: 1, example: (sim.seed(), ticks) };
        bin.merge_into(
            self.lengths.entry(Ending::of(outcome)).or_default(),
            ticks - ticks % bin_width(ticks),
        );
        deaths.iter().for_each(|&at| self.deaths.add(sim, at, 1));
    }

    pub fn add_figures(&mut self, sim: &Sim, figures: &[Figure], samples: &[Sample], sheet: &Sheet) {
        let seed = sim.seed();
        for ((sums, figure), &sample) in self.figures.iter_mut().zip(figures).zip(samples) {
            if sample == Sample::default() {
                continue;
            }
            sums.moments.add(sample);
            let value = sample.part as f64 / sample.whole.max(1) as f64;
            for (held, sign) in [(&mut sums.lowest, -1.0), (&mut sums.highest, 1.0)] {
                if outdoes(value, seed, held, sign) {
                    let moment = figure.moment(sheet);
                    *held = Some(Extreme {
                        value,
                        seed,
                        tick: moment.tick,
                        unit: moment.unit.map(|unit| UnitTag::of(sim, unit)),
                    });
                }
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.runs += other.runs;
        self.agent_ticks += other.agent_ticks;
        self.hash = self.hash.wrapping_add(other.hash);
        if let Some(span) = other.fingerprints {
            self.widen(span);
        }
        for (sums, other) in self.figures.iter_mut().zip(&other.figures) {
            sums.moments.merge(&other.moments);
            for (held, rival, sign) in
                [(&mut sums.lowest, other.lowest, -1.0), (&mut sums.highest, other.highest, 1.0)]
            {
                *held = rival.filter(|rival| outdoes(rival.value, rival.seed, held, sign)).or(*held);
            }
        }
        for (&ending, bins) in &other.lengths {
            let own = self.lengths.entry(ending).or_default();
            bins.iter().for_each(|(&length, bin)| bin.merge_into(own, length));
        }
        self.limits_met.merge(&other.limits_met);
        self.deaths.merge(&other.deaths);
        self.footfall.merge(&other.footfall);
    }

    fn widen(&mut self, (least, most): (u64, u64)) {
        let (low, high) = self.fingerprints.unwrap_or((least, most));
        self.fingerprints = Some((low.min(least), high.max(most)));
    }

    pub fn widest_bin(&self) -> Ticks {
        self.lengths.values().flat_map(BTreeMap::keys).copied().map(bin_width).max().unwrap_or(1)
    }

    /// Whether several seeds all gave the same battle.
    pub fn is_one_battle(&self) -> bool {
        self.runs > 1 && self.fingerprints.is_some_and(|(least, most)| least == most)
    }

    /// The seed and length of a battle with the commonest ending, and the median length for that ending.
    pub fn typical(&self) -> Option<(u64, Ticks)> {
        let count = |bins: &BTreeMap<Ticks, Bin>| bins.values().map(|bin| bin.battles).sum::<u64>();
        let bins = self.lengths.values().max_by_key(|bins| count(bins))?;
        let (half, mut passed) = (count(bins).div_ceil(2), 0);
        let median = bins.values().find(|bin| {
            passed += bin.battles;
            passed >= half
        });
        median.map(|bin| bin.example)
    }
}

/// One figure of a batch.
#[derive(Clone, Copy)]
pub(crate) struct Reading<'a> {
    pub label: &'a Label,
    pub sums: &'a FigureSums,
    pub world: &'a WorldSummary,
}

impl Reading<'_> {
    pub fn value(self) -> Option<f64> {
        let raw = if self.label.kind == Kind::Peak {
            self.sums.highest?.value
        } else {
            self.sums.moments.value()?
        };
        Some(raw / self.label.divisor)
    }

    /// What a search goes by, even if there was nothing to measure.
    pub fn value_or_stand_in(self) -> f64 {
        self.value().unwrap_or(self.label.unmeasured)
    }

    /// Whether it was ever anything but zero.
    pub fn moved(self) -> bool {
        self.sums.moments.part > 0
    }

    /// A peak is what was seen, and has no interval round it.
    pub fn estimate(self, risk: f64) -> Option<Estimate> {
        let (moments, value) = (&self.sums.moments, self.value()?);
        Some(match self.label.kind {
            Kind::Rate => Estimate::of_rate(moments.part as f64, moments.whole as f64, risk),
            Kind::Share => moments.estimate(risk)?.clamped(0.0, value.max(1.0)),
            Kind::Mean => {
                let margin = moments.estimate(risk)?.margin() / self.label.divisor;
                Estimate::around(value, margin).clamped(0.0, f64::INFINITY)
            }
            Kind::Peak => Estimate::around(value, 0.0),
        })
    }

    /// The battle in which it was lowest, with its value there.
    pub fn lowest(self) -> Option<(f64, Sighting)> {
        self.sums.lowest.map(|extreme| self.sight(extreme))
    }

    pub fn highest(self) -> Option<(f64, Sighting)> {
        self.sums.highest.map(|extreme| self.sight(extreme))
    }

    fn sight(self, extreme: Extreme) -> (f64, Sighting) {
        (extreme.value / self.label.divisor, self.world.sighting(extreme.seed, extreme.tick, extreme.unit))
    }

    /// The JSON of several, under their names.
    pub fn by_name(readings: impl Iterator<Item = Self>) -> Value {
        readings.map(|it| (it.label.name.clone(), it.json())).collect()
    }

    pub fn json(self) -> Value {
        let estimate = self.estimate(RISK);
        let example = |example: Option<(f64, Sighting)>| {
            example.map(|(value, sighting)| {
                let mut json = json!(sighting);
                json["value"] = value.into();
                json
            })
        };
        json!({
            "value": self.value(),
            "low": estimate.map(|estimate| estimate.low),
            "high": estimate.map(|estimate| estimate.high),
            "lowest": example(self.lowest()),
            "highest": example(self.highest()),
        })
    }
}

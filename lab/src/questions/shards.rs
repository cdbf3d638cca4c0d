//! Splitting a study among machines, and putting it together again.

use serde::{Deserialize, Serialize};
use skirmish_sim::RULES_VERSION;

use super::{Mistake, Report, Reportable, Shard, Study, compare, doctor, matrix, rank, run, sweep};
use crate::{batch::Batch, stats::digest};

macro_rules! questions {
    ($($variant:ident($question:ty),)*) => {
        /// Any question that can be split. It is the same in every shard.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum AnyQuestion {
            $($variant($question),)*
        }

        impl Reportable for AnyQuestion {
            fn report<Q>(&self, study: &Study<Q>) -> Report {
                match self {
                    $(Self::$variant(question) => question.report(study),)*
                }
            }
        }

        $(impl From<Study<$question>> for AnyStudy {
            fn from(Study { question, seeds, batches, pairs, divergence }: Study<$question>) -> Self {
                Self { question: AnyQuestion::$variant(question), seeds, batches, pairs, divergence }
            }
        })*
    };
}

questions! {
    Run(run::Question),
    Compare(compare::Question),
    Doctor(doctor::Question),
    Sweep(sweep::Question),
    Rank(rank::Question),
    Matrix(matrix::Question),
}

pub type AnyStudy = Study<AnyQuestion>;

/// What a shard file says about itself, in a form that every version can read.
#[derive(Serialize, Deserialize)]
struct Envelope {
    skirmish: String,
    rules: u32,
    shard: Shard,
    checksum: String,
}

#[derive(Serialize, Deserialize)]
struct ShardFile<S> {
    envelope: Envelope,
    study: S,
}

const VERSION: &str = env!("CARGO_PKG_VERSION");

impl AnyStudy {
    /// The text of a shard file.
    pub fn to_shard(&self, shard: Shard) -> Result<String, Mistake> {
        let envelope = Envelope {
            skirmish: VERSION.into(),
            rules: RULES_VERSION,
            shard,
            checksum: self.checksum(shard)?,
        };
        // In ASCII, since Windows PowerShell's `>` passes text through the console's code page.
        let mut text = String::new();
        for unit in serde_json::to_string(&ShardFile { envelope, study: self })?.encode_utf16() {
            match u8::try_from(unit).ok().filter(u8::is_ascii) {
                Some(byte) => text.push(byte.into()),
                None => text += &format!("\\u{unit:04x}"),
            }
        }
        Ok(text)
    }

    fn checksum(&self, shard: Shard) -> Result<String, Mistake> {
        Ok(digest(&serde_json::to_string(&(shard, self))?))
    }

    fn from_shard(name: &str, text: &str) -> Result<(Shard, Self), Mistake> {
        let unreadable = |error| format!("{name} is not a whole shard, as `--shard K/N` prints one: {error}");
        let ShardFile::<serde::de::IgnoredAny> { envelope, .. } =
            serde_json::from_str(text).map_err(unreadable)?;
        if (&*envelope.skirmish, envelope.rules) != (VERSION, RULES_VERSION) {
            let Envelope { skirmish, rules, .. } = envelope;
            let own = format!("this is {VERSION} with rules {RULES_VERSION}");
            return Err(
                format!("{name} was made by Skirmish {skirmish} with rules {rules}, but {own}").into()
            );
        }
        let ShardFile::<Self> { study, .. } = serde_json::from_str(text).map_err(unreadable)?;
        if study.checksum(envelope.shard)? != envelope.checksum {
            return Err(format!("{name} has changed since it was written; run that shard again").into());
        }
        Ok((envelope.shard, study))
    }

    /// Puts together the shards of one job, given as names and texts, in any order.
    pub fn merge(
        files: impl IntoIterator<Item = Result<(String, String), Mistake>>,
    ) -> Result<Self, Mistake> {
        let mut total: Option<(String, u32, Self)> = None;
        let mut seen = std::collections::BTreeMap::new();
        for file in files {
            let (name, text) = file?;
            let (Shard { number, of }, study) = Self::from_shard(&name, &text)?;
            if let Some((first, parts, sum)) = &total {
                let split = (of != *parts)
                    .then(|| format!("one job was split into {parts} shards, the other into {of}"));
                if let Some(reason) = split.or_else(|| sum.mismatch(&study)) {
                    return Err(format!("{first} and {name} are not shards of the same job: {reason}").into());
                }
            }
            if let Some(twin) = seen.insert(number, name.clone()) {
                return Err(format!("shard {number}/{of} is repeated: {twin} and {name}").into());
            }
            match &mut total {
                Some((.., sum)) => sum.absorb(study),
                None => total = Some((name, of, study)),
            }
        }
        let (_, of, study) = total.ok_or("no shards were given")?;
        let missing = (1..=of).filter(|number| !seen.contains_key(number)).take(20);
        let missing: Vec<_> = missing.map(|number| format!("{number}/{of}")).collect();
        match of as usize - seen.len() {
            0 => Ok(study),
            count => Err(format!("missing {count} of {of} shards: {}", missing.join(", ")).into()),
        }
    }

    fn all_batches(&self) -> impl Iterator<Item = &Batch> {
        self.batches.iter().chain(self.pairs.iter().flat_map(|pair| [&pair.a, &pair.b]))
    }

    fn mismatch(&self, other: &Self) -> Option<String> {
        let both = || self.all_batches().zip(other.all_batches());
        if std::mem::discriminant(&self.question) != std::mem::discriminant(&other.question) {
            Some("they come from different commands".into())
        } else if self.seeds != other.seeds {
            Some(format!("one is part of {}, the other of {}", self.seeds, other.seeds))
        } else if both().any(|(a, b)| a.world.digest != b.world.digest) {
            Some("their worlds, or their `--set` values, differ".into())
        } else if self.question != other.question || both().any(|(a, b)| a.labels != b.labels) {
            Some("their options differ".into())
        } else {
            None
        }
    }

    fn absorb(&mut self, other: Self) {
        self.batches.iter_mut().zip(&other.batches).for_each(|(own, other)| own.sums.merge(&other.sums));
        self.pairs.iter_mut().zip(&other.pairs).for_each(|(own, other)| own.merge(other));
        self.divergence =
            self.divergence.take().into_iter().chain(other.divergence).min_by_key(|first| first.a.seed);
    }
}

//! The arguments that record a battle.

use std::path::PathBuf;

use skirmish_battle::{Battle, record::record_watched};
use skirmish_lab::traces::{Account, TraceOptions};
use skirmish_trace::{TraceError, Writer};
use skirmish_worlds::World;

use super::BadInput;

#[derive(clap::Args, Default)]
pub struct TraceArgs {
    /// Record the battle as JSON Lines, compressed if the name ends in .zst
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Record every think of `all`, or of these units, creatures or teams; `none` drops everyone else's
    #[arg(long, value_name = "WHO", value_delimiter = ',', requires = "trace")]
    decisions: Vec<String>,
    /// Record a frame every N ticks [default: 1, more above 100 units]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), requires = "trace")]
    frames: Option<u32>,
}

impl TraceArgs {
    /// Runs one battle to its end. Writes its trace if one was asked for, and prints its account if `tell`.
    /// `observe` sees the battle after every step.
    pub fn play(
        &self,
        world: &World,
        seed: u64,
        tell: bool,
        observe: &mut dyn FnMut(&Battle),
    ) -> Result<Battle, BadInput> {
        let detail = TraceOptions { frames: self.frames, decisions: self.decisions.clone() }.detail(world)?;
        let mut writer = self.trace.as_deref().map(Writer::create).transpose()?;
        let mut account = Account::default();
        let mut battle = Battle::new(world, seed);
        record_watched(&mut battle, detail, observe, |record| -> Result<(), TraceError> {
            if tell && let Some(line) = account.push(&record) {
                say!("{line}");
            }
            writer.as_mut().map_or(Ok(()), |writer| writer.write(&record))
        })?;
        writer.map_or(Ok(()), Writer::finish)?;
        if tell {
            say!("\n{}", account.summary());
        }
        Ok(battle)
    }
}

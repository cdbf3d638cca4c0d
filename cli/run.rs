//! `skirmish run`: headless battles.

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use skirmish_battle::Battle;
use skirmish_lab::questions::{
    Progress,
    run::{Options, Player, RowFormat, Rows, ask},
};

use crate::shared::{
    BadInput, CommandResult, Output, StudyArgs, TraceArgs, Verdict, WorldArgs, parse_fraction,
};

#[derive(clap::Args)]
#[command(mut_arg("runs", |runs| runs.help("How many battles to run; with --precision, the most [default: 1]")))]
pub struct Args {
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    study: StudyArgs,
    /// Run until the 95% intervals of the outcomes, or of each --figure, are this tight: 1% is ±1 point
    #[arg(long, value_name = "MARGIN", value_parser = parse_fraction, conflicts_with = "shard")]
    precision: Option<f64>,
    /// Report this figure, such as `damage.archer`, and the battles that show it; may be repeated
    #[arg(long = "figure", value_name = "NAME")]
    figures: Vec<String>,
    /// Keep nothing but the --figure figures in the JSON: no outcomes, lengths or survivors
    #[arg(long, requires = "figures")]
    only: bool,
    /// Write a row for each battle to a .csv or .jsonl file
    #[arg(long, value_name = "FILE")]
    rows: Option<PathBuf>,
    #[command(flatten)]
    trace: TraceArgs,
}

pub fn run(args: Args) -> CommandResult {
    let outputs = [(Output::Rows, args.rows.as_deref()), (Output::Trace, args.trace.trace.as_deref())];
    let (world, study) = (args.world.load_for(&args.study.output, &outputs)?, &args.study);
    let is_single = study.seeds.runs.unwrap_or(1) == 1 && args.precision.is_none() && study.shard.is_none();
    let tell = is_single && !study.output.json && args.figures.is_empty();
    if args.trace.trace.is_some() && !is_single {
        note!("note: a trace holds one battle, so only the first is recorded");
    }
    let work = |progress: &Progress| {
        let mut play = |seed, observe: &mut dyn FnMut(&Battle)| args.trace.play(&world, seed, tell, observe);
        let options = Options {
            sampling: study.sampling(),
            precision: args.precision,
            figures: &args.figures,
            rows: args.rows.as_deref().map(rows).transpose()?,
            player: (tell || args.trace.trace.is_some()).then_some::<Player>(&mut play),
        };
        ask(&world, options, progress)
    };
    let result = if is_single { study.jobs.work_quietly(work) } else { study.jobs.work(work) }?;
    if tell {
        let report = result.report();
        report.warnings.iter().for_each(|warning| note!("warning: {warning}"));
        study.output.write_page(&report)?;
        return Ok(Verdict::Passed);
    }
    study.print(&if args.only { result.narrowed() } else { result }.into())
}

fn rows(path: &Path) -> Result<Rows<'_>, BadInput> {
    let format = match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref()
    {
        Some("csv") => RowFormat::Csv,
        Some("jsonl" | "ndjson") => RowFormat::JsonLines,
        _ => return Err(format!("--rows {}: the name must end in .csv or .jsonl", path.display()).into()),
    };
    let open = move || Ok(Box::new(BufWriter::new(File::create(path)?)) as Box<dyn Write + Sync>);
    Ok(Rows::new(path.display().to_string(), format, Box::new(open)))
}

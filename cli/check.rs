//! `skirmish check`

use std::path::{Path, PathBuf};

use skirmish_worlds::{Problem, World};

use crate::shared::{CommandResult, SetArgs, Verdict, expand_wildcards};

#[derive(clap::Args)]
pub struct Args {
    /// World files, or names of bundled worlds
    #[arg(required = true, value_name = "WORLD")]
    worlds: Vec<PathBuf>,
    #[command(flatten)]
    set: SetArgs,
    /// Print the world with its includes, tables, level, parents and library entries written out
    #[arg(long)]
    print: bool,
    /// Exit with 1 if there are warnings
    #[arg(long)]
    strict: bool,
}

pub fn run(mut args: Args) -> CommandResult {
    expand_wildcards(&mut args.worlds);
    let (mut errors, mut warnings) = (0, 0);
    for path in &args.worlds {
        match load(path, &args.set) {
            Ok(world) => {
                world.warnings().iter().for_each(|warning| note!("warning: {warning}\n"));
                warnings += world.warnings().len();
                if args.print {
                    let separator = if args.worlds.len() > 1 { "---\n" } else { "" };
                    say!("{separator}{}", world.to_yaml().trim_end());
                } else {
                    say!("{}: {}", path.display(), summary(&world));
                }
            }
            Err(problems) => {
                problems.iter().for_each(|problem| note!("error: {problem}\n"));
                errors += Problem::count(&problems);
            }
        }
    }
    match errors {
        0 => Ok(Verdict::passed_if(warnings == 0 || !args.strict)),
        _ => Err(format!("found {}", counted(errors, "error")).into()),
    }
}

fn load(path: &Path, set: &SetArgs) -> Result<World, Vec<Problem>> {
    let world = set.loader().load(path).map_err(|error| error.problems().to_vec())?;
    let problems = skirmish_lab::questions::validate(&world);
    if problems.is_empty() { Ok(world) } else { Err(problems) }
}

fn summary(world: &World) -> String {
    let defs = world.compiled().defs();
    let parts = [
        (defs.teams.len(), "team"),
        (defs.listed_units(), "unit"),
        (defs.arena.obstacles.len() - defs.arena.doors.len(), "obstacle"),
        (defs.arena.doors.len(), "door"),
        (world.tests().len(), "test"),
        (world.warnings().len(), "warning"),
    ];
    let parts = parts
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, noun)| format!(", {}", counted(count, noun)));
    format!("ok, {} × {} m{}", defs.arena.size.x, defs.arena.size.y, parts.collect::<String>())
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

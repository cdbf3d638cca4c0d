//! `skirmish new`

use std::{
    fs::File,
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use skirmish_lab::questions::file_argument;
use skirmish_worlds::World;

use crate::shared::{CommandResult, Verdict};

const STARTER: &str = include_str!("starter.yaml");
const SCHEMA_FILE: &str = "world.schema.json";
const SCHEMA_COMMENT: &str = "# yaml-language-server: $schema=";

#[derive(clap::Args)]
pub struct Args {
    /// The file to write; it must not exist
    #[arg(default_value = "world.yaml")]
    file: PathBuf,
    /// Start from this world, such as the bundled `ambush`
    #[arg(long, value_name = "WORLD")]
    from: Option<PathBuf>,
}

pub fn run(args: Args) -> CommandResult {
    let body = match &args.from {
        Some(from) => standing_alone(&World::load(from)?),
        None => STARTER.to_string(),
    };
    let lines = body.lines().filter(|line| !line.starts_with(SCHEMA_COMMENT));
    let text = format!("{SCHEMA_COMMENT}{SCHEMA_FILE}\n{}\n", lines.collect::<Vec<_>>().join("\n"));
    let path = if args.file.extension().is_none() { args.file.with_extension("yaml") } else { args.file };
    let shown = path.display();
    create(&path, &text).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => format!("{shown} exists already; choose another name"),
        _ => format!("cannot write {shown}: {error}"),
    })?;
    say!("Wrote {shown}.");
    let schema = path.with_file_name(SCHEMA_FILE);
    match create(&schema, &format!("{:#}\n", skirmish_worlds::json_schema())) {
        Ok(()) => say!("Wrote {}, from which an editor completes and checks keys.", schema.display()),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
        Err(error) => return Err(format!("cannot write {}: {error}", schema.display()).into()),
    }
    let argument = file_argument(&shown.to_string());
    say!("\n  skirmish view {argument}\n  skirmish run {argument} --runs 200");
    Ok(Verdict::Passed)
}

/// The world's own text with its comments, unless that needs files that will not be beside the copy.
fn standing_alone(world: &World) -> String {
    if World::parse(world.text()).is_ok() { world.text().to_string() } else { world.to_yaml() }
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    File::create_new(path)?.write_all(text.as_bytes())
}

//! `skirmish test`: the `tests:` of some worlds.

mod watch;

use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use skirmish_lab::questions::test::{self, Test};

use crate::shared::{
    BadInput, CommandResult, JobArgs, Output, OutputArgs, SetArgs, Verdict, expand_wildcards, write_file,
};

#[derive(clap::Args)]
pub struct Args {
    /// Worlds, or folders to search for worlds with tests
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    set: SetArgs,
    /// Run only the tests whose names hold this text
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Run again whenever a file changes or a new world appears, until Ctrl-C
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(mut args: Args) -> CommandResult {
    expand_wildcards(&mut args.paths);
    if args.watch {
        return watch::repeat(
            &args.paths,
            |inputs| load(&args, inputs),
            |suite, inputs| judge(&args, suite, inputs),
        );
    }
    let mut inputs = Vec::new();
    judge(&args, load(&args, &mut inputs)?, &inputs)
}

/// The tests to run, and the worlds that had none.
struct Suite {
    tests: Vec<Test>,
    untested: Vec<PathBuf>,
}

/// Adds the files that it reads, or tries to, to `inputs`.
fn load(args: &Args, inputs: &mut Vec<PathBuf>) -> Result<Suite, BadInput> {
    inputs.extend(args.set.inputs([]));
    let (loader, mut worlds) = (args.set.reread()?.loader(), Vec::new());
    for path in &args.paths {
        if path.is_dir() { search(path, &mut worlds)? } else { worlds.push(path.clone()) }
    }
    let (mut suite, mut errors) = (Suite { tests: Vec::new(), untested: Vec::new() }, Vec::new());
    for path in worlds {
        let loaded = loader.load(&path).and_then(|world| {
            inputs.extend_from_slice(world.files());
            Test::all(&world)
        });
        match loaded {
            Ok(own) if own.is_empty() => suite.untested.push(path.clone()),
            Ok(own) => suite.tests.extend(own),
            Err(error) => {
                inputs.extend(error.problems().iter().map(|problem| PathBuf::from(&*problem.location.file)));
                errors.push(error.to_string());
            }
        }
        inputs.push(path);
    }
    if errors.is_empty() { Ok(suite) } else { Err(errors.join("\n\n").into()) }
}

fn judge(args: &Args, Suite { mut tests, untested }: Suite, inputs: &[PathBuf]) -> CommandResult {
    args.output.guard(&[(Output::Junit, args.junit.as_deref())], inputs)?;
    untested.iter().for_each(|path| note!("warning: {} has no tests", path.display()));
    tests.retain(|test| args.filter.as_ref().is_none_or(|text| test.name().contains(text)));
    if tests.is_empty() {
        let paths: Vec<_> = args.paths.iter().map(|path| path.display().to_string()).collect();
        let named =
            args.filter.as_ref().map(|text| format!(" with `{text}` in their names")).unwrap_or_default();
        return Err(format!("there are no tests{named} in {}", paths.join(", ")).into());
    }
    let verdicts: Vec<_> =
        args.jobs.work(|progress| Ok(tests.iter().map_while(|test| test.run(progress)).collect()))?;
    let verdict = args.output.print(test::report(&verdicts))?;
    // Part of the results would look to a CI service like all of them.
    if let Some(path) = args.junit.as_ref().filter(|_| verdict != Verdict::Interrupted) {
        write_file(path, test::junit(&verdicts))?;
    }
    Ok(verdict)
}

fn is_yaml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "yaml" || extension == "yml")
}

fn is_ignored(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "target" || name == "node_modules"
}

/// Finds the YAML files with a top-level `tests:`. A project has many that are no worlds at all.
fn search(folder: &Path, worlds: &mut Vec<PathBuf>) -> Result<(), BadInput> {
    let unreadable = |path: &Path, error| format!("cannot read {}: {error}", path.display());
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries = entries.map_err(|error| unreadable(folder, error))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (name, path) = (entry.file_name(), entry.path());
        let path = path.strip_prefix(".").unwrap_or(&path);
        if is_ignored(&name) {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            search(path, worlds)?;
        } else if is_yaml(path)
            && path.is_file()
            && has_tests(&fs::read(path).map_err(|error| unreadable(path, error))?)
        {
            worlds.push(path.to_owned());
        }
    }
    Ok(())
}

fn has_tests(file: &[u8]) -> bool {
    // Dropping these reads through quotes, a byte-order mark and UTF-16 alike.
    let plain: Vec<u8> =
        file.iter().copied().filter(|byte| byte.is_ascii() && !b"\0\"'".contains(byte)).collect();
    let is_key = |line: &[u8]| {
        line.strip_prefix(b"tests").is_some_and(|rest| rest.trim_ascii_start().starts_with(b":"))
    };
    plain.split(|&byte| byte == b'\n').any(is_key)
}

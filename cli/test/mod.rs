//! `skirmish test`: the `tests:` of some worlds.

mod watch;

use std::{
    fs,
    path::{Path, PathBuf},
};

use skirmish_lab::questions::test::{self, Test};

use crate::shared::{BadInput, CommandResult, JobArgs, OutputArgs, SetArgs, Verdict, write_file};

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
    /// Run again whenever one of the files changes, until Ctrl-C
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: Args) -> CommandResult {
    if args.watch {
        watch::repeat(&args.paths, |inputs| run_once(&args, inputs))
    } else {
        run_once(&args, &mut Vec::new())
    }
}

/// Adds the files that it reads, or tries to, to `inputs`.
fn run_once(args: &Args, inputs: &mut Vec<PathBuf>) -> CommandResult {
    let mut worlds = Vec::new();
    for path in &args.paths {
        if path.is_dir() { search(path, &mut worlds)? } else { worlds.push(path.clone()) }
    }
    let (mut tests, mut errors) = (Vec::new(), Vec::new());
    for path in worlds {
        let loaded = args.set.loader().load(&path).and_then(|world| {
            inputs.extend_from_slice(world.files());
            Test::all(&world)
        });
        match loaded {
            Ok(own) if own.is_empty() => note!("warning: {} has no tests", path.display()),
            Ok(own) => tests.extend(own),
            Err(error) => {
                inputs.extend(error.problems().iter().map(|problem| PathBuf::from(&*problem.location.file)));
                errors.push(error.to_string());
            }
        }
        inputs.push(path);
    }
    if !errors.is_empty() {
        return Err(errors.join("\n\n").into());
    }
    tests.retain(|test| args.filter.as_ref().is_none_or(|text| test.name().contains(text)));
    if tests.is_empty() {
        let paths: Vec<_> = args.paths.iter().map(|path| path.display().to_string()).collect();
        let named =
            args.filter.as_ref().map(|text| format!(" with `{text}` in their names")).unwrap_or_default();
        return Err(format!("there are no tests{named} in {}", paths.join(", ")).into());
    }
    args.output.guard(&[&args.junit], inputs)?;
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

/// Finds the YAML files with a top-level `tests:`. A project has many that are no worlds at all.
fn search(folder: &Path, worlds: &mut Vec<PathBuf>) -> Result<(), BadInput> {
    let unreadable = |path: &Path, error| format!("cannot read {}: {error}", path.display());
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries = entries.map_err(|error| unreadable(folder, error))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (name, path) = (entry.file_name(), entry.path());
        let path = path.strip_prefix(".").unwrap_or(&path);
        if name.as_encoded_bytes().starts_with(b".") || name == "target" || name == "node_modules" {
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

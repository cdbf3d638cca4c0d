//! `skirmish view`, and the start with no command.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use skirmish_lab::questions::FIRST_SEED;
use skirmish_trace::{Recording, is_trace};
use skirmish_viewer::{Launch, Options, Session, overlay_names, panel_names, why_no_display};
use skirmish_worlds::World;

use crate::shared::{
    BadInput, CommandResult, Output, SetArgs, TraceArgs, Verdict, refuse_overwrite, write_file,
};

const FIRST_BATTLE: &str = "ruins";
const WINDOW_SIZE: [u16; 2] = [1360, 765];
const GIF_SIZE: [u16; 2] = [720, 450];

#[derive(clap::Args)]
pub struct Args {
    /// A world file, the name of a bundled world, or a trace
    #[arg(value_name = "WORLD|TRACE")]
    source: PathBuf,
    #[command(flatten)]
    set: SetArgs,
    /// Show a trace while a game writes it; wait for the file, and start again when the game does
    #[arg(long, conflicts_with_all = ["tick", "screenshot", "gif"])]
    follow: bool,
    /// The battle's seed [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start paused at this tick
    #[arg(long, value_name = "N")]
    tick: Option<u32>,
    /// Start with this unit selected
    #[arg(long, value_name = "UNIT")]
    select: Option<String>,
    /// Start with this panel open; `hit` inspects the last hit up to --tick
    #[arg(long, value_parser = PossibleValuesParser::new(panel_names()))]
    panel: Option<String>,
    /// Switch these overlays on
    #[arg(long, value_name = "OVERLAY", value_delimiter = ',', value_parser = PossibleValuesParser::new(overlay_names()))]
    show: Vec<String>,
    /// Switch these overlays off
    #[arg(long, value_name = "OVERLAY", value_delimiter = ',', hide_possible_values = true, value_parser = PossibleValuesParser::new(overlay_names()))]
    hide: Vec<String>,
    /// Start without sound
    #[arg(long)]
    mute: bool,
    /// The size of the window, screenshot or GIF [default: 1360x765; 720x450 for a GIF of the arena]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u16; 2]>,
    /// Save the frame at --tick as a PNG and exit; needs no display
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Pixels to a point in the screenshot
    #[arg(long, value_name = "N", default_value_t = 1, requires = "screenshot", value_parser = clap::value_parser!(u8).range(1..=3))]
    scale: u8,
    /// Save an animation of the arena from --tick to --until and exit; needs no display
    #[arg(long, value_name = "FILE.gif", conflicts_with = "screenshot")]
    gif: Option<PathBuf>,
    /// The tick at which the GIF ends [default: five seconds after its start]
    #[arg(long, value_name = "N", requires = "gif")]
    until: Option<u32>,
    /// Film the whole window, not only the arena
    #[arg(long, requires = "gif")]
    with_panels: bool,
}

fn size(text: &str) -> Result<[u16; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|side| (200..=4096).contains(side));
    let sides = text.split_once('x').and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| "give a width and a height from 200 to 4096, such as 1280x720".to_owned())
}

impl Args {
    /// The session, and the files that it was read from.
    fn open(&self) -> Result<(Session, Vec<PathBuf>), BadInput> {
        if !self.follow && !is_trace(&self.source) {
            let world = self.set.load(&self.source)?;
            let files = self.set.inputs([&world]);
            return Ok((Session::battle(world, self.seed.unwrap_or(FIRST_SEED)), files));
        }
        let name = self.source.display();
        if self.seed.is_some() || !self.set.is_empty() {
            return Err(
                format!("{name} is a trace, which --seed and --set cannot change; view its world").into()
            );
        }
        if self.follow {
            // Before the wait, which may be long.
            why_no_display().map_or(Ok(()), |reason| Err(format!("no display: {reason}")))?;
            let waiting = || note!("Waiting for a game to write {name}");
            return Ok((Session::following(&self.source, waiting)?, vec![self.source.clone()]));
        }
        let recording = Recording::open(&self.source)?;
        if let Some(shortfall) = recording.shortfall() {
            note!("warning: {name}: {shortfall}");
        }
        Ok((Session::trace(recording), vec![self.source.clone()]))
    }
}

pub fn run(args: Args) -> CommandResult {
    let (session, inputs) = args.open()?;
    refuse_overwrite(&[(Output::Picture, args.screenshot.as_deref().or(args.gif.as_deref()))], &inputs)?;
    let Args { tick, select, panel, show, hide, mute, size, .. } = args;
    let launch = Launch::new(session, &Options { tick, select, panel, show, hide, muted: mute })?;
    if let Some(path) = args.screenshot {
        write_file(&path, launch.screenshot(size.unwrap_or(WINDOW_SIZE), args.scale.into())?)?;
    } else if let Some(path) = args.gif {
        let from = tick.unwrap_or(0);
        let until = args.until.unwrap_or(from + 5 * launch.tick_rate());
        if until <= from {
            return Err(format!("--until {until} must be after the GIF's first tick, {from}").into());
        }
        let size = size.unwrap_or(if args.with_panels { WINDOW_SIZE } else { GIF_SIZE });
        write_file(&path, launch.gif(until, size, args.with_panels)?)?;
    } else {
        open_window(launch, size.unwrap_or(WINDOW_SIZE))
            .map_err(|reason| format!("no display: {reason}; --screenshot and --gif work without one"))?;
    }
    Ok(Verdict::Passed)
}

/// The viewer on a bundled battle, or with no display, that battle as text.
pub fn first_battle() -> CommandResult {
    let world = World::load(FIRST_BATTLE)?;
    let launch = Launch::new(Session::battle(world.clone(), FIRST_SEED), &Options::default())?;
    if let Err(reason) = open_window(launch, WINDOW_SIZE) {
        note!(
            "No display ({reason}), so the bundled battle `{FIRST_BATTLE}` runs headless. See `skirmish --help`.\n"
        );
        TraceArgs::default().play(&world, FIRST_SEED, true, &mut |_| {})?;
    }
    Ok(Verdict::Passed)
}

fn open_window(launch: Launch, size: [u16; 2]) -> Result<(), String> {
    why_no_display().map_or_else(|| launch.window(size), Err)
}

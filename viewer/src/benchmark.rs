//! What seeking and drawing cost, as shares of a 60 Hz frame. A frame here is all of our own work, panels and
//! tessellation included; only filling the pixels is left out.

use std::{
    fmt::Write,
    time::{Duration, Instant},
};

use skirmish_trace::Tick;

use crate::{
    app::Viewer,
    noise::Noise,
    offscreen::Offscreen,
    session::{Override, Session, World, WorldError},
    state::State,
};

const FRAME_SECONDS: f32 = 1.0 / 60.0;
const SCREEN: [u16; 2] = [1920, 1080];
/// Each measurement is made this often and the least is kept, which takes out other programs' interruptions.
const PASSES: usize = 3;

/// Runs the viewer's benchmark, and returns its report. `share` of 1 is its full length.
pub fn benchmark(share: f32) -> Result<String, WorldError> {
    let mut report = String::new();
    let mut line = |name: &str, mut times: Vec<Duration>| {
        let show = |time: &Duration| {
            format!(
                "{:5.2} ms ({:3.0}% of a frame)",
                time.as_secs_f32() * 1e3,
                time.as_secs_f32() / FRAME_SECONDS * 100.0
            )
        };
        times.sort();
        let _ = writeln!(
            report,
            "  {name:<44} median {}, worst {}",
            show(&times[times.len() / 2]),
            show(&times[times.len() - 1])
        );
    };

    let seconds = (600.0 * share).ceil();
    let mut long = viewer(&army(50, seconds, true)?);
    long.session.run_to(Tick::MAX);
    let recording = long.session.recording();
    let summary = format!(
        "{:.0} s, 50 units, {} events",
        recording.header().seconds(recording.last_tick()),
        recording.events().len()
    );
    let count = (300.0 * share).ceil() as usize;
    line("seek", seeks(&mut long, count, false));
    line("the next frame, which reruns one think", seeks(&mut long, count, true));
    let memory = peak_megabytes().map_or("not known on this system".to_owned(), |peak| format!("{peak} MB"));

    let squads = army(20, (20.0 * share).ceil(), true)?;
    line("20 units, with cones, sight lines and tags", frames(&squads, None, false));
    let crowd = army(2000, (10.0 * share).ceil(), false)?;
    line("2,000 units, whole field", frames(&crowd, None, false));
    line("2,000 units, 200 of them close up", frames(&crowd, Some(62.0), false));
    line("2,000 units, whole field, simulating too", frames(&crowd, None, true));
    Ok(format!(
        "Viewer, at 1920×1080. The seeks are in a battle of {summary}.\n{report}  peak memory with that battle: {memory}\n"
    ))
}

/// The bundled `armies` at its own density. If `tireless`, everyone fights to the time limit.
fn army(units: u32, seconds: f32, tireless: bool) -> Result<World, WorldError> {
    let scatter = 178.0 * (units as f32 / 10_000.0).sqrt();
    let mut changes = vec![Override::new("time_limit", seconds)];
    for team in ["red", "blue"] {
        changes.push(Override::new(format!("teams.{team}.spawn.0.count"), units / 2));
        changes.push(Override::new(format!("teams.{team}.spawn.0.scatter"), scatter));
    }
    changes.extend(tireless.then(|| Override::new("creatures.soldier.health", 100_000)));
    World::load("armies")?.with(&changes)
}

fn viewer(world: &World) -> Viewer {
    Viewer::new(Session::battle(world.clone(), 1), State::new())
}

fn timed(work: impl FnOnce()) -> Duration {
    let (queued_before, started) = (time_queued(), Instant::now());
    work();
    started.elapsed().saturating_sub(time_queued() - queued_before)
}

/// How long this thread has waited for a core, where the system tells. That time is other programs' work.
fn time_queued() -> Duration {
    let figures = std::fs::read_to_string("/proc/thread-self/schedstat").unwrap_or_default();
    Duration::from_nanos(
        figures.split_whitespace().nth(1).and_then(|figure| figure.parse().ok()).unwrap_or(0),
    )
}

fn least_of_passes(mut pass: impl FnMut() -> Vec<Duration>) -> Vec<Duration> {
    let first = pass();
    (1..PASSES).fold(first, |least, _| least.into_iter().zip(pass()).map(|(a, b)| a.min(b)).collect())
}

/// Jumps to random ticks and units, and times the frame for each, or the one after it.
fn seeks(viewer: &mut Viewer, count: usize, next_frame: bool) -> Vec<Duration> {
    let mut screen = Offscreen::new(SCREEN, 1.0);
    screen.settle(|ctx| viewer.show(ctx));
    least_of_passes(|| {
        let mut noise = Noise::new(1);
        let mut seek = |_| {
            let recording = viewer.session.recording();
            let units = &recording.header().units;
            viewer.state.select(units[noise.between(0.0, units.len() as f32) as usize % units.len()].name);
            viewer.state.seek(noise.between(0.0, recording.last_tick() as f32) as Tick);
            if next_frame {
                screen.frame(Vec::new(), |ctx| viewer.show(ctx));
            }
            timed(|| screen.frame(Vec::new(), |ctx| viewer.show(ctx)))
        };
        (0..count).map(&mut seek).collect()
    })
}

/// Plays a battle a tick a frame, showing all of it or so many metres across its middle.
fn frames(world: &World, metres: Option<f32>, simulating: bool) -> Vec<Duration> {
    least_of_passes(|| {
        let mut viewer = viewer(world);
        if !simulating {
            viewer.session.run_to(Tick::MAX);
        }
        if let Some(metres) = metres {
            viewer
                .state
                .lens
                .frame(egui::Rect::from_center_size((600.0, 600.0).into(), egui::vec2(metres, 1.0)));
        }
        let mut screen = Offscreen::new(SCREEN, 1.0);
        screen.settle(|ctx| viewer.show(ctx));
        viewer.state.playing = true;
        let ticks = viewer.session.recording().header().time_limit;
        let mut frame = |_| {
            timed(|| {
                viewer.advance(FRAME_SECONDS);
                screen.frame(Vec::new(), |ctx| viewer.show(ctx));
            })
        };
        (0..ticks).map(&mut frame).collect()
    })
}

/// The most memory that this process has held.
fn peak_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes: u64 = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?
        .split_whitespace()
        .next()?
        .parse()
        .ok()?;
    Some(kilobytes / 1024)
}

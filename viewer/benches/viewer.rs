//! `cargo bench -p skirmish-viewer`. It has a process of its own, so that the peak memory is the viewer's.

fn main() -> Result<(), skirmish_worlds::Error> {
    // Under `cargo test --all-targets` there is no `--bench`, and a short run shows that it works.
    let full = if std::env::args().any(|argument| argument == "--bench") { 1.0 } else { 0.005 };
    // `-- 0.1` runs a tenth of it.
    let share =
        std::env::args().find_map(|argument| argument.parse().ok().filter(|it| *it > 0.0)).unwrap_or(full);
    print!("{}", skirmish_viewer::benchmark(share)?);
    Ok(())
}

//! A viewer on an X server of its own, driven with xdotool. Every step waits for a condition.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;

use crate::support::Sandbox;

const WIDTH: usize = 1280;
const HEIGHT: usize = 720;
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub type Point = [f64; 2];

/// A process that ends with the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // Asked nicely, Xvfb removes its lock and socket.
        let _ = Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status();
        let _ = self.0.wait();
    }
}

pub struct Desk {
    viewer: Process,
    _server: Process,
    display: String,
    pub folder: Sandbox,
}

impl Desk {
    pub fn open(folder: Sandbox, arguments: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            &format!("{WIDTH}x{HEIGHT}x24"),
            "-fbdir",
        ]);
        server.arg(folder.path("")).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Process(server.spawn().expect("Xvfb is installed"));
        // It picks a free display, and prints the number once it is ready.
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.trim().is_empty(), "Xvfb did not start");
        let display = format!(":{}", number.trim());
        let mut viewer = folder.command(&arguments.split_whitespace().collect::<Vec<_>>());
        viewer.env("DISPLAY", &display).env("SKIRMISH_VIEWER_REPORT", folder.path("report.json"));
        viewer.env("LP_NUM_THREADS", "1").stderr(fs::File::create(folder.path("stderr.txt")).unwrap());
        let desk = Self { viewer: Process(viewer.spawn().unwrap()), _server: server, display, folder };
        desk.find("Skirmish");
        desk.move_to([600.0, 17.0]);
        desk
    }

    #[track_caller]
    pub fn until<T>(&self, what: &str, found: impl Fn() -> Option<T>) -> T {
        let started = Instant::now();
        loop {
            if let Some(found) = found() {
                return found;
            }
            let errors = self.folder.read("stderr.txt");
            let failed =
                started.elapsed() > PATIENCE || errors.contains("panicked") || errors.contains("error:");
            assert!(
                !failed,
                "waited for {what} in {:?}\n{errors}",
                self.texts().iter().map(|text| &text.0).collect::<Vec<_>>()
            );
            thread::sleep(Duration::from_millis(40));
        }
    }

    fn report(&self) -> Value {
        fs::read(self.folder.path("report.json"))
            .map_or(Value::Null, |bytes| serde_json::from_slice(&bytes).unwrap())
    }

    fn texts(&self) -> Vec<(String, Point)> {
        let texts: Option<Vec<(String, f64, f64)>> =
            serde_json::from_value(self.report()["texts"].take()).unwrap();
        texts.into_iter().flatten().map(|(text, x, y)| (text, [x, y])).collect()
    }

    pub fn shows(&self, part: &str) -> bool {
        self.texts().iter().any(|(text, _)| text.contains(part))
    }

    /// Waits for the topmost text that is exactly this, or else one that holds it.
    #[track_caller]
    pub fn find(&self, label: &str) -> Point {
        self.until(label, || {
            let texts = self.texts();
            let exact = texts.iter().rfind(|(text, _)| text == label);
            exact.or_else(|| texts.iter().find(|(text, _)| text.contains(label))).map(|found| found.1)
        })
    }

    /// Where a place in the arena is on the screen, once the camera has come to rest.
    pub fn on_field(&self, x: f64, y: f64) -> Point {
        let camera = || {
            self.until("the arena", || serde_json::from_value::<[f64; 3]>(self.report()["arena"].take()).ok())
        };
        let [left, bottom, zoom] = self.until("the camera to rest", || {
            let (before, frame) = (camera(), self.report()["frame"].take());
            // A window that has nothing new to show draws no frame.
            (0..12)
                .take_while(|_| self.report()["frame"] == frame)
                .for_each(|_| thread::sleep(Duration::from_millis(40)));
            (camera() == before).then_some(before)
        });
        [left + x * zoom, bottom - y * zoom]
    }

    /// Types into the field that has the keyboard, and waits until it shows that.
    pub fn type_text(&self, text: &str) {
        self.xdotool(&["type", text]);
        self.until(text, || self.texts().iter().any(|shown| shown.0 == text).then_some(()));
    }

    /// The cursor's tick.
    pub fn tick(&self) -> u32 {
        self.until("the tick", || {
            self.texts().iter().find_map(|(text, _)| text.trim().strip_prefix("tick ")?.parse().ok())
        })
    }

    pub fn xdotool(&self, arguments: &[&str]) {
        let status = Command::new("xdotool").args(arguments).env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool is installed").success());
    }

    pub fn key(&self, key: &str) {
        self.xdotool(&["key", key]);
    }

    /// Waits until input has been seen and its results laid out.
    #[track_caller]
    fn acknowledged(&self, seen: impl Fn(&Value) -> bool) {
        let frame = |report: &Value| report["frame"].as_u64();
        let first = self.until("the input", || frame(&Some(self.report()).filter(&seen)?));
        self.until("two more frames", || frame(&self.report()).filter(|&frame| frame >= first + 2));
    }

    pub fn move_to(&self, point: Point) {
        let [x, y] = point.map(f64::round);
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string()]);
        self.acknowledged(|report| report["pointer"] == serde_json::json!([x, y]));
    }

    pub fn click_at(&self, point: Point) {
        self.move_to(point);
        let clicks = self.report()["releases"].clone();
        self.xdotool(&["click", "1"]);
        self.acknowledged(|report| report["releases"] != clicks);
    }

    #[track_caller]
    pub fn click(&self, label: &str) {
        self.click_at(self.find(label));
    }

    pub fn drag(&self, from: Point, to: Point) {
        self.hold(from, to);
        self.release();
    }

    /// A drag that is not let go of yet.
    pub fn hold(&self, from: Point, to: Point) {
        self.move_to(from);
        self.xdotool(&["mousedown", "1"]);
        self.acknowledged(|report| report["down"] == true);
        self.move_to(to);
    }

    pub fn release(&self) {
        self.xdotool(&["mouseup", "1"]);
        self.acknowledged(|report| report["down"] == false);
    }

    /// Where the screen has such a colour, in the part of the arena that no card covers.
    pub fn pixels(&self, wanted: impl Fn([u8; 3]) -> bool) -> Vec<Point> {
        // The file is in XWD format, and ends with the pixels.
        let screen = fs::read(self.folder.path("Xvfb_screen0")).unwrap();
        let pixels = &screen[screen.len() - WIDTH * HEIGHT * 4..];
        let mut points = Vec::new();
        for y in 110..430 {
            for x in 170..900 {
                let at = (y * WIDTH + x) * 4;
                if wanted([pixels[at + 2], pixels[at + 1], pixels[at]]) {
                    points.push([x as f64, y as f64]);
                }
            }
        }
        points
    }

    /// The middle of the body that has this colour, if one is drawn.
    pub fn body(&self, color: [u8; 3]) -> Option<Point> {
        let pixels = self.pixels(|pixel| pixel == color);
        (pixels.len() > 100).then(|| {
            [0, 1].map(|axis| pixels.iter().map(|point| point[axis]).sum::<f64>() / pixels.len() as f64)
        })
    }

    /// Waits for a file that the viewer writes, and has said so.
    pub fn saved(&self, name: &str) -> Vec<u8> {
        self.find(&format!("Saved {name}"));
        fs::read(self.folder.path(name)).unwrap()
    }

    pub fn is_running(&mut self) -> bool {
        self.viewer.0.try_wait().unwrap().is_none()
    }
}

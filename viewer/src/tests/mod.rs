//! The whole viewer, driven by mouse and keyboard events with no window.

mod arena;
mod building;
mod editing;
mod encounters;
mod latecomers;
mod numbers;
mod pictures;
mod reading;

use std::{fs, path::PathBuf};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, vec2};
use skirmish_trace::{EventKind, Hit, Name, Recording, Tick, UnitState};
use skirmish_worlds::World;
use tempfile::TempDir;

use crate::{Launch, Options, Session, app::Viewer, offscreen::Offscreen, window::texts};

const YARD: &str = include_str!("yard.yaml");

/// The battle that a user has run, saved and opened again.
fn as_trace(user: User) -> User {
    let path = user.folder.path().join("yard.jsonl");
    user.viewer.session.live().unwrap().save_trace(&path).unwrap();
    User::new(Session::trace(Recording::open(&path).unwrap()), user.folder)
}

fn live_and_traced(yaml: &str) -> [User; 2] {
    [User::of_yaml(yaml), as_trace(User::of_yaml(yaml))]
}

struct User {
    viewer: Viewer,
    screen: Offscreen,
    texts: Vec<(String, Rect)>,
    folder: TempDir,
}

impl User {
    /// Paused at the start of the yard's battle, which is a file.
    fn in_yard() -> Self {
        Self::of_yaml(YARD)
    }

    fn of_yaml(yaml: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("yard.yaml"), yaml).unwrap();
        Self::new(Session::battle(World::load(folder.path().join("yard.yaml")).unwrap(), 1), folder)
    }

    fn new(session: Session, folder: TempDir) -> Self {
        let Launch(viewer) = Launch::new(session, &Options { tick: Some(0), ..Options::default() }).unwrap();
        let mut user = Self { viewer, screen: Offscreen::new([1280, 720], 1.0), texts: Vec::new(), folder };
        user.settle();
        user
    }

    fn file(&self) -> PathBuf {
        self.folder.path().join("yard.yaml")
    }

    fn frame(&mut self, events: Vec<Event>) {
        self.screen.frame(events, |ctx| {
            self.viewer.show(ctx);
            self.texts = texts(ctx);
        });
        let clash = self.texts.iter().find(|(text, _)| text.contains("use of") && text.contains(" ID "));
        assert_eq!(clash, None, "two widgets share an id");
    }

    /// Lets the battle run ahead and the camera come to rest. No time passes for the cursor.
    fn settle(&mut self) {
        while self.viewer.control.is_none() && !self.viewer.session.is_complete() {
            self.viewer.advance(0.0);
        }
        self.viewer.follow_gauges(Tick::MAX);
        for frames in 0.. {
            self.frame(Vec::new());
            if frames >= 2 && !self.viewer.camera_moving {
                break;
            }
        }
    }

    fn wait(&mut self, seconds: f32) {
        for _ in 0..(seconds * 20.0).round() as u32 {
            self.viewer.advance(0.05);
            self.frame(Vec::new());
        }
        self.settle();
    }

    /// The system tells of saved files in its own time, so these seconds really pass.
    fn wait_for_disk(&mut self, seconds: f32) {
        std::thread::sleep(std::time::Duration::from_secs_f32(seconds / 2.0));
        self.wait(seconds / 2.0);
    }

    fn sees(&self, part: &str) -> bool {
        self.texts.iter().any(|(text, _)| text.contains(part))
    }

    #[track_caller]
    fn reads(&self, part: &str) {
        assert!(
            self.sees(part),
            "no {part:?} among {:#?}",
            self.texts.iter().map(|text| &text.0).collect::<Vec<_>>()
        );
    }

    /// The topmost text that is exactly this, or else holds it.
    #[track_caller]
    fn find(&self, label: &str) -> Rect {
        self.reads(label);
        let exact = self.texts.iter().rfind(|(text, _)| text == label);
        exact.or_else(|| self.texts.iter().find(|(text, _)| text.contains(label))).unwrap().1
    }

    fn on_field(&self, x: f32, y: f32) -> Pos2 {
        let (camera, screen) = self.viewer.state.lens.view().unwrap();
        camera.to_screen(Pos2::new(x, y), screen)
    }

    fn gesture(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let press = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        let moves = [from.lerp(to, 0.5), to].map(Event::PointerMoved);
        for event in
            [Event::PointerMoved(from), press(from, true)].into_iter().chain(moves).chain([press(to, false)])
        {
            self.frame(vec![event]);
        }
        self.frame(vec![Event::PointerGone]);
        self.settle();
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.gesture(PointerButton::Primary, from, to);
    }

    fn click_at(&mut self, at: Pos2) {
        self.drag(at, at);
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.click_at(self.find(label).center());
    }

    fn press(&mut self, key: Key) {
        let event = |pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        self.frame(vec![event(true), event(false)]);
        self.settle();
    }

    fn type_text(&mut self, text: &str) {
        self.frame(vec![Event::Text(text.to_owned())]);
        self.settle();
    }

    /// Types a new value into the Edit tab's field for a number.
    fn set_number(&mut self, label: &str, value: &str) {
        self.click_at(Pos2::new(1280.0 - 45.0, self.find(label).center().y));
        self.type_text(value);
        self.press(Key::Enter);
    }

    fn seek(&mut self, tick: Tick) {
        self.viewer.state.seek(tick);
        self.settle();
    }

    fn unit(&self, name: &str) -> Option<UnitState> {
        let recording = self.viewer.session.recording();
        recording.unit_at(recording.unit_index(Name::new(name))?, self.viewer.tick())
    }

    fn hits_by(&self, attacker: &str) -> Vec<(Tick, Hit)> {
        let hits = self.viewer.session.recording().events().iter().filter_map(|event| match &event.kind {
            EventKind::Hit(hit) if hit.attacker == attacker => Some((event.tick, (**hit).clone())),
            _ => None,
        });
        hits.collect()
    }

    /// The tick of the first event of a type.
    #[track_caller]
    fn first(&self, kind: &str) -> Tick {
        self.viewer.session.recording().events().iter().find(|event| event.kind.name() == kind).unwrap().tick
    }

    fn color_at(&self, point: Pos2) -> [u8; 3] {
        let picture = self.screen.picture();
        picture.pixels[point.y as usize * picture.width + point.x as usize]
    }

    /// The colour of a body there, clear of its letter.
    fn body_color(&self, x: f32, y: f32) -> [u8; 3] {
        self.color_at(self.on_field(x, y - 0.4) + vec2(0.0, -1.0))
    }
}

//! The manual's pictures and the README's GIF, which `scripts/pictures` renews. Each looks through the battle for
//! its moment, so none depends on a tick.

use skirmish_trace::{Decision, Life};

use super::*;
use crate::{
    arena::Overlay,
    gauges::{Gauge, Quantity, Resource},
    state::Tab,
};

const SIZE: [u16; 2] = [1360, 765];

fn image(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../docs/images", name].iter().collect()
}

/// The first seed of a bundled world in which something is found, and that.
fn scene<T>(world: &str, find: impl Fn(&Recording) -> Option<T>) -> (User, T) {
    let loaded = World::load(world).unwrap();
    let found = (1..50).find_map(|seed| {
        let mut session = Session::battle(loaded.clone(), seed);
        session.run_to(Tick::MAX);
        find(session.recording()).map(|found| (session, found))
    });
    let (session, found) = found.unwrap_or_else(|| panic!("no battle of `{world}` has the moment to show"));
    let mut user = User::new(session, TempDir::new().unwrap());
    user.screen = Offscreen::new(SIZE, 1.0);
    user.settle();
    (user, found)
}

fn think(recording: &Recording, wanted: impl Fn(&Decision) -> bool) -> Option<(Name, Tick)> {
    let thinks = (0..recording.header().units.len()).flat_map(|unit| recording.decisions(unit));
    thinks.filter(|think| wanted(think)).map(|think| (think.unit, think.tick)).min_by_key(|found| found.1)
}

/// The first blow of at least this knockback that its victim lives through.
fn blow(recording: &Recording, knockback: f32) -> Option<(Tick, Hit)> {
    recording.events().iter().find_map(|event| match &event.kind {
        EventKind::Hit(hit) if hit.round.is_none() && hit.knockback >= knockback && !hit.killing_blow => {
            Some((event.tick, (**hit).clone()))
        }
        _ => None,
    })
}

impl User {
    fn look_at(&mut self, (unit, tick): (Name, Tick)) {
        self.viewer.state.select(unit);
        self.viewer.state.lens.follow_action();
        self.seek(tick);
    }

    fn save_picture(&mut self, name: &str) {
        self.viewer.state.posing = true;
        self.viewer.state.overlays.set(Overlay::Shake, false);
        self.settle();
        self.screen.picture().write_png(fs::File::create(image(name)).unwrap()).unwrap();
    }
}

#[test]
#[ignore = "writes docs/images"]
fn the_window() {
    let (mut user, (tick, hit)) = scene("ambush", |it| blow(it, 1.0));
    user.look_at((hit.attacker, tick + 18));
    user.reads("weight");
    user.save_picture("viewer.png");
}

#[test]
#[ignore = "writes docs/images"]
fn the_arena() {
    let (mut user, (tick, _)) = scene("mixed", |it| blow(it, 0.8));
    user.seek(tick + 20);
    user.reads("front");
    user.save_picture("viewer-arena.png");
}

#[test]
#[ignore = "writes docs/images"]
fn an_encounter() {
    let (mut user, (unit, tick)) = scene("heist", |recording| {
        let suspects = |unit, tick| {
            recording.resources_at(unit, tick).is_some_and(|it| (0.5..1.0).contains(&it.suspicion))
        };
        (0..recording.last_tick()).find_map(|tick| {
            Some((recording.header().units[(1..3).find(|&it| suspects(it, tick))?].name, tick))
        })
    });
    user.look_at((unit, tick));
    user.press(Key::A);
    user.viewer.state.focus = Some(skirmish_trace::Choice { option: Name::default(), target: None });
    user.settle();
    user.reads("(now)");
    user.save_picture("viewer-encounter.png");
}

#[test]
#[ignore = "writes docs/images"]
fn why() {
    let flees = |it: &Decision| it.option == Some("disengage".into()) && it.candidates.len() > 1;
    let (mut user, (unit, tick)) = scene("ambush", |it| think(it, flees));
    user.look_at((unit, tick));
    user.viewer.state.plots.push(Gauge { unit, quantity: Quantity::Resource(Resource::Health) });
    for label in ["✓ fear", "Plot it", "outmatched"] {
        user.click(label);
    }
    user.reads("adds");
    user.save_picture("viewer-why.png");
}

#[test]
#[ignore = "writes docs/images"]
fn places() {
    let has_a_choice = |it: &Decision| {
        let run = it.choice().and_then(|choice| it.query(choice));
        it.option == Some("kite".into())
            && run.is_some_and(|run| run.places.iter().filter(|it| it.score.is_some()).count() > 4)
    };
    let (mut user, moment) = scene("ruins", |it| think(it, has_a_choice));
    user.viewer.state.overlays.set(Overlay::Heat, true);
    user.look_at(moment);
    let think = user
        .viewer
        .session
        .recording()
        .decision_at(user.viewer.session.recording().unit_index(moment.0).unwrap(), moment.1);
    user.viewer.state.spot = think.and_then(|it| it.query(it.choice()?)?.at);
    user.press(Key::A);
    user.reads("scores from");
    user.save_picture("viewer-places.png");
}

#[test]
#[ignore = "writes docs/images"]
fn through_its_eyes() {
    // The camera takes in the unit and its target, so other memories may be out of the picture.
    let has_both = |it: &Decision| {
        let target = it.choice().and_then(|choice| choice.target);
        it.mind.sees.len() > 1 && it.mind.remembers.iter().any(|memory| Some(memory.name) == target)
    };
    let (mut user, moment) = scene("ruins", |it| think(it, has_both));
    user.viewer.state.overlays.set(Overlay::Eyes, true);
    user.look_at(moment);
    user.reads("s ago");
    user.save_picture("viewer-eyes.png");
}

#[test]
#[ignore = "writes docs/images"]
fn a_shot() {
    let (mut user, index) = scene("firefight", |recording| {
        let is_covered = |round| {
            recording.fired(round).is_some_and(|it| it.1.odds.as_ref().is_some_and(|it| it.covered > 0.1))
        };
        recording
            .events()
            .iter()
            .position(|it| matches!(&it.kind, EventKind::Hit(hit) if hit.round.is_some_and(is_covered)))
    });
    user.viewer.state.go_to_event(user.viewer.session.recording(), index);
    user.settle();
    user.reads("Any hit");
    user.save_picture("viewer-hit.png");
}

#[test]
#[ignore = "writes docs/images"]
fn a_parry() {
    let (mut user, index) =
        scene("ruins", |it| it.events().iter().position(|it| it.kind.name() == "parried"));
    user.viewer.state.go_to_event(user.viewer.session.recording(), index);
    user.seek(user.viewer.tick() + 6);
    user.reads("Window");
    user.save_picture("viewer-parry.png");
}

#[test]
#[ignore = "writes docs/images"]
fn a_fork_and_its_odds() {
    let (mut user, (tick, _)) = scene("ambush", |it| blow(it, 0.0));
    user.seek(tick + 30);
    user.click("Edit");
    user.edit("creatures.guard.speed", 2.5);
    user.viewer.state.lens.follow_action();
    user.reads("First different decision");
    user.save_picture("viewer-fork.png");
    user.viewer.state.posing = false;
    user.run_trial();
    user.save_picture("viewer-odds.png");
}

#[test]
#[ignore = "writes docs/images"]
fn the_sandbox() {
    let (mut user, ()) = scene("drill", |_| Some(()));
    user.build_a_vault();
    assert_eq!(user.viewer.state.tab, Tab::Sandbox);
    user.save_picture("viewer-sandbox.png");
}

#[test]
#[ignore = "writes docs/images"]
fn the_gif() {
    let (user, tick) = scene("ambush", |recording| {
        let (tick, _) = blow(recording, 0.0)?;
        recording.frame_at(tick + 150).units.iter().any(|unit| unit.life == Life::Dead).then_some(tick)
    });
    let Viewer { session, .. } = user.viewer;
    let launch =
        Launch::new(session, &Options { tick: Some(tick.saturating_sub(100)), ..Options::default() })
            .unwrap();
    fs::write(image("battle.gif"), launch.gif(tick + 185, [960, 540], false).unwrap()).unwrap();
}

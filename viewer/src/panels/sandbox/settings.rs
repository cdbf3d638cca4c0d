//! The keys that tie an encounter together: duties, entries, what opens a door and how a team wins. Each offers
//! what the arena's routes, areas and teams make possible.

use std::collections::BTreeSet;

use egui::{ComboBox, Ui};
use serde_json::{Value, json};

use super::Chosen;
use crate::{
    frame_view::{FrameView, words},
    session::{Override, World, edits},
    state::{Request, State},
    theme, widgets,
};

/// A value for a key, and the words for it. Null leaves the key out.
type Offer = (String, Value);

fn written<'a>(view: &'a FrameView, path: &str) -> &'a Value {
    view.header.world.pointer(&format!("/{}", path.replace('.', "/"))).unwrap_or(&Value::Null)
}

fn setting(
    ui: &mut Ui,
    view: &FrameView,
    label: &str,
    path: &str,
    offers: impl Iterator<Item = Offer>,
    state: &mut State,
) {
    let (present, offers) = (written(view, path), offers.collect::<Vec<_>>());
    let known = offers.iter().find(|offer| offer.1 == *present).map(|offer| offer.0.clone());
    let shown =
        known.unwrap_or_else(|| present.to_string().replace('"', "").replace(':', ": ").replace(',', ", "));
    widgets::spread(ui, label, |ui| {
        ComboBox::from_id_salt(path).width(220.0).truncate().selected_text(shown).show_ui(ui, |ui| {
            for (text, value) in offers {
                if ui.selectable_label(value == *present, text).clicked() && value != *present {
                    // A map would be merged with the one that is there.
                    let clear = (present.is_object() || value.is_null()).then(|| Override::remove(path));
                    let set = (!value.is_null()).then(|| Override::new(path, &value));
                    state.ask(Request::Edit(clear.into_iter().chain(set).collect()));
                }
            }
        });
    });
}

fn by_default(text: &str) -> impl Iterator<Item = Offer> {
    [(text.to_owned(), Value::Null)].into_iter()
}

/// Moments at which something might happen.
fn conditions<'a>(view: &'a FrameView) -> impl Iterator<Item = Offer> + 'a {
    let times = [5, 15, 30].map(|seconds| (format!("after {seconds} s"), json!({"time": seconds})));
    let has_units =
        |team: &&skirmish_trace::Team| view.header.units.iter().any(|unit| unit.team == team.name);
    let of_teams = view.header.teams.iter().filter(has_units).flat_map(|team| {
        let (who, areas) = (team.name, view.header.arena.areas.iter().map(|area| area.name));
        let inside =
            move |area| (format!("when {who} is in {area}"), json!({"inside": {"who": who, "area": area}}));
        areas.map(inside).chain([(format!("when {who} is dead"), json!({"dead": who}))])
    });
    let brains = view.header.brains.iter();
    let signals: BTreeSet<_> = brains
        .flat_map(|it| {
            it.states.iter().map(|it| it.signal).chain(it.options.iter().map(|it| it.signal)).flatten()
        })
        .collect();
    of_teams
        .chain(signals.into_iter().map(|it| (format!("on the signal {it}"), json!({"signal": it}))))
        .chain(times)
}

pub fn of_team(ui: &mut Ui, view: &FrameView, team: &str, state: &mut State) {
    let offers = by_default("when no enemy is left").chain(conditions(view));
    setting(ui, view, "It wins", &format!("teams.{team}.wins"), offers, state);
}

pub(super) fn of_chosen(ui: &mut Ui, view: &FrameView, world: &World, chosen: Chosen, state: &mut State) {
    let path = match chosen {
        Chosen::Spawn(spawn) if spawn < edits::spawn_count(world) => edits::spawn_path(world, spawn),
        Chosen::Spawn(_) => return,
        Chosen::Door(name) => format!("arena.doors.{name}"),
    };
    if written(view, &path).is_null() {
        return;
    }
    let (arena, key) = (&view.header.arena, |key: &str| format!("{path}.{key}"));
    widgets::card(ui, |ui| match chosen {
        Chosen::Spawn(_) => {
            let name = ["name", "creature"].into_iter().find_map(|it| written(view, &key(it)).as_str());
            ui.label(theme::strong(name.unwrap_or_default()));
            let routes = arena.routes.iter().map(|route| ("patrol", route.name));
            let areas = arena.areas.iter().flat_map(|area| [("guard", area.name), ("reach", area.name)]);
            let duties = routes
                .chain(areas)
                .map(|(verb, name)| (format!("{verb} {}", words(&name)), json!({verb: name})));
            setting(ui, view, "Duty", &key("duty"), by_default("none").chain(duties), state);
            setting(
                ui,
                view,
                "Enters",
                &key("when"),
                by_default("at the start").chain(conditions(view)),
                state,
            );
            let counts = [2, 3, 4, 6, 8, 12].map(|count| (count.to_string(), json!(count)));
            setting(ui, view, "How many", &key("count"), by_default("1").chain(counts), state);
            let own = view.header.world["brains"]
                .as_object()
                .into_iter()
                .flat_map(|it| it.keys().map(String::as_str));
            let names: BTreeSet<&str> = own.chain(World::library_brains()).collect();
            let brains = names.into_iter().map(|name| (words(name), json!(name)));
            setting(ui, view, "Brain", &key("brain"), by_default("its creature's").chain(brains), state);
        }
        Chosen::Door(name) => {
            ui.label(theme::strong(words(&name)));
            setting(ui, view, "Opens", &key("opens"), by_default("never").chain(conditions(view)), state);
            let healths = [50, 100, 300].map(|health| (format!("at {health} damage"), json!(health)));
            setting(ui, view, "Breaks", &key("health"), by_default("never").chain(healths), state);
        }
    });
}

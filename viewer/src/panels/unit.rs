//! What the selected unit has and suffers from; and with none selected, where to begin.

use egui::{Align2, Color32, RichText, Ui, vec2};
use skirmish_trace::{Activity, Condition, Life, Name, Posture};

use crate::{
    arena::Overlay,
    batch::Boxes,
    frame_view::{Actor, FrameView, percent, tenths, words},
    session::LiveBattle,
    state::{Request, State},
    theme,
    widgets::{self, chip, meter},
};

const MOST_LISTED: usize = 40;

pub fn welcome(ui: &mut Ui, view: &FrameView, live: Option<&LiveBattle>, state: &mut State) {
    ui.heading(&view.header.name);
    if let Some(description) = view.header.world["description"].as_str() {
        ui.label(theme::muted(description.trim()));
    }
    widgets::card(ui, |ui| {
        let steps = [
            ("Click a unit", "to see every option that it weighed."),
            ("Drag the timeline", "to rewind and inspect any hit."),
            ("Open Edit", "to try a change and see the other future."),
        ];
        for (lead, rest) in &steps[..if live.is_some() { 3 } else { 2 }] {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.label(theme::strong(*lead).color(theme::ACCENT));
                ui.label(*rest);
            });
        }
    });
    widgets::heading(ui, "Units");
    ui.spacing_mut().item_spacing.y = 1.0;
    // The fallen must not crowd out those who came after them.
    let crowded = view.actors.len() > MOST_LISTED;
    let early = |actor: &&Actor| actor.is_alive() || !crowded;
    let listed = view.actors.iter().filter(early).chain(view.actors.iter().filter(|actor| !early(actor)));
    let mut bars = Vec::new();
    for actor in listed.take(MOST_LISTED) {
        let row = widgets::row(ui, 22.0, false);
        let (rect, color) = (
            row.rect,
            if actor.is_alive() { actor.color } else { theme::mix(actor.color, theme::PANEL, 0.5) },
        );
        widgets::line(
            ui,
            rect.left_center() + vec2(6.0, 0.0),
            rect.left() + 116.0,
            actor.state.name.to_string(),
            theme::bold(12.5),
            color,
        );
        let bar = egui::Rect::from_min_size(rect.left_center() + vec2(120.0, -2.5), vec2(70.0, 5.0));
        bars.extend([(bar, theme::RAISED), (widgets::share_of(bar, actor.health_share()), color)]);
        let doing = actor
            .state
            .option
            .filter(|_| actor.is_alive())
            .map_or_else(|| doing(actor), |option| words(&option));
        ui.painter().text(
            rect.right_center() - vec2(6.0, 0.0),
            Align2::RIGHT_CENTER,
            doing,
            theme::plain(12.0),
            theme::MUTED,
        );
        if row.clicked() {
            state.select(actor.state.name);
        }
    }
    let mut boxes = Boxes::begin(ui.painter(), 2.0, bars.len());
    bars.into_iter().for_each(|(place, color)| boxes.add(place, color));
    boxes.finish();
    if view.actors.len() > MOST_LISTED {
        ui.label(theme::small(format!("and {} more", view.actors.len() - MOST_LISTED)));
    }
}

/// In place of the card of a selected unit that has not entered.
pub fn absent(ui: &mut Ui, view: &FrameView, name: Name, state: &mut State) {
    let entry = view.recording.unit_index(name).and_then(|index| view.first_shown(index));
    let text = match (entry, view.recording.end()) {
        (Some(tick), _) => format!("{name} enters at {}", view.clock(tick)),
        (None, Some(_)) => format!("{name} takes no part in this run"),
        (None, None) => format!("{name} has not entered"),
    };
    widgets::card(ui, |ui| {
        widgets::spread(ui, theme::strong(text).color(view.color_of(name)), |ui| {
            entry.filter(|_| ui.button("Go there").clicked()).into_iter().for_each(|tick| state.seek(tick));
        })
    });
}

/// What its body is doing, as against what its brain chose.
fn doing(actor: &Actor) -> String {
    let attack = actor.state.attack.map_or(String::new(), |attack| words(&attack));
    let doing = match (actor.state.life, actor.state.activity) {
        (Life::Dead, _) => "dead",
        (Life::Escaped, _) => "escaped",
        (_, Activity::Windup) => return format!("winding up {attack}"),
        (_, Activity::Active) => return attack,
        (_, Activity::Recovery) => return format!("recovering from {attack}"),
        (_, Activity::Parrying) => "parrying",
        (_, Activity::Guarding) => "guarding",
        (_, Activity::Dashing) => "dashing",
        (_, Activity::Stunned) => "stunned",
        (_, Activity::Busy) => "busy",
        (_, Activity::Ready) => "ready",
    };
    doing.to_owned()
}

pub fn card(ui: &mut Ui, view: &FrameView, actor: &Actor, live: bool, state: &mut State) {
    let name = actor.state.name;
    widgets::spread(ui, RichText::new(name.as_str()).heading().color(actor.color), |ui| {
        let tip = "Play it with keyboard and mouse, from this tick (T)";
        if live
            && ui
                .add_enabled(actor.is_alive(), egui::Button::new("Take control"))
                .on_hover_text(tip)
                .clicked()
        {
            state.ask(Request::TakeControl(name));
        }
        if widgets::toggle(
            ui,
            state.overlays.has(Overlay::Eyes),
            "Its eyes",
            "Show only what it sees, hears and remembers (V)",
        ) {
            state.overlays.toggle(Overlay::Eyes);
        }
    });
    let creature = actor.creature;
    let form = if creature.forms.len() > 1 { format!(" as {}", actor.form.name) } else { String::new() };
    let posture = match actor.state.posture {
        Posture::Standing => "",
        Posture::Crouching => ", crouching",
        Posture::Prone => ", prone",
    };
    ui.add(
        egui::Label::new(theme::small(format!(
            "{}{form} of {} · {}{posture}",
            creature.name,
            actor.team,
            doing(actor)
        )))
        .truncate(),
    );

    ui.spacing_mut().interact_size.y = 16.0;
    let mut meters = vec![("Health", actor.state.health, creature.health, actor.color)];
    let resources = view.recording.resources_at(actor.index, view.tick);
    if let Some(now) = resources {
        meters.extend([
            ("Stamina", now.stamina, creature.stamina, theme::GOOD),
            ("Mana", now.mana, creature.mana, theme::GHOST),
        ]);
        meters.extend((creature.forms.len() > 1).then_some((
            "Energy",
            now.energy,
            creature.energy,
            theme::GOLD,
        )));
    }
    meters.retain(|meter| meter.2 > 0.0);
    meter_rows(
        ui,
        meters.into_iter().map(|(name, now, most, color)| (name.to_owned(), now, most, color)).collect(),
    );
    let Some(condition) = actor.condition else { return };
    let plates = creature.plates.iter().zip(&condition.plates);
    meter_rows(
        ui,
        plates.map(|(plate, &left)| (words(&plate.name), left, plate.durability, theme::MUTED)).collect(),
    );
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        if let Some(state) = view.recording.state_at(actor.index, view.tick) {
            chip(ui, format!("state: {}", words(&state)), theme::GOLD)
                .on_hover_text("The state that its brain is in");
        }
        if let Some(now) = resources.filter(|now| now.suspicion > 0.0) {
            chip(ui, format!("suspicion {}", percent(now.suspicion)), theme::GOLD)
                .on_hover_text("How near it is to spotting an enemy");
        }
        if let Some(taunter) = condition.taunted_by {
            chip(ui, format!("taunted by {taunter}"), theme::BAD);
        }
        if condition.invulnerable {
            chip(ui, "invulnerable".to_owned(), theme::SILVER).on_hover_text("Attacks pass through it");
        }
        for aura in &creature.auras {
            let text = format!("aura: {}, {} m", words(&aura.status), tenths(aura.radius));
            chip(ui, text, view.status_color(aura.status))
                .on_hover_text("A status that it keeps on those near it");
        }
        kit(ui, view, condition);
        if let Some(now) = resources.filter(|now| now.suppression > 0.0) {
            chip(ui, format!("suppressed {}", percent(now.suppression)), theme::BAD);
        }
    });
}

fn meter_rows(ui: &mut Ui, meters: Vec<(String, f32, f32, Color32)>) {
    let across = if meters.len() == 4 { 2 } else { meters.len().clamp(1, 3) };
    let width = ((ui.available_width() - 6.0 * (across - 1) as f32) / across as f32).floor();
    for row in meters.chunks(across) {
        ui.horizontal(|ui| {
            for (name, now, most, color) in row {
                meter(ui, width, name, format!("{}/{}", now.ceil() + 0.0, tenths(*most)), now / most, *color);
            }
        });
    }
}

fn kit(ui: &mut Ui, view: &FrameView, condition: &Condition) {
    for weapon in &condition.weapons {
        let (held, charges) = (
            condition.wielded == Some(weapon.name),
            weapon.charges.map_or(String::new(), |left| format!(" ×{left}")),
        );
        let shown = chip(
            ui,
            format!("{}{charges}", words(&weapon.name)),
            if held { theme::WHITE } else { theme::MUTED },
        );
        shown.on_hover_text(if held { "The weapon in hand" } else { "A weapon that it carries" });
    }
    for card in &condition.hand {
        chip(ui, words(card), theme::ACCENT).on_hover_text("In its hand, or next in its rotation");
    }
    if let [draw, discards] = condition.piles
        && draw + discards > 0
    {
        chip(ui, format!("{draw} to draw, {discards} discarded"), theme::MUTED);
    }
    for status in &condition.statuses {
        let left = view.header.seconds(status.until.saturating_sub(view.tick));
        chip(
            ui,
            format!("{} ×{}, {left:.1} s", words(&status.name), status.stacks),
            view.status_color(status.name),
        );
    }
    for wound in &condition.wounds {
        chip(ui, words(&wound.structure), theme::BAD)
            .on_hover_text(format!("A wound to the {}", words(&wound.region)));
    }
    if condition.armour > 0.0 {
        chip(ui, format!("armour {}", tenths(condition.armour)), theme::SILVER)
            .on_hover_text("Temporary armour");
    }
    if condition.spare_plates > 0 {
        chip(ui, format!("spare plates ×{}", condition.spare_plates), theme::MUTED);
    }
    if condition.calm {
        chip(ui, "at peace".to_owned(), theme::GOOD).on_hover_text("It fights only once it is provoked");
    }
}

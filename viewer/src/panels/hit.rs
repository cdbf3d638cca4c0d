//! The hit inspector: what each stage decided, and the arithmetic.

use egui::Ui;
use skirmish_trace::{Event, EventKind, Hit};

use super::{
    arithmetic::{layer, stage, times},
    defences, shot,
};
use crate::{
    frame_view::{FrameView, percent, tenths, words},
    misses,
    state::State,
    theme, widgets, written,
};

pub fn show(ui: &mut Ui, view: &FrameView, state: &mut State) {
    let events = view.recording.events();
    let inspected = state.inspected.and_then(|index| Some((index, events.get(index)?)));
    let title =
        inspected.map_or("No hit chosen".to_owned(), |(_, event)| format!("At {}", view.clock(event.tick)));
    widgets::spread(ui, theme::muted(title), |ui| {
        let selected = state.selected;
        let wanted = |&index: &usize| {
            selected.is_none_or(|unit| events[index].kind.involves(unit))
                && misses::to_inspect(view.recording, index) == Some(index)
        };
        let now = view.recording.event_indices(0..=view.tick).end;
        let (before, after) = inspected.map_or((now, now), |(index, _)| (index, index + 1));
        let tip = "Of the selected unit, or with none selected, of anyone";
        let next = ui.button("Next").on_hover_text(tip).clicked().then(|| (after..events.len()).find(wanted));
        let previous = ui.button("Previous").on_hover_text(tip).clicked().then(|| (0..before).rfind(wanted));
        next.or(previous).flatten().into_iter().for_each(|index| state.go_to_event(view.recording, index));
    });
    let Some((index, event)) = inspected else {
        ui.label("Click a damage number or a word such as “parry” in the arena, a mark on the timeline or a line of the log.");
        return;
    };
    ui.label(theme::strong(event.kind.to_string()).size(14.0));
    let round = match &event.kind {
        EventKind::Hit(hit) => {
            stages(ui, hit, written::dice(view.recording.header_at(event.tick), hit.weapon, hit.attack));
            aftermath(ui, hit, &events[index + 1..]);
            hit.round
        }
        EventKind::Fired(fired) => Some(fired.round),
        _ => return defences::show(ui, view.recording, index),
    };
    if let Some((index, fired)) = round.and_then(|round| view.recording.fired(round)) {
        shot::show(ui, view, index, fired, state);
    }
}

fn critical(hit: &Hit) -> String {
    let flank = if hit.flanked { " on the flank" } else { "" };
    match (hit.crit_roll, hit.crit_reason) {
        (Some(roll), _) => format!("rolled {roll:.2}, needed under {:.2}{flank}", hit.crit_chance),
        (None, Some(reason)) => format!("guaranteed: {}", words(&reason)),
        (None, None) => "no chance of one".to_owned(),
    }
}

/// The damage after each stage: its name, its reason, its factor and the total.
fn arithmetic(hit: &Hit) -> Vec<(&'static str, String, f32, f32)> {
    let armour = hit.plate.zip(hit.armour);
    let stages = [
        (
            "Obstruction",
            if hit.cover_share < 1.0 { "through cover or a body" } else { "nothing in the way" }.to_owned(),
            hit.cover_share,
        ),
        ("Defence", "not parried or blocked".to_owned(), 1.0),
        ("Critical", critical(hit), hit.crit_multiplier),
        ("Region", words(&hit.region), hit.region_multiplier),
        (
            "Armour",
            armour.map_or("no plate there".to_owned(), |(plate, struck)| {
                format!("{} plate: {}; wear {}", words(&plate), layer(struck), struck.wear)
            }),
            hit.armour.map_or(1.0, |layer| layer.share),
        ),
        (
            "Resistance",
            if hit.resistance == 1.0 { "none" } else { "by type and status" }.to_owned(),
            hit.resistance,
        ),
    ];
    let mut total = hit.base_damage;
    let with_total = |(name, reason, factor): (&'static str, String, f32)| {
        total *= factor;
        (name, reason, factor, total)
    };
    let buff = hit.buff.map(|buff| ("Buff", "the attacker's statuses".to_owned(), buff));
    buff.into_iter().chain(stages).map(with_total).collect()
}

fn stages(ui: &mut Ui, hit: &Hit, dice: Option<&str>) {
    widgets::card(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        stage(
            ui,
            "Attack",
            words(&format!("{}: {}", hit.weapon, hit.attack)),
            String::new(),
            if dice.is_some() { String::new() } else { tenths(hit.base_damage) },
            theme::TEXT,
        );
        if let Some(dice) = dice {
            stage(ui, "Dice", format!("rolled {dice}"), String::new(), tenths(hit.base_damage), theme::TEXT);
        }
        let mut own = hit.base_damage;
        for (name, reason, factor, total) in arithmetic(hit) {
            let color = if factor > 1.0 {
                theme::GOLD
            } else if factor < 1.0 {
                theme::ACCENT
            } else {
                theme::MUTED
            };
            stage(ui, name, reason, times(factor), tenths(total), color);
            own = total;
        }
        let extra = hit.damage + hit.absorbed - own;
        if extra > 0.05 {
            stage(
                ui,
                "Effects",
                "further damage".to_owned(),
                format!("+{}", tenths(extra)),
                tenths(own + extra),
                theme::GOLD,
            );
        }
        if hit.absorbed > 0.0 {
            stage(
                ui,
                "Absorbed",
                "temporary armour".to_owned(),
                format!("−{}", tenths(hit.absorbed)),
                tenths(hit.damage),
                theme::ACCENT,
            );
        }
        ui.separator();
        let killing = if hit.killing_blow {
            "a killing blow".to_owned()
        } else {
            format!("lost {}", percent(hit.damage / hit.health_before))
        };
        let left = tenths((hit.health_before - hit.damage).max(0.0));
        stage(
            ui,
            "Health",
            format!("had {}; {killing}", tenths(hit.health_before)),
            format!("−{}", tenths(hit.damage)),
            left,
            theme::TEXT,
        );
    });
}

fn aftermath(ui: &mut Ui, hit: &Hit, later: &[Event]) {
    if hit.knockback > 0.0 {
        ui.label(format!("Knocked back {:.2} m", hit.knockback));
    }
    if hit.tumble > 0.0 {
        ui.label(format!("Tumbles for {:.2} s", hit.tumble));
    }
    let own = later
        .iter()
        .take_while(|event| matches!(event.kind, EventKind::Effect { .. } | EventKind::Wounded { .. }));
    for event in own {
        ui.label(format!("Then {}", event.kind));
    }
}

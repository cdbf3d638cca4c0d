//! A shot as its shooter saw it: the silhouette, cover, plates, the spread ring, the odds and each round.

use egui::{Align2, Color32, Pos2, Rect, Sense, StrokeKind, Ui, Vec2, pos2, vec2};
use skirmish_trace::{EventKind, Fired, Name, Plate, Recording, Region, Tick};

use super::arithmetic::{layer, stage, times};
use crate::{
    arena::{Camera, Canvas},
    frame_view::{FrameView, area, tenths, words},
    state::State,
    theme::{self, fade, mix},
    widgets,
};

/// How far either side of a round, in seconds, the others of its burst are looked for.
const LONGEST_BURST: f32 = 6.0;
const MOST_ROUNDS: usize = 40;

/// One ray, and what became of it.
struct Round<'a> {
    fired: &'a Fired,
    /// The event to open for it: its first hit, or else its firing.
    event: usize,
    fate: Vec<String>,
    struck: bool,
}

/// Every round of the attack that fired the one at `index` of the events.
fn burst<'a>(recording: &'a Recording, index: usize, attacker: Name) -> Vec<Round<'a>> {
    let (events, reach) = (recording.events(), (LONGEST_BURST * recording.header().tick_rate as f32) as Tick);
    let near = recording.event_indices(events[index].tick.saturating_sub(reach)..=events[index].tick + reach);
    let starts =
        |&at: &usize| matches!(events[at].kind, EventKind::AttackStarted { unit, .. } if unit == attacker);
    let first = (near.start..index).rfind(starts).unwrap_or(near.start);
    let last = (index..near.end).find(starts).unwrap_or(near.end);
    let mut rounds: Vec<Round> = Vec::new();
    for (at, event) in events.iter().enumerate().take(near.end).skip(first) {
        let (number, fate) = match &event.kind {
            EventKind::Fired(fired)
                if fired.attacker == attacker && at < last && rounds.len() < MOST_ROUNDS =>
            {
                rounds.push(Round { fired, event: at, fate: Vec::new(), struck: false });
                continue;
            }
            EventKind::Hit(hit) if hit.attacker == attacker => {
                let whom = if hit.stray { format!("stray into {}'s ", hit.target) } else { String::new() };
                (hit.round, format!("{whom}{}, {}", words(&hit.region), tenths(hit.damage)))
            }
            EventKind::CoverHit { round, armour, .. } => {
                (Some(*round), format!("cover ({})", layer(**armour)))
            }
            _ => continue,
        };
        if let Some(round) = rounds.iter_mut().find(|round| Some(round.fired.round) == number) {
            round.fate.push(fate);
            if matches!(event.kind, EventKind::Hit(_)) && !round.struck {
                (round.event, round.struck) = (at, true);
            }
        }
    }
    rounds
}

/// The target's plates that face the shooter, each with the durability that it had left.
fn facing_plates<'a>(view: &FrameView<'a>, fired: &Fired, tick: Tick) -> Vec<(&'a Plate, f32)> {
    let Some(target) = fired.target.and_then(|name| view.actor(name)) else { return Vec::new() };
    let before = tick.saturating_sub(1);
    let facing = view.recording.unit_at(target.index, before).map_or(0.0, |state| state.facing.to_radians());
    let side = match (Pos2::from(fired.from) - Pos2::from(fired.to)).normalized().dot(Vec2::angled(facing)) {
        0.5.. => "front",
        ..=-0.5 => "back",
        _ => "side",
    };
    let left = view
        .recording
        .condition_at(target.index, before)
        .into_iter()
        .flat_map(|condition| condition.plates.iter().copied());
    target
        .creature
        .plates
        .iter()
        .zip(left)
        .filter(|(plate, _)| plate.sides.iter().any(|covered| *covered == side))
        .collect()
}

fn plate_color(plate: &Plate, left: f32) -> Color32 {
    mix(theme::BAD, theme::SILVER, (left / plate.durability).powi(2))
}

fn odds(chance: f32) -> String {
    format!("{:.1}%", chance * 100.0)
}

/// The silhouette and the odds, side by side.
fn sight(ui: &mut Ui, view: &FrameView, fired: &Fired, plates: &[(&Plate, f32)], rounds: &[Round]) {
    let regions = fired
        .silhouette
        .and_then(|name| view.header.silhouette(name))
        .map_or(&[][..], |silhouette| &silhouette.regions);
    let range = Pos2::from(fired.from).distance(fired.to.into());
    widgets::heading(ui, &format!("The shot, from {range:.1} metres"));
    ui.horizontal_top(|ui| {
        let width = (ui.available_width() - 150.0).max(120.0);
        silhouette(ui, vec2(width, 236.0), fired, regions, plates, rounds);
        ui.vertical(|ui| odds_table(ui, fired, regions));
    });
}

/// A shot that has not been taken yet. Only a perceptive shooter can judge plates.
pub fn preview(ui: &mut Ui, view: &FrameView, fired: &Fired, perceptive: bool) {
    let plates = if perceptive { facing_plates(view, fired, view.tick + 1) } else { Vec::new() };
    sight(ui, view, fired, &plates, &[]);
}

pub fn show(ui: &mut Ui, view: &FrameView, index: usize, fired: &Fired, state: &mut State) {
    let rounds = burst(view.recording, index, fired.attacker);
    let plates = facing_plates(view, fired, view.recording.events()[index].tick);
    sight(ui, view, fired, &plates, &rounds);
    widgets::heading(ui, "Where each round went");
    ui.spacing_mut().item_spacing.y = 2.0;
    for (number, round) in rounds.iter().enumerate() {
        let row = widgets::row(ui, 18.0, round.fired.round == fired.round);
        let fate = if round.fate.is_empty() { "missed".to_owned() } else { round.fate.join(", then ") };
        let color = if round.struck { theme::GOLD } else { theme::MUTED };
        widgets::line(
            ui,
            row.rect.left_center() + vec2(6.0, 0.0),
            row.rect.right(),
            format!("{}. {fate}", number + 1),
            theme::plain(12.0),
            color,
        );
        if row.on_hover_text(fate).clicked() {
            state.go_to_event(view.recording, round.event);
        }
    }
    if !plates.is_empty() {
        widgets::heading(ui, "Plates on this side, before the shot");
    }
    for (plate, left) in &plates {
        let name = format!("{}, protection {}", words(&plate.name), tenths(plate.protection));
        let figure = format!("{}/{}", tenths(*left), tenths(plate.durability));
        widgets::meter(
            ui,
            ui.available_width(),
            &name,
            figure,
            left / plate.durability,
            plate_color(plate, *left),
        );
    }
    widgets::heading(ui, "Accuracy angle");
    widgets::card(ui, |ui| accuracy(ui, fired));
}

fn silhouette(
    ui: &mut Ui,
    size: Vec2,
    fired: &Fired,
    regions: &[Region],
    plates: &[(&Plate, f32)],
    rounds: &[Round],
) {
    let (response, painter) = ui.allocate_painter(size, Sense::hover());
    let (screen, aim) = (response.rect, Pos2::from(fired.aim));
    painter.rect_filled(screen, 6.0, theme::VOID);
    let posed = |region: &Region| {
        let (bounds, scale) = (area(region.bounds), Vec2::from(fired.scale));
        Rect::from_two_pos((bounds.min.to_vec2() * scale).to_pos2(), (bounds.max.to_vec2() * scale).to_pos2())
    };
    let ring = Rect::from_center_size(
        aim,
        Vec2::splat(2.0 * fired.radius.min(if regions.is_empty() { f32::MAX } else { 2.0 })),
    );
    let whole =
        regions.iter().map(posed).fold(ring, Rect::union).union(Rect::from_pos(Pos2::ZERO)).expand(0.08);
    let canvas = Canvas {
        painter,
        camera: Camera { centre: whole.center(), zoom: (size / whole.size()).min_elem() },
        screen,
    };
    canvas.painter.hline(screen.x_range(), canvas.at(Pos2::ZERO).y, (1.0, theme::LINE));
    let chance = |index: usize| fired.odds.as_ref().and_then(|odds| odds.regions.get(index).copied());
    let likeliest = (0..regions.len()).filter_map(chance).fold(f32::MIN_POSITIVE, f32::max);
    // The first region that holds a point is the one hit, so it is drawn last.
    for (index, region) in regions.iter().enumerate().rev() {
        let heat = (chance(index).unwrap_or(0.0) / likeliest).sqrt();
        let fill = mix(theme::RAISED, Color32::from_rgb(58, 132, 190), heat);
        canvas.painter.rect(canvas.rect(posed(region)), 2.0, fill, (0.7, theme::VOID), StrokeKind::Inside);
        if let Some((plate, left)) = plates.iter().find(|(plate, _)| plate.regions.contains(&region.name)) {
            let color = plate_color(plate, *left);
            let Rect { min, max } = posed(region);
            let plated = skirmish_trace::Footprint { min: min.into(), max: max.into(), polygons: Vec::new() };
            canvas.hatch(&plated, (1.0, fade(color, 0.35)));
            canvas.painter.rect_stroke(canvas.rect(posed(region)), 2.0, (1.5, color), StrokeKind::Inside);
        }
    }
    for &[left, right, top] in fired.odds.iter().flat_map(|odds| &odds.shadow) {
        let strip = Rect::from_two_pos(pos2(left, 0.0), pos2(right, top.max(0.0))).intersect(canvas.view());
        let mut mesh = egui::Mesh::default();
        mesh.add_colored_rect(canvas.rect(strip), fade(Color32::from_gray(74), 0.8));
        canvas.painter.add(mesh);
    }
    canvas.ring(aim, fired.radius, (1.3, theme::WHITE));
    for axis in [Vec2::X, Vec2::Y] {
        canvas
            .painter
            .line_segment([canvas.at(aim) - axis * 4.0, canvas.at(aim) + axis * 4.0], (1.0, theme::WHITE));
    }
    for (number, round) in rounds.iter().enumerate() {
        let at = screen.shrink(7.0).clamp(canvas.at(round.fired.sample.into()));
        let rim = if round.fired.round == fired.round { (1.5, theme::WHITE) } else { (1.0, theme::VOID) };
        canvas.painter.circle(at, 5.5, if round.struck { theme::GOLD } else { theme::MUTED }, rim);
        canvas.painter.text(at, Align2::CENTER_CENTER, number + 1, theme::bold(8.5), theme::VOID);
    }
    let pointed = response.hover_pos().map(|pointer| canvas.camera.to_arena(pointer, screen));
    response.on_hover_text_at_pointer(
        match regions.iter().position(|region| pointed.is_some_and(|at| posed(region).contains(at))) {
            Some(index) => format!(
                "{}, damage {} {}",
                words(&regions[index].name),
                times(regions[index].multiplier),
                chance(index).map_or(String::new(), odds)
            ),
            None => "The ring is the spread. Grey is behind cover, and hatched is under a plate.".to_owned(),
        },
    );
}

fn odds_table(ui: &mut Ui, fired: &Fired, regions: &[Region]) {
    let Some(known) = &fired.odds else {
        ui.label(theme::small(if fired.target.is_none() {
            "Blind fire has no odds."
        } else {
            "A large battle keeps no odds."
        }));
        return;
    };
    let mut chances: Vec<(Name, f32)> =
        regions.iter().map(|region| region.name).zip(known.regions.iter().copied()).collect();
    chances.sort_by(|a, b| b.1.total_cmp(&a.1));
    ui.spacing_mut().item_spacing.y = 1.0;
    let mut row = |name: &str, chance: f32, color| {
        drop(widgets::meter(ui, ui.available_width(), name, odds(chance), chance, color))
    };
    row("Any hit", known.hit, theme::GOLD);
    chances
        .iter()
        .take(9)
        .filter(|region| region.1 >= 0.0005)
        .for_each(|(name, chance)| row(&words(name), *chance, theme::ACCENT));
    if known.covered > 0.0 {
        row("Cover", known.covered, theme::MUTED);
    }
    row("Miss", (1.0 - known.hit - known.covered).max(0.0), theme::MUTED);
}

fn accuracy(ui: &mut Ui, fired: &Fired) {
    let factors = fired.accuracy;
    let mut angle = factors.weapon;
    let degrees = |angle: f32| format!("{angle:.1}°");
    stage(ui, "Weapon", words(&fired.weapon), String::new(), degrees(angle), theme::TEXT);
    for (name, reason, factor) in [
        ("Skill", "1 ÷ the shooter's", factors.skill),
        ("Attack", "its kind, and recoil", factors.attack),
        ("Movement", "", factors.movement),
        ("Visibility", "", factors.visibility),
        ("Suppressed", "", factors.suppression),
        ("Wounds", "", factors.wounds),
    ] {
        angle *= factor;
        stage(
            ui,
            name,
            reason.to_owned(),
            times(factor),
            degrees(angle),
            if factor == 1.0 { theme::MUTED } else { theme::TEXT },
        );
    }
    ui.separator();
    stage(
        ui,
        "Spread",
        format!("a ring of radius {:.2} m", fired.radius),
        String::new(),
        degrees(fired.angle),
        theme::TEXT,
    );
}

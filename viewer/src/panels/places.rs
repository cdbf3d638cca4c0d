//! The candidates of a place query. A click opens one, as it does an option.

use egui::{Align2, CollapsingHeader, Id, Ui, vec2};
use skirmish_trace::{Point, Spot};

use super::criteria::{Part, Reasons, Scope, product, source, terms};
use crate::{
    arena::Overlay,
    frame_view::{significant, words},
    session::explain::Placing,
    state::State,
    theme, widgets,
};

/// The rest are folded away.
const LISTED: usize = 6;

pub fn list(ui: &mut Ui, reasons: &Reasons, placing: Placing, state: &mut State) {
    ui.add_space(3.0);
    widgets::spread(ui, theme::strong(format!("Places of {}", words(&placing.query.name))), |ui| {
        source(ui, placing.query.source);
        let tip = "How the query would score all the ground round it. Click any of that";
        if widgets::toggle(ui, state.overlays.has(Overlay::Heat), "Heat map", tip) {
            state.overlays.toggle(Overlay::Heat);
        }
    });
    if state.overlays.has(Overlay::Heat) && reasons.view.heat.is_none() {
        ui.label(theme::small("For a heat map, open the world: this trace can't be run again."));
    }
    let spots = placing.ranked();
    let (first, rest) = spots.split_at(spots.len().min(LISTED));
    // One that was picked in the arena comes first, unless it is listed anyway.
    let is_picked =
        |spot: &&Spot| Some(spot.at) == reasons.view.spot && first.iter().all(|it| it.at != spot.at);
    let cells = reasons.view.heat.iter().flat_map(|heat| &heat.spots);
    let picked = rest.iter().copied().chain(cells).find(is_picked);
    picked.iter().chain(first).for_each(|spot| row(ui, reasons, placing, spot, state));
    if !rest.is_empty() {
        let more = CollapsingHeader::new(theme::small(format!("{} more", rest.len())));
        more.id_salt((placing.run.option, placing.run.target)).show_unindented(ui, |ui| {
            rest.iter()
                .filter(|spot| !is_picked(spot))
                .for_each(|spot| row(ui, reasons, placing, spot, state));
        });
    }
}

fn row(ui: &mut Ui, reasons: &Reasons, placing: Placing, spot: &Spot, state: &mut State) {
    let (mark, color) = match spot.score {
        _ if placing.run.at == Some(spot.at) => ("✓ ", theme::GOOD),
        Some(_) => ("", theme::TEXT),
        None => ("", theme::MUTED),
    };
    let is_open = reasons.view.spot == Some(spot.at);
    let (row, font) = (widgets::row(ui, 18.0, is_open), theme::plain(12.0));
    let verdict = spot
        .score
        .map_or_else(|| words(&placing.verdict(reasons.view.header, spot)), |it| significant(it, 2));
    let right = ui.painter().text(
        row.rect.right_center() - vec2(4.0, 0.0),
        Align2::RIGHT_CENTER,
        verdict,
        font.clone(),
        color,
    );
    let name = format!("{mark}{:.1}, {:.1}", spot.at[0], spot.at[1]);
    widgets::line(ui, row.rect.left_center() + vec2(4.0, 0.0), right.left() - 4.0, name, font, color);
    if row.clicked() {
        (state.spot, state.playing) = ((!is_open).then_some(spot.at), false);
    }
    if is_open {
        let shown = ui.push_id(row.id, |ui| details(ui, reasons, placing, spot, state)).response;
        let last = ui.data_mut(|data| {
            data.get_temp_mut_or_default::<Option<Point>>(Id::new("place")).replace(spot.at)
        });
        if last != Some(spot.at) {
            ui.scroll_to_rect_animation(
                row.rect.union(shown.rect),
                None,
                egui::style::ScrollAnimation::none(),
            );
        }
    }
}

fn details(ui: &mut Ui, reasons: &Reasons, placing: Placing, spot: &Spot, state: &mut State) {
    let (scope, (gates, factors)) =
        (Scope { part: Part::Query(placing.query.name), target: None }, placing.break_down(spot));
    if let Some(score) = spot.score {
        product(ui, terms(&factors), score);
    }
    if let Some(reason) = spot.impossible {
        ui.label(theme::small(format!("It was not scored: {reason}.")));
    } else if placing.run.at == Some(spot.at) && placing.query.commitment > 0.0 {
        let bonus = 1.0 + placing.query.commitment;
        ui.label(theme::small(format!("While it makes for this place, commitment counts it ×{bonus}.")));
    }
    gates.iter().for_each(|check| reasons.gate(ui, scope, check, state));
    let least = factors.iter().map(|factor| factor.output).fold(1.0, f32::min);
    for factor in &factors {
        reasons.factor(ui, scope, factor, factor.output == least && least < 1.0, state);
    }
    ui.separator();
}

//! The candidates of a place query, each with its score or what closed it.

use egui::{CollapsingHeader, RichText, Ui};
use skirmish_trace::{Header, Spot};

use crate::{frame_view::words, session::explain::Placing, theme, widgets};

/// The rest are folded away.
const LISTED: usize = 6;

pub fn list(ui: &mut Ui, header: &Header, placing: Placing) {
    let row = |ui: &mut Ui, spot: &Spot| {
        let (mark, color) = match spot.score {
            _ if placing.run.at == Some(spot.at) => ("✓ ", theme::GOOD),
            Some(_) => ("", theme::TEXT),
            None => ("✗ ", theme::BAD),
        };
        let text = |text: String| RichText::new(text).size(12.0).color(color);
        widgets::spread(ui, text(format!("{mark}{:.1}, {:.1}", spot.at[0], spot.at[1])), |ui| {
            ui.label(text(words(&placing.verdict(header, spot))));
        });
    };
    let spots = placing.ranked();
    let (first, rest) = spots.split_at(spots.len().min(LISTED));
    first.iter().for_each(|spot| row(ui, spot));
    if !rest.is_empty() {
        CollapsingHeader::new(theme::small(format!("{} more", rest.len())))
            .id_salt((placing.run.option, placing.run.target))
            .show(ui, |ui| rest.iter().for_each(|spot| row(ui, spot)));
    }
}

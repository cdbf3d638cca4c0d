//! A unit's scores over time.

use egui::{Align2, Rangef, Sense, Ui, pos2, vec2};
use skirmish_trace::{Decision, Name, Tick};

use super::axis::Axis;
use crate::{
    frame_view::{Actor, FrameView, words},
    gauges::Quantity,
    state::State,
    theme::{self, fade},
    widgets,
};

const SECONDS: f32 = 12.0;

fn best(think: &Decision, option: Name) -> Option<f32> {
    Quantity::Score(option).in_think(think)
}

pub fn plot(ui: &mut Ui, view: &FrameView, actor: &Actor, state: &mut State) {
    let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), 76.0), Sense::click());
    let rect = response.rect.shrink2(vec2(2.0, 7.0));
    painter.rect_filled(response.rect, 5.0, theme::VOID);
    // The window turns over a page at a time, which is easier to read than one that slides.
    let page = view.ticks(SECONDS / 2.0).max(1);
    let from = (view.tick.saturating_sub(page / 2) / page) * page;
    let axis = Axis { ticks: Rangef::new(from as f32, (from + 2 * page) as f32), points: rect.x_range() };
    let kept = view.recording.decisions(actor.index);
    let position = |tick: Tick| kept.partition_point(|think| think.tick < tick);
    let mut thinks: Vec<&Decision> = kept
        [position(from).saturating_sub(1)..(position(from + 2 * page) + 1).min(kept.len())]
        .iter()
        .map(|think| &**think)
        .collect();
    if let Some(now) = view.think.as_deref().filter(|now| thinks.iter().all(|think| think.tick != now.tick)) {
        thinks.insert(thinks.partition_point(|think| think.tick < now.tick), now);
    }
    let top = thinks
        .iter()
        .flat_map(|think| &think.options)
        .filter_map(|scored| scored.score())
        .fold(0.1, f32::max);
    // By the root, so that one urgent option does not flatten the everyday ones.
    let y = |score: f32| egui::remap(score.max(0.0).sqrt(), 0.0..=top.sqrt(), rect.bottom()..=rect.top());
    let focus = state.focus.map(|choice| choice.option);
    let mut nearest = (8.0, None);
    let mut open: Vec<Name> = Vec::new();
    for scored in thinks.iter().flat_map(|think| &think.options).filter(|scored| scored.score().is_some()) {
        open.extend((!open.contains(&scored.option)).then_some(scored.option));
    }
    let options = view.header.deciding_brain(actor.index).into_iter().flat_map(|brain| &brain.options);
    for option in options.filter(|option| open.contains(&option.name)) {
        let points: Vec<_> = thinks
            .iter()
            .map(|think| best(think, option.name).map(|score| pos2(axis.x(think.tick), y(score))))
            .collect();
        let color = fade(
            state.option_color(option.name),
            if focus.is_none_or(|focus| focus == option.name) { 0.9 } else { 0.3 },
        );
        for (index, &point) in
            points.iter().enumerate().filter_map(|(index, point)| Some((index, point.as_ref()?)))
        {
            let until = thinks.get(index + 1).map(|next| pos2(axis.x(next.tick), point.y));
            painter.line_segment(
                [point, points.get(index + 1).copied().flatten().or(until).unwrap_or(point)],
                (1.3, color),
            );
            if thinks[index].option == Some(option.name) {
                painter.circle_filled(point, 2.0, color);
            }
            if let Some(gap) =
                response.hover_pos().map(|pointer| pointer.distance(point)).filter(|&gap| gap < nearest.0)
            {
                nearest = (gap, Some((thinks[index], option.name)));
            }
        }
    }
    painter.vline(axis.x(view.tick), response.rect.y_range(), (1.0, theme::WHITE));
    widgets::scale_top(&painter, response.rect.min + vec2(5.0, 3.0), Align2::LEFT_TOP, format!("{top:.2}"));
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        state.seek(nearest.1.map_or(axis.tick(pointer.x), |(think, _)| think.tick));
    }
    response.on_hover_text_at_pointer(match nearest.1 {
        Some((think, option)) => format!(
            "{} {:.2} at {}",
            words(&option),
            best(think, option).unwrap_or(0.0),
            view.clock(think.tick)
        ),
        None => format!("Each option's score over {SECONDS} s. The scale is by the square root, and dots mark what was chosen."),
    });
}

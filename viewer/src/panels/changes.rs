//! What an edit did, and other news: the strip above the arena, and the cards over it.

use egui::{
    Align, Align2, Context, Frame, Label, Layout, Margin, ProgressBar, Rect, RichText, ScrollArea,
    TopBottomPanel, Ui,
};

use crate::{
    arena::verdict,
    frame_view::FrameView,
    session::{LiveBattle, Report, Session},
    state::{Request, State, Tab},
    theme, widgets,
};

/// A message that goes away by itself.
pub struct Toast {
    report: Report,
    seconds_left: f32,
}

impl Toast {
    pub fn new(report: Report) -> Self {
        Self { seconds_left: if report.is_ok() { 4.0 } else { 10.0 }, report }
    }

    pub fn expire(&mut self, seconds: f32) -> bool {
        self.seconds_left -= seconds;
        self.seconds_left <= 0.0
    }
}

pub fn notices(ctx: &Context, arena: Rect, session: &Session, toast: Option<&Toast>, gif: Option<f32>) {
    if let Some(error) = session.live().and_then(|live| live.broken.as_ref()) {
        widgets::floating(ctx, "broken", Align2::CENTER_CENTER, arena, |ui| {
            ui.label(
                theme::strong("The world does not load. This is the last good battle.").color(theme::BAD),
            );
            ScrollArea::vertical()
                .max_height(arena.height() * 0.5)
                .show(ui, |ui| ui.label(RichText::new(error).monospace()));
        });
    }
    if toast.is_some() || gif.is_some() {
        widgets::floating(ctx, "toast", Align2::RIGHT_TOP, arena, |ui| {
            ui.set_max_width((arena.width() - 220.0).clamp(100.0, 520.0));
            match toast.map(|toast| &toast.report) {
                Some(Ok(news)) => drop(ui.label(news)),
                Some(Err(failure)) => drop(ui.colored_label(theme::BAD, failure)),
                None => {}
            }
            if let Some(progress) = gif {
                ui.add(ProgressBar::new(progress).desired_width(200.0).text("Making the GIF"));
            }
        });
    }
}

/// The unsaved changes, and how this run differs from the one before them.
pub fn changes(ctx: &Context, view: &FrameView, live: &LiveBattle, state: &mut State) {
    let (unsaved, ghost) = (live.unsaved_gestures(), live.ghost());
    if unsaved == 0 && ghost.is_none() {
        return;
    }
    let frame = Frame::new()
        .fill(theme::mix(theme::PANEL, theme::GHOST, 0.09))
        .inner_margin(Margin::symmetric(10, 6));
    TopBottomPanel::top("changes").frame(frame).exact_height(70.0).show(ctx, |ui| {
        let outcomes = ghost.map_or(String::new(), |ghost| {
            let [before, after] =
                [ghost, view.recording].map(|run| verdict(run).unwrap_or("not over yet".to_owned()));
            format!("Before: {before}   →   Now: {after}")
        });
        widgets::spread(ui, theme::strong(outcomes), |ui| {
            if unsaved > 0 {
                for (label, tip, request) in [
                    ("Save", "Write the changes into the YAML, keeping its comments (Ctrl+S)", Request::Save),
                    ("Revert", "Take back every unsaved change", Request::Revert),
                    ("Undo", "Take back the last change (Ctrl+Z)", Request::Undo),
                ] {
                    state.requests.extend(ui.button(label).on_hover_text(tip).clicked().then_some(request));
                }
                let list: Vec<String> = live.unsaved().map(ToString::to_string).collect();
                ui.label(RichText::new(format!("{unsaved} unsaved")).color(theme::GOLD))
                    .on_hover_text(list.join("\n"));
            }
        });
        if ghost.is_some() {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| difference(ui, view, live, state));
        }
    });
}

fn difference(ui: &mut Ui, view: &FrameView, live: &LiveBattle, state: &mut State) {
    if ui.button("Clear ghost").on_hover_text("Forget the earlier run").clicked() {
        state.ask(Request::ClearGhost);
    }
    let text = match live.difference() {
        Some(difference) => {
            if ui.button("Go there").on_hover_text("Jump to that decision").clicked() {
                state.seek(difference.tick);
                state.select(difference.unit);
                state.tab = Tab::Why;
            }
            format!(
                "First different decision, at {}: {}",
                view.clock(difference.tick),
                difference.explanation
            )
        }
        None if live.is_over() => "Every decision is the same as in the earlier run.".to_owned(),
        None => "No decision differs from the earlier run so far.".to_owned(),
    };
    let label = Label::new(RichText::new(&text).size(12.0).color(theme::GHOST)).wrap();
    ui.with_layout(Layout::left_to_right(Align::Min), |ui| ui.add(label).on_hover_text(text));
}

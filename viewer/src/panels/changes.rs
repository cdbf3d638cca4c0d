//! What an edit did, and other news: the foot of the inspector, and the cards over the arena.

use egui::{Align2, Context, Frame, Label, ProgressBar, Rect, RichText, ScrollArea, TopBottomPanel, Ui};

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

/// The unsaved changes, and how this run differs from the one before them. It is at the foot of the inspector,
/// so that the arena holds still when it appears.
pub fn footer(ui: &mut Ui, view: &FrameView, live: &LiveBattle, state: &mut State) {
    let (unsaved, ghost) = (live.unsaved_gestures(), live.ghost());
    if unsaved == 0 && ghost.is_none() {
        return;
    }
    let frame =
        Frame::new().fill(theme::mix(theme::PANEL, theme::GHOST, 0.09)).corner_radius(6).inner_margin(8);
    TopBottomPanel::bottom("changes").frame(frame).show_separator_line(false).show_inside(ui, |ui| {
        // In the sandbox nearly every change alters the first decision, which is no news.
        if let Some(ghost) = ghost.filter(|_| state.tab != Tab::Sandbox) {
            ui.spacing_mut().item_spacing.y = 3.0;
            for (when, run, color) in [("Before", ghost, theme::GHOST), ("Now", view.recording, theme::WHITE)]
            {
                let verdict = verdict(run).unwrap_or("not over yet".to_owned());
                ui.add(Label::new(theme::strong(format!("{when}: {verdict}")).color(color)).truncate());
            }
            difference(ui, view, live, state);
        }
        if unsaved > 0 {
            let count =
                widgets::spread(ui, RichText::new(format!("{unsaved} unsaved")).color(theme::GOLD), |ui| {
                    for (label, tip, request) in [
                        (
                            "Save",
                            "Write the changes into the YAML, keeping its comments (Ctrl+S)",
                            Request::Save,
                        ),
                        ("Revert", "Take back every unsaved change", Request::Revert),
                        ("Undo", "Take back the last change (Ctrl+Z)", Request::Undo),
                    ] {
                        state
                            .requests
                            .extend(ui.button(label).on_hover_text(tip).clicked().then_some(request));
                    }
                });
            count.on_hover_text(live.unsaved().map(ToString::to_string).collect::<Vec<_>>().join("\n"));
        } else if state.tab == Tab::Sandbox {
            ui.label(theme::muted("No unsaved changes"));
        }
    });
}

fn difference(ui: &mut Ui, view: &FrameView, live: &LiveBattle, state: &mut State) {
    let text = match live.difference() {
        Some(it) => format!("First different decision, at {}: {}", view.clock(it.tick), it.explanation),
        None if live.is_over() => "Every decision is the same as in the earlier run.".to_owned(),
        None => "No decision differs from the earlier run so far.".to_owned(),
    };
    ui.add(Label::new(RichText::new(text).size(12.0)).wrap());
    ui.horizontal(|ui| {
        if let Some(it) =
            live.difference().filter(|_| ui.button("Go there").on_hover_text("Jump to it").clicked())
        {
            state.seek(it.tick);
            state.select(it.unit);
            state.tab = Tab::Why;
        }
        if ui.button("Clear ghost").on_hover_text("Forget the earlier run").clicked() {
            state.ask(Request::ClearGhost);
        }
    });
}

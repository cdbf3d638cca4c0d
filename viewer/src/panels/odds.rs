//! **Run 200**: how often each side wins, what the edit did to that, and a square for each seed.

use egui::{Color32, ProgressBar, Rect, RichText, Sense, StrokeKind, Ui, Vec2, pos2, vec2};

use crate::{
    frame_view::{FrameView, percent},
    session::{Ending, Estimate, LiveBattle, Odds, RUNS},
    state::{Request, State},
    theme::{self, fade},
    widgets,
};

const COLUMNS: usize = 20;

pub fn show(ui: &mut Ui, view: &FrameView, live: &LiveBattle, state: &mut State) {
    if live.odds.as_ref().is_none_or(|odds| odds.is_stale) {
        let text = match live.odds {
            Some(_) => "The world has changed since these were run.",
            None => "One battle is mostly luck. Run many, and see who wins how often.",
        };
        ui.label(RichText::new(text).color(if live.odds.is_some() { theme::GOLD } else { theme::MUTED }));
        state
            .requests
            .extend(ui.button(format!("Run seeds 1 to {RUNS}")).clicked().then_some(Request::RunTrial));
    }
    let Some(odds) = &live.odds else { return };
    let done = odds.before.iter().chain([&odds.now]).map(|trial| trial.finished()).min().unwrap_or(0);
    if done < RUNS {
        ui.add(
            ProgressBar::new(done as f32 / RUNS as f32)
                .desired_height(16.0)
                .text(format!("{done} of {RUNS}")),
        );
    } else {
        ui.add_sized(
            [ui.available_width(), 16.0],
            egui::Label::new(theme::small(format!("{RUNS} battles, with 95% intervals"))),
        );
    }
    let sides =
        view.header.teams.iter().filter(|team| team.side == team.name).map(|team| Ending::Won(team.name));
    let occurs = |ending: &Ending| {
        odds.before.iter().chain([&odds.now]).any(|it| it.endings().any(|it| it.1 == Some(*ending)))
    };
    for ending in sides.chain([Ending::Draw, Ending::OutOfTime].into_iter().filter(occurs)) {
        outcome(ui, view, odds, ending, state);
    }
    widgets::heading(ui, "Each seed");
    seeds(ui, view, odds, state);
    let dots = if odds.before.is_some() { " A dot marks one that ended otherwise before." } else { "" };
    ui.label(theme::small(format!("Click one to watch it.{dots}")));
}

fn look(view: &FrameView, ending: Ending) -> (String, Color32) {
    match ending {
        Ending::Won(team) => (format!("Victory for {team}"), view.team_color(team)),
        Ending::Draw => ("A draw".to_owned(), theme::TEXT),
        Ending::OutOfTime => ("Out of time".to_owned(), theme::WALL),
    }
}

fn interval(rate: Estimate) -> String {
    format!("{:.1}%  ({} to {})", rate.value * 100.0, percent(rate.low), percent(rate.high))
}

/// One way to end. A click opens the next seed that ended so.
fn outcome(ui: &mut Ui, view: &FrameView, odds: &Odds, ending: Ending, state: &mut State) {
    let (Some(now), (name, color)) = (odds.now.rate(ending), look(view, ending)) else { return };
    let before = odds
        .before
        .as_ref()
        .and_then(|before| Some((before.rate(ending)?, odds.now.gain_over(before, ending)?)));
    let row = widgets::row(ui, if before.is_some() { 70.0 } else { 38.0 }, false);
    let (area, painter) = (row.rect.shrink2(vec2(6.0, 0.0)), ui.painter());
    let line = |y: f32, left: String, right: String, fonts: [egui::FontId; 2], colors: [Color32; 2]| {
        let ([first, second], anchor) = (fonts, egui::Align2::RIGHT_CENTER);
        let right = painter.text(area.right_top() + vec2(0.0, y), anchor, right, second, colors[1]);
        widgets::line(ui, area.left_top() + vec2(0.0, y), right.left() - 6.0, left, first, colors[0]);
    };
    let whisker = |y: f32, rate: Estimate, color: Color32| {
        let [low, value, high] =
            [rate.low, rate.value, rate.high].map(|share| egui::lerp(area.x_range(), share));
        painter.hline(area.x_range(), area.top() + y, (1.0, theme::LINE));
        painter.hline(low..=high, area.top() + y, (5.0, fade(color, 0.5)));
        painter.circle_filled(pos2(value, area.top() + y), 3.5, color);
    };
    line(
        11.0,
        name,
        interval(now),
        [theme::bold(12.5), theme::plain(12.5)],
        [theme::mix(color, theme::WHITE, 0.2), theme::WHITE],
    );
    whisker(27.0, now, color);
    if let Some((then, gain)) = before {
        whisker(37.0, then, theme::GHOST);
        let (verdict, tint) = if gain.low > 0.0 || gain.high < 0.0 {
            ("", theme::WHITE)
        } else {
            (", may be luck", theme::MUTED)
        };
        let change =
            format!("{:+.1} ± {:.1} points{verdict}", gain.value * 100.0, (gain.high - gain.value) * 100.0);
        let change = if gain.low == 0.0 && gain.high == 0.0 { "no change".to_owned() } else { change };
        line(
            53.0,
            format!("before {}", interval(then)),
            change,
            [11.0; 2].map(theme::plain),
            [theme::GHOST, tint],
        );
    }
    if row.on_hover_text("Click to watch the next seed that ended so").clicked() {
        let seeds: Vec<u64> = odds.now.endings().filter(|it| it.1 == Some(ending)).map(|it| it.0).collect();
        let next = seeds.iter().find(|&&seed| seed > view.header.seed).or(seeds.first());
        state.requests.extend(next.copied().map(Request::OpenTrialSeed));
    }
}

fn seeds(ui: &mut Ui, view: &FrameView, odds: &Odds, state: &mut State) {
    let side = (ui.available_width() / COLUMNS as f32).floor().min(22.0);
    let (response, painter) =
        ui.allocate_painter(vec2(COLUMNS as f32, RUNS.div_ceil(COLUMNS) as f32) * side, Sense::click());
    let mut before = odds.before.iter().flat_map(|trial| trial.endings());
    for (index, (seed, ending)) in odds.now.endings().enumerate() {
        let corner = response.rect.min + vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32) * side;
        let (cell, then) =
            (Rect::from_min_size(corner, Vec2::splat(side)), before.next().and_then(|it| it.1));
        painter.rect_filled(
            cell.shrink(1.0),
            2.0,
            ending.map_or(theme::CARD, |it| fade(look(view, it).1, 0.8)),
        );
        let Some(ending) = ending else { continue };
        let otherwise = then.filter(|&then| then != ending);
        if otherwise.is_some() {
            painter.circle_filled(cell.center(), 2.2, theme::VOID);
        }
        let is_pointed = response.hover_pos().is_some_and(|pointer| cell.contains(pointer));
        if is_pointed || seed == view.header.seed {
            painter.rect_stroke(cell, 2.0, (1.5, theme::WHITE), StrokeKind::Inside);
        }
        if is_pointed {
            let then = otherwise.map(|then| format!("\nBefore: {}", look(view, then).0)).unwrap_or_default();
            response.clone().on_hover_text_at_pointer(format!("Seed {seed}: {}{then}", look(view, ending).0));
            state.requests.extend(response.clicked().then_some(Request::OpenTrialSeed(seed)));
        }
    }
}

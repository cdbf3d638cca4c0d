//! Words that belong to a unit: its name, what it means to do, and what has just befallen it.

use egui::{Color32, FontId, Id, Rect, Vec2, vec2};

use super::{
    Drawing, Overlay, Pick,
    canvas::flip,
    labels::{Leaning, Slot},
    roles,
};
use crate::{
    batch::Boxes,
    frame_view::{Actor, words},
    theme::{self, fade, mix},
};

/// With more units than this on screen, only the selected one has a tag.
pub(super) const MOST_TAGS: usize = 60;
/// With more units than the first of these on screen, only one that stands apart is named in its tag, and with more
/// than the second, none. The letters on the body tell who it is.
const MOST_NAMED: [usize; 2] = [6, 24];
/// Points to the next unit from one that stands apart.
const APART: f32 = 70.0;
const PADDING: Vec2 = vec2(4.0, 1.0);

/// A unit has at most one of each.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(super) enum Tag {
    Name,
    Damage,
    Remark,
}

impl Drawing<'_> {
    pub(super) fn tags(&mut self, plates: &mut Boxes) {
        let everyone = self.detailed && self.crowd <= MOST_TAGS;
        let others =
            self.visible.iter().copied().filter(|it| everyone && it.is_alive() && !self.is_selected(it));
        for actor in self.selected.into_iter().chain(others).collect::<Vec<_>>() {
            let lines = self.tag_lines(actor);
            if let Some(place) = self.tag(plates, actor, lines, 1.0, Tag::Name) {
                self.targets.push((place, Pick::Unit(actor.state.name)));
            }
        }
    }

    fn tag_lines(&self, actor: &Actor) -> Vec<(String, FontId, Color32)> {
        let option = actor.state.option.filter(|_| actor.is_alive());
        let name = || {
            let state =
                self.view.recording.state_at(actor.index, self.view.tick).filter(|_| actor.is_alive());
            state.map_or(actor.state.name.to_string(), |state| {
                format!("{} ({})", actor.state.name, words(&state))
            })
        };
        if self.is_selected(actor) {
            let text = option.map_or_else(name, |option| format!("{}: {}", name(), words(&option)));
            return vec![(text, theme::bold(12.0), theme::WHITE)];
        }
        let intent = option.filter(|_| self.shows(Overlay::Intents)).map(|option| {
            (words(&option), theme::bold(10.5), roles::of(self.view, actor).map_or(theme::TEXT, roles::color))
        });
        let has_room = || {
            self.crowd
                <= MOST_NAMED[usize::from(self.crowd <= MOST_NAMED[1] && self.elbow_room(actor) > APART)]
        };
        let is_named = self.shows(Overlay::Names) && (intent.is_none() || has_room());
        let name = is_named.then(|| (name(), theme::plain(10.5), mix(actor.color, theme::TEXT, 0.45)));
        name.into_iter().chain(intent).collect()
    }

    /// Writes some lines by a unit, with a leader line if they could be taken for another's. Returns where.
    pub(super) fn tag(
        &mut self,
        plates: &mut Boxes,
        actor: &Actor,
        lines: Vec<(String, FontId, Color32)>,
        opacity: f32,
        kind: Tag,
    ) -> Option<Rect> {
        let painter = &self.canvas.painter;
        let lay_out = |(text, font, color)| (painter.layout_no_wrap(text, font, Color32::PLACEHOLDER), color);
        let lines: Vec<_> = lines.into_iter().map(lay_out).collect();
        let size = lines.iter().map(|line| line.0.size()).reduce(|a, b| vec2(a.x.max(b.x), a.y + b.y))?;
        let (id, above) = (Id::new((actor.state.name, kind)), kind != Tag::Name);
        let last = painter.ctx().data(|data| data.get_temp(id));
        let leaning = Leaning { above, nose: flip(Vec2::angled(actor.facing)), last };
        let Slot { place, way, leader } =
            self.labels.slot(self.disc(actor), size + 2.0 * PADDING, leaning)?;
        painter.ctx().data_mut(|data| data.insert_temp(id, way));
        if let Some(ends) = leader {
            let color =
                fade(if above { lines[0].1 } else { mix(actor.color, theme::WHITE, 0.3) }, 0.8 * opacity);
            painter.line_segment(ends, (1.0, color));
            painter.circle_filled(ends[0], 1.6, color);
        }
        plates.add(place, fade(theme::VOID, 0.72 * opacity));
        let mut top = place.center_top() + vec2(0.0, PADDING.y);
        for (galley, color) in lines {
            let size = galley.size();
            painter.galley(top - vec2(size.x / 2.0, 0.0), galley, fade(color, opacity));
            top.y += size.y;
        }
        Some(place)
    }
}

//! Closer looks at a think: what its inputs were made from, and its query as a heat map. Each is a rerun, so the
//! latest answer is kept.

use std::sync::Arc;

use egui::{Pos2, Rect, vec2};
use skirmish_battle::live::{Findings, Live};
use skirmish_trace::{Choice, Decision, Name, Point, Recording, Tick};
use skirmish_worlds::Loader;

use crate::frame_view::{FrameView, Heat};

/// About how many cells a heat map has.
const CELLS: f32 = 2500.0;
/// Metres by which it reaches beyond the query's own candidates, in an arena that is too large to cover whole.
const MARGIN: f32 = 2.5;
/// A trace of more units than this is not rerun: the window would stand still for too long.
const MOST_RERUN: usize = 100;

/// A think, by its unit and tick.
type Asked = (Name, Tick);

/// The last question, and its answer if it had one.
type Latest<Q, A> = Option<(Q, Option<Arc<A>>)>;

#[derive(Default)]
pub struct Inquiries {
    origins: Latest<Asked, Findings>,
    heat: Latest<(Asked, Choice), Heat>,
    /// A trace's own world, being run again. `Some(None)` if that can't be done.
    twin: Option<Option<Box<Live>>>,
}

impl Inquiries {
    pub fn origins(
        &mut self,
        recording: &Recording,
        live: Option<&Live>,
        think: &Decision,
    ) -> Option<Arc<Findings>> {
        let asked = (think.unit, think.tick);
        if self.origins.as_ref().is_none_or(|known| known.0 != asked) {
            let found = self.battle(recording, live, think).and_then(|battle| battle.inquire(think, None));
            self.origins = Some((asked, found.map(Arc::new)));
        }
        self.origins.as_ref()?.1.clone()
    }

    pub fn heat(&mut self, view: &FrameView, live: Option<&Live>) -> Option<Arc<Heat>> {
        let (think, run) = (view.think.as_ref()?, view.query()?);
        let choice = Choice { option: run.option, target: run.target };
        let asked = ((think.unit, think.tick), choice);
        if self.heat.as_ref().is_none_or(|known| known.0 != asked) {
            let places: Vec<Pos2> =
                run.places.iter().map(|it| it.at.into()).chain([view.actor(think.unit)?.at]).collect();
            let (cell, ground) = grid(match view.field() {
                small if small.area() <= CELLS => small,
                large => Rect::from_points(&places).expand(MARGIN).intersect(large),
            });
            let found = self
                .battle(view.recording, live, think)
                .and_then(|it| it.inquire(think, Some((choice, &ground))));
            self.heat = Some((asked, found.map(|found| Arc::new(Heat { cell, spots: found.survey }))));
        }
        self.heat.as_ref()?.1.clone()
    }

    /// A battle that has come as far as a think. Whether it had that very think, `inquire` checks.
    fn battle<'a>(
        &'a mut self,
        recording: &Recording,
        live: Option<&'a Live>,
        think: &Decision,
    ) -> Option<&'a Live> {
        live.or_else(|| {
            let header = recording.header();
            let start = || {
                let world = (header.units.len() <= MOST_RERUN)
                    .then(|| Loader::new().resolved(&header.world).ok())??;
                Some(Box::new(Live::new(&world, header.seed)))
            };
            let twin = self.twin.get_or_insert_with(start).as_mut()?;
            twin.run_to(think.tick);
            Some(&**twin)
        })
    }
}

/// The side and the centres of square cells that cover an area. They lie alike from one think to the next.
fn grid(area: Rect) -> (f32, Vec<Point>) {
    let cell = (area.area().max(1.0) / CELLS).sqrt().log2().round().exp2().max(0.25);
    let (first, last) = ((area.min / cell).floor(), (area.max / cell).ceil());
    let rows =
        (first.y as i32..last.y as i32).flat_map(|y| (first.x as i32..last.x as i32).map(move |x| (x, y)));
    (cell, rows.map(|(x, y)| (vec2(x as f32 + 0.5, y as f32 + 0.5) * cell).into()).collect())
}

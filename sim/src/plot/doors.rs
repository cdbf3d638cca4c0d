//! Doors that open and close on conditions.

use super::conditions;
use crate::{
    Event, defs::Condition, geometry::Footprint, ids::DoorId, plot_state::Latch, rulebook::Rulebook,
    state::State,
};

pub fn run(book: &Rulebook, state: &mut State, events: &mut Vec<Event>) {
    for (index, door) in book.defs.arena.doors.iter().enumerate() {
        let mut holds = |condition: &Option<Condition>| {
            condition.as_ref().is_some_and(|condition| conditions::judge(book, state, condition, None))
        };
        let held = [holds(&door.opens), holds(&door.closes)];
        let (before, left) = (state.plot.latches[index], state.durability[door.obstacle.index()]);
        let [opens, closes] = [0, 1].map(|which| held[which] && !before.held[which]);
        let closing = left < 0.0 && (closes || (before.closing && !opens));
        let footprint = &book.defs.arena.obstacles[door.obstacle.index()].footprint;
        let moves = if closing { is_clear(book, state, footprint) } else { left > 0.0 && opens && !closes };
        state.plot.latches[index] = Latch { held, closing: closing && !moves };
        if moves {
            (state.durability[door.obstacle.index()], state.progress_at) = (-left, state.tick);
            events.push(Event::Door { door: DoorId::from_index(index), open: left > 0.0 });
        }
    }
}

fn is_clear(book: &Rulebook, state: &State, doorway: &Footprint) -> bool {
    let mut is_clear = true;
    state.grid.inside(doorway.bounds().grown(book.widest_body), |entry| {
        is_clear &= doorway.nearest(entry.position).distance(entry.position)
            >= state.bodies[entry.unit.index()].radius;
    });
    is_clear
}

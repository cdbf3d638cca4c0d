//! Who holds an option that has `slots`, and who waits for it. A turn is settled as it is taken, with no delay or
//! range, so that the limit is never passed.

use serde::{Deserialize, Serialize};
use skirmish_sim::{TeamId, Ticks, UnitId};

/// Options of the same name share their slots, whichever brain they are in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TurnId(pub u16);

/// What is taken in turns: one option, by one side, on one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Post {
    pub side: TeamId,
    pub option: TurnId,
    pub target: Option<UnitId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Ticket {
    post: Post,
    /// `None` for a holder, which thus comes before all who wait.
    waiting_since: Option<Ticks>,
    unit: UnitId,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Turns {
    /// Sorted, so that each post's are a queue.
    tickets: Vec<Ticket>,
    /// By unit: what it holds, and what it waits for.
    owned: Vec<[Option<Ticket>; 2]>,
}

impl Turns {
    pub fn reset(&mut self, units: usize) {
        self.tickets.clear();
        self.owned.clear();
        self.owned.resize(units, [None; 2]);
    }

    pub fn add_unit(&mut self) {
        self.owned.push([None; 2]);
    }

    /// Whether a unit may take a post. With `again`, a turn that it holds is over and it goes to the back.
    pub fn is_free(&self, post: Post, slots: u32, unit: UnitId, again: bool) -> bool {
        let first = self.tickets.partition_point(|ticket| ticket.post < post);
        let queue = self.tickets[first..].iter().take_while(|ticket| ticket.post == post);
        let is_spent = |ticket: &&Ticket| again && ticket.unit == unit && ticket.waiting_since.is_none();
        let ahead = queue.filter(|ticket| !is_spent(ticket)).take_while(|ticket| ticket.unit != unit);
        ahead.take(slots as usize).count() < slots as usize
    }

    /// Says what a unit holds and waits for now. It keeps its place in a queue that it was already in.
    pub fn update(&mut self, unit: UnitId, holds: Option<Post>, waits: Option<Post>, now: Ticks) {
        let Some(owned) = self.owned.get_mut(unit.index()) else { return };
        for (slot, (post, waiting_since)) in owned.iter_mut().zip([(holds, None), (waits, Some(now))]) {
            if slot.map(|ticket| ticket.post) == post {
                continue;
            }
            if let Some(index) = slot.and_then(|old| self.tickets.binary_search(&old).ok()) {
                self.tickets.remove(index);
            }
            *slot = post.map(|post| Ticket { post, waiting_since, unit });
            if let Some(ticket) = *slot {
                self.tickets.insert(self.tickets.partition_point(|other| *other < ticket), ticket);
            }
        }
    }
}

//! All that the battles of one world share.

use std::sync::Arc;

use skirmish_sim::{Vec2, defs::Defs};

use crate::Playbook;

/// A world made ready to fight in: its definitions, and what is worked out from them once.
#[derive(Debug)]
pub struct Stage {
    defs: Arc<Defs>,
    playbook: Playbook,
}

impl Stage {
    pub fn new(defs: Defs, playbook: Playbook) -> Self {
        Self { defs: Arc::new(defs), playbook }
    }

    pub fn defs(&self) -> &Defs {
        &self.defs
    }

    pub fn playbook(&self) -> &Playbook {
        &self.playbook
    }

    /// Whether a body of this radius can walk from near one place to near the other.
    pub fn can_walk(&self, _radius: f32, _from: Vec2, _to: Vec2) -> bool {
        true
    }
}

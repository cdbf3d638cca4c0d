//! The YAML world format of Skirmish, with its bundled battles and bestiary.

use std::sync::Arc;

/// A loaded and checked world. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct World {
    stage: Arc<skirmish_ai::Stage>,
}

impl World {
    #[doc(hidden)]
    pub fn stage(&self) -> &Arc<skirmish_ai::Stage> {
        &self.stage
    }
}

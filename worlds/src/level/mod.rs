use crate::{report::Report, sources::Sources, tree::*};
use std::sync::Arc;
pub struct Level;
pub fn bake(
    t: &mut Node,
    _: Option<Arc<Level>>,
    _: &mut Sources,
    _: Place,
    r: &Report,
) -> Option<Arc<Level>> {
    r.error(t.get("arena")?.get("map")?.place, "levels cannot be read");
    None
}

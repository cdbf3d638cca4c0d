use crate::*;
pub fn lint(_: &world::Loaded) -> Vec<Problem> {
    vec![]
}

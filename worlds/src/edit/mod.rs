use crate::*;
pub fn write_back(w: &World, _: &[Override]) -> Result<World, Error> {
    Err(Problem::new(Location::whole_file(w.origin()), "cannot be written").into())
}

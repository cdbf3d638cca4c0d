//! The loader, through its public interface.

mod brains;
mod bundled;
mod definitions;
mod encodings;
mod encounters;
mod errors;
mod inheritance;
mod levels;
mod limits;
mod overrides;
mod shapes;
mod spellings;
mod support;
mod table_columns;
mod tables;
mod tiled;
mod warnings;
mod write_back;

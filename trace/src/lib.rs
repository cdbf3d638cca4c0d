//! The recording format of Skirmish: records, writer, reader and index.

//! The YAML world format of Skirmish, with its bundled battles and bestiary.

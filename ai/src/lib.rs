//! The utility-AI brains of Skirmish: scoring, memory, cooperation and navigation.

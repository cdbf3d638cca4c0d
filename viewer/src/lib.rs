//! The visual debugger of Skirmish.

//! The battle loop, recorder and balance lab of Skirmish.

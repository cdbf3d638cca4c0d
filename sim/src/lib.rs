//! The combat rules of Skirmish: geometry, perception, hit resolution and motion.

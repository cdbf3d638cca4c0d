//! The combat rules, tested through real worlds and battles.

#[macro_use]
mod support;

mod acceptance;
mod allocation;
mod battles;
mod brains;
mod determinism;
mod effects;
mod encounters;
mod geometry;
mod hitboxes;
mod inventory;
mod motion;
mod odds;
mod parries;
mod senses;
mod shots;
mod tick_rate;
mod timing;
mod walls;

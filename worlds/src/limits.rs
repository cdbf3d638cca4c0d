//! How large a world may be. The reference page is made from [`TABLE`].

use skirmish_sim::defs::{MAX_CARDS, MAX_FORMS, MAX_PLATES, MAX_WEAPONS};

pub const FILE_BYTES: usize = 32 << 20;
pub const TOTAL_BYTES: usize = 128 << 20;
pub const FILES: usize = 1_000;
pub const NESTING: usize = 64;
/// Values in a world once aliases and `extends` are expanded.
pub const VALUES: usize = 4_000_000;
/// A text counts as one more value for this many bytes.
pub const BYTES_A_VALUE: usize = 32;
pub const INCLUDE_DEPTH: usize = 16;
pub const UNITS: usize = 1_000_000;
pub const ARENA_METRES: usize = 10_000;
pub const ROUNDS: usize = 1_000;
pub const PELLETS: usize = 100;
pub const DICE: usize = 1_000;
pub const SIDES: usize = 10_000;
/// Maps in all the conditions of a world.
pub const CLAUSES: usize = 1_000;
pub const DOORS: usize = 1_000;
pub const SUMMONED_AT_ONCE: usize = 10_000;
pub const ATTACKS: usize = 64;
pub const EFFECTS: usize = 64;
pub const VERTICES: usize = 64;
pub const REGIONS: usize = 64;
pub const STRUCTURES: usize = 32;
pub const VISION_CONES: usize = 8;
/// The most that a status's stacks may multiply anything by.
pub const STACKED_FACTOR: usize = 10_000;
pub const OPTIONS: usize = 250;
/// Of a brain's place queries, and of any list of gates, considerations, points, exits or effects in it.
pub const BRAIN_PARTS: usize = 64;
/// Entries of any list that a 16-bit id indexes.
pub const NAMES: usize = 60_000;
pub const NAME_BYTES: usize = 200;
pub const LEVEL_CELLS: usize = 4096 * 4096;
pub const WALLS: usize = 500_000;
/// Of one polygon or line.
pub const CORNERS: usize = 1_000;
pub const LEVEL_CORNERS: usize = 1_000_000;
pub const PICKS: usize = 1_000;
pub const PROBLEMS: usize = 100;

pub const TABLE: &[(&str, usize)] = &[
    ("Bytes in one file", FILE_BYTES),
    ("Bytes in all the files of a world", TOTAL_BYTES),
    ("Files in a world", FILES),
    ("Levels of nesting", NESTING),
    ("Values, with aliases and `extends` expanded", VALUES),
    ("Depth of `include`", INCLUDE_DEPTH),
    ("Units, in all waves", UNITS),
    ("Units that one effect summons", SUMMONED_AT_ONCE),
    ("Maps in all the conditions of a world", CLAUSES),
    ("Doors", DOORS),
    ("Dice in a roll", DICE),
    ("Sides of a die", SIDES),
    ("Metres along a side of the arena", ARENA_METRES),
    ("Rounds in a shot", ROUNDS),
    ("Pellets in a round", PELLETS),
    ("Creatures, weapons, attacks, brains, teams and so on, of each", NAMES),
    ("Rows in a stat table", NAMES),
    ("Cells in a stat table", VALUES),
    ("Weapons on a creature, in all its forms", MAX_WEAPONS),
    ("Forms of a creature", MAX_FORMS),
    ("Plates on a creature", MAX_PLATES),
    ("Vision cones of a creature", VISION_CONES),
    ("Cards in a deck, and attacks in a rotation", MAX_CARDS),
    ("Attacks of a weapon", ATTACKS),
    ("Effects of an attack, and auras of a creature", EFFECTS),
    ("Corners of a hitbox", VERTICES),
    ("Factor that all the stacks of a status come to", STACKED_FACTOR),
    ("Regions in a silhouette", REGIONS),
    ("Structures in a region", STRUCTURES),
    ("Options in a brain", OPTIONS),
    ("States in a brain", skirmish_ai::MAX_STATES),
    (
        "Place queries or targets in a brain, and gates, considerations, points, exits or effects in one list",
        BRAIN_PARTS,
    ),
    ("Candidates in a place query", skirmish_ai::MOST_PLACES),
    ("Bytes in a name", NAME_BYTES),
    ("Cells in a level, and in all its layers once decompressed", LEVEL_CELLS),
    ("Walls made from a level", WALLS),
    ("Corners of all the shapes in a level", LEVEL_CORNERS),
    ("Items in a Tiled map's `solid` or `open`", PICKS),
    ("Points in a polygon, a line or a route", CORNERS),
    ("Errors reported at once", PROBLEMS),
];

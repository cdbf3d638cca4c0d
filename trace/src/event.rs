//! What happened, as data and as sentences.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Fired, Hit, Layer, Name, Point, Tick};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub tick: Tick,
    #[serde(flatten)]
    pub kind: EventKind,
}

/// Displays as a sentence without its full stop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[rustfmt::skip]
pub enum EventKind {
    Spotted { unit: Name, target: Name },
    /// A peaceful `unit` joins the fight, because `attacker` hit `victim`.
    Provoked { unit: Name, victim: Name, attacker: Name },
    /// A unit's brain entered a state.
    State { unit: Name, state: Name },
    /// A unit's brain raised a signal, about the place `at`.
    Signal { unit: Name, signal: Name, at: Point },
    Refused { unit: Name, reason: Name },
    /// A wind-up begins.
    AttackStarted { unit: Name, weapon: Name, attack: Name, target: Option<Name> },
    /// The first active tick.
    AttackReleased { unit: Name, weapon: Name, attack: Name },
    /// An attack's active time, or a parry's empty window (no `attack`), is over.
    AttackResolved { unit: Name, weapon: Option<Name>, attack: Option<Name>, hits: u32 },
    Interrupted { unit: Name, weapon: Name, attack: Name },
    Fired(Box<Fired>),
    /// A ray ends, spent or stopped.
    Landed { attacker: Name, weapon: Name, attack: Name, round: u32, from: Point, to: Point },
    /// A wall stood between a sweep and a body in its area.
    Obstructed { attacker: Name, target: Name, weapon: Name, attack: Name, obstacle: u32 },
    /// `piercing` is the same as `armour`, which every trace has.
    CoverHit { attacker: Name, round: u32, obstacle: u32, at: Point, piercing: Option<Box<Layer>>, armour: Box<Layer>, destroyed: bool },
    Parried { unit: Name, attacker: Name, weapon: Name, attack: Name, perfect: bool, at: Point },
    /// A `broken` guard lacked the stamina, and the hit follows.
    Guarded { unit: Name, attacker: Name, weapon: Name, attack: Name, broken: bool, at: Point },
    /// The `effect` and `wounded` events right after it are its own.
    Hit(Box<Hit>),
    /// `effect` is the verb. `detail` is its damage type, resource or status; `amount` is in points, metres,
    /// seconds or stacks.
    Effect { unit: Name, source: Name, effect: Name, detail: Option<Name>, amount: f32 },
    Wounded { unit: Name, source: Name, region: Name, structure: Name },
    /// Damage over time, from a status or (with none) from bleeding wounds.
    Suffered { unit: Name, source: Name, status: Option<Name>, damage: f32 },
    Stunned { unit: Name, seconds: f32 },
    Rebounded { unit: Name, at: Point },
    Dashed { unit: Name },
    Wielded { unit: Name, weapon: Name },
    WeaponDestroyed { unit: Name, weapon: Name },
    Dropped { unit: Name, weapon: Name, at: Point },
    PickedUp { unit: Name, weapon: Name },
    FormChanged { unit: Name, form: Name },
    Reshuffled { unit: Name },
    PlateSwapped { unit: Name, plate: Name },
    CalledOut { unit: Name, target: Name, plate: Name },
    Smoke { unit: Name, at: Point, radius: f32 },
    Death { unit: Name, killer: Option<Name>, fell: bool },
    Escaped { unit: Name },
    /// A unit that the header does not have comes onto the field. `brain` and `standby_brain` are as for those.
    Entered { unit: Name, creature: Name, team: Name, summoner: Option<Name>, brain: Option<usize>, standby_brain: Option<usize> },
    /// A door opens or closes, or is broken open.
    Door { door: Name, open: bool },
    DoorHit { attacker: Name, weapon: Name, attack: Name, door: Name, at: Point, damage: f32 },
    /// A placed attack is set down, and strikes in `seconds`.
    Placed { unit: Name, weapon: Name, attack: Name, blast: u32, at: Point, seconds: f32 },
    /// An attack touched a body, and failed its `hit_chance`.
    Missed { attacker: Name, target: Name, weapon: Name, attack: Name, at: Point },
    /// Healing over time.
    Mended { unit: Name, source: Name, status: Name, amount: f32 },
}

/// Each event's `type`, with its fields besides `tick` and `type`.
pub const EVENT_TYPES: &[(&str, &[&str])] = &[
    ("spotted", &["unit", "target"]),
    ("provoked", &["unit", "victim", "attacker"]),
    ("state", &["unit", "state"]),
    ("signal", &["unit", "signal", "at"]),
    ("refused", &["unit", "reason"]),
    ("attack_started", &["unit", "weapon", "attack", "target"]),
    ("attack_released", &["unit", "weapon", "attack"]),
    ("attack_resolved", &["unit", "weapon", "attack", "hits"]),
    ("interrupted", &["unit", "weapon", "attack"]),
    ("fired", FIRED_FIELDS),
    ("landed", &["attacker", "weapon", "attack", "round", "from", "to"]),
    ("obstructed", &["attacker", "target", "weapon", "attack", "obstacle"]),
    ("cover_hit", &["attacker", "round", "obstacle", "at", "piercing", "armour", "destroyed"]),
    ("parried", &["unit", "attacker", "weapon", "attack", "perfect", "at"]),
    ("guarded", &["unit", "attacker", "weapon", "attack", "broken", "at"]),
    ("hit", HIT_FIELDS),
    ("effect", &["unit", "source", "effect", "detail", "amount"]),
    ("wounded", &["unit", "source", "region", "structure"]),
    ("suffered", &["unit", "source", "status", "damage"]),
    ("stunned", &["unit", "seconds"]),
    ("rebounded", &["unit", "at"]),
    ("dashed", &["unit"]),
    ("wielded", &["unit", "weapon"]),
    ("weapon_destroyed", &["unit", "weapon"]),
    ("dropped", &["unit", "weapon", "at"]),
    ("picked_up", &["unit", "weapon"]),
    ("form_changed", &["unit", "form"]),
    ("reshuffled", &["unit"]),
    ("plate_swapped", &["unit", "plate"]),
    ("called_out", &["unit", "target", "plate"]),
    ("smoke", &["unit", "at", "radius"]),
    ("death", &["unit", "killer", "fell"]),
    ("escaped", &["unit"]),
    ("entered", &["unit", "creature", "team", "summoner", "brain", "standby_brain"]),
    ("door", &["door", "open"]),
    ("door_hit", &["attacker", "weapon", "attack", "door", "at", "damage"]),
    ("placed", &["unit", "weapon", "attack", "blast", "at", "seconds"]),
    ("missed", &["attacker", "target", "weapon", "attack", "at"]),
    ("mended", &["unit", "source", "status", "amount"]),
];

#[rustfmt::skip]
const FIRED_FIELDS: &[&str] = &[
    "attacker", "target", "weapon", "attack", "round", "from", "muzzle_height", "to", "silhouette", "scale",
    "aim", "sample", "accuracy", "angle", "radius", "odds",
];

#[rustfmt::skip]
const HIT_FIELDS: &[&str] = &[
    "attacker", "target", "weapon", "attack", "damage", "crit", "knockback", "region", "form", "round", "stray",
    "friendly", "at", "base_damage", "cover_share", "crit_reason", "flanked", "crit_chance", "crit_roll",
    "crit_multiplier", "region_multiplier", "plate", "piercing", "armour", "resistance", "absorbed", "push",
    "tumble", "health_before", "killing_blow", "blast", "buff",
];

impl EventKind {
    /// Its `type` in a file.
    pub fn name(&self) -> &'static str {
        self.gist().0
    }

    /// The unit that it is mainly about (for a hit, the attacker), and the other party if there is one. A door
    /// is about no unit, and gives the empty name.
    pub fn units(&self) -> (Name, Option<Name>) {
        let (_, unit, other) = self.gist();
        (unit, other)
    }

    pub fn involves(&self, name: Name) -> bool {
        let (unit, other) = self.units();
        unit == name || other == Some(name)
    }

    fn gist(&self) -> (&'static str, Name, Option<Name>) {
        match *self {
            Self::Spotted { unit, target } => ("spotted", unit, Some(target)),
            Self::Provoked { unit, attacker, .. } => ("provoked", unit, Some(attacker)),
            Self::State { unit, .. } => ("state", unit, None),
            Self::Signal { unit, .. } => ("signal", unit, None),
            Self::Refused { unit, .. } => ("refused", unit, None),
            Self::AttackStarted { unit, target, .. } => ("attack_started", unit, target),
            Self::AttackReleased { unit, .. } => ("attack_released", unit, None),
            Self::AttackResolved { unit, .. } => ("attack_resolved", unit, None),
            Self::Interrupted { unit, .. } => ("interrupted", unit, None),
            Self::Fired(ref fired) => ("fired", fired.attacker, fired.target),
            Self::Landed { attacker, .. } => ("landed", attacker, None),
            Self::Obstructed { attacker, target, .. } => ("obstructed", attacker, Some(target)),
            Self::CoverHit { attacker, .. } => ("cover_hit", attacker, None),
            Self::Parried { unit, attacker, .. } => ("parried", unit, Some(attacker)),
            Self::Guarded { unit, attacker, .. } => ("guarded", unit, Some(attacker)),
            Self::Hit(ref hit) => ("hit", hit.attacker, Some(hit.target)),
            Self::Effect { unit, source, .. } => ("effect", unit, Some(source)),
            Self::Wounded { unit, source, .. } => ("wounded", unit, Some(source)),
            Self::Suffered { unit, source, .. } => ("suffered", unit, Some(source)),
            Self::Stunned { unit, .. } => ("stunned", unit, None),
            Self::Rebounded { unit, .. } => ("rebounded", unit, None),
            Self::Dashed { unit } => ("dashed", unit, None),
            Self::Wielded { unit, .. } => ("wielded", unit, None),
            Self::WeaponDestroyed { unit, .. } => ("weapon_destroyed", unit, None),
            Self::Dropped { unit, .. } => ("dropped", unit, None),
            Self::PickedUp { unit, .. } => ("picked_up", unit, None),
            Self::FormChanged { unit, .. } => ("form_changed", unit, None),
            Self::Reshuffled { unit } => ("reshuffled", unit, None),
            Self::PlateSwapped { unit, .. } => ("plate_swapped", unit, None),
            Self::CalledOut { unit, target, .. } => ("called_out", unit, Some(target)),
            Self::Smoke { unit, .. } => ("smoke", unit, None),
            Self::Death { unit, killer, .. } => ("death", unit, killer),
            Self::Escaped { unit } => ("escaped", unit, None),
            Self::Entered { unit, summoner, .. } => ("entered", unit, summoner),
            Self::Door { .. } => ("door", Name::default(), None),
            Self::DoorHit { attacker, .. } => ("door_hit", attacker, None),
            Self::Placed { unit, .. } => ("placed", unit, None),
            Self::Missed { attacker, target, .. } => ("missed", attacker, Some(target)),
            Self::Mended { unit, source, .. } => ("mended", unit, Some(source)),
        }
    }
}

/// An amount to one decimal, without a trailing zero.
fn tenths(amount: f32) -> f32 {
    (amount * 10.0).round() / 10.0
}

impl fmt::Display for EventKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ", if let Self::Door { door, .. } = self { *door } else { self.units().0 })?;
        match self {
            Self::Spotted { target, .. } => write!(f, "spots {target}"),
            Self::State { state, .. } => write!(f, "is now {state}"),
            Self::Signal { signal, .. } => write!(f, "signals {signal}"),
            Self::Provoked { victim, attacker, .. } => write!(f, "joins the fight: {attacker} hit {victim}"),
            Self::Refused { reason, .. } => write!(f, "is refused: {reason}"),
            Self::AttackStarted { attack, target: Some(at), .. } => write!(f, "winds up {attack} at {at}"),
            Self::AttackStarted { attack, .. } => write!(f, "winds up {attack}"),
            Self::AttackReleased { attack, .. } => write!(f, "releases {attack}"),
            Self::AttackResolved { attack: None, .. } => write!(f, "parries thin air"),
            Self::AttackResolved { attack: Some(attack), hits, .. } => {
                write!(f, "ends {attack} with {hits} hit{}", if *hits == 1 { "" } else { "s" })
            }
            Self::Interrupted { attack, .. } => write!(f, "has its {attack} interrupted"),
            Self::Fired(fired) => fired.describe(f),
            Self::Landed { attack, to: [x, y], .. } => write!(f, "lands {attack} at ({x:.1}, {y:.1})"),
            Self::Obstructed { target, attack, .. } => write!(f, "has a wall between {attack} and {target}"),
            Self::CoverHit { destroyed: true, .. } => write!(f, "destroys a piece of cover"),
            Self::CoverHit { armour, .. } => write!(f, "hits cover ({})", armour.outcome),
            Self::Parried { attacker, attack, perfect, .. } => {
                write!(f, "{}parries {attacker}'s {attack}", if *perfect { "perfectly " } else { "" })
            }
            Self::Guarded { attacker, attack, broken, .. } => {
                write!(
                    f,
                    "{} {attacker}'s {attack}",
                    if *broken { "has its guard broken by" } else { "blocks" }
                )
            }
            Self::Hit(hit) => hit.describe(f),
            Self::Effect { source, effect, amount, .. } if *effect == "taunt" => {
                write!(f, "is taunted by {source} for {} s", tenths(*amount))
            }
            Self::Effect { source, effect, detail, amount, .. } => {
                write!(f, "gets {effect} {}", tenths(*amount))?;
                detail.map_or(Ok(()), |detail| write!(f, " ({detail})"))?;
                write!(f, " from {source}")
            }
            Self::Wounded { region, structure, .. } => write!(f, "is wounded: {structure} ({region})"),
            Self::Suffered { status, damage, .. } => {
                write!(f, "takes {} from {}", tenths(*damage), status.map_or("bleeding wounds", Name::as_str))
            }
            Self::Stunned { seconds, .. } => write!(f, "is stunned for {seconds:.2} s"),
            Self::Rebounded { .. } => write!(f, "bounces off a wall"),
            Self::Dashed { .. } => write!(f, "dashes"),
            Self::Wielded { weapon, .. } => write!(f, "draws its {weapon}"),
            Self::WeaponDestroyed { weapon, .. } => write!(f, "uses up its {weapon}"),
            Self::Dropped { weapon, .. } => write!(f, "drops its {weapon}"),
            Self::PickedUp { weapon, .. } => write!(f, "picks up the {weapon}"),
            Self::FormChanged { form, .. } => write!(f, "turns into {form}"),
            Self::Reshuffled { .. } => write!(f, "reshuffles its deck"),
            Self::PlateSwapped { plate, .. } => write!(f, "replaces its {plate} plate"),
            Self::CalledOut { target, plate, .. } => write!(f, "calls out {target}'s weak {plate} plate"),
            Self::Smoke { .. } => write!(f, "raises smoke"),
            Self::Death { killer: Some(killer), fell: true, .. } => {
                write!(f, "is pushed into a pit by {killer}")
            }
            Self::Death { killer: Some(killer), .. } => write!(f, "is killed by {killer}"),
            Self::Death { fell, .. } => write!(f, "{}", if *fell { "falls into a pit" } else { "dies" }),
            Self::Escaped { .. } => write!(f, "escapes"),
            Self::Entered { summoner: Some(summoner), .. } => write!(f, "is summoned by {summoner}"),
            Self::Entered { .. } => write!(f, "enters"),
            Self::Door { open, .. } => write!(f, "{}", if *open { "opens" } else { "closes" }),
            Self::DoorHit { attack, door, damage, .. } => {
                write!(f, "hits {door} with {attack} for {}", tenths(*damage))
            }
            Self::Placed { attack, at: [x, y], .. } => write!(f, "aims {attack} at ({x:.1}, {y:.1})"),
            Self::Missed { target, attack, .. } => write!(f, "misses {target} with {attack}"),
            Self::Mended { status, amount, .. } => write!(f, "regains {} from {status}", tenths(*amount)),
        }
    }
}

impl Fired {
    fn describe(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.target {
            Some(target) => write!(f, "fires {} at {target}", self.attack)?,
            None => write!(f, "fires {} blind", self.attack)?,
        }
        self.odds.as_ref().map_or(Ok(()), |odds| write!(f, " ({:.0}% to hit)", odds.hit * 100.0))
    }
}

impl Hit {
    fn describe(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { target, attack, .. } = self;
        if self.damage == 0.0 && self.base_damage == 0.0 {
            return write!(f, "uses {attack} on {target}");
        }
        write!(f, "hits {target} with {attack} for {}", tenths(self.damage))?;
        let notes = [
            self.round.map(|_| self.region.replace('_', " ")),
            self.crit.then(|| match self.crit_reason.filter(|reason| *reason != "chance") {
                Some(reason) => format!("{} crit", reason.replace('_', " ")),
                None => "crit".to_owned(),
            }),
            self.plate.zip(self.armour).map(|(plate, layer)| format!("{plate} plate: {}", layer.outcome)),
            self.stray.then(|| "stray".to_owned()),
            self.friendly.then(|| "friendly fire".to_owned()),
        ];
        let notes: Vec<String> = notes.into_iter().flatten().collect();
        if notes.is_empty() { Ok(()) } else { write!(f, " ({})", notes.join(", ")) }
    }
}

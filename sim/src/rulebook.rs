//! A world's definitions, with what the rules work out from them once.

use std::sync::Arc;

use crate::{
    clock::Span,
    columns::Columns,
    defs::*,
    geometry::Shape,
    ids::*,
    measures::{Ticks, Wedge},
    random::mix,
    terrain::{FootprintIndex, Terrain},
};

/// The most seconds from one renewal of an aura to the next.
const AURA_PERIOD: f32 = 0.2;

/// Shared by every battle of a world.
#[derive(Debug)]
pub struct Rulebook {
    pub defs: Arc<Defs>,
    pub terrain: Terrain,
    /// The footprints of the arena's concealment.
    pub(crate) haze: FootprintIndex,
    /// By attack.
    reaches: Vec<Reach>,
    /// By creature and form: the most that it turns in a tick, as a unit vector.
    turns: Vec<Vec<glam::Vec2>>,
    /// By silhouette.
    pub(crate) columns: Vec<Columns>,
    /// By spawn: stands for its team's name and its place in that team's list.
    pub(crate) spawn_salts: Vec<u64>,
    /// By spawn: the id of the first of its units that are there from the start. Then one more, for the end.
    pub(crate) first_units: Vec<u32>,
    /// The spawns of what is summoned, sorted.
    pub(crate) summon_spawns: Vec<((TeamId, CreatureId), SpawnId)>,
    /// Whether it has conditions, or units that come later.
    pub(crate) plotted: bool,
    /// The ticks from one renewal of auras to the next, if any creature has one.
    pub(crate) aura_period: Option<Ticks>,
    /// No body of any unit's forms is wider than this.
    pub widest_body: f32,
    /// No silhouette reaches further than this from its body's centre.
    pub(crate) widest_outline: f32,
    pub(crate) widest_parry: f32,
    /// Seconds a tick.
    pub dt: f32,
    /// The most ticks from one think to the next, and the same with its fraction.
    pub think_period: Ticks,
    think_span: Span,
    pub(crate) instant: Span,
    /// Rounded up, so 1 at the usual tick rate and above.
    pub(crate) instants_a_tick: u32,
    pub(crate) push_time: Span,
    pub(crate) stalemate_ticks: Ticks,
    /// How long an attack's noise can be heard: until everyone has had a think.
    pub(crate) noise_ticks: Ticks,
    /// By creature: beyond this it neither sees nor hears.
    pub(crate) furthest_sense: Vec<f32>,
    /// The most of those for any creature that fights, and the most of a hearing radius that any noise carries.
    pub(crate) keenest_sense: f32,
    pub(crate) loudest: f32,
    /// `rules.lose_sight`, and at least 1.
    pub(crate) lose_sight: f32,
    /// Whether the arena has anything that gets in the way of sight.
    pub(crate) cluttered: bool,
    /// Whether any attack wounds.
    pub(crate) wounding: bool,
}

/// What an attack covers and how long it takes.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    /// Straight ahead, from the attacker's centre. For a placed attack, how far off it can be set down.
    pub ahead: f32,
    /// In any direction: from the attacker, or from where it is set down.
    pub extent: f32,
    /// The attacker faces its aim to within this before a sweep starts or a round leaves.
    pub lined_up: Wedge,
    /// The active time, with all of a burst's rounds.
    pub active: Ticks,
    /// The same before rounding. The recovery makes up the difference.
    pub(crate) exact_active: Span,
}

impl Rulebook {
    pub fn new(defs: Defs) -> Self {
        let forms = || defs.spawns.iter().flat_map(|spawn| &defs[spawn.creature].forms);
        let columns: Vec<Columns> = defs.silhouettes.iter().map(Columns::new).collect();
        let outline_width = |form: &Form| {
            columns[form.silhouette.index()].half_width * defs[form.silhouette].scale_for(form.height)
        };
        let mut spawned = vec![0; defs.teams.len()];
        let spawn_salts = defs.spawns.iter().map(|spawn| {
            spawned[spawn.team.index()] += 1;
            defs[spawn.team]
                .name
                .bytes()
                .fold(spawned[spawn.team.index()], |salt, byte| mix(salt, byte.into()))
        });
        let rules = &defs.rules;
        let loudest =
            defs.attacks.iter().map(|attack| attack.noise).fold(rules.step_noise.max(1.0), f32::max);
        let lose_sight = rules.lose_sight.max(1.0);
        let furthest_sense = |creature: &Creature| {
            creature
                .vision
                .iter()
                .map(|cone| cone.radius * lose_sight)
                .fold(creature.hearing * loudest, f32::max)
        };
        let turn = |form: &Form| crate::heading((form.turn_rate * rules.seconds(1)).min(180.0));
        let first_units = defs.spawns.iter().scan(0, |next, spawn| {
            *next += spawn.at_start();
            Some(*next)
        });
        let summoned = defs.spawns.iter().zip((0..).map(SpawnId)).filter(|(spawn, _)| spawn.is_summoned());
        let mut summon_spawns: Vec<_> =
            summoned.map(|(spawn, id)| ((spawn.team, spawn.creature), id)).collect();
        summon_spawns.sort();
        let auras = defs.creatures.iter().flat_map(|creature| &creature.auras);
        let renewals = auras.map(|aura| defs[aura.status].duration.min(rules.ticks(AURA_PERIOD)).max(1));
        Self {
            first_units: std::iter::once(0).chain(first_units).collect(),
            summon_spawns,
            plotted: !defs.clauses.is_empty() || defs.spawns.iter().any(Spawn::has_latecomers),
            aura_period: renewals.min(),
            turns: defs.creatures.iter().map(|creature| creature.forms.iter().map(turn).collect()).collect(),
            terrain: Terrain::new(&defs.arena),
            haze: FootprintIndex::new(
                defs.arena.concealment.iter().map(|zone| zone.footprint.clone()).collect(),
                defs.arena.size,
            ),
            reaches: defs.attacks.iter().map(|attack| Reach::of(attack, rules.instant())).collect(),
            spawn_salts: spawn_salts.collect(),
            widest_body: forms().map(|form| form.radius).fold(0.0, f32::max),
            widest_outline: forms().map(outline_width).fold(0.0, f32::max),
            widest_parry: (forms().filter_map(|form| form.parry))
                .chain(defs.weapons.iter().filter_map(|weapon| weapon.parry))
                .fold(0.0, |widest, parry| parry.radius.max(widest)),
            columns,
            dt: rules.seconds(1),
            think_period: rules.think_period(),
            think_span: rules.think_span(),
            instant: rules.instant(),
            instants_a_tick: Span::TICK.beats_before(rules.instant()) as u32,
            push_time: rules.span(rules.knockback_time).max(Span::TICK),
            stalemate_ticks: rules.ticks(rules.stalemate_time),
            noise_ticks: rules.think_period().max(rules.ticks(0.3)),
            furthest_sense: defs.creatures.iter().map(furthest_sense).collect(),
            keenest_sense: defs
                .spawns
                .iter()
                .map(|spawn| furthest_sense(&defs[spawn.creature]))
                .fold(0.0, f32::max),
            loudest,
            lose_sight,
            cluttered: !(defs.arena.obstacles.is_empty() && defs.arena.concealment.is_empty()),
            wounding: defs.attacks.iter().any(|attack| attack.wound_chance > 0.0),
            defs: Arc::new(defs),
        }
    }

    /// The group that thinks after `tick`. A period with a fraction of a tick now and then has a tick for nobody.
    #[inline]
    pub fn think_turn(&self, tick: Ticks) -> Option<usize> {
        let period = self.think_span;
        if period == Span::whole(self.think_period) {
            return Some((tick % self.think_period) as usize);
        }
        let begun = (Span::whole(tick) + Span::HALF_TICK).beats_before(period) - 1;
        let turn = tick - (period * begun as u32).nearest();
        (turn < period.floor()).then_some(turn as usize)
    }

    /// How many units are there from the start. Any higher id is that of one who came later.
    #[inline]
    pub fn starters(&self) -> u32 {
        self.first_units[self.first_units.len() - 1]
    }

    #[inline]
    pub fn reach(&self, attack: AttackId) -> &Reach {
        &self.reaches[attack.index()]
    }

    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.defs.rules
    }

    pub(crate) fn turn_of(&self, body: &crate::unit::Body) -> glam::Vec2 {
        self.turns[body.creature.index()][body.form.index()]
    }

    #[inline]
    pub fn form_of(&self, body: &crate::unit::Body) -> &Form {
        &self.defs[body.creature].forms[body.form.index()]
    }
}

impl Reach {
    fn of(attack: &Attack, instant: Span) -> Self {
        let narrow = Wedge::new(12.0);
        let mut exact_active = attack.timing.active;
        let (ahead, extent, lined_up, active) = match &attack.delivery {
            Delivery::Shot(shot) => {
                let last_round = attack.timing.gap * shot.rounds.saturating_sub(1);
                if last_round > Span::ZERO {
                    exact_active = exact_active.max(last_round + instant);
                }
                (shot.range, shot.range, narrow, attack.active.max(last_round.nearest().saturating_add(1)))
            }
            Delivery::Sweep(Sweep { area: Area::Shape(shape), .. }) => {
                let lined_up = match shape {
                    Shape::Circle { .. } => Wedge::new(360.0),
                    Shape::Sector { angle, .. } => Wedge::new((angle.degrees() / 2.0).max(narrow.degrees())),
                    Shape::Rect { .. } => narrow,
                };
                (shape.reach(), shape.extent(), lined_up, attack.active)
            }
            Delivery::Sweep(Sweep { area: Area::Hitbox(frames), .. }) => {
                let corners = || frames.iter().flat_map(|frame| &frame.vertices).map(|vertex| vertex.at);
                let ahead = corners().map(|corner| corner.x).fold(0.0, f32::max);
                (ahead, corners().map(|corner| corner.length()).fold(0.0, f32::max), narrow, attack.active)
            }
        };
        let (ahead, lined_up) = attack.placed().map_or((ahead, lined_up), |placed| (placed.range, narrow));
        Self { ahead, extent, lined_up, active: active.max(1), exact_active }
    }
}

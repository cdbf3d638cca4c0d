//! All that a brain may know: its own unit, the terrain, and what it sees, hears and is told of others.

use glam::Vec2;

use crate::{
    defs::*,
    field::{Blast, Inbox, Item},
    ids::*,
    intent::Refusal,
    measures::Ticks,
    perception::Senses,
    rulebook::Rulebook,
    shots::{Mark, Outline, ShotGeometry},
    state::Scene,
    terrain::Ground,
    unit::*,
};
pub use crate::{
    inventory::PICKUP_REACH,
    perception::{ATTENTION, Noticed, Notices},
    resolve::{
        armour::{covering, layer, side},
        resistance::of as resistance,
    },
    shooting::{RegionOdds, View},
};

/// One unit's window on the battle. The battle itself is private, and other units are reached only through
/// a [`Noticed`], which only perception can make.
#[derive(Clone, Copy)]
pub struct Observation<'a> {
    scene: Scene<'a>,
    pub id: UnitId,
    pub body: &'a Body,
    pub unit: &'a Unit,
    pub creature: &'a Creature,
    pub form: &'a Form,
    pub book: &'a Rulebook,
    /// Ticks done so far.
    pub now: Ticks,
}

/// What a unit is visibly in the middle of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tell {
    /// Nothing, or a wind-up that the observer has not had time to react to.
    Nothing,
    WindingUp {
        attack: AttackId,
        lands_in: Ticks,
    },
    /// Recovering, stunned or busy.
    Occupied {
        free_in: Ticks,
    },
    Defending,
}

impl<'a> Observation<'a> {
    #[inline]
    pub(crate) fn new(scene: Scene<'a>, id: UnitId) -> Self {
        let (body, unit, creature) = (scene.body(id), scene.unit(id), scene.creature(id));
        Self {
            scene,
            id,
            body,
            unit,
            creature,
            form: &creature.forms[body.form.index()],
            book: scene.book,
            now: scene.state.tick,
        }
    }

    #[inline]
    pub fn defs(&self) -> &'a Defs {
        &self.book.defs
    }

    #[inline]
    pub fn ground(&self) -> Ground<'a> {
        self.scene.ground()
    }

    /// Lists the nearest enemies that it sees or hears. `tracked` says which it saw at its last look, and `room` is
    /// a buffer to work in.
    #[inline]
    pub fn list_enemies(&self, tracked: impl Fn(UnitId) -> bool, room: &mut Vec<u64>, list: &mut Notices) {
        Senses::of(self.scene, self.id).notice(false, f32::INFINITY, tracked, room, list);
    }

    /// Lists the nearest allies within `limit` that it sees or hears.
    #[inline(never)]
    pub fn list_allies(&self, limit: f32, room: &mut Vec<u64>, list: &mut Notices) {
        Senses::of(self.scene, self.id).notice(true, limit, |_| false, room, list);
    }

    pub fn sees(&self, noticed: &Noticed) -> bool {
        noticed.seen || self.scene.sees(self.id, noticed.unit, false)
    }

    /// Whether it could start something now.
    #[inline]
    pub fn is_free(&self) -> bool {
        matches!(self.unit.activity, Activity::Ready | Activity::Guarding)
    }

    /// How many clouds of smoke hang over the field.
    #[inline]
    pub fn clouds(&self) -> usize {
        self.scene.state.clouds.len()
    }

    /// The outside of a noticed unit.
    #[inline]
    pub fn look(&self, noticed: &Noticed) -> &'a Body {
        self.scene.body(noticed.unit)
    }

    #[inline]
    pub fn tell(&self, noticed: &Noticed) -> Tell {
        let unit = self.scene.unit(noticed.unit);
        let left = unit.until.saturating_sub(self.now + 1);
        match unit.activity {
            _ if !noticed.seen => Tell::Nothing,
            Activity::Ready | Activity::Dashing { .. } => Tell::Nothing,
            Activity::Attacking(Swing { phase: Phase::Windup, attack, .. }) => {
                let noticed = self.now + 1 - unit.since >= self.creature.reaction;
                if noticed { Tell::WindingUp { attack, lands_in: left } } else { Tell::Nothing }
            }
            Activity::Attacking(Swing { phase: Phase::Active, attack, .. }) => {
                Tell::Occupied { free_in: left.saturating_add(self.defs()[attack].recovery) }
            }
            Activity::Parrying { .. } | Activity::Guarding => Tell::Defending,
            Activity::Attacking(_) | Activity::Stunned | Activity::Busy(_) => {
                Tell::Occupied { free_in: left }
            }
        }
    }

    /// The most worn plate of a unit in sight, with the share left, if the observer can judge plates.
    #[inline]
    pub fn weak_plate(&self, noticed: &Noticed) -> Option<(PlateId, f32)> {
        let able = noticed.seen && self.creature.perception >= self.book.rules().plate_perception;
        able.then(|| self.scene.most_worn_plate(noticed.unit)).flatten()
    }

    /// The statuses on a noticed unit, which show as plainly as its wounds.
    #[inline]
    pub fn statuses(&self, noticed: &Noticed) -> &'a [Affliction] {
        &self.scene.unit(noticed.unit).kit.statuses
    }

    /// The guard that a unit in sight is holding up, if it is.
    #[inline]
    pub fn raised_guard(&self, noticed: &Noticed) -> Option<&'a Guard> {
        let raised = noticed.seen && matches!(self.scene.unit(noticed.unit).activity, Activity::Guarding);
        raised.then(|| self.scene.guard(noticed.unit)).flatten()
    }

    /// The units of a name that are on its side and on the field. Where they are is no secret to it.
    pub fn allies_called(&self, who: &'a Who) -> impl Iterator<Item = (UnitId, &'a Body)> + use<'a> {
        let (scene, side, own) = (self.scene, self.body.side, self.id);
        let members = scene.members(who).map(move |unit| (unit, scene.body(unit)));
        members.filter(move |(unit, body)| body.side == side && *unit != own)
    }

    /// Where the nearest unit of a name is, seen or not. It is for one whose duty is to hunt it.
    pub fn tip_off(&self, who: &Who) -> Option<Vec2> {
        let away = |at: &Vec2| at.distance_squared(self.body.position);
        let places = self.scene.members(who).map(|unit| self.scene.body(unit).position);
        places.min_by(|a, b| away(a).total_cmp(&away(b)))
    }

    /// Whether any unit of a name is on the field.
    pub fn is_any_left(&self, who: &Who) -> bool {
        self.scene.members(who).next().is_some()
    }

    /// Whether a unit that it knows of goes by a name.
    #[inline]
    pub fn is_called(&self, unit: UnitId, who: &Who) -> bool {
        who.includes(self.scene.unit(unit))
    }

    /// The unit whose taunt is on one that it knows of, or on itself.
    #[inline]
    pub fn taunter_of(&self, unit: UnitId) -> Option<UnitId> {
        let taunt = self.scene.unit(unit).kit.taunt;
        taunt.filter(|&(by, until)| until > self.now && self.is_in_fight(by)).map(|taunt| taunt.0)
    }

    /// The blasts that are announced or still striking. They are marked on the ground for all to see.
    #[inline]
    pub fn blasts(&self) -> &'a [Blast] {
        &self.scene.state.blasts
    }

    /// The seconds that it would take to spot an enemy in sight, if that stayed as it is.
    pub fn time_to_notice(&self, noticed: &Noticed) -> f32 {
        let other = self.look(noticed);
        let showing = other.height / self.book.form_of(other).height;
        let haze = self.book.rules().concealment[self.concealment(other.position) as usize].sight;
        let (offset, facing) = (other.position - self.body.position, self.body.facing);
        let cones = self.creature.vision.iter().filter(|cone| {
            noticed.distance <= cone.radius * self.book.lose_sight
                && cone.angle.holds_at(facing.rotate(cone.offset), offset, noticed.distance)
        });
        cones
            .map(|cone| cone.time_to_notice(noticed.distance, showing * haze))
            .reduce(f32::min)
            .unwrap_or(0.0)
    }

    /// A test of up to 64 places, given as their x and their y, in fours. It gives a bit for each at which it
    /// would see a body of its own height, or that is `at_hand`.
    #[inline]
    pub fn lookout(&self, at_hand: f32) -> impl Fn([&[[f32; 4]]; 2]) -> u64 + use<'a> {
        let senses = Senses::of(self.scene, self.id);
        move |places| senses.sees_places(places, at_hand)
    }

    /// Whether the battle has had a unit with this id.
    pub fn exists(&self, unit: UnitId) -> bool {
        unit.index() < self.scene.state.bodies.len()
    }

    /// Whether a unit that it knew of is still in the fight. Deaths and escapes are common knowledge.
    #[inline]
    pub fn is_in_fight(&self, unit: UnitId) -> bool {
        self.scene.body(unit).is_active()
    }

    /// What creature a unit that it was told of is.
    pub fn identify(&self, unit: UnitId) -> CreatureId {
        self.scene.body(unit).creature
    }

    /// Whose side a unit that it knows of is on.
    pub fn side_of(&self, unit: UnitId) -> TeamId {
        self.scene.body(unit).side
    }

    #[inline]
    pub fn inbox(&self) -> &'a Inbox {
        &self.scene.state.inboxes[self.id.index()]
    }

    /// The weapons on the ground within `radius` that no wall hides.
    pub fn items(&self, radius: f32) -> impl Iterator<Item = &'a Item> {
        let (ground, from, eye) = (self.ground(), self.body.position, self.body.eye_height());
        let in_view = move |item: &&Item| {
            item.at.distance_squared(from) <= radius * radius
                && ground.blocker(from, eye, item.at, eye).is_none()
        };
        self.scene.state.items.iter().filter(in_view)
    }

    #[inline]
    pub fn slots(&self) -> impl Iterator<Item = &'a Slot> + use<'a> {
        self.scene.slots(self.id)
    }

    #[inline]
    pub fn can_attack(&self, attack: AttackId) -> Result<(), Refusal> {
        self.scene.can_attack(self.id, attack)
    }

    #[inline]
    pub fn is_ready(&self, weapon: WeaponId) -> bool {
        self.scene.is_ready(self.id, weapon)
    }

    pub fn parry(&self) -> Option<&'a Parry> {
        self.scene.parry(self.id)
    }

    pub fn guard(&self) -> Option<&'a Guard> {
        self.scene.guard(self.id)
    }

    pub fn most_worn_plate(&self) -> Option<(PlateId, f32)> {
        self.scene.most_worn_plate(self.id)
    }

    pub fn concealment(&self, to: Vec2) -> Concealment {
        self.concealment_between(self.body.position, to)
    }

    #[inline]
    pub fn concealment_between(&self, from: Vec2, to: Vec2) -> Concealment {
        self.scene.concealment(from, to)
    }

    /// Whether a wall would stop its sweep short of a body of this height.
    #[inline]
    pub fn is_walled_off(&self, to: Vec2, height: f32) -> bool {
        self.scene.sweep_blocker(self.body.position, to, [self.body.height, height]).is_some()
    }

    /// The cone of round `number` of a shot that it fires standing still.
    pub fn shot_geometry(&self, shot: &Shot, mark: Mark, number: u32) -> ShotGeometry {
        self.scene.shot_geometry(self.id, shot, mark, number, 0.0)
    }

    /// What shows of a body with this outline along the line of a shot.
    pub fn view(&self, shot: &ShotGeometry, outline: Outline) -> View<'a> {
        self.scene.rough_view(shot, outline)
    }
}

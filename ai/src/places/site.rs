//! What a query is run against.

use std::cell::{Cell, OnceCell};

use arrayvec::ArrayVec;
use skirmish_sim::{AttackId, Vec2, geometry::Footprint, observation::ATTENTION};

use crate::{
    knowledge::{Actor, Allies, Duty, Enemy, Errand, LandmarkId, Memory, Names, Role, Side},
    movement::Navigator,
    tactics::danger::{Danger, Journey},
};

/// Metres beyond its furthest candidate within which an ally matters to a query.
const ALLY_MARGIN: f32 = 2.0;
/// Metres from a choke within which a defender meets enemies as they come out of it.
const HOLDS_CHOKE: f32 = 2.2;

/// What a unit knows of what is round it.
pub struct Surroundings<'a> {
    pub me: &'a Actor<'a>,
    /// Nearest first.
    pub enemies: &'a [Enemy<'a>],
    pub allies: &'a Allies<'a>,
    pub side: Side<'a>,
    pub memory: &'a Memory,
    pub names: &'a Names,
    pub navigator: Navigator<'a>,
    pub duty: Option<&'a Duty>,
}

impl Surroundings<'_> {
    /// Its duty and how it is getting on, if it has one and a brain that does duties.
    #[inline]
    pub fn errand(&self) -> Option<(&Duty, &Errand)> {
        self.duty.zip(self.memory.errand.as_deref())
    }

    /// Where its duty wants it or, if a door bars the only way there, the threshold of that.
    pub fn duty_goal(&self) -> Option<Vec2> {
        let post = self.memory.errand.as_ref()?.post?;
        Some(self.memory.barrier().filter(|barrier| barrier.is_only_way).map_or(post.at, |it| it.threshold))
    }

    /// Whether a guard would be further beyond its leash at a place than it is now. One who runs has no leash.
    #[inline]
    pub fn strays_to(&self, at: Vec2) -> bool {
        self.errand().is_some_and(|(duty, errand)| {
            duty.is_guard()
                && self.memory.routed_at.is_none()
                && errand.slack(at) < errand.slack(self.me.here()).min(0.0)
        })
    }

    /// The width of the narrowest choke that most of the enemies would come out of, right at a place.
    pub fn choke_held(&self, at: Vec2) -> Option<f32> {
        let mut narrowest = None::<f32>;
        self.navigator.atlas.chokes(self.me.ground().terrain).near(at, HOLDS_CHOKE, |_, choke| {
            if self.throng().is_some_and(|throng| choke.onward(throng).dot(at - choke.centre) > 0.0) {
                narrowest = Some(narrowest.map_or(choke.width, |width| width.min(choke.width)));
            }
        });
        narrowest
    }

    /// The middle of the enemies that it knows of.
    pub fn throng(&self) -> Option<Vec2> {
        let sum: Vec2 = self.enemies.iter().map(|enemy| enemy.position).sum();
        (!self.enemies.is_empty()).then(|| sum / self.enemies.len() as f32)
    }

    pub fn locate(&self, landmark: LandmarkId) -> Option<Footprint> {
        self.names.landmark(landmark).locate(self.me, self.enemies, self.allies)
    }
}

/// Where an ally stands or has said that it is going.
#[derive(Clone, Copy)]
pub struct Taken {
    pub place: Vec2,
    /// What it is shooting at, if it is.
    pub fires_at: Option<Vec2>,
}

/// One run of one query.
pub struct Site<'a> {
    pub around: &'a Surroundings<'a>,
    pub me: &'a Actor<'a>,
    /// The option's enemy or, with none, the nearest.
    pub enemy: Option<&'a Enemy<'a>>,
    /// The attack that the option names, as this unit carries it.
    pub attack: Option<AttackId>,
    /// The place is to be aimed at, not stood on.
    pub aims: bool,
    pub caution: f32,
    /// The height that it will have there.
    pub height: f32,
    /// Metres from the unit to its furthest candidate.
    pub extent: f32,
    pub(super) danger: OnceCell<Danger<'a>>,
    /// The last journey worked out: where to, and whether with its harm.
    pub(super) journey: Cell<Option<(Vec2, bool, Option<Journey>)>>,
    pub(super) taken: OnceCell<ArrayVec<Taken, { 2 * ATTENTION }>>,
}

impl<'a> Site<'a> {
    pub fn danger(&self) -> &Danger<'a> {
        self.danger.get_or_init(|| Danger::new(self.me, self.around.enemies))
    }

    /// The places of the allies that have its enemy as their target, and of those nearby.
    pub fn taken(&self) -> &[Taken] {
        self.taken.get_or_init(|| {
            let Surroundings { side, allies, enemies, .. } = self.around;
            let position_of =
                |unit| enemies.iter().find(|enemy| Some(enemy.unit) == unit).map(|enemy| enemy.position);
            let taken = |claim: &crate::knowledge::Claim| Taken {
                place: claim.place,
                fires_at: position_of(claim.target).filter(|_| claim.role == Role::Shooting),
            };
            let target = self.enemy.map(|enemy| enemy.unit);
            let claims = target.into_iter().flat_map(|enemy| side.claims_on(enemy)).take(ATTENTION);
            let neighbours = allies.within(self.extent + ALLY_MARGIN).iter().filter_map(|ally| {
                match side.claim_of(ally.unit()) {
                    Some(claim) => (target.is_none() || claim.target != target).then(|| taken(claim)),
                    None => Some(Taken { place: ally.position, fires_at: None }),
                }
            });
            claims.map(|(_, claim)| taken(claim)).chain(neighbours).collect()
        })
    }
}

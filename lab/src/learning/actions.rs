//! What a learner can do, when it may, and what each action comes to.

use std::{collections::BTreeSet, ops::Range};

use skirmish_ai::Order;
use skirmish_sim::{
    AttackId, FormId, ItemId, Posture, Vec2, WeaponId,
    defs::{Affects, Defs, Form},
    intent::{Act, Aim, Face, Intent, Movement},
    observation::{Noticed, Observation, PICKUP_REACH},
};

use super::{
    seats::Seats,
    sight::{COMPASS, Sight},
};

/// A place in the list of actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ActionId(pub u32);

impl ActionId {
    /// It is never masked, and it stands in for an action that is.
    pub const WAIT: Self = Self(0);
}

/// Metres to the point that a turning unit faces: so far that a shove does not change its bearing.
const HORIZON: f32 = 1000.0;

const POSTURES: [Posture; 3] = [Posture::Standing, Posture::Crouching, Posture::Prone];

/// Actions that differ only in a direction, a target or the like.
#[derive(Clone, Copy, Debug)]
enum Family {
    Wait,
    Walk,
    Turn,
    Posture,
    Dash,
    Parry,
    Guard,
    PickUp,
    SwapPlate,
    Form,
    AttackAhead(AttackId),
    AttackEnemy(AttackId),
    AttackAlly(AttackId),
}

/// The actions of a world: only those that one of its learners could ever take.
pub(super) struct Actions {
    pub names: Vec<String>,
    /// In the order of the names, each with its actions' places.
    families: Vec<(Family, Range<usize>)>,
    /// By action: its family, and which member it is.
    members: Vec<(Family, usize)>,
}

/// The weapons that may come to lie on the ground.
pub(super) fn loose_weapons(defs: &Defs) -> BTreeSet<WeaponId> {
    let forms = defs.spawns.iter().flat_map(|spawn| &defs[spawn.creature].forms);
    let dropped = forms.flat_map(|form| form.weapons.iter().copied()).filter(|&it| defs[it].droppable);
    dropped.chain(defs.arena.loot.iter().map(|loot| loot.0)).collect()
}

impl Actions {
    pub fn new(defs: &Defs, seats: &Seats) -> Self {
        let forms: Vec<&Form> = seats.creatures(defs).flat_map(|creature| &creature.forms).collect();
        let mut weapons = loose_weapons(defs);
        let has_loot = !weapons.is_empty();
        weapons.extend(forms.iter().flat_map(|form| &form.weapons));
        let parries = forms.iter().any(|form| form.parry.is_some())
            || weapons.iter().any(|&weapon| defs[weapon].parry.is_some());
        let guards = forms.iter().any(|form| form.guard.is_some())
            || weapons.iter().any(|&weapon| defs[weapon].guard.is_some());
        let dashes = seats.creatures(defs).any(|creature| creature.dash.is_some());
        let has_spares = seats.creatures(defs).any(|creature| creature.spare_plates > 0);
        let most_forms = seats.creatures(defs).map(|creature| creature.forms.len()).max().unwrap_or(1);

        let mut families = vec![
            (Family::Wait, 1),
            (Family::Walk, COMPASS.len()),
            (Family::Turn, COMPASS.len()),
            (Family::Posture, POSTURES.len()),
            (Family::Dash, if dashes { COMPASS.len() } else { 0 }),
            (Family::Parry, parries.into()),
            (Family::Guard, guards.into()),
            (Family::PickUp, has_loot.into()),
            (Family::SwapPlate, has_spares.into()),
            (Family::Form, if most_forms > 1 { most_forms } else { 0 }),
        ];
        let (enemies, allies) = (seats.most_enemies(defs), seats.most_allies(defs));
        for &attack in weapons.iter().flat_map(|&weapon| &defs[weapon].attacks) {
            families.push((Family::AttackAhead(attack), 1));
            match defs[attack].affects {
                Affects::Anyone | Affects::Enemies => families.push((Family::AttackEnemy(attack), enemies)),
                Affects::Allies => families.push((Family::AttackAlly(attack), allies)),
                Affects::Actor => {}
            }
        }
        families.retain(|&(_, count)| count > 0);
        let mut actions = Self { names: Vec::new(), families: Vec::new(), members: Vec::new() };
        for (family, count) in families {
            let first = actions.names.len();
            actions.families.push((family, first..first + count));
            actions.names.extend((0..count).map(|member| family.name(member, defs)));
            actions.members.extend((0..count).map(|member| (family, member)));
        }
        actions
    }

    /// Works out which actions a unit may take now.
    pub fn allow(&self, seen: &Observation, sight: &Sight, Allowed(flags): &mut Allowed) {
        flags.resize(self.names.len() + 8, false);
        // An attack's aims come straight after its `AttackAhead`.
        let mut can_attack = false;
        for &(family, ref places) in &self.families {
            if let Family::AttackAhead(attack) = family {
                can_attack = seen.can_attack(attack).is_ok();
            }
            let (mut bits, mut first) = (family.allowed(seen, sight, can_attack), places.start);
            // What goes past a family's end is written over by the next.
            while first < places.end {
                flags[first..first + 8].copy_from_slice(&FLAGS[bits as u8 as usize]);
                (bits, first) = (bits >> 8, first + 8);
            }
        }
    }

    /// `None` if the action is masked.
    pub fn effect(
        &self,
        action: ActionId,
        allowed: &Allowed,
        seen: &Observation,
        sight: &Sight,
    ) -> Option<Effect> {
        let (family, member) = self.members[action.0 as usize];
        allowed.0[action.0 as usize].then(|| family.effect(member, seen, sight))
    }
}

/// By action: whether a unit may take it. There is room to spare at the end.
#[derive(Clone, Default)]
pub(super) struct Allowed(Vec<bool>);

impl Allowed {
    pub fn write(&self, mask: &mut [bool]) {
        mask.copy_from_slice(&self.0[..mask.len()]);
    }
}

/// The bits of each byte, the lowest first.
static FLAGS: [[bool; 8]; 256] = {
    let (mut flags, mut place) = ([[false; 8]; 256], 0);
    while place < 8 * 256 {
        flags[place / 8][place % 8] = (place / 8) >> (place % 8) & 1 == 1;
        place += 1;
    }
    flags
};

/// What an action comes to. It replaces the last one whole, but sees a wind-up through.
pub(super) struct Effect {
    /// This is written straight into the battle, which spares each tick a queue of orders for each learner.
    pub intent: Intent,
    /// After [`Order::Stop`], this gives the same intent. It is what a trace records.
    pub order: Order,
}

impl Effect {
    pub fn waiting(seen: &Observation) -> Self {
        Family::Wait.effect(0, seen, &Sight::default())
    }
}

impl Family {
    fn name(self, member: usize, defs: &Defs) -> String {
        let attack = |id: AttackId| format!("{}.{}", defs[defs[id].weapon].name, defs[id].name);
        match self {
            Self::Wait => "wait".into(),
            Self::Walk => format!("walk {}", COMPASS[member].0),
            Self::Turn => format!("turn {}", COMPASS[member].0),
            Self::Posture => format!("posture {}", POSTURES[member].name()),
            Self::Dash => format!("dash {}", COMPASS[member].0),
            Self::Parry => "parry".into(),
            Self::Guard => "guard".into(),
            Self::PickUp => "pick_up".into(),
            Self::SwapPlate => "swap_plate".into(),
            Self::Form => format!("form {member}"),
            Self::AttackAhead(id) => format!("{} ahead", attack(id)),
            Self::AttackEnemy(id) => format!("{} enemy{member}", attack(id)),
            Self::AttackAlly(id) => format!("{} ally{member}", attack(id)),
        }
    }

    /// A bit for each member that the unit may take now. An attack is told whether the unit `can_attack` with it.
    #[inline(always)]
    fn allowed(self, seen: &Observation, sight: &Sight, can_attack: bool) -> u32 {
        let all_if = |condition: bool| if condition { u32::MAX } else { 0 };
        let reaches = |attack: AttackId, other: &Noticed| {
            other.distance <= seen.book.reach(attack).ahead + seen.look(other).radius
        };
        let (unit, creature) = (seen.unit, seen.creature);
        match self {
            Self::Wait | Self::Turn => u32::MAX,
            Self::Walk => all_if(seen.form.speed > 0.0),
            Self::Posture => bits(POSTURES.iter().map(|&posture| posture != seen.body.posture)),
            Self::Dash => {
                all_if(creature.dash.is_some() && unit.speed > 0.0 && unit.dash_ready <= seen.now + 1)
            }
            Self::Parry => all_if(seen.parry().is_some()),
            Self::Guard => all_if(seen.guard().is_some()),
            Self::PickUp => all_if(!unit.has_hands_full() && item_at_hand(seen).is_some()),
            Self::SwapPlate => all_if(unit.kit.spare_plates > 0 && seen.most_worn_plate().is_some()),
            Self::Form if unit.energy < creature.energy.switch_cost => 0,
            Self::Form => bits((0..creature.forms.len()).map(|form| form != seen.body.form.index())),
            Self::AttackAhead(_) => all_if(can_attack),
            Self::AttackEnemy(_) | Self::AttackAlly(_) if !can_attack => 0,
            Self::AttackEnemy(attack) => bits(sight.enemies.iter().map(|it| it.seen && reaches(attack, it))),
            Self::AttackAlly(attack) => bits(sight.allies.iter().map(|it| reaches(attack, it))),
        }
    }

    #[inline]
    fn effect(self, member: usize, seen: &Observation, sight: &Sight) -> Effect {
        let (here, still) =
            (seen.body.position, Intent { posture: seen.unit.intent.posture, ..Intent::default() });
        let doing = |act| Intent { act, ..still };
        let walk = |way: Vec2| {
            (Order::Walk(way), Intent { movement: Movement::Along(way.clamp_length_max(1.0)), ..still })
        };
        let strike = |attack, aim| doing(Act::Attack { attack, aim, within: f32::INFINITY, repeat: false });
        let strike_at = |attack, other: &Noticed| {
            let unit = other.unit();
            (Order::AttackUnit(attack, unit, None), strike(attack, Aim::Unit { unit, region: None }))
        };
        let (order, intent) = match self {
            Self::Wait => walk(Vec2::ZERO),
            Self::Walk => walk(COMPASS[member].1),
            Self::Turn => {
                let point = here + COMPASS[member].1 * HORIZON;
                (Order::Face(point), Intent { face: Face::Point(point), ..still })
            }
            Self::Posture => {
                (Order::Posture(POSTURES[member]), Intent { posture: POSTURES[member], ..still })
            }
            Self::Dash => {
                let direction = COMPASS[member].1;
                (Order::Dash(direction), doing(Act::Dash { direction, distance: f32::INFINITY }))
            }
            Self::Parry => (Order::Parry, doing(Act::Parry)),
            Self::Guard => (Order::Guard(true), doing(Act::Guard)),
            Self::PickUp => (Order::PickUp, doing(item_at_hand(seen).map_or(Act::Nothing, Act::PickUp))),
            Self::SwapPlate => (Order::SwapPlate, doing(Act::SwapPlate)),
            Self::Form => {
                let form = FormId::from_index(member);
                (Order::Form(form), doing(Act::SwitchForm(form)))
            }
            Self::AttackAhead(attack) => (Order::Attack(attack), strike(attack, Aim::Ahead)),
            Self::AttackEnemy(attack) => strike_at(attack, &sight.enemies[member]),
            Self::AttackAlly(attack) => strike_at(attack, &sight.allies[member]),
        };
        Effect { intent, order }
    }
}

fn item_at_hand(seen: &Observation) -> Option<ItemId> {
    let distance = |at: Vec2| at.distance(seen.body.position);
    let items = seen.items(seen.body.radius + PICKUP_REACH);
    items.min_by(|a, b| distance(a.at).total_cmp(&distance(b.at))).map(|item| item.id)
}

/// The first flag is the lowest bit.
#[inline]
fn bits(flags: impl Iterator<Item = bool>) -> u32 {
    flags.enumerate().fold(0, |all, (place, flag)| all | u32::from(flag) << place)
}

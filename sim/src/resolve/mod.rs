//! The resolution core. Sweeps and shots make the same [`Contact`], and every contact passes the same
//! stages: obstruction → chance → defence → critical → armour → resistance → effects.
//!
//! The stages only read. What they decide becomes events, and [`Change`](crate::ledger::Change)s for the one [`authority`].

pub mod armour;
pub mod authority;
pub mod critical;
pub mod defence;
mod effects;
pub mod obstruction;
pub mod resistance;
mod strike;

use glam::Vec2;

pub use self::{critical::Dice, strike::Strike};
use crate::{
    Event, Hit,
    ids::*,
    ledger::Ledger,
    random::{Purpose, roll},
    state::Scene,
};

/// An attack touching a body, before anything is decided.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub attacker: UnitId,
    pub target: UnitId,
    pub attack: AttackId,
    pub form: FormId,
    /// Where the blow comes from, for guards, flanks and plates.
    pub origin: Vec2,
    pub at: Vec2,
    /// An index in the target's silhouette.
    pub region: usize,
    pub damage: f32,
    pub knockback: f32,
    /// A unit vector.
    pub push: Vec2,
    pub penetration: f32,
    /// What earlier layers left of a round's damage.
    pub share: f32,
    pub round: Option<u32>,
    pub blast: Option<u32>,
    pub stray: bool,
    /// See [`crate::unit::Swing::riposte`].
    pub riposte: u8,
    /// How many bodies the same sweep touches in this tick.
    pub chain: u32,
    /// Names this contact's random streams.
    pub key: u64,
}

/// What became of a contact, for the round that made it.
#[derive(Clone, Copy, Debug)]
pub enum Resolution {
    /// It failed its `hit_chance`, and goes on.
    Missed,
    Blocked,
    /// With the protection and the share of damage of the plate that it met, if any.
    Landed {
        protection: f32,
        share: f32,
    },
}

/// Takes a contact that nothing obstructs through the remaining stages.
///
/// Obstruction comes before this call because it decides which contacts exist: a body behind a wall counts
/// toward neither a chain nor a target limit, and cover changes the round that goes on.
pub fn contact(scene: Scene, contact: &Contact, dice: Dice, ledger: &mut Ledger) -> Resolution {
    if scene.state.host_judges_hits() && contact.attacker != contact.target {
        return Resolution::Missed;
    }
    let attack = &scene.defs()[contact.attack];
    let body = scene.body(contact.target);
    let region = &scene.defs()[scene.book.form_of(body).silhouette].regions[contact.region];
    let hostile = attack.is_hostile();
    if hostile {
        ledger.alarms.push((contact.target, contact.attacker));
    }

    if attack.hit_chance < 1.0 && roll(contact.key, Purpose::Miss, 0) >= attack.hit_chance {
        let Contact { attacker, target, attack, at, .. } = *contact;
        ledger.events.push(Event::Missed { attacker, target, attack, at });
        return Resolution::Missed;
    }
    // A hitbox's corner that has its own damage has no dice.
    let rolled =
        attack.roll.filter(|_| contact.damage == attack.damage).map(|roll| roll.cast(contact.key, 0));
    let contact = &Contact { damage: rolled.unwrap_or(contact.damage), ..*contact };
    if hostile && defence::blocks(scene, contact, attack, ledger) {
        return Resolution::Blocked;
    }
    let crit = critical::judge(body, contact, Some(&attack.crit).filter(|_| hostile), dice);
    let plate = if hostile { armour::plate(scene, contact, region.name, ledger) } else { None };
    let resistance = resistance::against(scene, contact.target, attack.damage_type);
    let mut hit = Hit {
        attacker: contact.attacker,
        target: contact.target,
        attack: contact.attack,
        form: contact.form,
        round: contact.round,
        blast: contact.blast,
        stray: contact.stray,
        at: contact.at,
        region: region.name,
        base_damage: contact.damage,
        buff: scene.unit(contact.attacker).buff(scene.defs()),
        cover_share: contact.share,
        crit,
        region_multiplier: region.multiplier,
        plate,
        resistance,
        absorbed: 0.0,
        damage: 0.0,
        knockback: 0.0,
        push: contact.push,
        tumble: 0,
        health_before: body.health,
        killing_blow: false,
    };
    // The hit is listed before its effects, but only they can complete it.
    let place = ledger.events.len();
    ledger.events.push(Event::Hit(hit));
    effects::apply(scene, contact, attack, hostile, &mut hit, ledger);
    ledger.events[place] = Event::Hit(hit);

    let (protection, share) = plate.map_or((0.0, 1.0), |(_, layer)| (layer.protection, layer.share));
    Resolution::Landed { protection, share }
}

/// Effects that a unit brings on itself with no attack, such as those of entering a state.
pub fn own_effects(
    scene: Scene,
    unit: UnitId,
    list: impl Iterator<Item = crate::defs::Effect>,
    ledger: &mut Ledger,
) {
    // Effects work from a hit. This one is never listed.
    let mut hit = Hit { push: -scene.body(unit).facing, ..bare_hit(scene, unit, unit) };
    effects::apply_alone(scene, list, &mut hit, ledger);
}

/// A hit that a game has judged. Its damage is as reported, and the rest is as the attack says.
pub fn reported(
    scene: Scene,
    [attacker, target]: [UnitId; 2],
    attack: AttackId,
    damage: f32,
    ledger: &mut Ledger,
) {
    let (body, definition) = (scene.body(target), &scene.defs()[attack]);
    if !body.is_active() {
        return;
    }
    if definition.is_hostile() {
        ledger.alarms.push((target, attacker));
    }
    let mut hit = Hit {
        attack,
        region: scene.defs()[scene.book.form_of(body).silhouette].regions[0].name,
        base_damage: damage,
        damage,
        killing_blow: damage >= body.health,
        ..bare_hit(scene, attacker, target)
    };
    let place = ledger.events.len();
    ledger.events.push(Event::Hit(hit));
    effects::apply_reported(scene, definition, &mut hit, ledger);
    ledger.events[place] = Event::Hit(hit);
}

/// A hit that does nothing yet.
fn bare_hit(scene: Scene, attacker: UnitId, target: UnitId) -> Hit {
    let (from, body) = (scene.body(attacker), scene.body(target));
    Hit {
        attacker,
        target,
        attack: AttackId::default(),
        form: from.form,
        round: None,
        blast: None,
        stray: false,
        at: body.position,
        region: RegionId::default(),
        base_damage: 0.0,
        buff: 1.0,
        cover_share: 1.0,
        crit: critical::PLAIN,
        region_multiplier: 1.0,
        plate: None,
        resistance: 1.0,
        absorbed: 0.0,
        damage: 0.0,
        knockback: 0.0,
        push: (body.position - from.position).normalize_or(from.facing),
        tumble: 0,
        health_before: body.health,
        killing_blow: false,
    }
}

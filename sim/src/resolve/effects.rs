//! Stage 6: a hit's own damage and knockback, then its attack's effects, in order.
//!
//! Effects hold no state and change nothing. They ask for things through a [`Context`], which passes each
//! request to the authority and remembers it, so that this hit's later effects see it.

use glam::Vec2;
use rand::RngExt;

use super::{Contact, resistance};
use crate::{
    Event, Hit,
    defs::*,
    ids::*,
    ledger::{Change, Ledger, Summons},
    measures::Ticks,
    modifiers::MOST_FACTOR,
    random::{Purpose, mix, stream},
    state::Scene,
    unit::Wound,
};

pub fn apply(
    scene: Scene,
    contact: &Contact,
    attack: &Attack,
    hostile: bool,
    hit: &mut Hit,
    ledger: &mut Ledger,
) {
    let parties = [contact.target, contact.attacker].map(|id| Party::new(scene, id));
    let centre = contact.blast.map(|_| contact.origin);
    let mut context = Context { scene, parties, key: contact.key, centre, hit, ledger };
    context.damage(OPPONENT, contact.damage, attack.damage_type);
    context.knock_back(contact.knockback, attack.tumble);
    perform_all(attack.effects.iter().copied(), &mut context);
    hit.killing_blow = hit.health_before - hit.damage <= 0.0;
    if attack.wound_chance > 0.0 && hit.damage > 0.0 {
        wound(scene, contact, attack.wound_chance, ledger);
    }
    credit(scene, hit, hostile, ledger);
}

/// All but the damage, which a game has settled.
pub fn apply_reported(scene: Scene, attack: &Attack, hit: &mut Hit, ledger: &mut Ledger) {
    let (source, through) = (hit.attacker, hit.damage);
    ledger.request(hit.target, Change::Damage { through, absorbed: 0.0, source, hit_total: through });
    let mut context = Context::without_contact(scene, hit, ledger);
    context.knock_back(attack.knockback, attack.tumble);
    let harmless = attack.effects.iter().filter(|effect| !matches!(effect.verb, Verb::Damage { .. }));
    perform_all(harmless.copied(), &mut context);
    credit(scene, hit, attack.is_hostile(), ledger);
}

/// A list of effects with no blow before them.
pub fn apply_alone(scene: Scene, effects: impl Iterator<Item = Effect>, hit: &mut Hit, ledger: &mut Ledger) {
    perform_all(effects, &mut Context::without_contact(scene, hit, ledger));
}

#[inline]
fn credit(scene: Scene, hit: &Hit, hostile: bool, ledger: &mut Ledger) {
    let enemy = scene.body(hit.attacker).side != scene.body(hit.target).side;
    ledger.request(hit.attacker, Change::Landed { attack: hit.attack, earns_energy: hostile && enemy });
}

#[inline]
fn perform_all(effects: impl Iterator<Item = Effect>, context: &mut Context) {
    let (source, target) = (context.hit.attacker, context.hit.target);
    for (effect, number) in effects.zip(1..) {
        let who = if effect.on == Recipient::Actor && source != target { ACTOR } else { OPPONENT };
        let Party { id: unit, health, .. } = context.parties[who];
        if effect.below_health.is_none_or(|share| health < share * context.scene.body(unit).max_health) {
            let amount =
                perform(effect.verb, effect.roll.map(|roll| roll.cast(context.key, number)), who, context);
            context.ledger.events.push(Event::Effect { source, unit, verb: effect.verb, amount });
        }
    }
}

/// Carries out one effect, and returns what it came to. A new kind of effect is a new arm here.
fn perform(verb: Verb, rolled: Option<f32>, who: usize, context: &mut Context) -> f32 {
    match verb {
        Verb::Damage { amount, damage_type } => context.damage(who, rolled.unwrap_or(amount), damage_type),
        Verb::Heal { amount } => context.heal(who, rolled.unwrap_or(amount)),
        Verb::Leech { share } => context.heal(who, share * context.hit.damage.min(context.hit.health_before)),
        Verb::Armour { amount, duration } => context.armour(who, amount, duration),
        Verb::Push { force } => context.push(who, force),
        Verb::Stun { duration } => context.stun(who, duration),
        Verb::Drain { resource, amount } => context.ask(who, Change::Drain { resource, amount }, amount),
        Verb::Disarm => context.ask(who, Change::Disarm, 1.0),
        Verb::Status { status, stacks } => context.afflict(who, status, stacks),
        Verb::Cleanse { status } => {
            let stacks = context.stacks(who, status);
            context.ask(who, Change::Cleanse { status }, stacks.into())
        }
        Verb::Taunt { duration } => {
            let (source, seconds) = (context.hit.attacker, context.scene.rules().seconds(duration));
            context.ask(who, Change::Taunt { source, duration }, seconds)
        }
        Verb::Summon { creature, count } => {
            let (summoner, beside) = (context.hit.attacker, context.parties[who].id);
            context.ledger.summons.push(Summons { summoner, beside, creature, count });
            count.into()
        }
    }
}

const OPPONENT: usize = 0;
const ACTOR: usize = 1;

/// One end of a hit: as it was at the start of the tick, plus this hit's effects so far.
#[derive(Clone, Copy)]
struct Party {
    id: UnitId,
    health: f32,
    armour: f32,
    /// What statuses given by this hit multiply damage by.
    exposure: f32,
}

impl Party {
    fn new(scene: Scene, id: UnitId) -> Self {
        Self { id, health: scene.body(id).health, armour: scene.unit(id).kit.armour.0, exposure: 1.0 }
    }
}

struct Context<'a> {
    scene: Scene<'a>,
    parties: [Party; 2],
    /// Names the hit's random streams.
    key: u64,
    /// That of a blast, which pulls toward there.
    centre: Option<Vec2>,
    hit: &'a mut Hit,
    ledger: &'a mut Ledger,
}

impl<'a> Context<'a> {
    fn without_contact(scene: Scene<'a>, hit: &'a mut Hit, ledger: &'a mut Ledger) -> Self {
        let parties = [hit.target, hit.attacker].map(|id| Party::new(scene, id));
        let key = mix(scene.unit(hit.attacker).key, scene.state.tick.into());
        Self { scene, parties, key, centre: None, hit, ledger }
    }

    #[inline]
    fn knock_back(&mut self, force: f32, tumble: Ticks) {
        self.push(OPPONENT, force);
        if tumble > 0 {
            let growth = (1.0 + self.fragility(OPPONENT) / 2.0).min(self.scene.rules().tumble_cap);
            self.stun(OPPONENT, (tumble as f32 * growth + 0.5) as Ticks);
        }
    }

    fn ask(&mut self, who: usize, change: Change, amount: f32) -> f32 {
        self.ledger.request(self.parties[who].id, change);
        amount
    }

    fn damage(&mut self, who: usize, amount: f32, damage_type: DamageTypeId) -> f32 {
        let (party, hit) = (&mut self.parties[who], &mut *self.hit);
        if amount == 0.0 || self.scene.body(party.id).invulnerable {
            return 0.0;
        }
        let mut amount = amount;
        if who == OPPONENT {
            let plate = hit.plate.map_or(1.0, |(_, layer)| layer.share);
            amount *= hit.cover_share * hit.crit.multiplier * hit.region_multiplier * plate * hit.buff;
        }
        amount *= resistance::against(self.scene, party.id, damage_type) * party.exposure;
        let absorbed = amount.min(party.armour);
        let through = amount - absorbed;
        party.armour -= absorbed;
        party.health -= through;
        if who == OPPONENT {
            hit.absorbed += absorbed;
            hit.damage += through;
        }
        let (source, hit_total) = (hit.attacker, if who == OPPONENT { hit.damage } else { 0.0 });
        self.ask(who, Change::Damage { through, absorbed, source, hit_total }, through)
    }

    fn heal(&mut self, who: usize, amount: f32) -> f32 {
        let party = &mut self.parties[who];
        let healed = amount.min(self.scene.body(party.id).max_health - party.health).max(0.0);
        party.health += healed;
        self.ask(who, Change::Heal { amount: healed }, healed)
    }

    fn armour(&mut self, who: usize, amount: f32, duration: Ticks) -> f32 {
        self.parties[who].armour += amount;
        self.ask(who, Change::Armour { amount, duration }, amount)
    }

    /// Missing health before the hit, in units of the creature's `defence`.
    fn fragility(&self, who: usize) -> f32 {
        let id = self.parties[who].id;
        let body = self.scene.body(id);
        self.scene
            .creature(id)
            .defence
            .map_or(0.0, |defence| (body.max_health - body.health) / defence.max(1e-3))
    }

    /// Pushes the opponent along the blow, or the actor back from it. A pull stops at the attacker.
    fn push(&mut self, who: usize, force: f32) -> f32 {
        if force == 0.0 {
            return 0.0;
        }
        let (scene, rules) = (self.scene, self.scene.rules());
        let [target, attacker] = self.parties.map(|party| scene.body(party.id));
        let weight = scene.book.form_of(scene.body(self.parties[who].id)).weight.max(1.0);
        let crit = if who == OPPONENT && self.hit.crit.reason.is_some() { rules.crit_knockback } else { 1.0 };
        let gap = target.position.distance(attacker.position) - target.radius - attacker.radius;
        let gap = self.centre.map_or(gap, |centre| target.position.distance(centre));
        let longest = scene.defs().arena.size.length().max(1e4);
        let distance = (force / weight * crit * (1.0 + self.fragility(who))).max(-gap.max(0.0)).min(longest);
        if who == OPPONENT {
            self.hit.knockback += distance;
        }
        let by = self.hit.push * if who == OPPONENT { distance } else { -distance };
        self.ask(who, Change::Push { by, source: self.hit.attacker }, distance)
    }

    fn stun(&mut self, who: usize, ticks: Ticks) -> f32 {
        if who == OPPONENT {
            self.hit.tumble = self.hit.tumble.max(ticks);
        }
        self.ask(who, Change::Stun { ticks }, self.scene.rules().seconds(ticks))
    }

    fn stacks(&self, who: usize, status: StatusId) -> u8 {
        let statuses = &self.scene.unit(self.parties[who].id).kit.statuses;
        statuses.iter().find(|had| had.status == status).map_or(0, |had| had.stacks)
    }

    fn afflict(&mut self, who: usize, status: StatusId, stacks: u8) -> f32 {
        let had = self.stacks(who, status);
        let (party, def) = (&mut self.parties[who], &self.scene.defs()[status]);
        for _ in had..def.stacks_after(had, stacks) {
            party.exposure = (party.exposure * def.damage_taken).min(MOST_FACTOR);
        }
        self.ask(who, Change::Status { status, stacks, source: self.hit.attacker }, stacks.into())
    }
}

impl Status {
    /// The stacks on a unit that `had` some and is given `more`.
    pub fn stacks_after(&self, had: u8, more: u8) -> u8 {
        let stacks = if self.stacking == Stacking::Stack { had.saturating_add(more) } else { had.max(more) };
        stacks.min(self.max_stacks.max(1))
    }
}

fn wound(scene: Scene, contact: &Contact, chance: f32, ledger: &mut Ledger) {
    let silhouette = scene.book.form_of(scene.body(contact.target)).silhouette;
    let structures = scene.defs()[silhouette].regions[contact.region].structures.len() as u16;
    let mut random = stream(contact.key, Purpose::Wound, 0);
    if structures > 0 && random.random::<f32>() < chance {
        let (region, structure) = (contact.region as u16, random.random_range(0..structures));
        let wound = Wound { silhouette, region, structure, source: contact.attacker };
        ledger.request(contact.target, Change::Wound(wound));
        ledger.events.push(Event::Wounded { unit: contact.target, wound });
    }
}

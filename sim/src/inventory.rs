//! Weapons in hand, carried and on the ground, and what a unit can afford to do with them.

use crate::{
    Event,
    defs::*,
    field::Item,
    ids::*,
    intent::Refusal,
    rulebook::Rulebook,
    state::{Scene, State},
    unit::*,
};

/// How far beyond its own radius a unit can reach for a weapon.
pub const PICKUP_REACH: f32 = 0.7;

impl Slot {
    #[inline]
    pub fn suits(&self, form: FormId) -> bool {
        self.forms & (1 << form.0) != 0
    }
}

impl Unit {
    pub fn has_hands_full(&self) -> bool {
        self.weapons.len() >= MAX_WEAPONS
    }
}

impl<'a> Scene<'a> {
    /// The weapons that a unit can use in its present form.
    #[inline]
    pub fn slots(self, id: UnitId) -> impl Iterator<Item = &'a Slot> {
        let form = self.body(id).form;
        self.unit(id).weapons.iter().filter(move |slot| slot.suits(form))
    }

    /// Whether a weapon that the unit carries can be used without drawing it first.
    #[inline]
    pub fn is_ready(self, id: UnitId, weapon: WeaponId) -> bool {
        let def = &self.defs()[weapon];
        def.draw_time == 0 || self.body(id).wielded == Some(weapon) || def.attacks.is_empty()
    }

    fn ready_weapons(self, id: UnitId) -> impl Iterator<Item = &'a Weapon> {
        self.slots(id)
            .filter(move |slot| self.is_ready(id, slot.weapon))
            .map(move |slot| &self.defs()[slot.weapon])
    }

    pub fn parry(self, id: UnitId) -> Option<&'a Parry> {
        let own = self.book.form_of(self.body(id)).parry.as_ref();
        own.or_else(|| self.ready_weapons(id).find_map(|weapon| weapon.parry.as_ref()))
    }

    pub fn guard(self, id: UnitId) -> Option<&'a Guard> {
        let own = self.book.form_of(self.body(id)).guard.as_ref();
        own.or_else(|| self.ready_weapons(id).find_map(|weapon| weapon.guard.as_ref()))
    }

    /// Whether a unit has an attack and can pay for it. It may still have to draw the weapon.
    #[inline]
    pub fn can_attack(self, id: UnitId, attack: AttackId) -> Result<(), Refusal> {
        let (defs, unit) = (self.defs(), self.unit(id));
        let def = defs.attacks.get(attack.index()).ok_or(Refusal::NoWeapon)?;
        let slot = self.slots(id).find(|slot| slot.weapon == def.weapon).ok_or(Refusal::NoWeapon)?;
        let require = |condition: bool, refusal| if condition { Ok(()) } else { Err(refusal) };
        match &self.creature(id).moves {
            Moves::Free => {}
            Moves::Rotation(order) => {
                require(self.next_in_rotation(id, order) == Some(attack), Refusal::OutOfTurn)?
            }
            Moves::Deck { .. } => require(unit.kit.deck.hand().contains(&attack), Refusal::NotInHand)?,
        }
        require(slot.charges >= def.cost.charges || defs[def.weapon].charges.is_none(), Refusal::NoCharges)?;
        require(unit.stamina >= def.cost.stamina, Refusal::NoStamina)?;
        require(unit.mana >= def.cost.mana, Refusal::NoMana)?;
        require(self.body(id).health > def.cost.health, Refusal::NoHealth)?;
        let cooling = |cooldown: &Cooldown| cooldown.attack == attack && cooldown.ready > self.state.tick;
        require(!unit.kit.cooldowns.iter().any(cooling), Refusal::CoolingDown)
    }

    /// A rotation skips the attacks of weapons that the unit has lost.
    fn next_in_rotation(self, id: UnitId, order: &[AttackId]) -> Option<AttackId> {
        self.rotation_place(id, order).map(|place| order[place])
    }

    pub(crate) fn rotation_place(self, id: UnitId, order: &[AttackId]) -> Option<usize> {
        (0..order.len())
            .map(|ahead| (self.unit(id).kit.rotation + ahead) % order.len())
            .find(|&place| self.slots(id).any(|slot| slot.weapon == self.defs()[order[place]].weapon))
    }

    /// The place in the list of items of one that a unit could take now.
    pub fn can_pick_up(self, id: UnitId, item: ItemId) -> Result<usize, Refusal> {
        let (body, unit) = (self.body(id), self.unit(id));
        let within_reach = |lying: &Item| {
            lying.id == item
                && lying.at.distance(body.position) <= body.radius + PICKUP_REACH
                && self.ground().blocker(body.position, 0.5, lying.at, 0.5).is_none()
        };
        let place = self.state.items.iter().position(within_reach).ok_or(Refusal::NothingToPickUp)?;
        let has_one = unit.weapons.iter().any(|slot| slot.weapon == self.state.items[place].weapon);
        if unit.has_hands_full() && !has_one { Err(Refusal::HandsFull) } else { Ok(place) }
    }

    /// Whether a nearer unit takes the same item in this tick. Left to the order of the list, the first
    /// team in the file would win every such race.
    fn is_outreached(self, id: UnitId, item: &Item) -> bool {
        let claim = |id| (self.body(id).position.distance(item.at), self.unit(id).key);
        let mut outreached = false;
        self.state.grid.within(item.at, claim(id).0 + 1e-3, |entry, _| {
            let rival = self.unit(entry.unit);
            outreached |= rival.activity == Activity::Busy(Task::PickUp(item.id))
                && rival.until <= self.state.tick + 1
                && claim(entry.unit) < claim(id)
                && self.can_pick_up(entry.unit, item.id).is_ok();
        });
        outreached
    }

    /// The plate with the smallest share of its durability left, if any is worn, with that share.
    pub fn most_worn_plate(self, id: UnitId) -> Option<(PlateId, f32)> {
        let shares = self.unit(id).kit.plates.iter().zip(&self.creature(id).plates);
        shares
            .enumerate()
            .map(|(index, (left, plate))| (PlateId::from_index(index), left / plate.durability))
            .filter(|&(_, share)| share < 1.0)
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

/// The weapon that a unit holds when it starts, or takes a form.
pub fn first_weapon(defs: &Defs, slots: &[Slot], form: FormId) -> Option<WeaponId> {
    slots
        .iter()
        .find(|slot| slot.suits(form) && !defs[slot.weapon].attacks.is_empty())
        .map(|slot| slot.weapon)
}

fn remove(state: &mut State, id: UnitId, place: usize) -> Slot {
    let (body, unit) = state.both_mut(id);
    let slot = unit.weapons.remove(place);
    body.wielded = body.wielded.filter(|&held| held != slot.weapon);
    slot
}

/// Takes an attack's charges from its weapon, and destroys the weapon with the last.
pub fn spend_charges(defs: &Defs, state: &mut State, id: UnitId, attack: &Attack, events: &mut Vec<Event>) {
    if attack.cost.charges == 0 || defs[attack.weapon].charges.is_none() {
        return;
    }
    let weapons = &mut state.units[id.index()].weapons;
    let Some(place) = weapons.iter().position(|slot| slot.weapon == attack.weapon) else { return };
    weapons[place].charges = weapons[place].charges.saturating_sub(attack.cost.charges);
    if weapons[place].charges == 0 {
        remove(state, id, place);
        events.push(Event::WeaponDestroyed { unit: id, weapon: attack.weapon });
    }
}

/// Lets a carried weapon fall `distance` to the unit's side, or short of a wall. Natural weapons stay.
pub fn drop_weapon(
    book: &Rulebook,
    state: &mut State,
    id: UnitId,
    weapon: WeaponId,
    distance: f32,
    events: &mut Vec<Event>,
) {
    let Some(place) = state.units[id.index()].weapons.iter().position(|slot| slot.weapon == weapon) else {
        return;
    };
    if !book.defs[weapon].droppable {
        return;
    }
    let body = state.bodies[id.index()];
    let toss = -body.facing.perp() * distance;
    let ground = state.scene(book).ground();
    let touch = ground.sweep(body.position, toss, body.radius, crate::terrain::Barriers::Walking);
    let at = body.position + toss * touch.map_or(1.0, |touch| touch.share);
    let charges = remove(state, id, place).charges;
    state.items.push(Item { id: ItemId(state.items_made), weapon, charges, at });
    if id.0 >= book.starters()
        && let Some(oldest) = state.plot.note_litter(ItemId(state.items_made))
    {
        state.items.retain(|item| item.id != oldest);
    }
    state.items_made += 1;
    events.push(Event::Dropped { unit: id, weapon, at });
}

/// Takes an item if it is still there. A second weapon of one kind adds its charges to the first.
pub fn pick_up(book: &Rulebook, state: &mut State, id: UnitId, item: ItemId, events: &mut Vec<Event>) {
    let scene = state.scene(book);
    let place = match scene.can_pick_up(id, item) {
        Ok(place) if scene.is_outreached(id, &state.items[place]) => {
            return events.push(Event::Refused { unit: id, reason: Refusal::NothingToPickUp });
        }
        Ok(place) => place,
        Err(reason) => return events.push(Event::Refused { unit: id, reason }),
    };
    let Item { weapon, charges, .. } = state.items.remove(place);
    let (body, unit) = state.both_mut(id);
    let forms = 1 << body.form.0;
    match unit.weapons.iter_mut().find(|slot| slot.weapon == weapon) {
        Some(slot) => (slot.charges, slot.forms) = (slot.charges.saturating_add(charges), slot.forms | forms),
        None => unit.weapons.push(Slot { weapon, forms, charges }),
    }
    if !book.defs[weapon].attacks.is_empty() {
        body.wielded = Some(weapon);
    }
    events.push(Event::PickedUp { unit: id, weapon });
}

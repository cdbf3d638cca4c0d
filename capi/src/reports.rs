//! What the game tells its battle.

use std::ffi::c_char;

use skirmish_ai::Order;
use skirmish_battle::HostError;
use skirmish_sim::{AttackId, Posture, UnitId};

use crate::{
    battle::decode,
    handles::SkirmishBattle,
    pointers::{output, text},
    status::SkirmishStatus,
    types::{SKIRMISH_NONE, SkirmishVec2},
};

/// What a unit is told in place of its brain, or what a driven one has done.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum SkirmishOrder {
    /// Gives it back to its brain.
    Think = 0,
    Stop = 1,
    /// Find a way to `at`.
    MoveTo = 2,
    /// Keep facing `at`.
    Face = 3,
    Parry = 4,
    RaiseGuard = 5,
    LowerGuard = 6,
    Stand = 7,
    Crouch = 8,
    GoProne = 9,
}

fn attack_id(id: u32) -> Result<AttackId, HostError> {
    id.try_into()
        .map(AttackId)
        .map_err(|_| HostError::NoSuchName(format!("the world has no attack number {id}")))
}

/// Adds a unit to one of the world's teams. `who` is a creature, or the `name` of a line in that team's `spawn` list.
/// Facings are in degrees counter-clockwise from +x.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skirmish_add(
    battle: SkirmishBattle,
    team: *const c_char,
    who: *const c_char,
    at: SkirmishVec2,
    facing: f32,
    unit: *mut u32,
) -> SkirmishStatus {
    battle.call(|battle| {
        let (team, who, give) = unsafe { (text("team", team)?, text("who", who)?, output("unit", unit)?) };
        give(battle.add(team, who, at.into(), facing)?.0);
        Ok(())
    })
}

/// Takes a unit out of the battle, dead or alive. Its id is never used again.
#[unsafe(no_mangle)]
pub extern "C" fn skirmish_remove(battle: SkirmishBattle, unit: u32) -> SkirmishStatus {
    battle.call(|battle| Ok(battle.remove(UnitId::new(unit))?))
}

/// Says where a body is. One that is not placed is taken to have done as it was told.
#[unsafe(no_mangle)]
pub extern "C" fn skirmish_place(
    battle: SkirmishBattle,
    unit: u32,
    at: SkirmishVec2,
    facing: f32,
) -> SkirmishStatus {
    battle.call(|battle| Ok(battle.place(UnitId::new(unit), at.into(), facing)?))
}

/// Says what health a unit has. At zero or less it dies, for good.
#[unsafe(no_mangle)]
pub extern "C" fn skirmish_set_health(battle: SkirmishBattle, unit: u32, health: f32) -> SkirmishStatus {
    battle.call(|battle| Ok(battle.set_health(UnitId::new(unit), health)?))
}

/// Makes a unit the game's to move, as a player is, or gives it back to its brain.
#[unsafe(no_mangle)]
pub extern "C" fn skirmish_set_driven(battle: SkirmishBattle, unit: u32, driven: bool) -> SkirmishStatus {
    battle.call(|battle| Ok(battle.set_driven(UnitId::new(unit), driven)?))
}

/// Gives a SkirmishOrder. It takes the unit from its brain until SKIRMISH_ORDER_THINK.
#[unsafe(no_mangle)]
pub extern "C" fn skirmish_order(
    battle: SkirmishBattle,
    unit: u32,
    order: u32,
    at: SkirmishVec2,
) -> SkirmishStatus {
    use SkirmishOrder::*;
    battle.call(|battle| {
        let all = [Think, Stop, MoveTo, Face, Parry, RaiseGuard, LowerGuard, Stand, Crouch, GoProne];
        let order = match decode("SkirmishOrder", order, &all)? {
            Think => Order::Think,
            Stop => Order::Stop,
            MoveTo => Order::MoveTo(at.into()),
            Face => Order::Face(at.into()),
            Parry => Order::Parry,
            RaiseGuard => Order::Guard(true),
            LowerGuard => Order::Guard(false),
            Stand => Order::Posture(Posture::Standing),
            Crouch => Order::Posture(Posture::Crouching),
            GoProne => Order::Posture(Posture::Prone),
        };
        Ok(battle.order(UnitId::new(unit), order)?)
    })
}

/// Says that a unit has begun to wind up an attack that it was not told to make, so that others can answer it.
/// With SKIRMISH_NONE for a target, it goes straight ahead.
#[unsafe(no_mangle)]
pub extern "C" fn skirmish_attack(
    battle: SkirmishBattle,
    unit: u32,
    attack: u32,
    target: u32,
) -> SkirmishStatus {
    let target = (target != SKIRMISH_NONE).then_some(UnitId::new(target));
    battle.call(|battle| Ok(battle.attack(UnitId::new(unit), attack_id(attack)?, target)?))
}

/// Says that an attack has hit, and for how much. With SKIRMISH_HITS_HOST, report the victim's new health too.
#[unsafe(no_mangle)]
pub extern "C" fn skirmish_hit(
    battle: SkirmishBattle,
    attacker: u32,
    target: u32,
    attack: u32,
    damage: f32,
) -> SkirmishStatus {
    battle.call(|battle| {
        Ok(battle.hit(UnitId::new(attacker), UnitId::new(target), attack_id(attack)?, damage)?)
    })
}

/// Opens or closes one of the world's `arena.doors`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skirmish_set_door(
    battle: SkirmishBattle,
    door: *const c_char,
    open: bool,
) -> SkirmishStatus {
    battle.call(|battle| Ok(battle.set_door(unsafe { text("door", door) }?, open)?))
}

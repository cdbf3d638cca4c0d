//! A battle's life, and what it tells the game.

use std::ffi::c_char;

use skirmish_battle::{Carried, Hits, HostError, HostedBattle, Setup};
use skirmish_sim::{UnitId, Vec2};

use crate::{
    events::SkirmishEvent,
    handles::{BATTLES, SkirmishBattle, SkirmishWorld},
    pointers::{fill, items, output, text},
    status::{Failure, SkirmishStatus, edge},
    types::{SkirmishCommand, SkirmishUnit, SkirmishVec2},
};

/// Who says what an attack hits.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum SkirmishHits {
    /// The world's rules do, and keep each unit's health.
    Resolver = 0,
    /// The game does. Attacks touch nobody until it reports a hit, and only it changes health.
    Host = 1,
}

#[repr(C)]
pub struct SkirmishWall {
    /// Its outline, in order.
    pub corners: *const SkirmishVec2,
    pub corner_count: usize,
    /// Metres, for cover that can be seen and shot over. Zero is a wall of full height.
    pub height: f32,
}

/// All zeros is the world's own arena, and hits by its rules.
#[repr(C)]
pub struct SkirmishSetup {
    pub seed: u64,
    /// A SkirmishHits.
    pub hits: u32,
    /// The ground reaches from the origin to this corner.
    pub size: SkirmishVec2,
    /// They are added to the world's own.
    pub walls: *const SkirmishWall,
    pub wall_count: usize,
}

/// What an id is that of.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum SkirmishName {
    Unit = 0,
    /// The option that the brain of the unit with this id has chosen, or nothing.
    Option = 1,
    /// The state that it is in, or nothing.
    State = 2,
    Team = 3,
    Creature = 4,
    Weapon = 5,
    /// Without its weapon's.
    Attack = 6,
    Status = 7,
    Signal = 8,
    Door = 9,
}

/// C can put any number in an enum, so each comes as a number. `all` are in the order of their codes.
pub fn decode<T: Copy>(what: &str, code: u32, all: &[T]) -> Result<T, Failure> {
    all.get(code as usize)
        .copied()
        .ok_or_else(|| Failure(SkirmishStatus::BadValue, format!("{code} is no {what}")))
}

/// Makes a battle with no units yet, which never ends. `setup` may be NULL, which is as all zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skirmish_battle_new(
    world: SkirmishWorld,
    setup: *const SkirmishSetup,
    battle: *mut SkirmishBattle,
) -> SkirmishStatus {
    edge(|| {
        let (give, mut made) = (unsafe { output("battle", battle) }?, Setup::default());
        if let [setup] = unsafe { items("setup", setup, usize::from(!setup.is_null())) }? {
            let hits =
                match decode("SkirmishHits", setup.hits, &[SkirmishHits::Resolver, SkirmishHits::Host])? {
                    SkirmishHits::Resolver => Hits::Resolver,
                    SkirmishHits::Host => Hits::Host,
                };
            made = made.seed(setup.seed).hits(hits);
            if Vec2::from(setup.size) != Vec2::ZERO {
                made = made.size(setup.size.into());
            }
            for (corners, height) in unsafe { read_walls(setup.walls, setup.wall_count) }? {
                made = made.wall(&corners, height);
            }
        }
        give(SkirmishBattle { opaque: BATTLES.insert(HostedBattle::new(&world.get()?, made)?) });
        Ok(())
    })
}

/// Corners, and a height.
type Wall = (Vec<Vec2>, Option<f32>);

unsafe fn read_walls(walls: *const SkirmishWall, count: usize) -> Result<Vec<Wall>, Failure> {
    let read = |wall: &SkirmishWall| {
        let corners = unsafe { items("corners", wall.corners, wall.corner_count) }?;
        Ok((corners.iter().map(|&corner| corner.into()).collect(), Some(wall.height).filter(|&it| it != 0.0)))
    };
    unsafe { items("walls", walls, count) }?.iter().map(read).collect()
}

/// Replaces the game's walls. It costs as much as a reload, so it is not for every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skirmish_set_walls(
    battle: SkirmishBattle,
    walls: *const SkirmishWall,
    count: usize,
) -> SkirmishStatus {
    battle.call(|battle| {
        let walls = unsafe { read_walls(walls, count) }?;
        Ok(battle.set_walls(walls.iter().map(|(corners, height)| (&corners[..], *height)))?)
    })
}

/// It ends any trace that is being written.
#[unsafe(no_mangle)]
pub extern "C" fn skirmish_battle_free(battle: SkirmishBattle) -> SkirmishStatus {
    edge(|| BATTLES.free(battle.opaque))
}

/// Lets from 0 to 5 seconds of the game's time pass. Steps may vary in length.
#[unsafe(no_mangle)]
pub extern "C" fn skirmish_step(battle: SkirmishBattle, seconds: f32) -> SkirmishStatus {
    battle.call(|battle| Ok(battle.step(seconds).map(drop)?))
}

/// What each unit that was on the field is to do in the last step, in order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skirmish_commands(
    battle: SkirmishBattle,
    buffer: *mut SkirmishCommand,
    capacity: usize,
    count: *mut usize,
) -> SkirmishStatus {
    battle.call(|battle| {
        let commands: Vec<_> = battle.commands().iter().map(SkirmishCommand::from).collect();
        unsafe { fill(&commands, buffer, capacity, count) }
    })
}

/// What happened in the last step, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skirmish_events(
    battle: SkirmishBattle,
    buffer: *mut SkirmishEvent,
    capacity: usize,
    count: *mut usize,
) -> SkirmishStatus {
    battle.call(|battle| {
        let tick_rate = battle.world().tick_rate();
        let events: Vec<_> =
            battle.events().iter().filter_map(|it| SkirmishEvent::of(it, tick_rate)).collect();
        unsafe { fill(&events, buffer, capacity, count) }
    })
}

/// The units that the game has not removed, the dead included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skirmish_units(
    battle: SkirmishBattle,
    buffer: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> SkirmishStatus {
    battle.call(|battle| unsafe {
        fill(&battle.units().map(|unit| unit.0).collect::<Vec<_>>(), buffer, capacity, count)
    })
}

/// The state of a unit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skirmish_unit(
    battle: SkirmishBattle,
    unit: u32,
    state: *mut SkirmishUnit,
) -> SkirmishStatus {
    battle.call(|battle| {
        let (unit, give) = (UnitId::new(unit), unsafe { output("state", state) }?);
        give(SkirmishUnit::of(battle.unit(unit)?, battle.suspicion(unit)?));
        Ok(())
    })
}

/// The id of a weapon's attack. Look it up again after a reload that is not whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skirmish_find_attack(
    battle: SkirmishBattle,
    weapon: *const c_char,
    attack: *const c_char,
    id: *mut u32,
) -> SkirmishStatus {
    battle.call(|battle| {
        let (weapon, attack, give) =
            unsafe { (text("weapon", weapon)?, text("attack", attack)?, output("id", id)?) };
        give(battle.find_attack(weapon, attack)?.0.into());
        Ok(())
    })
}

/// The name for an id. `kind` is a SkirmishName. The count includes the zero that ends the text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skirmish_name(
    battle: SkirmishBattle,
    kind: u32,
    id: u32,
    buffer: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> SkirmishStatus {
    use SkirmishName::*;
    battle.call(|battle| {
        let (defs, unit, index) = (battle.world().compiled().defs(), UnitId::new(id), id as usize);
        let all = [Unit, Option, State, Team, Creature, Weapon, Attack, Status, Signal, Door];
        let name = match decode("SkirmishName", kind, &all)? {
            Unit => Some(battle.unit_name(unit)?),
            Option => Some(battle.option(unit)?.unwrap_or_default().into()),
            State => Some(battle.state(unit)?.unwrap_or_default().into()),
            Team => defs.teams.get(index).map(|it| it.name.clone()),
            Creature => defs.creatures.get(index).map(|it| it.name.clone()),
            Weapon => defs.weapons.get(index).map(|it| it.name.clone()),
            Attack => defs.attacks.get(index).map(|it| it.name.clone()),
            Status => defs.statuses.get(index).map(|it| it.name.clone()),
            Signal => defs.signals.get(index).cloned(),
            Door => defs.arena.doors.get(index).map(|it| it.name.clone()),
        };
        let name =
            name.ok_or_else(|| HostError::NoSuchName(format!("nothing of that kind has the id {id}")))?;
        unsafe { fill((name + "\0").as_bytes(), buffer.cast(), capacity, count) }
    })
}

/// Goes on under a world that has been loaded again. `whole`, which may be NULL, is set to false if only the units
/// could be carried over, with their ids, places and shares of health.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skirmish_reload(
    battle: SkirmishBattle,
    world: SkirmishWorld,
    whole: *mut bool,
) -> SkirmishStatus {
    battle.call(|battle| unsafe { tell(battle.reload(&world.get()?)?, whole) })
}

/// The battle as bytes, for a saved game. They do not hold the world or the setup.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skirmish_save(
    battle: SkirmishBattle,
    buffer: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> SkirmishStatus {
    battle.call(|battle| unsafe { fill(&battle.save(), buffer, capacity, count) })
}

/// Puts a saved battle in the place of this one. `whole` is as for skirmish_reload.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skirmish_restore(
    battle: SkirmishBattle,
    bytes: *const u8,
    length: usize,
    whole: *mut bool,
) -> SkirmishStatus {
    battle.call(|battle| unsafe { tell(battle.restore(items("bytes", bytes, length)?)?, whole) })
}

unsafe fn tell(carried: Carried, whole: *mut bool) -> Result<(), Failure> {
    unsafe { output("whole", whole) }.into_iter().for_each(|give| give(carried == Carried::Whole));
    Ok(())
}

/// Starts to write a trace, which `skirmish view --follow` shows as it grows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn skirmish_record(battle: SkirmishBattle, path: *const c_char) -> SkirmishStatus {
    battle.call(|battle| Ok(battle.record(unsafe { text("path", path) }?)?))
}

/// Ends the trace, and fails if any of it could not be written.
#[unsafe(no_mangle)]
pub extern "C" fn skirmish_finish_recording(battle: SkirmishBattle) -> SkirmishStatus {
    battle.call(|battle| Ok(battle.finish_recording()?))
}

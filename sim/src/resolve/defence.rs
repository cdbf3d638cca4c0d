//! Stage 2: parries and guards.

use glam::Vec2;

use super::{Contact, Strike};
use crate::{
    Event,
    defs::{Attack, Parry},
    geometry::Shape,
    ids::*,
    ledger::{Change, Ledger},
    state::Scene,
    unit::Activity,
};

/// Lets every open parry try to catch a sweep. A sweep that is caught touches nobody.
pub fn parry_sweep(scene: Scene, strike: &Strike, ledger: &mut Ledger) -> bool {
    if !strike.attack.parryable {
        return false;
    }
    let side = scene.body(strike.attacker).side;
    let extent = scene.book.reach(strike.id).extent + scene.book.widest_parry;
    // Of several who could catch it, the nearest does.
    let mut catcher: Option<(f32, u64, UnitId, &Parry)> = None;
    scene.state.grid.within(strike.pose.at, extent, |entry, squared| {
        let Some(parry) = open_parry(scene, entry.unit, strike.origin).filter(|_| entry.side != side) else {
            return;
        };
        let (body, key) = (scene.body(entry.unit), scene.unit(entry.unit).key);
        let arc = Shape::Sector { radius: parry.radius, angle: parry.angle };
        if catcher.is_none_or(|best| (squared, key) < (best.0, best.1))
            && strike.overlaps(arc, body.pose(), scene.rules().hit_epsilon)
            && scene.sweep_blocker(strike.pose.at, body.position, [body.height; 2]).is_none()
        {
            catcher = Some((squared, key, entry.unit, parry));
        }
    });
    let Some((_, _, defender, parry)) = catcher else { return false };
    let at = scene.body(defender).position.midpoint(strike.origin);
    catch(scene, defender, parry, strike.attacker, strike.id, at, ledger);
    ledger.alarms.push((defender, strike.attacker));
    ledger.request(strike.attacker, Change::Parried { stagger: parry.stagger });
    true
}

/// Whether the target stops a contact with its guard or, for a shot that allows it, its parry.
#[inline]
pub fn blocks(scene: Scene, contact: &Contact, attack: &Attack, ledger: &mut Ledger) -> bool {
    let Contact { attacker, target, at, .. } = *contact;
    match scene.unit(target).activity {
        Activity::Parrying { .. } if contact.round.is_some() && attack.parryable => {
            let parry = open_parry(scene, target, contact.origin);
            parry.map(|parry| catch(scene, target, parry, attacker, contact.attack, at, ledger)).is_some()
        }
        Activity::Guarding => {
            let body = scene.body(target);
            let facing_it = scene
                .guard(target)
                .filter(|guard| guard.angle.holds(body.facing, contact.origin - body.position));
            let Some(guard) = facing_it else { return false };
            let cost =
                guard.stamina * contact.damage * contact.share * scene.unit(attacker).buff(scene.defs());
            let broken = cost > scene.unit(target).stamina;
            ledger.request(target, Change::Drain { resource: crate::defs::Resource::Stamina, amount: cost });
            ledger.events.push(Event::Guarded { unit: target, attacker, attack: contact.attack, at, broken });
            !broken
        }
        Activity::Ready
        | Activity::Attacking(_)
        | Activity::Parrying { .. }
        | Activity::Dashing { .. }
        | Activity::Stunned
        | Activity::Busy(_) => false,
    }
}

/// A unit's parry, if its window is open and `origin` is inside its arc.
fn open_parry<'a>(scene: Scene<'a>, id: UnitId, origin: Vec2) -> Option<&'a Parry> {
    if !matches!(scene.unit(id).activity, Activity::Parrying { .. }) {
        return None;
    }
    let body = scene.body(id);
    scene.parry(id).filter(|parry| parry.angle.holds(body.facing, origin - body.position))
}

fn catch(
    scene: Scene,
    defender: UnitId,
    parry: &Parry,
    attacker: UnitId,
    attack: AttackId,
    at: Vec2,
    ledger: &mut Ledger,
) {
    let perfect = scene.state.tick - scene.unit(defender).since < parry.perfect;
    ledger.request(defender, Change::Caught { perfect, riposte: parry.riposte });
    ledger.events.push(Event::Parried { unit: defender, attacker, attack, perfect, at });
}

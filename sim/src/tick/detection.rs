//! Phase 2: what this tick's attacks touch. Units are only read: every outcome is a request in the ledger.

use super::auras;
use crate::{
    Event,
    clock::Span,
    defs::*,
    field::Cloud,
    ledger::Ledger,
    resolve::{self, Contact, Dice, Resolution, Strike},
    rulebook::Rulebook,
    shooting::{self, Crossing},
    state::{Scene, State, Touch},
    unit::Activity,
};

/// Buffers that keep their room from tick to tick.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    /// With the squared distance from the attacker.
    contacts: Vec<(f32, Contact)>,
    touched: Vec<Touch>,
    crossings: Vec<Crossing>,
}

pub fn run(book: &Rulebook, state: &mut State, dice: Dice, scratch: &mut Scratch, ledger: &mut Ledger) {
    for effects in state.own_effects.chunk_by(|a, b| a.0 == b.0) {
        resolve::own_effects(state.scene(book), effects[0].0, effects.iter().map(|each| each.1), ledger);
    }
    state.own_effects.clear();
    if !ledger.sweeping.is_empty() || !state.touched.is_empty() {
        sweeps(book, state, dice, scratch, ledger);
    }
    if !state.blasts.is_empty() {
        blasts(book, state, dice, scratch, ledger);
    }
    if book.aura_period.is_some_and(|period| (state.tick - 1).is_multiple_of(period)) {
        auras::renew(state.scene(book), ledger);
    }
    if !state.rounds.is_empty() {
        rounds(book, state, dice, scratch, ledger);
    }
}

fn sweeps(book: &Rulebook, state: &mut State, dice: Dice, scratch: &mut Scratch, ledger: &mut Ledger) {
    let scene = state.scene(book);
    scratch.touched.clear();
    for place in 0..ledger.sweeping.len() {
        let attacker = ledger.sweeping[place];
        let unit = scene.unit(attacker);
        let Activity::Attacking(swing) = &unit.activity else { continue };
        let Delivery::Sweep(sweep) = &book.defs[swing.attack].delivery else { continue };
        if sweep.lunge > 0.0 && state.tick > unit.since {
            continue;
        }
        let strike = Strike::of_swing(scene, attacker, swing, sweep);
        if !(ledger.parrying > 0
            && !scene.state.host_judges_hits()
            && resolve::defence::parry_sweep(scene, &strike, ledger))
        {
            land(scene, &strike, (attacker.0, &state.touched), dice, scratch, ledger);
        }
    }
    std::mem::swap(&mut state.touched, &mut scratch.touched);
}

fn blasts(book: &Rulebook, state: &mut State, dice: Dice, scratch: &mut Scratch, ledger: &mut Ledger) {
    let now = state.tick;
    state.blasts.retain(|blast| blast.until > now);
    let scene = state.scene(book);
    scratch.touched.clear();
    for blast in state.blasts.iter().filter(|blast| blast.lands_at <= now) {
        let Delivery::Sweep(sweep) = &book.defs[blast.attack].delivery else { continue };
        land(
            scene,
            &Strike::of_blast(scene, blast, sweep),
            (blast.id, &state.scorched),
            dice,
            scratch,
            ledger,
        );
    }
    state.scorched.clone_from(&scratch.touched);
}

/// Resolves one tick of a swing or a blast. It goes by `number` in the list of what was `touched` on earlier ticks.
#[inline]
fn land(
    scene: Scene,
    strike: &Strike,
    (number, touched): (u32, &[Touch]),
    dice: Dice,
    scratch: &mut Scratch,
    ledger: &mut Ledger,
) {
    let (now, sweep, gap) = (scene.state.tick, strike.sweep, strike.attack.timing.gap);
    // What it touched on earlier ticks stays on its list.
    let first = scratch.touched.len();
    let earlier = &touched[touched.partition_point(|touch| touch.0 < number)..];
    let earlier = earlier.iter().take_while(|touch| touch.0 == number);
    scratch.touched.extend(earlier.filter(|touch| touch.2.nearest() >= strike.since));
    let earlier = first..scratch.touched.len();

    scratch.contacts.clear();
    strike.find_contacts(scene, &mut scratch.contacts);
    scratch.contacts.sort_unstable_by(|a, b| {
        a.0.total_cmp(&b.0).then_with(|| scene.unit(a.1.target).key.cmp(&scene.unit(b.1.target).key))
    });
    let mut room = sweep.max_targets.map_or(usize::MAX, |most| (most as usize).saturating_sub(earlier.len()));
    scratch.contacts.retain(|(_, contact)| {
        let before = scratch.touched[earlier.clone()].binary_search_by_key(&contact.target, |touch| touch.1);
        let before = before.ok().map(|place| &mut scratch.touched[first + place].2);
        let again = |when: Span| sweep.rehit.is_some() && (when + gap).nearest() <= now;
        let due = before.as_ref().map_or(room > 0, |when| again(**when));
        if !due || resolve::obstruction::stops(scene, contact, strike.pose.at, now == strike.since, ledger) {
            return false;
        }
        match before {
            // A hit that comes on time keeps its remainder.
            Some(when) if (*when + gap).nearest() == now => *when = *when + gap,
            Some(when) => *when = Span::whole(now),
            None => {
                room -= 1;
                scratch.touched.push((number, contact.target, Span::whole(now)));
            }
        }
        true
    });
    scratch.touched[first..].sort_unstable();

    let chain = scratch.contacts.len() as u32;
    for (_, contact) in &mut scratch.contacts {
        contact.chain = chain;
        resolve::contact(scene, contact, dice, ledger);
    }
    if now == strike.since && !scene.defs().arena.doors.is_empty() {
        strike.batter_doors(scene, ledger);
    }
}

fn rounds(book: &Rulebook, state: &mut State, dice: Dice, scratch: &mut Scratch, ledger: &mut Ledger) {
    let mut rounds = std::mem::take(&mut state.rounds);
    rounds.retain_mut(|round| {
        let Delivery::Shot(shot) = &book.defs[round.attack].delivery else { return false };
        let scene = state.scene(book);
        let strike = |contact: &Contact, ledger: &mut Ledger| -> Resolution {
            resolve::contact(scene, contact, dice, ledger)
        };
        if shooting::fly(scene, round, shot, &mut scratch.crossings, ledger, strike) {
            return true;
        }
        let (attacker, at) = (round.attacker, round.position());
        ledger.events.push(Event::Landed {
            attacker,
            attack: round.attack,
            round: round.id,
            from: round.origin,
            to: at,
        });
        if let Some(Smoke { radius, duration, level }) = shot.smoke {
            state.clouds.push(Cloud { at, radius, level, until: state.tick.saturating_add(duration) });
            ledger.events.push(Event::Smoke { unit: attacker, at, radius });
        }
        false
    });
    state.rounds = rounds;
}

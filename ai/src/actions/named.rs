//! `use`: making the one attack that an option names. The unit is seen as if it had no other.

use skirmish_sim::intent::{Act, Aim, Face};

use super::{
    abilities::{blast, taunt_enemy},
    footwork::approach,
    melee::strike,
    plan::{Manner, Plan, Planned, on_the_spot},
    ranged::{shoot, throw_smoke},
    support::aid,
};
use crate::{
    inputs::Appraisal, knowledge::Means, movement::Destination, reason::Reason, tactics::attacks::HOLD,
    utility::Target,
};

pub fn use_attack(it: &Appraisal, target: Target, manner: &Manner) -> Planned {
    let me = it.me;
    let attack = me.usable(Means::ATTACK).next().ok_or(Reason::NoUsableAttack)?;
    if manner.place.is_some() {
        let (at, reach) = (manner.place(it, it.enemy_if_any(target))?, me.book.reach(attack).ahead);
        let within = if reach > 0.0 { reach } else { me.body.radius };
        let go = if at.distance(me.here()) > HOLD * within {
            Destination::Place(at)
        } else {
            Destination::Nowhere
        };
        let act = Act::Attack { attack, aim: Aim::Point(at), within, repeat: true };
        return Ok(Plan { go, face: Face::Point(at), act, ..Default::default() });
    }
    match target {
        Target::Nobody => Ok(Plan { act: on_the_spot(attack), ..Plan::waiting(it.enemies) }),
        Target::Ally(_) => {
            let ally = it.person(target);
            if ally.unit == me.id { Err(Reason::NotOnItself) } else { aid(it, ally, attack) }
        }
        Target::Enemy(_) => {
            let enemy = it.enemy(target);
            let attacking = match me.shot_of(attack) {
                Some(shot) if shot.smoke.is_some() => throw_smoke(it, enemy, manner),
                Some(_) => shoot(it, enemy, manner),
                None if me.has(Means::BLAST) => blast(it, enemy, manner),
                None if !me.has(Means::MELEE) => Ok(taunt_enemy(it, enemy, attack)),
                None => strike(it, enemy, manner),
            };
            attacking.or_else(|reason| {
                let nearer_helps =
                    [Reason::Unseen, Reason::OutOfRange, Reason::Hopeless, Reason::WallInTheWay];
                if nearer_helps.contains(&reason) { approach(it, enemy, manner) } else { Err(reason) }
            })
        }
    }
}

//! Every action. A new one is an entry here and its function: the loader, the manual, traces and the viewer all
//! read this table.

use super::{
    abilities,
    declare::{actions, ally, anyone, enemy, itself},
    defend, duties, footwork, idle, melee, named,
    plan::{Manner, Planned},
    ranged, retreat, support,
};
use crate::{
    inputs::Appraisal,
    knowledge::Means,
    reason::Reason,
    utility::{Subject, Target},
};

actions! {
    Own by itself {
        /// Stand still, facing the nearest enemy that it knows of.
        Wait "wait" => idle::wait,
        /// Go to where the enemy started, then search the arena. At the end of a trail, look all round first.
        Advance "advance" at("search") => idle::advance,
        /// Run from the fight, toward safety and allies. A unit that stays clear escapes.
        Disengage "disengage" at("disengage") => retreat::disengage,
        /// Dash out of the way of a wind-up.
        Dodge "dodge" needs(DASH, NoDash) => defend::dodge,
        /// Open a parry window so that it catches a wind-up.
        Parry "parry" needs(PARRY, NoParry) => defend::parry,
        /// Face a wind-up with its guard raised.
        Guard "guard" needs(GUARD, NoGuard) => defend::guard,
        /// Use an attack that affects only itself, such as one that gives armour.
        Brace "brace" needs(BRACE, NoBrace) => defend::brace,
        /// Fetch the best weapon on the ground nearby.
        Loot "loot" needs(HANDS, NoHands) => support::loot,
        /// Replace its most worn plate with a spare.
        SwapPlate "swap_plate" needs(SPARE_PLATES, NoSparePlate) => support::swap_plate,
        /// Walk out of the way of a wind-up, and stay close for the counter. It breaks off a swing of its own for that.
        Slip "slip" => defend::slip,
        /// Break off the attack that it is winding up, and so save its recovery.
        PullBlow "pull_blow" => defend::pull_blow,
        /// Get out of the blasts that it stands in, with a dash if walking is too slow. A brain that has this keeps out of them in all that it does.
        StepOut "step_out" needs(BLASTS_FALL, NoBlasts) at("safe_ground") => abilities::step_out,
        /// Get into reach of the enemy that is on a frailer ally, and taunt it.
        Taunt "taunt" needs(TAUNT, NoTaunt) => abilities::taunt,
        /// Do its spawn's `duty`, or with none go back to where it entered. A brain that has this keeps to its leash in all that it does.
        Duty "duty" => duties::duty,
        /// Go to the door that is in its way, and attack it.
        BreakDoor "break_door" needs(DOORS_BREAK, NoDoorToBreak) => duties::break_door,
        /// Stand and face its option's `place`. With none, turn slowly round.
        Look "look" => duties::look,
    }

    Enemy by enemy {
        /// Close in, and use any attack that is in reach.
        Attack "attack" needs(WEAPON, NoWeapon) => melee::attack,
        /// Close the last steps and attack in melee.
        Strike "strike" needs(MELEE, NoMelee) => melee::strike,
        /// Stand and shoot.
        Shoot "shoot" needs(SHOT, NoShot) => ranged::shoot,
        /// Walk to the enemy, or to where it last was.
        Approach "approach" => footwork::approach,
        /// Dash to the edge of melee reach.
        DashIn "dash_in" needs(DASH, NoDash) => footwork::dash_in,
        /// Walk round the enemy to the best place that allies leave free.
        Flank "flank" needs(MELEE, NoMelee) at("flank") => footwork::flank,
        /// Back out of the enemy's reach, facing it.
        StepBack "step_back" => retreat::step_back,
        /// Stand and face the enemy.
        Hold "hold" => idle::hold,
        /// Run to put ground between itself and the enemy, without leaving the fight.
        Kite "kite" at("kite") => retreat::kite,
        /// Move to where no ally or cover is in its line of fire.
        Reposition "reposition" needs(SHOT, NoShot) at("reposition") => footwork::reposition,
        /// Go behind cover that it can shoot over.
        TakeCover "take_cover" needs(SHOT, NoShot) at("take_cover") => footwork::take_cover,
        /// Crouch, if it can still shoot from there, and stay so until it moves.
        Crouch "crouch" needs(SHOT, NoShot) => ranged::crouch,
        /// Lie down, if it can still shoot from there, and stay so until it moves.
        GoProne "go_prone" needs(SHOT, NoShot) => ranged::go_prone,
        /// Keep a shot wound up for the moment that an enemy comes into view and range.
        Overwatch "overwatch" needs(SHOT, NoShot) => ranged::overwatch,
        /// Keep the enemy's head down with a shot that suppresses.
        Suppress "suppress" needs(SUPPRESS, NoSuppression) => ranged::suppress,
        /// Shoot at where a concealed enemy last was.
        BlindFire "blind_fire" needs(SHOT, NoShot) => ranged::blind_fire,
        /// Put smoke between itself and the enemy.
        ThrowSmoke "throw_smoke" needs(SMOKE, NoSmoke) => ranged::throw_smoke,
        /// Tell allies about the enemy's weakest plate.
        CallOut "call_out" needs(KEEN_EYE, NoEyeForPlates) => support::call_out,
        /// Get the enemy between itself and a pit, and use the attack that pushes hardest.
        Shove "shove" needs(SHOVE, NoShove) at("shove") => melee::shove,
        /// Take the form that suits the enemies at hand best.
        SwitchForm "switch_form" needs(FORMS, NoOtherForm) => support::switch_form,
        /// Stand its ground, and start a melee attack as the enemy comes into reach.
        Receive "receive" needs(MELEE, NoMelee) => melee::receive,
        /// Keep moving round the enemy, so that the blows that it and others are likely to start will miss.
        Circle "circle" => defend::circle,
        /// Walk into range over open ground, and shoot the moment that it is there.
        OpenFire "open_fire" needs(SHOT, NoShot) => ranged::open_fire,
        /// Stand behind those who fight the enemy, as far back as its `rank`.
        GiveWay "give_way" needs(MELEE, NoMelee) => footwork::give_way,
        /// Set a placed attack down where it catches this enemy and as many others as it can, and no ally.
        Blast "blast" needs(BLAST, NoBlast) => abilities::blast,
    }

    Target by anyone {
        /// Walk to the best place of its option's `place`. It ends on arrival.
        Go "go" => footwork::go,
        /// Get into reach and make its option's `attack` once: on an enemy, an ally, itself or its option's `place`.
        Use "use" needs(ATTACK, NoWeapon) => named::use_attack,
    }

    Ally by ally {
        /// Use an attack that heals on an ally, or on itself.
        Heal "heal" needs(HEAL, NoHealing) => support::heal,
        /// Give an ally, or itself, a helpful status that it lacks, cleanse it of a harmful one, or summon help.
        Buff "buff" needs(SUPPORT, NoAid) => support::buff,
    }
}

impl Action {
    /// The reason that closes it to a unit which has no means for it.
    pub fn lack(self) -> Option<Reason> {
        self.needs().map(|(_, reason)| reason)
    }

    /// Whether what it comes to is an attack, of which its option may name one.
    pub fn attacks(self) -> bool {
        use Action::*;
        [
            Brace, Attack, Strike, Shoot, Crouch, GoProne, Overwatch, Suppress, BlindFire, ThrowSmoke, Shove,
            Use, Heal, Buff, Receive, OpenFire, Blast, Taunt, BreakDoor,
        ]
        .contains(&self)
    }
}

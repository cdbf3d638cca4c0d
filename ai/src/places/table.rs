//! Every place input. A new one is an entry here and nothing else.

use skirmish_sim::Vec2;

use super::{measures::*, site::Site};
use crate::{
    knowledge::{FAR, Of, TINY, Takes},
    tactics::{
        cover::{cover_at, sees_over, standing_muzzle},
        hazards::{STANDING, harm_at},
        pits::{nearest_pit, pushes_from},
        rates::bite,
    },
    utility::Measure,
};

/// What a place input rests on, which decides when a query's answer has to be worked out afresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Basis {
    /// The ground alone.
    Ground,
    /// Where other units are.
    Others,
    /// The option's enemy, which it must therefore have.
    Target,
    /// The option's attack, which it must therefore name, and where other units are.
    Attack,
}

/// Costly inputs are read only for places that can still win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cost {
    Cheap,
    Costly,
}

/// Each entry is an input's help, variant, name, what it takes in `of`, measure, basis, cost and function.
macro_rules! place_inputs {
    ($($(#[doc = $doc:literal])+ $variant:ident $name:literal $(of($takes:ident))? => $measure:ident $basis:ident $cost:ident $function:expr,)*) => {
        /// Something that a unit knows of a place, as a number.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum PlaceInput {
            $($(#[doc = $doc])+ $variant,)*
        }

        impl PlaceInput {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// One or two sentences for the manual.
            pub fn doc(self) -> &'static str {
                [$(concat!($($doc),+)),*][self as usize].trim_start()
            }

            pub fn measure(self) -> Measure {
                [$(Measure::$measure),*][self as usize]
            }

            pub fn takes(self) -> Option<Takes> {
                [$(None$(.or(Some(Takes::$takes)))?),*][self as usize]
            }

            fn nature(self) -> (Basis, Cost) {
                [$((Basis::$basis, Cost::$cost)),*][self as usize]
            }

            #[inline(always)]
            pub(super) fn read(self, site: &Site, at: Vec2, of: Of) -> f32 {
                #[inline(always)]
                fn apply<T: Into<f32>>(site: &Site, at: Vec2, of: Of, read: impl Fn(&Site, Vec2, Of) -> T) -> f32 {
                    read(site, at, of).into()
                }
                // A function each, or the cheapest would pay for the stack frame of the dearest.
                let read: fn(&Site, Vec2, Of) -> f32 = match self {
                    $(Self::$variant => |site, at, of| apply(site, at, of, $function),)*
                };
                read(site, at, of)
            }
        }
    };
}

impl PlaceInput {
    pub fn needs_target(self) -> bool {
        self.nature().0 == Basis::Target
    }

    /// Whether it comes down to 0 just by walking to the place.
    pub fn dwindles(self) -> bool {
        [Self::Away, Self::TravelTime, Self::GroundGained, Self::Arc].contains(&self)
    }

    pub fn needs_attack(self) -> bool {
        self.nature().0 == Basis::Attack
    }

    pub(super) fn is_restless(self) -> bool {
        self.nature().0 != Basis::Ground
    }

    pub(super) fn is_costly(self) -> bool {
        self.nature().1 == Cost::Costly
    }
}

place_inputs! {
    /// How far the place is from the unit, in a straight line.
    Away "away" => Metres Ground Cheap |site, at, _| at.distance(site.me.here()),
    /// How long the walk there would take; 1000 if there is no way.
    TravelTime "travel_time" => Seconds Ground Costly |site, at, _| journey(site, at, false).map_or(FAR, |way| way.seconds),
    /// The damage that it expects on the walk there. A second in an enemy's view counts as one point more.
    TravelDanger "travel_danger" => Number Others Costly |site, at, _| journey(site, at, true).map_or(FAR, |way| way.harm),
    /// `travel_danger` as a share of the health that it has left.
    TravelRisk "travel_risk" => Share Others Costly
        |site, at, _| journey(site, at, true).map_or(FAR, |way| way.harm / site.me.body.health.max(TINY)),
    /// How near the shortest way there passes an enemy: 1 keeps out of its reach, and 0 goes through it.
    Clearance "clearance" => Share Others Costly |site, at, _| clearance(site.around, site.around.enemies, at),
    /// From the place to the target.
    Distance "distance" => Metres Target Cheap |site, at, _| target(site).position.distance(at),
    /// From the place to the point, area or unit in `of`; 1000 if it does not know where that unit is.
    DistanceTo "distance_to" of(Landmark) => Metres Others Cheap
        |site, at, of| site.around.locate(of.landmark()).map_or(FAR, |ground| ground.nearest(at).distance(at)),
    /// From the place to the nearest enemy that it knows of; 1000 with none.
    NearestEnemy "nearest_enemy" => Metres Others Cheap |site, at, _| nearest_enemy(site.around.enemies, at),
    /// How much further the place is from the nearest enemy than the unit is now.
    GroundGained "ground_gained" => Metres Others Cheap
        |site, at, _| nearest_enemy(site.around.enemies, at) - site.around.enemies.first().map_or(FAR, |enemy| enemy.distance),
    /// From the place to the nearest ally that it sees or hears; 1000 with none.
    NearestAlly "nearest_ally" => Metres Others Cheap
        |site, at, _| site.around.allies.all().iter().map(|ally| ally.position.distance(at)).fold(FAR, f32::min),
    /// From the place to where the nearest enemies started.
    EnemyStart "enemy_start" => Metres Ground Cheap |site, at, _| site.around.navigator.atlas.enemy_start(site.me.body.side, at).map_or(FAR, |start| start.0.min(FAR)),
    /// 1 if it could shoot the target from there, standing, with neither a wall nor an ally in the way.
    LineOfFire "line_of_fire" => Flag Target Costly |site, at, _| has_line_of_fire(site, target(site), at),
    /// 1 if the ground runs straight from there to the target, with no wall or pit between.
    OpenGround "open_ground" => Flag Target Costly |site, at, _| site.me.ground().is_open(at, target(site).position, TINY),
    /// The share of its height that cover would hide there, from the target or else the nearest enemy.
    Cover "cover" => Share Others Costly |site, at, _| site.enemy.map_or(0.0, |enemy| cover_at(site.me, enemy, at, site.height)),
    /// How many of the enemies that it knows of could hit it there.
    Exposure "exposure" => Number Others Costly |site, at, _| site.danger().exposure(at, site.height),
    /// The damage a second that it expects there.
    Danger "danger" => Number Others Costly |site, at, _| site.danger().at(at, site.height),
    /// `danger` as a share of the health that it has left.
    Risk "risk" => Share Others Costly |site, at, _| site.danger().at(at, site.height) / site.me.body.health.max(TINY),
    /// The degrees between the target's facing and the place: 0 in front of it, 180 behind.
    FlankAngle "flank_angle" => Number Target Cheap |site, at, _| flank_angle(target(site), at),
    /// The degrees that it would have to go round the target to get there.
    Arc "arc" => Number Target Cheap |site, at, _| arc(target(site), at),
    /// What it would do to the target from that side, as a share of what it would from the best.
    Bite "bite" => Share Target Costly |site, at, _| bite(site.me, target(site), at),
    /// 1 if it could shoot over or past all that lies between there and the target, however far that is.
    Overlooks "overlooks" => Flag Target Costly |site, at, _| sees_over(site.me, target(site), at, standing_muzzle(site.me)),
    /// From the place to the nearest pit; 1000 with none.
    NearestPit "nearest_pit" => Metres Ground Cheap
        |site, at, _| nearest_pit(site.me, at),
    /// How far the place is beyond the melee reach of the enemy that it is least far beyond; below 0 within it.
    Margin "margin" => Metres Others Cheap |site, at, _| margin(site.me, site.around.enemies, at),
    /// How many enemies of the nearest one's size could reach it there at once.
    Frontage "frontage" => Number Others Costly |site, at, _| frontage(site, at),
    /// 1 where an ally stands or is going, down to 0 where there is room for both to swing.
    Crowding "crowding" => Share Others Cheap |site, at, _| crowding(site.me, site.taken(), at),
    /// 1 on the line of an ally's fire, down to 0 a couple of metres aside. It is 0.7 or more across such a line.
    InAllysFire "in_allys_fire" => Share Others Cheap |site, at, _| in_allys_fire(site.me, site.taken(), at),
    /// How squarely it would stand between the nearest enemy and the unit in `of`, from 0 to 1.
    Screens "screens" of(Landmark) => Share Others Cheap |site, at, of| screen(site, of, |enemy, other| [enemy, at, other]),
    /// How squarely the unit in `of` would stand between the nearest enemy and it, from 0 to 1.
    ScreenedBy "screened_by" of(Landmark) => Share Others Cheap |site, at, of| screen(site, of, |enemy, other| [enemy, other, at]),
    /// How open the ground is onward from there, away from the nearest enemy: 0 in a dead end, 1 in a field.
    WayOut "way_out" => Share Others Costly |site, at, _| way_out(site.me, site.enemy, at),
    /// The time since its side last looked there; 1000 if it never has.
    UnseenFor "unseen_for" => Seconds Ground Cheap |site, at, _| unseen_for(site, at),
    /// The harm of the blasts that it has noticed and that would catch it there, or nearly.
    Blast "blast" => Number Others Cheap |site, at, _| harm_at(site.me, at, STANDING),
    /// The suspicion that it would raise by walking there and staying two seconds, if the enemies that it knows of
    /// went on as they are. At 1 it is spotted.
    NoticeRisk "notice_risk" => Number Others Costly |site, at, _| notice_risk(site, at),
    /// From the place to where its duty wants it; 0 with none.
    OffDuty "off_duty" => Metres Others Cheap |site, at, _| site.around.duty_goal().map_or(0.0, |goal| goal.distance(at)),
    /// From the place to where it last saw, glimpsed or heard something, or was signalled to; 1000 if it never has.
    FromSuspicion "from_suspicion" => Metres Others Cheap
        |site, at, _| super::Anchor::Suspicion.find(site).map_or(FAR, |place| place.distance(at)),
    /// How many of its hardest pushes from there would put the target in a pit; 1000 if none would.
    PitPushes "pit_pushes" => Number Target Cheap |site, at, _| pushes_from(site.me, target(site), at),
    /// How many enemies the option's attack would touch: aimed at the place with `use`, else made from it.
    EnemiesHit "enemies_hit" => Number Attack Cheap
        |site, at, _| touched(site, at, site.around.enemies.iter().map(|enemy| (enemy.position, enemy.form.radius))),
    /// The same for allies.
    AlliesHit "allies_hit" => Number Attack Cheap
        |site, at, _| touched(site, at, site.around.allies.bodies().map(|ally| (ally.position, ally.radius))),
}

//! The terms of each input. A new input does not compile until it has some, or is said to be read directly.

use std::slice;

use skirmish_sim::Vec2;

use super::{Origin, Question, about, figure, terms::*};
use crate::{
    inputs::{
        Input::{self, *},
        formulas::{attackers, best_blast, shot},
    },
    knowledge::{Failure, Means, Role},
    tactics::{
        attacks::Style,
        hazards::{INSIDE, hazards_at},
        pits::{hardest_push, nearest_pit},
        swings::degrees_between,
        taunts::harrier,
    },
    utility::{
        Candidate,
        Measure::{Flag, Metres, Number, Seconds, Share},
    },
};

/// `None` for an input that is read directly.
pub(super) fn parts(ask: Question, input: Input) -> Option<Vec<Origin>> {
    let (it, me) = (ask.it, ask.it.me);
    let (enemy, target) = (|| it.enemy(ask.target), || it.person(ask.target));
    let theirs = |label, measure, value: f32| about(target().unit, label, measure, value);
    let speed = || figure("its speed", Number, me.unit.speed);
    let range = || figure("its longest shot", Metres, me.profile.range);
    let rate = || figure("its own damage a second", Number, me.profile.rate);
    let health = || figure("its own health left", Number, me.body.health);
    let their_health = || theirs("health left", Number, enemy().health(me));
    let blasts = || hazards_at(me, me.here(), INSIDE);
    let sweep = || it.sweep(enemy(), Style::default()).ok();
    let attack_values = || {
        let plans = [("its best shot is worth", shot(it, enemy())), ("its best melee is worth", sweep())];
        plans.map(|(label, plan)| figure(label, Number, plan.map_or(0.0, |plan| plan.value)))
    };
    Some(match input {
        Suppression | Bravery | InCombat | Armed | Routed | WorstPlate | RootedFor | Suspicion | HasDuty
        | HasGoal | HasQuarry | HasStatus | SinceHurt | SinceChoice | SinceState | SinceSignal
        | SinceOption | Fruitless | InVain | OffDuty | LootDistance | DistanceTo | TargetHasStatus
        | Distance | IsCurrent | Visible | Staleness | TargetRanged | TargetRunning | CalledOut | Taunted
        | Custom(_) => return None,

        Health => left_of(me.body.health, me.body.max_health),
        Stamina => left_of(me.unit.stamina, me.creature.stamina),
        Mana => left_of(me.unit.mana, me.creature.mana),
        Charges => charges(me),
        HasShot => [
            ("carries a ranged weapon", Means::SHOT),
            ("has a placed attack", Means::BLAST),
            ("has a melee attack", Means::MELEE),
        ]
        .map(|(label, means)| figure(label, Flag, me.has(means)))
        .into(),
        CanAttack => {
            let usable =
                figure("attacks that it can pay for", Number, me.usable(Means::WEAPON).count() as f32);
            ask.made_of(&[Armed, Stamina, Mana, Charges], [usable])
        }
        Enemies => enemies_that(it, |_| true),
        Allies => {
            it.allies.all().iter().map(|ally| about(ally.unit(), "away", Metres, ally.distance)).collect()
        }
        Attackers => enemies_that(it, |enemy| attackers(me, slice::from_ref(enemy)) > 0.0),
        NearestEnemy => enemies_that(it, |enemy| enemy.index == 0),
        UnderFire => enemies_that(it, |enemy| enemy.has_in_sights()),
        Outmatched => [menaces(it), ask.made_of(&[Health], supporters(it))].concat(),
        Fear => ask.made_of(&[Outmatched, Bravery], []),
        Outnumbered => ask.made_of(&[Enemies, Allies], []),
        Cornered => ask.made_of(&[Armed, NearestEnemy], pursuit(it)),
        Incoming | ImpactIn => blow(it).into_iter().flatten().chain([health()]).collect(),
        CanPreempt => ask.made_of(&[ImpactIn], riposte(it)),
        LootGain => loot_rate(it).into_iter().chain([rate()]).collect(),
        InDanger => dangers(it),
        AtRisk => ask.made_of(&[InDanger], [health()]),
        AtChoke => {
            let width = it.choke_held(me.here()).map(|width| figure("the gap's width", Metres, width));
            ask.made_of(&[Enemies], width)
        }
        WillMiss => swing(it),
        ShotWindup => {
            let windups = me.usable(Means::SHOT).map(|attack| me.worth(attack).windup);
            windups.map(|windup| figure("a usable shot winds up for", Seconds, windup)).collect()
        }
        InBlast => {
            let harms = blasts().map(|(blast, harm)| about(blast.attacker, "placed harm of", Number, harm));
            harms.chain([health()]).collect()
        }
        BlastIn => {
            let left = |lands_at: u32| me.seconds(lands_at.saturating_sub(me.now + 1));
            blasts().map(|(it, _)| about(it.attacker, "strikes in", Seconds, left(it.lands_at))).collect()
        }
        DoorGain => it.memory.barrier().map_or_else(Vec::new, |barrier| {
            let away = figure("to the door", Metres, barrier.threshold.distance(me.here()));
            vec![away, figure("it is the only way", Flag, barrier.is_only_way)]
        }),
        TauntGain => {
            let harrier = harrier(me, it.enemies, it.allies);
            let harrier = harrier.map(|(enemy, _)| about(enemy.unit, "is on an ally", Flag, true));
            let allies = each_ally(it, "health left", Number, |ally| ally.health);
            harrier.into_iter().chain(allies).chain([health()]).collect()
        }
        ReadyIn => costs(me, it.names.attacks(ask.of.attack())),

        TargetHealth => {
            let most = full_health(it, ask.target);
            left_of(target().health_share * most, most)
        }
        TurnTime => vec![
            figure("degrees to turn", Number, degrees_between(target().direction, me.body.facing)),
            figure("its degrees a second", Number, me.form.turn_rate),
        ],
        Priority => {
            let rivals = ask.priorities.iter().enumerate();
            let shown = rivals.filter(|(rank, rival)| *rank == 0 || rival.0 == target().unit);
            shown.map(|(_, &(unit, priority))| about(unit, "has priority", Number, priority)).collect()
        }
        Band => {
            let [close, mid] = me.bands();
            let ends =
                [figure("the close band ends", Metres, close), figure("the mid band ends", Metres, mid)];
            ask.made_of(&[Distance], [theirs("radius", Metres, enemy().form.radius)].into_iter().chain(ends))
        }
        Gap => {
            let reach = enemy().distance - enemy().gap(me);
            ask.made_of(&[Distance], [figure("its reach, to that one's centre", Metres, reach)])
        }
        ReachTime => ask.made_of(&[Gap], [range(), speed()]),
        KeptInReach => ask.made_of(&[IsCurrent, Gap], [range()]),
        Evasive => ask.made_of(&[TargetRanged, Closing], []),
        ContactTime => ask.made_of(&[Distance], approach(me, enemy())),
        ShotMargin => ask.made_of(&[ContactTime, Staleness, ShotWindup], []),
        Closing => {
            let velocity = enemy().body().map(|body| body.velocity).filter(|it| it.length_squared() > 0.0);
            let aside = velocity.map(|it| degrees_between(it.normalize(), -enemy().direction));
            let pace = theirs("moves at", Number, velocity.map_or(0.0, |it| it.length()));
            let aside = aside.map(|degrees| theirs("degrees off the way to it", Number, degrees));
            ask.made_of(&[Visible], [pace].into_iter().chain(aside))
        }
        SpeedRatio => vec![speed(), theirs("speed", Number, enemy().form.speed)],
        Threat => vec![theirs("damage a second", Number, enemy().profile.rate), rate()],
        KillTime => vec![their_health(), figure("its best damage a second", Number, it.best_rate(enemy()))],
        FacesMe => ask.made_of(&[Visible], bearing(enemy())),
        Faced => {
            let off =
                |at: Vec2| degrees_between(enemy().facing, (at - enemy().position).normalize_or(Vec2::X));
            let allies = each_ally(it, "degrees off its facing", Number, |ally| off(ally.position));
            ask.made_of(&[FacesMe], bearing(enemy()).into_iter().chain(allies))
        }
        Focus => claimants(it, enemy(), |_| true),
        Shooters => claimants(it, enemy(), |claim| claim.role == Role::Shooting),
        Engaged => claimants(it, enemy(), |claim| claim.role == Role::Melee && was_first(it, claim)),
        Rank => ask.made_of(&[Gap], claimants(it, enemy(), |claim| claim.role != Role::Shooting)),
        Doomed => {
            let damage = figure("damage lined up by allies", Number, it.engagement(enemy()).damage);
            vec![damage, their_health()]
        }
        Hampered => {
            let has_turn = figure("there is a turn for it", Flag, it.may_engage(enemy()));
            ask.made_of(&[Gap, Allies], [has_turn, figure("it has a clear swing", Flag, sweep().is_some())])
        }
        Lead => ask.made_of(&[Distance], comers(it, enemy())),
        Assaulting => comers(it, enemy()),
        Trailing => {
            let away =
                each_ally(it, "from that enemy", Metres, |ally| ally.position.distance(enemy().position));
            ask.made_of(&[Distance], away)
        }
        HitChance => ask.made_of(&[Visible, Distance], [range()].into_iter().chain(spread(it, enemy()))),
        ShotShare => attack_values().into(),
        BlastShare => {
            let value = best_blast(it, enemy()).map_or(0.0, |blast| blast.value);
            [figure("its best placed attack is worth", Number, value)]
                .into_iter()
                .chain(attack_values())
                .collect()
        }
        BlastCatch => best_blast(it, enemy()).map_or_else(Vec::new, |blast| {
            let misses = it.enemies.iter().map(|each| (each.unit, each.position.distance(blast.at)));
            misses.map(|(unit, metres)| about(unit, "from where it aims", Metres, metres)).collect()
        }),
        ExpectedDamage => {
            let listed = shot(it, enemy()).or(sweep()).map(|plan| me.worth(plan.attack).damage);
            let listed = listed.map(|damage| figure("that attack's own damage", Number, damage));
            listed.into_iter().chain(protection(me, enemy())).collect()
        }
        Bite => {
            let best = figure("its best damage a second", Number, it.best_rate(enemy()));
            [best].into_iter().chain(protection(me, enemy())).collect()
        }
        FormGain => {
            let others = figure("other forms that it has", Number, me.creature.forms.len() as f32 - 1.0);
            ask.made_of(&[Distance, Enemies], [others, rate()])
        }
        FlankGain => flanks(it, enemy()),
        Cover => {
            let hidden = Cover.read(it, Candidate::unranked(ask.target), ask.of) * me.body.height;
            vec![figure("hidden up to", Metres, hidden), figure("its height", Metres, me.body.height)]
        }
        CoverTime => {
            let place = it.place(it.sitings.cover, Some(enemy()));
            let walk = place.map(|at| figure("to that place", Metres, at.distance(me.here())));
            walk.into_iter().chain([speed()]).collect()
        }
        Concealment => {
            let there = me.concealment(enemy().position) as u8;
            ask.made_of(&[Visible], [figure("on the way to where it was last known", Number, there)])
        }
        WeakPlate => {
            let left = enemy().weak_plate.map(|(_, left)| theirs("that plate has left", Share, left));
            ask.made_of(&[CalledOut], left)
        }
        PitPushes | PitDistance => vec![
            theirs("from the nearest pit", Metres, nearest_pit(me, enemy().position)),
            figure("its hardest usable push", Metres, hardest_push(me, enemy()).map_or(0.0, |push| push.1)),
        ],
        Provoked => {
            let share = |unit| it.memory.dealings.grievances.share(unit, |unit| me.is_in_fight(unit));
            let shares = it.enemies.iter().map(|each| about(each.unit, "did", Share, share(each.unit)));
            shares.filter(|part| part.value > 0.0).collect()
        }
        OutOfReach => {
            let has_failed =
                it.memory.failures.is_fresh(Failure::Unreachable(enemy().unit, enemy().position), me);
            let no_way = figure("it has found no way there", Flag, has_failed);
            ask.made_of(&[Distance], [range(), no_way].into_iter().chain(leash(it, enemy())))
        }
        Concern => ask.made_of(&[HasDuty, HasQuarry], leash(it, enemy())),
        Whim => {
            let (least, whim) = (1.0 - me.habits.clumsiness, me.habits.whim(me, enemy().unit));
            vec![figure("its proficiency", Share, least), figure("the dice add", Share, whim - least)]
        }
    })
}

//! Every input. A new one is an entry here, which the loader, the manual and traces read, and its terms in
//! `origins/recipes.rs`. It goes at the end of its group, as `is_original` in the vocabulary relies on the order.

use std::ops::Range;

use skirmish_sim::{greater, lesser};

use super::{
    appraisal::Appraisal,
    declare::{enemy, inputs, itself, itself_of, rank, target, target_of},
    formulas::*,
};
use crate::{
    knowledge::{FAR, Means, Of, TINY, Takes},
    tactics::{
        blows::contact_time,
        cover::{cover_at, hiding_place},
        danger::Danger,
        footing::will_miss,
        gear::better_form,
        hazards::{self, INSIDE, harm_at},
        pits::{fewest_pushes, pit_distance},
        strength::{assaulting, lead, outmatched, ratio},
        taunts::harrier,
    },
    utility::{Candidate, Cost, LANES, Measure, Subject, lanes},
};

inputs! {
    Own by itself {
        /// Its share of its health.
        Health "health" Share |it| it.me.health_share(),
        /// Its share of its stamina.
        Stamina "stamina" Share |it| share(it.me.unit.stamina, it.me.creature.stamina),
        /// Its share of its mana.
        Mana "mana" Share |it| share(it.me.unit.mana, it.me.creature.mana),
        /// The share of charges left in the weapon in hand; 1 if that has none to run out of.
        Charges "charges" Share |it| charges(it.me),
        /// How suppressed it is.
        Suppression "suppression" Share |it| it.me.unit.suppression,
        /// Its creature's bravery.
        Bravery "bravery" Share |it| it.me.creature.bravery,
        /// 0 for a peaceful creature that nothing has provoked.
        InCombat "in_combat" Flag |it| it.me.body.in_combat,
        /// 1 if it carries anything that can hurt an enemy.
        Armed "armed" Flag |it| it.me.has(Means::WEAPON),
        /// 1 if it carries a ranged weapon. A placed attack counts if it has no melee attack.
        HasShot "has_shot" Flag |it| it.me.has(Means::SHOT) || (it.me.has(Means::BLAST) && !it.me.has(Means::MELEE)),
        /// 1 if it can pay for some attack on an enemy now.
        CanAttack "can_attack" Flag @Fair |it| it.me.usable(Means::WEAPON).next().is_some(),
        /// How many enemies it sees, hears or remembers.
        Enemies "enemies" Number |it| it.enemies.len() as f32,
        /// How many allies it sees or hears.
        Allies "allies" Number @Costly |it| it.allies.all().len() as f32,
        /// How many enemies in sight face it and have it in melee reach, or nearly.
        Attackers "attackers" Number @Fair |it| attackers(it.me, it.enemies),
        /// The distance to the nearest enemy that it knows of; 1000 with none.
        NearestEnemy "nearest_enemy" Metres |it| it.enemies.first().map_or(FAR, |enemy| enemy.distance),
        /// The time since it was last hurt; 1000 if it never was.
        SinceHurt "since_hurt" Seconds
            |it| it.me.unit.hurt_at.map_or(FAR, |hurt| it.me.seconds(it.me.now - hurt)),
        /// How long it has kept its present choice.
        SinceChoice "since_choice" Seconds |it| it.me.seconds(it.me.now - it.course.chosen_at),
        /// How many enemies in sight face it with a ranged weapon in range.
        UnderFire "under_fire" Number @Fair
            |it| it.enemies.iter().filter(|enemy| enemy.has_in_sights()).count() as f32,
        /// The enemy's strength over its own. Each side's is the share of health of its foremost unit plus a
        /// quarter of other enemies' or half of allies', and an enemy counts for its kind's `menace`.
        Outmatched "outmatched" Number @Costly |it| outmatched(it.me, it.enemies, it.allies),
        /// `outmatched` × (1 − bravery). At 1 the built-in brains think of running.
        Fear "fear" Number @Costly fear,
        /// 1 from when it first disengages until it has regained a quarter of its health.
        Routed "routed" Flag |it| it.memory.routed_at.is_some(),
        /// 1 if an enemy is upon it and running would not get it clear. It stays 1 for three seconds.
        Cornered "cornered" Flag @Costly is_cornered,
        /// The damage of the first wind-up that it has noticed and stands in the way of, as a share of the
        /// health that it has left.
        Incoming "incoming" Share @Fair incoming,
        /// The time until that blow lands; 1000 with none.
        ImpactIn "impact_in" Seconds @Fair |it| it.blow().map_or(FAR, |blow| it.me.seconds(blow.lands_in)),
        /// 1 if a blow of its own would land first and cancel that one.
        CanPreempt "can_preempt" Flag @Costly can_preempt,
        /// The durability left in its most worn plate.
        WorstPlate "worst_plate" Share @Fair |it| it.me.most_worn_plate().map_or(1.0, |(_, left)| left),
        /// The damage rate of the best weapon on the ground nearby over that of its own best, at most 10.
        LootGain "loot_gain" Number @Fair |it| it.loot().map_or(0.0, |loot| loot.gain),
        /// The distance to that weapon; 1000 with none.
        LootDistance "loot_distance" Metres @Fair
            |it| it.loot().map_or(FAR, |loot| loot.at.distance(it.me.here())),
        /// How long it has been in its present state.
        SinceState "since_state" Seconds |it| it.me.seconds(it.me.now - it.course.entered_at),
        /// The damage a second that it expects where it stands.
        InDanger "in_danger" Number @Costly |it| Danger::new(it.me, it.enemies).at(it.me.here(), it.me.body.height),
        /// `in_danger` as a share of the health that it has left.
        AtRisk "at_risk" Share @Costly |it| Danger::new(it.me, it.enemies).at(it.me.here(), it.me.body.height) / it.me.body.health.max(TINY),
        /// For how long it has known of enemies without hurting one.
        Fruitless "fruitless" Seconds |it| it.me.seconds(it.me.now - it.memory.fruitful_at),
        /// How many enemies it knows of, for each of itself and the allies that it sees or hears.
        Outnumbered "outnumbered" Number @Costly |it| it.enemies.len() as f32 / (1 + it.allies.all().len()) as f32,
        /// 1 if it stands just behind a door or the like, as most of the enemies would come at it.
        AtChoke "at_choke" Flag @Fair |it| it.choke_held(it.me.here()).is_some(),
        /// 1 if the swing that it is winding up is going to touch no enemy.
        WillMiss "will_miss" Flag @Costly |it| will_miss(it.me, it.enemies),
        /// The time until it can walk again, after an attack or a stun.
        RootedFor "rooted_for" Seconds |it| it.me.rooted_for(),
        /// The wind-up of its quickest usable shot; 1000 with none.
        ShotWindup "shot_windup" Seconds @Fair |it| it.me.usable(Means::SHOT).map(|attack| it.me.worth(attack).windup).fold(FAR, lesser),
        /// How near it is to spotting an enemy: 1 with one in sight, and at least a half at a noise. It drains away.
        Suspicion "suspicion" Share |it| it.memory.suspicion.as_ref().map_or(0.0, |suspicion| suspicion.level()),
        /// 1 if its spawn has a `duty`, and there is still something to do for it.
        HasDuty "has_duty" Flag |it| it.errand().is_some_and(|(_, errand)| errand.post.is_some()),
        /// 1 if that duty is to `reach` or `destroy`, which waiting for the enemy does nothing for.
        HasGoal "has_goal" Flag |it| it.errand().is_some_and(|(duty, errand)| duty.has_goal() && errand.post.is_some()),
        /// 1 if that duty is to `destroy`.
        HasQuarry "has_quarry" Flag |it| it.errand().is_some_and(|(duty, errand)| duty.has_quarry() && errand.post.is_some()),
        /// How far it is from where its duty wants it; 0 with none.
        OffDuty "off_duty" Metres |it| it.errand().and_then(|(_, errand)| errand.post).map_or(0.0, |post| post.at.distance(it.me.here())),
        /// The harm of the blasts that it has noticed and stands in, as a share of the health that it has left.
        InBlast "in_blast" Share @Fair |it| lesser(harm_at(it.me, it.me.here(), INSIDE) / it.me.body.health.max(TINY), 1.0),
        /// The time until the first of those strikes; 1000 with none.
        BlastIn "blast_in" Seconds @Fair |it| hazards::lands_in(it.me).unwrap_or(FAR),
        /// The time that breaking the door in its way would save; 1000 if there is no way round, and 0 with no such door.
        DoorGain "door_gain" Seconds |it| it.memory.barrier().map_or(0.0, |barrier| barrier.gain),
        /// How much it would help to draw off an enemy that is on an ally: 1 if that is a healer, and else by how much less health it has.
        TauntGain "taunt_gain" Share @Costly |it| harrier(it.me, it.enemies, it.allies).map_or(0.0, |(_, gain)| gain),
    }

    Own by itself_of {
        /// 1 if it has the status in `of`.
        HasStatus "has_status" (Status) Flag |it, of| has(&it.me.unit.kit.statuses, of),
        /// The time until it can start the attack in `of`, by its cooldown and cost; 1000 if waiting will not do.
        ReadyIn "ready_in" (Attack) Seconds |it, of| ready_in(it.me, it.names.attacks(of.attack())),
        /// The time since it heard an ally raise the signal in `of`; 1000 if it never has.
        SinceSignal "since_signal" (Signal) Seconds
            |it, of| it.memory.signal(Some(of.signal())).map_or(FAR, |heard| it.me.seconds(it.me.now - heard.at)),
        /// The time since the option in `of` ended: 0 while it lasts, and 1000 if it never has.
        SinceOption "since_option" (Option) Seconds
            |it, of| it.course.since(of.option(), it.me.now).map_or(FAR, |ticks| it.me.seconds(ticks)),
        /// How many times it has done the option in `of` since it last hurt an enemy.
        InVain "in_vain" (Option) Number |it, of| f32::from(it.course.tries_in_vain(of.option())),
        /// The distance to the point, area or unit in `of`; 1000 if it does not know where that unit is.
        DistanceTo "distance_to" (Landmark) Metres
            |it, of| it.locate(of.landmark()).map_or(FAR, |ground| ground.nearest(it.me.here()).distance(it.me.here())),
    }

    Target by target_of {
        /// 1 if the target is seen to have the status in `of`.
        TargetHasStatus "target_has_status" (Status) Flag |target, of| has(target.statuses, of),
    }

    Target by target {
        /// From centre to centre.
        Distance "distance" Metres |_, target| target.distance,
        /// The target's share of its health.
        TargetHealth "target_health" Share |_, target| target.health_share,
        /// 1 for the target of its present choice.
        IsCurrent "is_current" Flag |it, target| it.is_current(target.unit),
        /// How long it would take to face the target.
        TurnTime "turn_time" Seconds |it, target| turn_time(it.me, target.direction),
    }

    Enemy by rank {
        /// The enemy's priority over that of the enemy with the highest.
        Priority "priority" Share |priority| priority,
    }

    Enemy by enemy {
        /// 1 if the enemy is in sight.
        Visible "visible" Flag |_, enemy| enemy.sight.is_some(),
        /// The time since it last saw, heard or was told of the enemy.
        Staleness "staleness" Seconds |it, enemy| it.me.seconds(it.me.now - enemy.at),
        /// The range band: 0 within melee reach, 1 up to a dash beyond that, 2 further.
        Band "band" Number |it, enemy| band(it.me, enemy),
        /// How far the enemy is beyond its melee reach; below 0 within it.
        Gap "gap" Metres |it, enemy| enemy.gap(it.me),
        /// How long it would walk to bring the enemy within reach of any of its weapons.
        ReachTime "reach_time" Seconds |it, enemy| reach_time(it.me, enemy),
        /// 1 if the enemy is its present target and within reach of a weapon.
        KeptInReach "kept_in_reach" Flag
            |it, enemy| it.is_current(enemy.unit) && (enemy.distance <= it.me.profile.range || enemy.gap(it.me) <= 0.0),
        /// 1 if the enemy will not come to it: it shoots, or is moving away.
        Evasive "evasive" Flag |_, enemy| is_evasive(enemy),
        /// How soon the enemy could land a melee blow on it; 1000 if never.
        ContactTime "contact_time" Seconds @Fair |it, enemy| contact_time(it.me, enemy),
        /// `contact_time` less the time that its own shot still needs, if the enemy has kept coming while out of sight.
        ShotMargin "shot_margin" Seconds @Fair |it, enemy| shot_margin(it.me, enemy),
        /// The enemy's speed toward it, in metres a second.
        Closing "closing" Number |_, enemy| enemy.closing(),
        /// Its speed over the enemy's, at most 10.
        SpeedRatio "speed_ratio" Number |it, enemy| ratio(it.me.unit.speed, enemy.form.speed),
        /// The enemy's damage rate over its own, at most 10.
        Threat "threat" Number |it, enemy| ratio(enemy.profile.rate, it.me.profile.rate),
        /// How long it would take to kill the enemy alone, from its weakest side.
        KillTime "kill_time" Seconds @Fair |it, enemy| time_for(enemy.health(it.me), it.best_rate(enemy)),
        /// 1 if the enemy looks its way.
        FacesMe "faces_me" Flag |_, enemy| enemy.faces(),
        /// 1 if the enemy has a ranged weapon ready.
        TargetRanged "target_ranged" Flag |_, enemy| enemy.profile.means.any_of(Means::SHOT),
        /// 1 if the enemy is disengaging.
        TargetRunning "target_running" Flag |_, enemy| enemy.body().is_some_and(|body| body.disengaging),
        /// How many allies were fighting the enemy in melee before it.
        Engaged "engaged" Number @Fair |it, enemy| it.engagement(enemy).engaged,
        /// How many allies have the enemy as their target.
        Focus "focus" Number @Fair |it, enemy| it.engagement(enemy).focus,
        /// How many allies are shooting at the enemy.
        Shooters "shooters" Number @Fair |it, enemy| it.engagement(enemy).shooters,
        /// 1 if an ally is in the way of every melee attack that it could make on the enemy.
        Hampered "hampered" Flag @Costly is_hampered,
        /// The damage that allies had lined up before it, as a share of the health that the enemy has left.
        Doomed "doomed" Share @Fair
            |it, enemy| lesser(it.engagement(enemy).damage / greater(enemy.health(it.me), TINY), 1.0),
        /// How much nearer the enemy it is than the allies who are coming up behind it.
        Lead "lead" Metres @Costly |it, enemy| lead(enemy, it.allies),
        /// The chance that a round of its best shot hits the enemy.
        HitChance "hit_chance" Share @Costly |it, enemy| shot(it, enemy).map_or(0.0, |plan| plan.chance.min(1.0)),
        /// The value of its best shot over that of its best shot and best melee attack together.
        ShotShare "shot_share" Share @Costly shot_share,
        /// How much higher the best place of its `flank` query scores than the first, which is straight ahead.
        FlankGain "flank_gain" Share @Costly |it, enemy| it.answer(it.sitings.flank, Some(enemy)).and_then(|answer| answer.gain).unwrap_or(0.0),
        /// The share of its height that cover hides from the enemy.
        Cover "cover" Share @Fair |it, enemy| cover_at(it.me, enemy, it.me.here(), it.me.body.height),
        /// How long it would walk to the best place of its `take_cover` query; 1000 with none near.
        CoverTime "cover_time" Seconds @Costly
            |it, enemy| it.place(it.sitings.cover, Some(enemy)).map_or(FAR, |at| time_for(at.distance(it.me.here()), it.me.unit.speed)),
        /// What is in the way of sight: 0 clear, 1 light, 2 moderate, 3 heavy.
        Concealment "concealment" Number @Fair |it, enemy| hiding_place(it.me, enemy).1 as u8,
        /// How worn the enemy's weakest plate is, if it can judge plates or was told.
        WeakPlate "weak_plate" Share |_, enemy| enemy.weak_plate.map_or(0.0, |(_, left)| 1.0 - left),
        /// 1 if a weak plate of the enemy's was called out in the last ten seconds.
        CalledOut "called_out" Flag |_, enemy| enemy.called_out.is_some(),
        /// How many of its hardest pushes would put the enemy in a pit; 1000 with none near.
        PitPushes "pit_pushes" Number @Costly
            |it, enemy| fewest_pushes(it.me, enemy),
        /// What its best other form would do to the enemies at hand over what this one does, at most 10.
        FormGain "form_gain" Number @Costly
            |it, enemy| better_form(it.me, enemy, it.enemies).map_or(0.0, |(_, gain)| gain),
        /// 1 if the enemy is going for it: it looks more squarely at it than at any ally.
        Faced "faced" Flag @Costly |it, enemy| is_faced(enemy, it.allies),
        /// The enemy's share of the harm lately done to it. Half of what an enemy in sight heals counts too.
        Provoked "provoked" Share @Fair |it, enemy| it.memory.dealings.grievances.share(enemy.unit, |unit| it.me.is_in_fight(unit)),
        /// What it would do to the enemy from this side, as a share of what it would from the best. It is 0 against
        /// one that it cannot hurt at all.
        Bite "bite" Share @Costly |it, enemy| it.bite(enemy),
        /// What the enemy would lose at once to one blow or round of its best attack, from here.
        ExpectedDamage "expected_damage" Number @Costly |it, enemy| shot(it, enemy).or(it.sweep(enemy, Default::default()).ok()).map_or(0.0, |plan| plan.each),
        /// 1 if it has found no way to the enemy, or guards on a leash that is too short, and cannot shoot it from here.
        OutOfReach "unreachable" Flag is_unreachable,
        /// From the enemy to the nearest pit; 1000 with none, or if nothing that it carries would push that enemy a metre.
        PitDistance "pit_distance" Metres @Fair |it, enemy| pit_distance(it.me, enemy),
        /// How much further it is from the enemy than the ally who is nearest that; 0 if it is the nearest itself.
        Trailing "trailing" Metres @Costly
            |it, enemy| enemy.distance - it.allies.all().iter().map(|ally| ally.position.distance(enemy.position)).fold(enemy.distance, lesser),
        /// 0 if there is room for it to fight the enemy beside the allies who are nearer, 1 if it is among the next
        /// as many, and so on.
        Rank "rank" Number @Costly |it, enemy| it.rank(enemy),
        /// How many of the allies that it sees or hears are running at the enemy, or have come to it.
        Assaulting "assaulting" Number @Costly |it, enemy| assaulting(enemy, it.allies),
        /// 1 if the enemy's taunt is on it. A brain that does not read this can choose no other enemy meanwhile.
        Taunted "taunted" Flag |it, enemy| it.me.taunter_of(it.me.id) == Some(enemy.unit),
        /// How much its duty cares about the enemy: most for its quarry or one near what it guards, and 1 with no duty.
        Concern "concern" Share @Fair concern,
        /// The value of its best placed attack over that of this and its best other attack together.
        BlastShare "blast_share" Share @Costly blast_share,
        /// How many enemies that placed attack should catch.
        BlastCatch "blast_catch" Number @Costly |it, enemy| best_blast(it, enemy).map_or(0.0, |blast| f32::from(blast.catch)),
        /// A fancy for the enemy that changes every three seconds. It is at least its brain's `proficiency`.
        Whim "whim" Share |it, enemy| it.me.habits.whim(it.me, enemy.unit),
    }
}

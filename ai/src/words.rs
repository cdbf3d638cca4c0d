//! The inputs and actions that a brain's YAML can name. The reference manual is made from these tables.

/// Whom an input is about, or an action is done to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// The unit itself. Any option may use such an input.
    Own,
    /// An enemy that it sees, hears or remembers.
    Enemy,
    /// An ally that it sees, or itself.
    Ally,
    /// An input only: about the option's enemy or ally, whichever it has.
    Target,
}

/// What an input's number means, for showing it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// From 0 to 1.
    Share,
    /// 0 or 1.
    Flag,
    Metres,
    Seconds,
    Number,
}

macro_rules! words {
    ($(#[$meta:meta])* $list:ident { $($variant:ident $name:literal $subject:ident $doc:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $list {
            $(#[doc = $doc] $variant,)*
            /// One that a host registered: an index in its [`Vocabulary`].
            Custom(u8),
        }

        impl $list {
            pub const BUILT_IN: &[Self] = &[$(Self::$variant),*];

            /// Built-in words first, then custom ones.
            #[inline]
            pub fn index(self) -> usize {
                enum Position { $($variant),* }
                match self {
                    $(Self::$variant => Position::$variant as usize,)*
                    Self::Custom(index) => Self::BUILT_IN.len() + index as usize,
                }
            }

            /// The name, subject and description, or the index of a custom word.
            #[inline]
            const fn entry(self) -> Result<(&'static str, Subject, &'static str), u8> {
                match self {
                    $(Self::$variant => Ok(($name, Subject::$subject, $doc)),)*
                    Self::Custom(index) => Err(index),
                }
            }

            /// One or two sentences for the manual. Empty for a custom word.
            pub fn doc(self) -> &'static str {
                self.entry().map_or("", |entry| entry.2)
            }
        }
    };
}

words! {
    /// Something that a unit knows, as a number.
    Input {
        Health "health" Own "Its share of its health.",
        Stamina "stamina" Own "Its share of its stamina.",
        Mana "mana" Own "Its share of its mana.",
        Charges "charges" Own "The share of charges left in the weapon in hand; 1 if that has none to run out of.",
        Suppression "suppression" Own "How suppressed it is.",
        Bravery "bravery" Own "Its creature's bravery.",
        InCombat "in_combat" Own "0 for a peaceful creature that nothing has provoked.",
        Armed "armed" Own "1 if it carries anything that can hurt an enemy.",
        HasShot "has_shot" Own "1 if it carries a ranged weapon.",
        CanAttack "can_attack" Own "1 if it can pay for some attack on an enemy now.",
        Enemies "enemies" Own "How many enemies it sees, hears or remembers.",
        Allies "allies" Own "How many allies it sees or hears.",
        Attackers "attackers" Own "How many enemies in sight face it and have it in melee reach, or nearly.",
        NearestEnemy "nearest_enemy" Own "The distance to the nearest enemy that it knows of; 1000 with none.",
        SinceHurt "since_hurt" Own "The time since it was last hurt; 1000 if it never was.",
        SinceChoice "since_choice" Own "How long it has kept its present choice.",
        UnderFire "under_fire" Own "How many enemies in sight face it with a ranged weapon in range.",
        Outmatched "outmatched" Own "The enemy's strength over its own. Each side's is the share of health of its foremost unit plus a quarter of other enemies' or half of allies', and an enemy counts for its kind's `menace`.",
        Fear "fear" Own "`outmatched` × (1 − bravery). At 1 the built-in brains think of running.",
        Routed "routed" Own "1 from when it first disengages until it has regained a quarter of its health.",
        Cornered "cornered" Own "1 if an enemy is upon it and running would not get it clear. It stays 1 for three seconds.",
        Incoming "incoming" Own "The damage of the first wind-up that it has noticed and stands in the way of, as a share of the health that it has left.",
        ImpactIn "impact_in" Own "The time until that blow lands; 1000 with none.",
        CanPreempt "can_preempt" Own "1 if a blow of its own would land first and cancel that one.",
        WorstPlate "worst_plate" Own "The durability left in its most worn plate.",
        LootGain "loot_gain" Own "The damage rate of the best weapon on the ground nearby over that of its own best, at most 10.",
        LootDistance "loot_distance" Own "The distance to that weapon; 1000 with none.",
        Distance "distance" Target "From centre to centre.",
        TargetHealth "target_health" Target "The target's share of its health.",
        IsCurrent "is_current" Target "1 for the target of its present choice.",
        TurnTime "turn_time" Target "How long it would take to face the target.",
        Priority "priority" Enemy "The enemy's priority over that of the enemy with the highest.",
        Visible "visible" Enemy "1 if the enemy is in sight.",
        Staleness "staleness" Enemy "The time since it last saw, heard or was told of the enemy.",
        Band "band" Enemy "The range band: 0 within melee reach, 1 up to a dash beyond that, 2 further.",
        Gap "gap" Enemy "How far the enemy is beyond its melee reach; below 0 within it.",
        ReachTime "reach_time" Enemy "How long it would walk to bring the enemy within reach of any of its weapons.",
        KeptInReach "kept_in_reach" Enemy "1 if the enemy is its present target and within reach of a weapon.",
        Evasive "evasive" Enemy "1 if the enemy will not come to it: it shoots, or is moving away.",
        ContactTime "contact_time" Enemy "How soon the enemy could land a melee blow on it; 1000 if never.",
        ShotMargin "shot_margin" Enemy "`contact_time` less the time that its own shot still needs.",
        Closing "closing" Enemy "The enemy's speed toward it, in metres a second.",
        SpeedRatio "speed_ratio" Enemy "Its speed over the enemy's, at most 10.",
        Threat "threat" Enemy "The enemy's damage rate over its own, at most 10.",
        KillTime "kill_time" Enemy "How long it would take to kill the enemy alone.",
        FacesMe "faces_me" Enemy "1 if the enemy looks its way.",
        TargetRanged "target_ranged" Enemy "1 if the enemy has a ranged weapon ready.",
        TargetRunning "target_running" Enemy "1 if the enemy is disengaging.",
        Engaged "engaged" Enemy "How many allies were fighting the enemy in melee before it.",
        Focus "focus" Enemy "How many allies have the enemy as their target.",
        Shooters "shooters" Enemy "How many allies are shooting at the enemy.",
        Hampered "hampered" Enemy "1 if an ally is in the way of every melee attack that it could make on the enemy.",
        Doomed "doomed" Enemy "The damage that allies had lined up before it, as a share of the health that the enemy has left.",
        Lead "lead" Enemy "How much nearer the enemy it is than the allies who are coming up behind it.",
        HitChance "hit_chance" Enemy "The chance that a round of its best shot hits the enemy.",
        ShotShare "shot_share" Enemy "The value of its best shot over that of its best shot and best melee attack together.",
        FlankGain "flank_gain" Enemy "How much better the best place round the enemy is than where it is heading now.",
        Cover "cover" Enemy "The share of its height that cover hides from the enemy.",
        CoverTime "cover_time" Enemy "How long it would walk to the best cover from the enemy; 1000 with none near.",
        Concealment "concealment" Enemy "What is in the way of sight: 0 clear, 1 light, 2 moderate, 3 heavy.",
        WeakPlate "weak_plate" Enemy "How worn the enemy's weakest plate is, if it can judge plates or was told.",
        CalledOut "called_out" Enemy "1 if a weak plate of the enemy's was called out in the last ten seconds.",
        PitPushes "pit_pushes" Enemy "How many of its hardest pushes would put the enemy in a pit; 1000 with none near.",
        FormGain "form_gain" Enemy "What its best other form would do to the enemies at hand over what this one does, at most 10.",
    }
}

words! {
    /// Something that a unit can decide to do.
    Action {
        Wait "wait" Own "Stand still, facing the nearest enemy that it knows of.",
        Advance "advance" Own "Go to where the enemy started, then search the arena. At the end of a trail, look all round first.",
        Disengage "disengage" Own "Run from the fight, toward safety and allies. A unit that stays clear escapes.",
        Dodge "dodge" Own "Dash out of the way of a wind-up.",
        Parry "parry" Own "Open a parry window so that it catches a wind-up.",
        Guard "guard" Own "Face a wind-up with its guard raised.",
        Brace "brace" Own "Use an attack that affects only itself, such as one that gives armour.",
        Loot "loot" Own "Fetch the best weapon on the ground nearby.",
        SwapPlate "swap_plate" Own "Replace its most worn plate with a spare.",
        Attack "attack" Enemy "Close in, and use any attack that is in reach.",
        Strike "strike" Enemy "Close the last steps and attack in melee.",
        Shoot "shoot" Enemy "Stand and shoot.",
        Approach "approach" Enemy "Walk to the enemy, or to where it last was.",
        DashIn "dash_in" Enemy "Dash to the edge of melee reach.",
        Flank "flank" Enemy "Walk round the enemy to the best place that allies leave free.",
        StepBack "step_back" Enemy "Back out of the enemy's reach, facing it.",
        Hold "hold" Enemy "Stand and face the enemy.",
        Kite "kite" Enemy "Run to put ground between itself and the enemy, without leaving the fight.",
        Reposition "reposition" Enemy "Move to where no ally or cover is in its line of fire.",
        TakeCover "take_cover" Enemy "Go behind cover that it can shoot over.",
        Crouch "crouch" Enemy "Crouch, if it can still shoot from there, and stay so until it moves.",
        GoProne "go_prone" Enemy "Lie down, if it can still shoot from there, and stay so until it moves.",
        Overwatch "overwatch" Enemy "Keep a shot wound up for the moment that an enemy comes into view and range.",
        Suppress "suppress" Enemy "Keep the enemy's head down with a shot that suppresses.",
        BlindFire "blind_fire" Enemy "Shoot at where a concealed enemy last was.",
        ThrowSmoke "throw_smoke" Enemy "Put smoke between itself and the enemy.",
        CallOut "call_out" Enemy "Tell allies about the enemy's weakest plate.",
        Shove "shove" Enemy "Get the enemy between itself and a pit, and use the attack that pushes hardest.",
        SwitchForm "switch_form" Enemy "Take the form that suits the enemies at hand best.",
        Heal "heal" Ally "Use an attack that heals on an ally, or on itself.",
    }
}

impl Input {
    pub fn measure(self) -> Measure {
        use Input::*;
        match self {
            Health | Stamina | Mana | Charges | Suppression | Bravery | Incoming | WorstPlate
            | TargetHealth | Priority | Doomed | HitChance | ShotShare | FlankGain | Cover | WeakPlate => {
                Measure::Share
            }
            InCombat | Armed | HasShot | KeptInReach | Evasive | CanAttack | Routed | Cornered
            | CanPreempt | Hampered | IsCurrent | Visible | FacesMe | TargetRanged | TargetRunning
            | CalledOut => Measure::Flag,
            NearestEnemy | LootDistance | Distance | Gap | Lead => Measure::Metres,
            SinceHurt | SinceChoice | ImpactIn | TurnTime | Staleness | ReachTime | ContactTime
            | ShotMargin | KillTime | CoverTime => Measure::Seconds,
            _ => Measure::Number,
        }
    }
}

/// The inputs and actions that a host game adds to the built-in ones.
#[derive(Clone, Debug, Default)]
pub struct Vocabulary {
    #[doc(hidden)]
    pub inputs: Vec<(String, Subject)>,
    #[doc(hidden)]
    pub actions: Vec<(String, Subject)>,
}

#[doc(hidden)]
impl Vocabulary {
    pub fn all_inputs(&self) -> impl Iterator<Item = Input> {
        Input::BUILT_IN.iter().copied().chain((0..self.inputs.len() as u8).map(Input::Custom))
    }

    pub fn all_actions(&self) -> impl Iterator<Item = Action> {
        Action::BUILT_IN.iter().copied().chain((0..self.actions.len() as u8).map(Action::Custom))
    }

    pub fn input_name(&self, input: Input) -> &str {
        input.entry().map_or_else(|custom| self.inputs[custom as usize].0.as_str(), |entry| entry.0)
    }

    pub fn action_name(&self, action: Action) -> &str {
        action.entry().map_or_else(|custom| self.actions[custom as usize].0.as_str(), |entry| entry.0)
    }

    #[inline]
    pub fn input_subject(&self, input: Input) -> Subject {
        input.entry().map_or_else(|custom| self.inputs[custom as usize].1, |entry| entry.1)
    }

    #[inline]
    pub fn action_subject(&self, action: Action) -> Subject {
        action.entry().map_or_else(|custom| self.actions[custom as usize].1, |entry| entry.1)
    }
}

impl Subject {
    /// Whether an option whose action has this subject can use an input about `input`.
    #[doc(hidden)]
    pub fn can_read(self, input: Self) -> bool {
        input == Self::Own || input == self || (input == Self::Target && self != Self::Own)
    }
}

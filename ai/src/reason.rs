//! Why an option cannot be carried out.

macro_rules! reasons {
    ($($variant:ident $text:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Reason {
            $(#[doc = $text] $variant,)*
        }

        impl Reason {
            const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The words for it in traces and reports.
            pub fn text(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }
    };
}

impl Reason {
    /// Those that say that a unit has no means for an option, whatever happens.
    pub fn lacks() -> &'static [Self] {
        &Self::ALL[Self::NoWeapon as usize..=Self::NoSuchAttack as usize]
    }
}

reasons! {
    HostAction "only its host can do this",
    HostInput "it reads an input that only its host can give",
    RuledOut "ruled out by the game",

    // What it lacks for good.
    NoWeapon "has no weapon",
    NoMelee "has no melee attack",
    NoShot "has no shot",
    NoSuppression "has no shot that suppresses",
    NoSmoke "has no smoke",
    NoAid "has no attack for allies or itself",
    NoHealing "has nothing that heals",
    NoBrace "has no attack that affects itself",
    NoParry "has nothing to parry with",
    NoGuard "has nothing to guard with",
    NoShove "has no push, or there is no pit",
    NoDash "cannot dash",
    NoOtherForm "has no other form",
    NoSparePlate "has no spare plate",
    NoEyeForPlates "cannot judge plates",
    NoHands "has no use for a dropped weapon",
    NoBlast "has no placed attack",
    NoTaunt "has no taunt",
    NoBlasts "nobody has a placed attack",
    NoDoorToBreak "no door can be broken",

    NoSuchAttack "does not carry that attack",

    // What it can't do just now.
    AttackCoolingDown "its attack is cooling down",
    Busy "in the middle of something",
    NoUsableAttack "no usable attack",
    NoUsableShot "no usable shot",
    NoUsableShotInRange "no usable shot in range",
    NoUsableSmoke "no usable smoke",
    NoUsableHealing "no usable attack heals that unit",
    NoParryInHand "has nothing to parry with in hand",
    NoGuardInHand "has nothing to guard with in hand",
    DashCoolingDown "its dash is cooling down",
    NoEnergy "not enough energy",
    NoRoomForForm "no room for that form",
    NoPlateToSwap "no spare plate, or no worn one",
    NoGoodToDo "no usable attack would do any good",
    NoLoot "nothing worth taking lies nearby",
    NoWornPlate "sees no worn plate",
    NobodyToDrawOff "no enemy is on a frailer ally",
    NoDoorInTheWay "no door is worth breaking",
    NoDuty "its duty is done",

    // Meeting a blow.
    NothingComing "nothing is coming",
    ShotFollows "a shot follows its target",
    NoDodgeInTime "no dash gets clear in time",
    NoStepInTime "no step gets clear in time",
    NotWindingUp "it is not winding up",
    Unparryable "the attack cannot be parried",
    OutsideArc "the blow comes from outside its arc",
    GuardWouldTire "guarding would leave it no stamina to strike",
    GuardWouldBreak "its guard would break",

    // Getting at the target.
    Unseen "cannot see the target",
    OutOfRange "out of range",
    Hopeless "no chance of a hit",
    WallInTheWay "a wall is in the way",
    AllyInTheWay "an ally is in the way",
    AllyInLineOfFire "an ally is in the line of fire",
    WaitingItsTurn "waiting its turn",
    NoWayThere "there is no way there",
    TooCloseToDash "too close to dash",
    DashBlocked "something is in the way",
    NoPushIntoPit "no way to push it into a pit",
    AlreadyConcealed "already concealed",
    NotOnItself "that attack is for others",

    // Where to stand.
    NoPlace "no place passes its query",
    NoRoom "no room to stand",
    InABlast "a blast covers it",
    BeyondLeash "its leash is too short",
    AlreadyThere "already there",
    NoRoomBehind "no room behind it",
    Jammed "somebody is in the way",
    AlreadyLow "already that low",
    NoShotFromThere "could not shoot from there",
}

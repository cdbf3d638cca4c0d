//! What a unit is equipped for.

/// A set of things that a unit has the means to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Means(u32);

impl Means {
    pub const MELEE: Self = Self(1);
    pub const SHOT: Self = Self(1 << 1);
    pub const SUPPRESS: Self = Self(1 << 2);
    pub const SMOKE: Self = Self(1 << 3);
    pub const HEAL: Self = Self(1 << 4);
    pub const BRACE: Self = Self(1 << 5);
    pub const PARRY: Self = Self(1 << 6);
    pub const GUARD: Self = Self(1 << 7);
    pub const SHOVE: Self = Self(1 << 8);
    pub const DASH: Self = Self(1 << 9);
    pub const FORMS: Self = Self(1 << 10);
    pub const SPARE_PLATES: Self = Self(1 << 11);
    pub const KEEN_EYE: Self = Self(1 << 12);
    pub const HANDS: Self = Self(1 << 13);
    /// An attack for its allies, whatever it does.
    pub const AID: Self = Self(1 << 14);
    /// A placed attack for its enemies.
    pub const BLAST: Self = Self(1 << 15);
    pub const TAUNT: Self = Self(1 << 16);
    /// Its world has a placed attack to step out of, and a door to break.
    pub const BLASTS_FALL: Self = Self(1 << 17);
    pub const DOORS_BREAK: Self = Self(1 << 18);
    /// Any attack at all.
    pub const ATTACK: Self =
        Self(Self::WEAPON.0 | Self::TAUNT.0 | Self::SMOKE.0 | Self::BRACE.0 | Self::AID.0);
    pub const SUPPORT: Self = Self(Self::AID.0 | Self::BRACE.0);
    pub const WEAPON: Self = Self(Self::MELEE.0 | Self::RANGED.0);
    pub const RANGED: Self = Self(Self::SHOT.0 | Self::BLAST.0);

    #[inline]
    pub fn any_of(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn bits(self) -> u32 {
        self.0
    }

    /// What is left of these means with no attacks.
    pub(super) fn without_attacks(self) -> Self {
        Self(self.0 & !(Self::ATTACK.0 | Self::SUPPRESS.0 | Self::HEAL.0 | Self::SHOVE.0))
    }

    pub(super) fn with_if(self, condition: bool, other: Self) -> Self {
        if condition { self.with(other) } else { self }
    }
}

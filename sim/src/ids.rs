//! Typed indices. Names are resolved to these when a world loads.

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident($raw:ty);)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub struct $name(#[doc(hidden)] pub $raw);

        impl $name {
            /// The position in the list that this id indexes.
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }

            #[doc(hidden)]
            #[inline]
            pub fn from_index(index: usize) -> Self {
                debug_assert!(<$raw>::try_from(index).is_ok());
                Self(index as $raw)
            }
        }
    )*};
}

ids! {
    /// One unit of a battle. Ids count from zero in the order of the world's spawns, then go to those who enter
    /// later as they come, and are never reused.
    UnitId(u32);
    /// A team.
    TeamId(u16);
    /// A creature: what units are made from.
    CreatureId(u16);
    /// A creature's `kind`.
    KindId(u16);
    /// One of a creature's forms.
    FormId(u8);
    /// A weapon.
    WeaponId(u16);
    /// An attack of some weapon.
    AttackId(u16);
    /// A status such as poison.
    StatusId(u16);
    /// A damage type.
    DamageTypeId(u16);
    /// A silhouette.
    SilhouetteId(u16);
    /// The name of a body region. Silhouettes that use the same name share the id.
    RegionId(u16);
    /// One of a creature's armour plates.
    PlateId(u8);
    /// A wall or a piece of cover.
    ObstacleId(u32);
    /// A line of a team's `spawn` list, counted across all teams.
    SpawnId(u32);
    /// A weapon that lies on the ground.
    ItemId(u32);
    /// A signal that a brain can raise.
    SignalId(u16);
    /// A door.
    DoorId(u16);
    /// One of a brain's states.
    StateId(u8);
}

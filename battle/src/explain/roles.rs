//! The part that a unit plays in its group, going by the action that it has chosen.

use std::sync::LazyLock;

use skirmish_ai::{Action, Vocabulary};
use skirmish_trace::{Name, NameMap};

/// Brains hand out no roles. These only name what comes of each unit's own choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Front,
    Flank,
    Ranged,
    Support,
    Moving,
    Waiting,
    Duty,
    Retreat,
}

impl Role {
    /// `None` for a host's own action.
    pub fn of(action: Name) -> Option<Self> {
        static ROLES: LazyLock<NameMap<Role>> = LazyLock::new(|| {
            let names = Vocabulary::default();
            names.all_actions().filter_map(|it| Some((Name::new(names.action_name(it)), role(it)?))).collect()
        });
        ROLES.get(&action).copied()
    }
}

fn role(action: Action) -> Option<Role> {
    use Action::*;
    Some(match action {
        Attack | Strike | DashIn | Shove | Receive | Circle | Parry | Guard | Dodge | Slip | PullBlow
        | Brace | Taunt | SwitchForm | StepBack | Use | BreakDoor => Role::Front,
        Flank => Role::Flank,
        Shoot | Kite | Reposition | TakeCover | Crouch | GoProne | Overwatch | BlindFire | OpenFire
        | Blast => Role::Ranged,
        Heal | Buff | Suppress | ThrowSmoke | CallOut => Role::Support,
        Advance | Approach | Go | Loot | StepOut => Role::Moving,
        Wait | Hold | GiveWay | Look | SwapPlate => Role::Waiting,
        Duty => Role::Duty,
        Disengage => Role::Retreat,
        Custom(_) => return None,
    })
}

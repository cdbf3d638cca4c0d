//! Turns the table of actions into the `Action` type, its manual and its planner.

use super::plan::{Manner, Planned};
use crate::{
    inputs::Appraisal,
    knowledge::{Enemy, Person},
    utility::Target,
};

#[inline(always)]
pub fn itself(
    it: &Appraisal,
    _: Target,
    manner: &Manner,
    plan: impl Fn(&Appraisal, &Manner) -> Planned,
) -> Planned {
    plan(it, manner)
}

#[inline(always)]
pub fn enemy(
    it: &Appraisal,
    target: Target,
    manner: &Manner,
    plan: impl Fn(&Appraisal, &Enemy, &Manner) -> Planned,
) -> Planned {
    plan(it, it.enemy(target), manner)
}

#[inline(always)]
pub fn ally(
    it: &Appraisal,
    target: Target,
    _: &Manner,
    plan: impl Fn(&Appraisal, Person) -> Planned,
) -> Planned {
    plan(it, it.person(target))
}

#[inline(always)]
pub fn anyone(
    it: &Appraisal,
    target: Target,
    manner: &Manner,
    plan: impl Fn(&Appraisal, Target, &Manner) -> Planned,
) -> Planned {
    plan(it, target, manner)
}

/// Each entry is an action's help, variant and name, the means that it needs with the reason to give for their
/// lack, the library query that says where, and its function. A group names the subject of its actions, and which of the functions above
/// hands their functions what they take.
macro_rules! actions {
    ($($subject:ident by $argument:ident {
        $($(#[doc = $doc:literal])+ $variant:ident $name:literal $(needs($means:ident, $lack:ident))? $(at($place:literal))? => $function:expr,)*
    })*) => {
        /// Something that a unit can decide to do.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action {
            $($($(#[doc = $doc])+ $variant,)*)*
            /// One that a host registered: an index in its vocabulary.
            Custom(u8),
        }

        impl Action {
            pub const BUILT_IN: &[Self] = &[$($(Self::$variant,)*)*];

            /// The name and subject, or else the index of a custom action.
            pub(crate) fn entry(self) -> Result<(&'static str, Subject), u8> {
                match self {
                    $($(Self::$variant => Ok(($name, Subject::$subject)),)*)*
                    Self::Custom(index) => Err(index),
                }
            }

            /// One or two sentences for the manual. Empty for a custom action.
            pub fn doc(self) -> &'static str {
                match self {
                    $($(Self::$variant => concat!($($doc),+).trim_start(),)*)*
                    Self::Custom(_) => "",
                }
            }

            /// The place query that it runs, unless its option names another.
            pub fn place(self) -> Option<&'static str> {
                match self {
                    $($(Self::$variant => None$(.or(Some($place)))?,)*)*
                    Self::Custom(_) => None,
                }
            }

            /// The means of which a unit in a battle needs any one, and the reason to give if it has none.
            pub(crate) fn needs(self) -> Option<(Means, Reason)> {
                match self {
                    $($(Self::$variant => None$(.or(Some((Means::$means, Reason::$lack))))?,)*)*
                    Self::Custom(_) => Some((Means::default(), Reason::HostAction)),
                }
            }

            /// What it would have the unit do, or why it can't be done now.
            #[inline]
            pub(super) fn plan(self, it: &Appraisal, target: Target, manner: &Manner) -> Planned {
                match self {
                    $($(Self::$variant => $argument(it, target, manner, $function),)*)*
                    Self::Custom(_) => Err(Reason::HostAction),
                }
            }
        }
    };
}

pub(super) use actions;

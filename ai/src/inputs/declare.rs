//! Turns the table of inputs into the `Input` type, its manual and its readers.

use super::appraisal::Appraisal;
use crate::{
    knowledge::{Enemy, Of, Person},
    utility::Candidate,
};

#[inline(always)]
pub fn itself<T: Into<f32>>(it: &Appraisal, _: Candidate, _: Of, read: impl Fn(&Appraisal) -> T) -> f32 {
    read(it).into()
}

#[inline(always)]
pub fn target<T: Into<f32>>(
    it: &Appraisal,
    whom: Candidate,
    _: Of,
    read: impl Fn(&Appraisal, Person) -> T,
) -> f32 {
    read(it, it.person(whom.target)).into()
}

#[inline(always)]
pub fn rank(_: &Appraisal, whom: Candidate, _: Of, read: impl Fn(f32) -> f32) -> f32 {
    read(whom.priority)
}

#[inline(always)]
pub fn enemy<T: Into<f32>>(
    it: &Appraisal,
    whom: Candidate,
    _: Of,
    read: impl Fn(&Appraisal, &Enemy) -> T,
) -> f32 {
    read(it, it.enemy(whom.target)).into()
}

#[inline(always)]
pub fn itself_of<T: Into<f32>>(
    it: &Appraisal,
    _: Candidate,
    of: Of,
    read: impl Fn(&Appraisal, Of) -> T,
) -> f32 {
    read(it, of).into()
}

#[inline(always)]
pub fn target_of<T: Into<f32>>(
    it: &Appraisal,
    whom: Candidate,
    of: Of,
    read: impl Fn(Person, Of) -> T,
) -> f32 {
    read(it.person(whom.target), of).into()
}

/// Each entry is an input's help, variant, name, what it takes in `of`, measure, cost unless it is cheap, and
/// function. A group names the subject of its
/// inputs, and which of the functions above hands their functions what they take.
macro_rules! inputs {
    ($($subject:ident by $argument:ident {
        $($(#[doc = $doc:literal])+ $variant:ident $name:literal $(($takes:ident))? $measure:ident $(@$cost:ident)? $function:expr,)*
    })*) => {
        /// Something that a unit knows, as a number.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Input {
            $($($(#[doc = $doc])+ $variant,)*)*
            /// One that a host registered: an index in its vocabulary.
            Custom(u8),
        }

        impl Input {
            pub const BUILT_IN: &[Self] = &[$($(Self::$variant,)*)*];

            pub fn takes(self) -> Option<Takes> {
                match self {
                    $($(Self::$variant => None$(.or(Some(Takes::$takes)))?,)*)*
                    Self::Custom(_) => None,
                }
            }

            /// The name and subject, or else the index of a custom input.
            pub(crate) fn entry(self) -> Result<(&'static str, Subject), u8> {
                match self {
                    $($(Self::$variant => Ok(($name, Subject::$subject)),)*)*
                    Self::Custom(index) => Err(index),
                }
            }

            /// One or two sentences for the manual. Empty for a custom input.
            pub fn doc(self) -> &'static str {
                match self {
                    $($(Self::$variant => concat!($($doc),+).trim_start(),)*)*
                    Self::Custom(_) => "",
                }
            }

            pub fn measure(self) -> Measure {
                match self {
                    $($(Self::$variant => Measure::$measure,)*)*
                    Self::Custom(_) => Measure::Number,
                }
            }

            pub(crate) fn cost(self) -> Cost {
                match self {
                    $($(Self::$variant => None$(.or(Some(Cost::$cost)))?.unwrap_or(Cost::Cheap),)*)*
                    Self::Custom(_) => Cost::Cheap,
                }
            }

            /// Only a host can answer for a custom input, so that is not a number here.
            #[inline(always)]
            pub(crate) fn read(self, it: &Appraisal, candidate: Candidate, of: Of) -> f32 {
                // A function each, or the cheapest would pay for the stack frame of the dearest.
                let read: fn(&Appraisal, Candidate, Of) -> f32 = match self {
                    $($(Self::$variant => |it, whom, of| $argument(it, whom, of, $function),)*)*
                    Self::Custom(_) => |_, _, _| f32::NAN,
                };
                read(it, candidate, of)
            }

            /// [`Self::read`] for several enemies, with the match settled once for them all.
            #[inline(always)]
            pub(crate) fn read_lanes(self, it: &Appraisal, enemies: Range<usize>, of: Of, values: &mut [f32; LANES]) {
                let read: fn(&Appraisal, Range<usize>, Of, &mut [f32; LANES]) = match self {
                    $($(Self::$variant => |it, enemies, of, values| lanes(enemies, values, |each| $argument(it, each, of, $function)),)*)*
                    Self::Custom(_) => |_, _, _, values| *values = [f32::NAN; LANES],
                };
                read(it, enemies, of, values)
            }
        }
    };
}

pub(super) use inputs;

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
        Cornered "cornered" Own "1 if it has nowhere to run.",
        Distance "distance" Target "Metres from centre to centre.",
    }
}

words! {
    /// Something that a unit can decide to do.
    Action {
        Wait "wait" Own "Stand still.",
        Strike "strike" Enemy "Close the last steps and attack in melee.",
        Disengage "disengage" Own "Run from the fight, toward safety and allies.",
    }
}

impl Input {
    pub fn measure(self) -> Measure {
        match self {
            Self::Health => Measure::Share,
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

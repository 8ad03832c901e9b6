//! Turns the rows of the table into the type `Rule`, with one method for each column.

use super::{Rule, RuleKind};

macro_rules! rules {
    ($(
        $($capability:ident {
            $($name:ident = $id:literal, $section:literal, $tier:ident, $kind:expr, $summary:literal;)*
        })*
        ; repairs {
            $($repair:ident = $repair_id:literal, $amends:literal, $replaces:ident, $change:literal $(, withdrawn $why:literal)?;)*
        }
    )*) => {
        /// One obligation, however many places check it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(serde_with::SerializeDisplay, serde_with::DeserializeFromStr)]
        #[non_exhaustive]
        pub enum Rule {
            $($($(#[doc = $summary] $name,)*)* $(#[doc = $change] $repair,)*)*
        }

        impl Rule {
            /// Every rule of the standard rulebook, grouped by capability.
            pub const ALL: &'static [Self] = &grouped([$($($(Self::$name,)*)*)*]);

            /// Every repair. Each departs from the text, and is off unless it is asked for.
            pub const REPAIRS: &'static [Self] = Self::EVER_REPAIRS.0.split_at(Self::EVER_REPAIRS.1).0;

            /// The repairs that earlier releases had, and that did not hold.
            pub const WITHDRAWN: &'static [Self] = Self::EVER_REPAIRS.0.split_at(Self::EVER_REPAIRS.1).1;

            const EVER_REPAIRS: ([Self; [$($($repair_id,)*)*].len()], usize) =
                standing_first([$($(Self::$repair,)*)*]);

            /// The permanent id, such as `proof/order`.
            pub const fn id(self) -> &'static str {
                match self {
                    $($($(Self::$name => $id,)*)*)*
                    $($(Self::$repair => $repair_id,)*)*
                }
            }

            /// The section of the specification, without the section sign.
            pub const fn section(self) -> &'static str {
                match self {
                    $($($(Self::$name => $section,)*)*)*
                    $($(Self::$repair => $amends,)*)*
                }
            }

            /// What gives it its force.
            pub const fn tier(self) -> Tier {
                match self {
                    $($($(Self::$name => Tier::$tier,)*)*)*
                    $($(Self::$repair => Tier::Repair,)*)*
                }
            }

            /// The capability that first needs it.
            pub const fn capability(self) -> Capability {
                match self {
                    $($($(Self::$name => Capability::$capability,)*)*)*
                    $($(Self::$repair => Self::$replaces.capability(),)*)*
                }
            }

            /// What it does, and what switching it off means.
            pub const fn kind(self) -> RuleKind {
                match self {
                    $($($(Self::$name => $kind,)*)*)*
                    $($(Self::$repair => [$(RuleKind::Withdrawn($why),)? RuleKind::Repair(Self::$replaces)][0],)*)*
                }
            }

            /// The obligation, in one sentence.
            pub const fn summary(self) -> &'static str {
                match self {
                    $($($(Self::$name => $summary,)*)*)*
                    $($(Self::$repair => $change,)*)*
                }
            }
        }
    };
}

pub(super) use rules;

/// Moves each rule up to the last one before it of its capability.
#[expect(clippy::indexing_slicing, reason = "it runs only while compiling")]
pub(super) const fn grouped<const N: usize>(mut rules: [Rule; N]) -> [Rule; N] {
    let mut next = 1;
    while next < N {
        let capability = rules[next].capability() as u8;
        let mut place = next;
        while place > 0 && rules[place - 1].capability() as u8 != capability {
            place -= 1;
        }
        while 0 < place && place < next {
            rules.swap(place, next);
            place += 1;
        }
        next += 1;
    }
    rules
}

/// Moves the withdrawn repairs to the end, and counts the others.
#[expect(clippy::indexing_slicing, reason = "it runs only while compiling")]
pub(super) const fn standing_first<const N: usize>(mut repairs: [Rule; N]) -> ([Rule; N], usize) {
    let (mut standing, mut next) = (0, 0);
    while next < N {
        if matches!(repairs[next].kind(), RuleKind::Repair(_)) {
            repairs.swap(standing, next);
            standing += 1;
        }
        next += 1;
    }
    (repairs, standing)
}

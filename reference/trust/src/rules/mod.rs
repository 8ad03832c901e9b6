//! Every check is a named rule, and a rulebook says which are in force.

mod table;

use std::{fmt, str::FromStr};

use anp_reference::RuleKind;
pub use table::Rule;

use crate::{Misspelt, Refusal};

/// The rules in force.
///
/// Ordinary use needs only [`Rulebook::STANDARD`]. Any other is a deliberately wrong reading of the
/// draft, made to measure the suite or to ask what a rule is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rulebook {
    switched_off: u64,
}

const _: () = assert!(Rule::ALL.len() <= u64::BITS as usize);

impl Rulebook {
    /// The draft as written, with our conventions where it is silent.
    pub const STANDARD: Self = Self { switched_off: 0 };

    /// This rulebook with `rule` switched off, or `None` if that rule cannot be.
    pub fn without(self, rule: Rule) -> Option<Self> {
        rule.is_switchable().then_some(Self { switched_off: self.switched_off | 1 << rule as u32 })
    }

    /// Whether `rule` is in force.
    pub fn has(&self, rule: Rule) -> bool {
        self.switched_off & 1 << rule as u32 == 0
    }

    /// Refuses unless the guard's condition `holds`, or the guard is switched off.
    pub(crate) fn require(&self, rule: Rule, holds: bool) -> Result<(), Refusal> {
        if holds || !self.has(rule) { Ok(()) } else { Err(Refusal::new(rule)) }
    }
}

impl Rule {
    /// Whether a [`Rulebook`] can do without it.
    pub const fn is_switchable(self) -> bool {
        matches!(self.kind(), RuleKind::Guard | RuleKind::Effect(_))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

impl FromStr for Rule {
    type Err = Misspelt;

    fn from_str(id: &str) -> Result<Self, Misspelt> {
        let found = Self::ALL.iter().copied().find(|rule| rule.id() == id);
        found.ok_or(Misspelt::expected("the id of a rule"))
    }
}

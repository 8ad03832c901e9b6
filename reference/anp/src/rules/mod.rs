//! Every check is a named rule, and a rulebook says which are in force.

mod classes;
mod table;

use std::{fmt, str::FromStr};

pub use classes::{Capability, RuleKind, Tier};
pub use table::Rule;

use crate::{Misspelt, Refusal};

/// The rules in force.
///
/// Ordinary use needs only [`Rulebook::STANDARD`]. Any other departs from the specification on
/// purpose: to measure the suite, to ask what a rule is for, or to try a repair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rulebook {
    switched_off: [u64; Rulebook::WORDS],
    repairs: u64,
}

impl Rulebook {
    const WORDS: usize = Rule::ALL.len().div_ceil(64);

    /// The specification as written, with our conventions where it is silent.
    pub const STANDARD: Self = Self { switched_off: [0; Self::WORDS], repairs: 0 };

    /// The standard rules with every one of [`Rule::REPAIRS`].
    pub const REPAIRED: Self = Self { repairs: (1 << Rule::REPAIRS.len()) - 1, ..Self::STANDARD };

    /// This rulebook with `rule` switched off, or `None` if that rule cannot be.
    pub fn without(mut self, rule: Rule) -> Option<Self> {
        match Self::repair_bit(rule) {
            Some(bit) => self.repairs &= !bit,
            None => {
                let (word, bit) = Self::position(rule);
                *self.switched_off.get_mut(word)? |= bit;
            }
        }
        rule.is_switchable().then_some(self)
    }

    /// This rulebook with `repair` switched on, or `None` if it is no repair.
    pub fn with(mut self, repair: Rule) -> Option<Self> {
        self.repairs |= Self::repair_bit(repair)?;
        Some(self)
    }

    /// Whether `rule` is in force.
    #[inline]
    pub fn has(&self, rule: Rule) -> bool {
        let (word, bit) = Self::position(rule);
        match Self::repair_bit(rule) {
            Some(bit) => self.repairs & bit != 0,
            None => self.switched_off.get(word).is_none_or(|word| word & bit == 0),
        }
    }

    pub(crate) fn has_repairs(&self) -> bool {
        self.repairs != 0
    }

    /// Refuses unless the guard's condition `holds`, or the guard is switched off.
    pub(crate) fn require(&self, rule: Rule, holds: bool) -> Result<(), Refusal> {
        if holds || !self.has(rule) { Ok(()) } else { Err(Refusal::new(rule)) }
    }

    /// Refuses, unless the guard is switched off.
    pub(crate) fn forbid(&self, rule: Rule) -> Result<(), Refusal> {
        self.require(rule, false)
    }

    fn position(rule: Rule) -> (usize, u64) {
        (rule as usize / 64, 1 << (rule as usize % 64))
    }

    fn repair_bit(rule: Rule) -> Option<u64> {
        (rule as usize).checked_sub(Rule::ALL.len()).map(|index| 1 << index)
    }
}

impl Rule {
    /// Whether a [`Rulebook`] can do without it.
    pub const fn is_switchable(self) -> bool {
        !matches!(self.kind(), RuleKind::Shape | RuleKind::Fixed(_))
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
        let found = Self::ALL.iter().chain(Self::REPAIRS).copied().find(|rule| rule.id() == id);
        found.ok_or(Misspelt::expected("the id of a rule"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_are_unique_and_plainly_spelt() {
        for &rule in Rule::ALL.iter().chain(Rule::REPAIRS) {
            assert_eq!(rule.id().parse(), Ok(rule));
            let plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'/' | b'-');
            assert!(rule.id().bytes().all(plain), "{rule}");
            let letters = rule.id().trim_start_matches("repair/").replace(['/', '-'], "");
            assert_eq!(format!("{rule:?}").to_lowercase(), letters);
        }
    }

    #[test]
    fn switching_a_rule_off_leaves_the_others_on() {
        for &rule in Rule::ALL {
            let Some(rules) = Rulebook::STANDARD.without(rule) else {
                assert!(!rule.is_switchable());
                continue;
            };
            let off: Vec<_> = Rule::ALL.iter().filter(|other| !rules.has(**other)).collect();
            assert_eq!(off, [&rule]);
        }
    }

    #[test]
    fn repairs_are_off_until_each_is_asked_for() {
        let on = |rules: Rulebook| {
            Vec::from_iter(Rule::REPAIRS.iter().copied().filter(|repair| rules.has(*repair)))
        };
        assert_eq!((on(Rulebook::default()), &on(Rulebook::REPAIRED)[..]), (vec![], Rule::REPAIRS));
        assert_eq!(Rulebook::STANDARD.with(Rule::ProofOrder), None);
        for &repair in Rule::REPAIRS {
            assert_eq!(on(Rulebook::STANDARD.with(repair).unwrap()), [repair]);
            let all_but_one = Rulebook::REPAIRED.without(repair).unwrap();
            assert!(!all_but_one.has(repair));
            assert_eq!(all_but_one.with(repair), Some(Rulebook::REPAIRED));
        }
    }
}

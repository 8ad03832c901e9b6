//! Every check is a named rule, and a rulebook says which are in force.

mod table;

use std::{fmt, str::FromStr};

pub use table::Rule;

use crate::spelling::{named_enum, serde_as_string};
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

named_enum! {
    /// What gives a rule or a case its force.
    #[non_exhaustive]
    pub enum Tier {
        /// The text requires it.
        Spec = "spec",
        /// The text recommends it. The reference warns.
        Advice = "advice",
        /// The text is silent or has two readings, and we chose.
        Convention = "convention",
        /// It departs from the text, because the text breaks its own promise. No case has this tier.
        Repair = "repair",
    }
}

named_enum! {
    /// A part of the protocol that can be implemented and certified by itself.
    #[non_exhaustive]
    pub enum Capability {
        /// Strict JSON, RFC 8785 and digests.
        Canonicalization = "canonicalization",
        /// Verifying one Object.
        Envelope = "envelope",
        /// Signing an Object.
        Signing = "signing",
        /// Delegated authority and credentials (§5).
        Mandates = "mandates",
        /// Agreements (§7).
        Contracting = "contracting",
        /// Attestations and quorums (§8).
        Notarization = "notarization",
        /// The escrow and bond contract (§10).
        Settlement = "settlement",
        /// Optimistic disputes (§9).
        Dispute = "dispute",
        /// The small-claims profile (§9.4).
        SmallClaims = "small-claims",
        /// Reputation from signed logs, of the trust and negotiation draft. It is no part of ANP.
        Reputation = "reputation",
        /// Haggling over a price, of the same draft.
        Negotiation = "negotiation",
    }
}

impl Capability {
    /// Whether it is part of ANP, and not of the second draft.
    pub const fn is_anp(self) -> bool {
        !matches!(self, Self::Reputation | Self::Negotiation)
    }
}

/// What a rule does, and so what switching it off means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleKind {
    /// Input must have a form. Types stay strict, so it cannot be switched off.
    Shape,
    /// It refuses an act. Switched off, the act goes through.
    Guard,
    /// It decides a result. Switched off, this happens instead.
    Effect(&'static str),
    /// A guard that cannot be switched off, for this reason.
    Fixed(&'static str),
    /// It amends this rule. Switched off, as it is by default, that rule holds as written.
    Repair(Rule),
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

serde_as_string!(Rule);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_are_unique_and_plainly_spelt() {
        for &rule in Rule::ALL.iter().chain(Rule::REPAIRS) {
            assert_eq!(rule.id().parse(), Ok(rule));
            let plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'/' | b'-');
            assert!(rule.id().bytes().all(plain), "{rule}");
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

//! Every check is a named rule, and a rulebook says which are in force.

mod classes;
mod columns;
mod readings;
mod refusal;
mod table;

use std::{fmt, str::FromStr};

pub use classes::{Capability, RuleKind, Tier};
pub use readings::{Leaning, OtherReading};
pub use refusal::Refusal;
pub use table::Rule;

use crate::spelling::Misspelt;

/// The rules in force.
///
/// Ordinary use needs only [`Rulebook::STANDARD`]. Any other departs from the specification on
/// purpose: to measure the suite, to ask what a rule is for, or to try a repair or another reading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rulebook {
    /// A bit for each rule that is off, each repair that is on, and then each other reading.
    switched: [u64; Rulebook::WORDS],
}

impl Rulebook {
    const RULES: usize = Rule::ALL.len() + Rule::REPAIRS.len() + Rule::WITHDRAWN.len();
    const WORDS: usize = (Self::RULES + OtherReading::ALL.len()).div_ceil(64);

    /// The specification as written, with our conventions where it is silent.
    pub const STANDARD: Self = Self { switched: [0; Self::WORDS] };

    /// The standard rules with every one of [`Rule::REPAIRS`].
    pub const REPAIRED: Self = {
        let (mut rules, mut repairs) = (Self::STANDARD, Rule::REPAIRS);
        while let [repair, rest @ ..] = repairs {
            (rules, repairs) = (rules.switch(*repair, true), rest);
        }
        rules
    };

    /// This rulebook with `rule` switched off, or `None` if that rule cannot be.
    pub fn without(self, rule: Rule) -> Option<Self> {
        rule.is_switchable().then(|| self.switch(rule, false))
    }

    /// This rulebook with `repair` switched on, or `None` if it is no repair, or a withdrawn one.
    pub fn with(self, repair: Rule) -> Option<Self> {
        matches!(repair.kind(), RuleKind::Repair(_)).then(|| self.switch(repair, true))
    }

    /// This rulebook with `reading` in place of ours.
    ///
    /// ```
    /// use anp_reference::{OtherReading, Rule, Rulebook};
    ///
    /// let rules = Rulebook::STANDARD.reading("early-ruling".parse::<OtherReading>()?);
    /// assert!(!rules.has(Rule::RulingAfterEvidence));
    /// # Ok::<(), anp_reference::Misspelt>(())
    /// ```
    #[must_use]
    pub fn reading(self, reading: OtherReading) -> Self {
        let rules = self.with_bit(Self::RULES + reading as usize, true);
        reading.drops().iter().fold(rules, |rules, rule| rules.switch(*rule, false))
    }

    pub(crate) fn reads(&self, reading: OtherReading) -> bool {
        self.bit(Self::RULES + reading as usize)
    }

    /// Whether `rule` is in force.
    #[inline]
    pub fn has(&self, rule: Rule) -> bool {
        self.bit(rule as usize) == rule.is_repair()
    }

    pub(crate) fn has_repairs(&self) -> bool {
        self.switched.iter().zip(Self::REPAIRED.switched).any(|(word, repairs)| word & repairs != 0)
    }

    /// Whether `repair` is on. The text's own rules are asked for with `has`.
    #[inline]
    pub(crate) fn is_repaired_by(&self, repair: Rule) -> bool {
        self.has(repair)
    }

    /// Refuses unless the guard's condition `holds`, or the guard is switched off.
    pub(crate) fn require(&self, rule: Rule, holds: bool) -> Result<(), Refusal> {
        if holds || !self.has(rule) { Ok(()) } else { Err(Refusal::new(rule)) }
    }

    /// Under a stricter `reading` of `rule`, refuses unless its condition `holds`.
    pub(crate) fn require_under(
        &self,
        reading: OtherReading,
        rule: Rule,
        holds: impl FnOnce() -> bool,
    ) -> Result<(), Refusal> {
        self.require(rule, !self.reads(reading) || holds()).map_err(|refusal| {
            refusal.because(format!("by the reading {reading}: {}", reading.summary()))
        })
    }

    /// Whether a report shows `refusal`. A precondition that is switched off refuses unseen.
    pub(crate) fn reports(&self, refusal: &Refusal) -> bool {
        self.has(refusal.rule()) || refusal.rule().is_repair()
    }

    /// Refuses, unless the guard is switched off.
    pub(crate) fn forbid(&self, rule: Rule) -> Result<(), Refusal> {
        self.require(rule, false)
    }

    const fn switch(self, rule: Rule, on: bool) -> Self {
        self.with_bit(rule as usize, on == rule.is_repair())
    }

    #[inline]
    fn bit(&self, index: usize) -> bool {
        self.switched.get(index / 64).is_some_and(|word| word & 1 << (index % 64) != 0)
    }

    #[expect(clippy::indexing_slicing, reason = "`WORDS` has room for every bit")]
    const fn with_bit(mut self, index: usize, is_set: bool) -> Self {
        self.switched[index / 64] &= !(1 << (index % 64));
        self.switched[index / 64] |= (is_set as u64) << (index % 64);
        self
    }
}

impl Rule {
    #[inline]
    const fn is_repair(self) -> bool {
        matches!(self.tier(), Tier::Repair)
    }

    /// Whether a [`Rulebook`] can do without it.
    pub const fn is_switchable(self) -> bool {
        !matches!(self.kind(), RuleKind::Shape | RuleKind::Fixed(_) | RuleKind::Withdrawn(_))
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
        let mut all = Self::ALL.iter().chain(Self::REPAIRS).chain(Self::WITHDRAWN).copied();
        all.find(|rule| rule.id() == id).ok_or(Misspelt::expected("the id of a rule"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_are_unique_and_plainly_spelt() {
        for rule in [Rule::ALL, Rule::REPAIRS, Rule::WITHDRAWN].concat() {
            assert_eq!(rule.id().parse(), Ok(rule));
            let plain = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'/' | b'-');
            assert!(rule.id().bytes().all(plain), "{rule}");
            let letters = rule.id().trim_start_matches("repair/").replace(['/', '-'], "");
            assert_eq!(format!("{rule:?}").to_lowercase(), letters);
        }
    }

    #[test]
    fn released_rules_keep_their_discriminants() {
        let mut rules = [Rule::ALL, Rule::REPAIRS, Rule::WITHDRAWN].concat();
        rules.sort_by_key(|rule| *rule as usize);
        let released = Vec::from_iter(rules[..234].iter().map(|rule| rule.id())).join(" ");
        assert_eq!(
            crate::values::HashAlgorithm::Sha3_384.digest(released).to_string(),
            "sha3-384:8aafebf71488dd349afd986ff6984ae6f4a297721e3f1d1d02ea93c9301fbe9909c5a8922432ec45c3af078c4cf4e347",
            "a new rule goes in the table's last part"
        );
        assert!(rules.iter().enumerate().all(|(place, rule)| *rule as usize == place));
    }

    #[test]
    fn rules_are_listed_by_capability() {
        let groups = Rule::ALL.chunk_by(|a, b| a.capability() == b.capability());
        let capabilities = Vec::from_iter(groups.map(|group| group[0].capability()));
        assert_eq!(capabilities.len(), std::collections::BTreeSet::from_iter(&capabilities).len());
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
    fn most_readings_are_more_than_a_rule_switched_off() {
        let all = OtherReading::ALL;
        let switches = all.iter().filter(|reading| !reading.drops().is_empty()).count();
        assert!(all.len() >= 25 && 2 * switches <= all.len());
        for &reading in all {
            let rules = Rulebook::STANDARD.reading(reading);
            assert!(all.iter().all(|other| rules.reads(*other) == (*other == reading)));
            assert!(reading.drops().iter().all(|rule| rule.is_switchable() && !rules.has(*rule)));
        }
    }

    #[test]
    fn repairs_are_off_until_each_is_asked_for() {
        let on = |rules: Rulebook| {
            Vec::from_iter(Rule::REPAIRS.iter().copied().filter(|repair| rules.has(*repair)))
        };
        assert_eq!((on(Rulebook::default()), &on(Rulebook::REPAIRED)[..]), (vec![], Rule::REPAIRS));
        assert_eq!(Rulebook::STANDARD.with(Rule::ProofOrder), None);
        assert!(Rule::WITHDRAWN.iter().all(|it| Rulebook::STANDARD.with(*it).is_none()));
        for &repair in Rule::REPAIRS {
            assert_eq!(on(Rulebook::STANDARD.with(repair).unwrap()), [repair]);
            let all_but_one = Rulebook::REPAIRED.without(repair).unwrap();
            assert!(!all_but_one.has(repair));
            assert_eq!(all_but_one.with(repair), Some(Rulebook::REPAIRED));
        }
    }
}

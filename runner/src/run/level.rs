//! The §14 level that a run earns, and what the next one lacks.

use std::fmt;

use anp_reference::Capability::{self, *};
use serde::Serialize;

use super::outcome::{Outcome, Verdict};
use crate::terminal::counted;

/// What `--require` takes.
pub(super) const REQUIRABLE: [&str; 3] = ["minimal", "full", "escrow"];

const CORE: [Capability; 4] = [Canonicalization, Envelope, Signing, Mandates];

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Standing {
    pub(super) level: &'static str,
    pub(super) next_level: Option<NextLevel>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct NextLevel {
    pub(super) name: &'static str,
    pub(super) lacks: Vec<String>,
}

impl Standing {
    /// `verdicts` are those of the whole suite.
    pub(super) fn of(verdicts: &[Verdict<'_>]) -> Self {
        let full = lacks(verdicts, &[Contracting, Notarization, Settlement, Dispute]);
        let [contracting, notarization] =
            [Contracting, Notarization].map(|pillar| lacks(verdicts, &[pillar]));
        if full.is_empty() {
            Self { level: "full", next_level: None }
        } else if contracting.is_empty() || notarization.is_empty() {
            Self { level: "minimal", next_level: Some(NextLevel { name: "full", lacks: full }) }
        } else {
            Self::none(lacks_for_either(contracting, notarization))
        }
    }

    pub(super) fn none(lacks: Vec<String>) -> Self {
        Self { level: "none", next_level: Some(NextLevel { name: "minimal", lacks }) }
    }
}

/// The verdict on the contract alone: the `spec` cases of `settle`, apart from small claims.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Escrow {
    pub(super) conforms: bool,
    passed: usize,
    cases: usize,
    /// A stranger gained by a sweep. Those cases are advice, but such a contract must not pass.
    was_robbed: bool,
}

impl Escrow {
    /// `verdicts` are those of the whole suite. `None` if the adapter supports none of these cases.
    pub(super) fn of(verdicts: &[Verdict<'_>]) -> Option<Self> {
        let is_its_own = |Verdict { case, .. }: &&Verdict<'_>| {
            case.method == "settle"
                && case.counts_toward_level()
                && case.needs().all(|it| it == Settlement)
        };
        let outcomes =
            Vec::from_iter(verdicts.iter().filter(is_its_own).map(|verdict| verdict.outcome));
        let (passed, cases) =
            (outcomes.iter().filter(|it| **it == Outcome::Pass).count(), outcomes.len());
        let was_robbed = verdicts
            .iter()
            .any(|it| it.outcome == Outcome::Fail && it.case.id.starts_with("bare/token/sweep/"));
        outcomes.iter().any(|it| *it != Outcome::Unsupported).then_some(Self {
            conforms: passed == cases && !was_robbed,
            passed,
            cases,
            was_robbed,
        })
    }
}

impl fmt::Display for Escrow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = if self.conforms { "conforms" } else { "does not conform" };
        write!(
            f,
            "Escrow contract: {verdict}, passing {} of its {}",
            self.passed,
            counted(self.cases, "spec case")
        )?;
        if self.was_robbed {
            write!(f, ", and failing a stranger's sweep")?;
        }
        Ok(())
    }
}

/// What keeps Core and `pillars` from passing every case that needs nothing else.
fn lacks(verdicts: &[Verdict<'_>], pillars: &[Capability]) -> Vec<String> {
    let level = [&CORE, pillars].concat();
    let gap = |capability: &Capability| {
        let outcomes: Vec<Outcome> = verdicts
            .iter()
            .filter(|Verdict { case, .. }| {
                case.capability == *capability && case.counts_toward_level()
            })
            .filter(|Verdict { case, .. }| case.needs().all(|needed| level.contains(&needed)))
            .map(|verdict| verdict.outcome)
            .collect();
        let gap = match outcomes.iter().filter(|outcome| **outcome != Outcome::Pass).count() {
            _ if outcomes.is_empty() => "this suite has no cases for it".into(),
            0 => return None,
            _ if outcomes.iter().all(|outcome| *outcome == Outcome::Unsupported) => {
                "unsupported".into()
            }
            missing => format!("{} to pass", counted(missing, "more spec case")),
        };
        Some(format!("{capability} ({gap})"))
    };
    level.iter().filter_map(gap).collect()
}

fn lacks_for_either(first: Vec<String>, second: Vec<String>) -> Vec<String> {
    let (mut both, first): (Vec<_>, Vec<_>) =
        first.into_iter().partition(|gap| second.contains(gap));
    let second: Vec<_> = second.into_iter().filter(|gap| !both.contains(gap)).collect();
    if !first.is_empty() && !second.is_empty() {
        both.push(format!("either {} or {}", first.join(" and "), second.join(" and ")));
    }
    both
}

#[cfg(test)]
mod tests {
    use anp_vectors::{TestSuite, tokens};

    use super::*;

    #[test]
    fn a_contract_that_a_stranger_can_rob_does_not_conform() {
        let suite = TestSuite::embedded().unwrap();
        let token_cases = tokens::cases(suite.cases()).unwrap();
        let sweep = token_cases.iter().find(|case| case.id == "bare/token/sweep/paid").unwrap();
        let verdict = |swept| {
            let passes = suite.cases().iter().map(|case| Verdict::new(case, Outcome::Pass));
            Escrow::of(&Vec::from_iter(passes.chain([Verdict::new(sweep, swept)]))).unwrap()
        };
        assert!(verdict(Outcome::Pass).conforms && verdict(Outcome::Unsupported).conforms);
        assert!(!verdict(Outcome::Fail).conforms);
    }
}

//! The §14 level that a run earns, and what the next one lacks.

use anp_reference::Capability::{self, *};
use serde::Serialize;

use super::outcome::{Outcome, Verdict};
use crate::terminal::counted;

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

//! What the failures of a run have in common, and what to build next.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anp_reference::{Capability, Rule};
use anp_vectors::features::Features;
use anp_vectors::{Case, Difference};
use serde::Serialize;

use super::outcome::{Outcome, Verdict};
use super::report::Declared;
use crate::terminal::counted;

/// A feature seems not to be built if so many in five of the cases that need it fail. Some pass by
/// chance, as when an act that it does not know is to be ignored anyway.
const FAILING_FIFTHS: usize = 4;
const FEWEST_FAILURES: usize = 3;
const MOST_STEPS: usize = 3;

#[derive(Serialize)]
pub(super) struct Causes {
    /// The largest first.
    #[serde(rename = "causes")]
    pub(super) groups: Vec<Group>,
    pub(super) next_steps: Vec<Step>,
    /// In the order in which they were found.
    #[serde(skip)]
    unbuilt: Vec<Features>,
}

#[derive(Serialize)]
pub(super) struct Group {
    pub(super) cause: String,
    pub(super) cases: usize,
}

#[derive(Serialize)]
pub(super) struct Step {
    step: String,
    /// How many more cases can then pass. One may turn out to have a second fault.
    gain: usize,
}

impl Causes {
    pub(super) fn new(verdicts: &[Verdict<'_>], declared: Option<&Declared>) -> Self {
        let mut causes =
            Self { groups: Vec::new(), next_steps: Vec::new(), unbuilt: unbuilt(verdicts) };
        let mut sizes = BTreeMap::<_, usize>::new();
        for verdict in verdicts.iter().filter(|verdict| verdict.outcome.is_failure()) {
            *sizes.entry(causes.of(verdict)).or_default() += 1;
        }
        causes.groups = sizes.into_iter().map(|(cause, cases)| Group { cause, cases }).collect();
        causes.groups.sort_by_key(|group| Reverse(group.cases));
        causes.next_steps = causes.steps(verdicts, declared);
        causes
    }

    /// The likely cause of a failure.
    pub(super) fn of(&self, verdict: &Verdict<'_>) -> String {
        match self.unbuilt.iter().find(|feature| verdict.features.covers(**feature)) {
            Some(feature) => format!("the feature {feature} seems not to be built"),
            None => verdict.cause.clone().unwrap_or_default(),
        }
    }

    /// Mending and features by their gain, and then capabilities in the order that they build on each other.
    fn steps(&self, verdicts: &[Verdict<'_>], declared: Option<&Declared>) -> Vec<Step> {
        let unbuilt = self.unbuilt.iter().fold(Features::default(), |all, one| all.with(*one));
        let mut gains = BTreeMap::<_, usize>::new();
        for verdict in verdicts {
            let is_failure = verdict.outcome.is_failure();
            let seems_missing = verdict.features.shared_with(unbuilt);
            let missing = if verdict.outcome == Outcome::Pass {
                Features::default()
            } else {
                verdict.lacks.with(seems_missing)
            };
            let step = match missing.each().count() {
                0 if is_failure => format!("Mend this: {}", self.of(verdict)),
                1 => format!("Build the feature {missing}"),
                _ => continue,
            };
            *gains.entry(step).or_default() += 1;
        }
        let mut steps = Vec::from_iter(gains.into_iter().map(|(step, gain)| Step { step, gain }));
        steps.sort_by_key(|step| Reverse(step.gain));

        // A contract's adapter is not on its way to becoming a verifier.
        if let Some(declared) = declared.filter(|declared| !declared.has_tokens()) {
            for capability in Capability::ALL.iter().filter(|it| it.is_anp()) {
                let more = [declared.capabilities.clone(), vec![capability.to_string()]].concat();
                let is_gained = |Verdict { case, .. }: &&Verdict<'_>| {
                    case.is_supported_by(&more, &declared.suites)
                        && !case.is_supported_by(&declared.capabilities, &declared.suites)
                };
                let gain = verdicts.iter().filter(is_gained).count();
                steps.extend(
                    (gain > 0)
                        .then(|| Step { step: format!("Build the capability {capability}"), gain }),
                );
            }
        }
        steps.truncate(MOST_STEPS);
        steps
    }

    /// Whether declaring `features` would spare the adapter some of its failures.
    pub(super) fn has_unbuilt_features(&self) -> bool {
        !self.unbuilt.is_empty()
    }
}

impl std::fmt::Display for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} (up to {})", self.step, counted(self.gain, "more case"))
    }
}

/// Takes the feature that explains the most failures, sets its cases aside, and looks again.
fn unbuilt(verdicts: &[Verdict<'_>]) -> Vec<Features> {
    let mut left = Vec::from_iter(
        verdicts.iter().filter(|it| it.outcome == Outcome::Pass || it.outcome.is_failure()),
    );
    let mut found = Vec::new();
    loop {
        let explained = |(feature, _): (Features, _)| {
            let (with, without): (Vec<&Verdict<'_>>, Vec<_>) =
                left.iter().partition(|it| it.features.covers(feature));
            let failed = Vec::from_iter(with.iter().filter(|it| it.outcome.is_failure()));
            let is_mostly_failed =
                failed.len() >= FEWEST_FAILURES && failed.len() * 5 >= with.len() * FAILING_FIFTHS;
            // If nothing like them passes either, the fault lies deeper.
            let is_alike = |other: &Verdict<'_>| {
                failed.iter().any(|it| {
                    it.case.capability == other.case.capability
                        && it.case.method == other.case.method
                })
            };
            let is_its_own =
                || without.iter().any(|it| it.outcome == Outcome::Pass && is_alike(it));
            (is_mostly_failed && is_its_own()).then_some((failed.len(), Reverse(feature)))
        };
        let Some((_, Reverse(feature))) = Features::ALL.each().filter_map(explained).max() else {
            return found;
        };
        left.retain(|it| !it.features.covers(feature));
        found.push(feature);
    }
}

/// A step that should have counted says more than the rule that the story was on its way to.
pub(super) fn of_difference(case: &Case, Difference { path, expected, .. }: &Difference) -> String {
    let step = path
        .strip_suffix("/counted")
        .or(path.strip_suffix("/accepted"))
        .filter(|_| *expected == true);
    let step =
        step.and_then(|entry| case.steps.get(entry.rsplit('/').next()?.parse::<usize>().ok()?));
    // A text that is rightly taken and wrongly written says nothing of the rule that it is a twin for.
    let rule = (path == "/canonical").then_some(&Rule::CanonicalForm).or(case.rules.first());
    let rule = rule.map(|rule| rule.id()).or(case.trust_rules.first().map(|rule| rule.id()));
    match (step.and_then(|words| words.split([' ', ',']).next()), rule) {
        (Some(verb), _) => format!("it refuses a valid {verb}"),
        (None, Some(rule)) => format!("it departs from the rule {rule}"),
        (None, None) => format!("its result for `{}` differs", case.method),
    }
}

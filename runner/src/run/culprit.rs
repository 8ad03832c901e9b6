//! Finding out which of a case's variations made it fail.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use anp_vectors::{Case, TestSuite, variations};

use super::outcome::{Outcome, Verdict};

pub(super) struct Culprits<'a> {
    suite: &'a TestSuite,
    /// What each story and each single variation gave, so that none is asked twice.
    outcomes: Mutex<HashMap<String, Outcome>>,
}

impl<'a> Culprits<'a> {
    pub(super) fn new(suite: &'a TestSuite) -> Self {
        Self { suite, outcomes: Mutex::default() }
    }

    /// If `verdict` is a variation's wrong answer, tries its variations one at a time and adds what
    /// that shows to its message. A crash or a hang is not provoked again.
    pub(super) fn explain(&self, verdict: &mut Verdict<'_>, mut put: impl FnMut(&Case) -> Outcome) {
        let outcomes = || self.outcomes.lock().unwrap_or_else(PoisonError::into_inner);
        let (case, Some(message)) = (verdict.case, &mut verdict.message) else { return };
        let Some((story, parts)) = variations::parts(&case.id).filter(|_| case.varies().is_some())
        else {
            outcomes().insert(case.id.clone(), verdict.outcome);
            return;
        };
        if !matches!(verdict.outcome, Outcome::Fail | Outcome::BadReply) {
            return;
        }
        let mut fails = |id: &str| {
            let known = outcomes().get(id).copied();
            let outcome = known.unwrap_or_else(|| {
                let single = variations::named(id).into_iter().find(|case| case.id == id);
                self.suite.case(id).or(single.as_ref()).map_or(Outcome::Unsupported, &mut put)
            });
            outcomes().insert(id.into(), outcome);
            outcome.is_failure()
        };
        if fails(story) {
            return;
        }
        let alone = |name| format!("{story}/with/{name}");
        let culprit = parts.iter().find(|[_, name, _]| parts.len() == 1 || fails(&alone(name)));
        if let Some([_, _, effect]) = culprit {
            verdict.cause = Some(format!("it fails when {effect}"));
        }
        *message += &match culprit {
            Some([dimension, name, effect]) => format!(
                "\nit passes as it stands, and fails when {effect} ({dimension})\nthat scenario: anp-conform explain {}",
                alone(name)
            ),
            None => "\nit passes as it stands and under each of these variations, but not under all at once".into(),
        };
    }
}

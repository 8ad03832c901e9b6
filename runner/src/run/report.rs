//! Everything that a run found, and its JSON form.

use std::collections::BTreeMap;

use anp_harness::Hello;
use anp_reference::{Digest, Registry, Tier};
use anp_vectors::TestSuite;
use serde::Serialize;

use super::level::Standing;
use super::outcome::{Outcome, Verdict};
use crate::cli::RunArgs;

/// The version of the report's format.
const FORMAT: u32 = 1;

#[derive(Serialize)]
pub(super) struct Report<'a> {
    format: u32,
    pub(super) tested_against: &'static str,
    runner_version: &'static str,
    pub(super) suite_digest: Digest,
    registry_hash: Digest,
    #[serde(flatten)]
    pub(super) declared: Option<Declared>,
    only: &'a [String],
    pub(super) strict: bool,
    #[serde(flatten)]
    pub(super) ending: Ending,
    #[serde(flatten)]
    pub(super) standing: Standing,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) transitions: Option<Transitions>,
    pub(super) cases: Vec<Verdict<'a>>,
}

/// How many pairs of a phase and a type of Object the derived cases cover.
#[derive(Serialize)]
pub(super) struct Transitions {
    pub(super) pairs: usize,
    /// Those whose every case passed.
    pub(super) passed: usize,
}

impl Transitions {
    fn of(verdicts: &[Verdict<'_>]) -> Self {
        let mut pairs = BTreeMap::new();
        for Verdict { case, outcome, .. } in verdicts.iter().filter(|verdict| verdict.case.derived)
        {
            // An id is trace/PHASE/TYPE/OUTCOME.
            *pairs.entry(case.id.rsplit_once('/').map(|(pair, _)| pair)).or_insert(true) &=
                *outcome == Outcome::Pass;
        }
        Self { pairs: pairs.len(), passed: pairs.values().filter(|passed| **passed).count() }
    }
}

/// The adapter's own claims.
#[derive(Serialize)]
pub(super) struct Declared {
    pub(super) implementation: anp_harness::Implementation,
    pub(super) capabilities: Vec<String>,
    suites: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) profile: Option<ClaimedProfile>,
}

/// The duties of §13.1, which no harness can observe.
#[derive(Serialize)]
pub(super) struct ClaimedProfile {
    pub(super) name: String,
    pub(super) claims: Vec<String>,
}

impl From<Hello> for Declared {
    fn from(hello: Hello) -> Self {
        let profile = hello.profile().and_then(Result::ok);
        let profile = profile.map(|profile| ClaimedProfile {
            name: profile.name().into(),
            claims: profile.claims(),
        });
        Self {
            implementation: hello.implementation,
            capabilities: hello.capabilities,
            suites: hello.suites,
            profile,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "ending", content = "cause", rename_all = "kebab-case")]
pub(super) enum Ending {
    Finished,
    GaveUp,
    Interrupted,
    NoHandshake(String),
}

impl<'a> Report<'a> {
    pub(super) fn new(
        suite: &TestSuite,
        args: &'a RunArgs,
        hello: Option<Hello>,
        cases: Vec<Verdict<'a>>,
        ending: Ending,
    ) -> anyhow::Result<Self> {
        let standing = match (args.only.is_empty() && args.cases.is_none(), &ending) {
            (true, Ending::Finished) => Standing::of(&cases),
            (true, _) => Standing::none(vec!["a run that finishes".into()]),
            (false, _) => Standing::none(vec!["a run of the whole suite".into()]),
        };
        Ok(Self {
            format: FORMAT,
            tested_against: "ANP v0.3 in anp-conform's encodings",
            runner_version: env!("CARGO_PKG_VERSION"),
            suite_digest: suite.digest(),
            registry_hash: Registry::standard()?.hash(),
            declared: hello.map(Declared::from),
            only: &args.only,
            strict: args.strict || args.cases.is_some(),
            ending,
            standing,
            transitions: args.traces.then(|| Transitions::of(&cases)),
            cases,
        })
    }

    /// Whether a failure in `tier` fails the run.
    pub(super) fn counts(&self, tier: Tier) -> bool {
        self.strict || tier == Tier::Spec
    }

    pub(super) fn failures_that_count(&self) -> usize {
        self.cases
            .iter()
            .filter(|verdict| verdict.outcome.is_failure() && self.counts(verdict.case.tier))
            .count()
    }
}

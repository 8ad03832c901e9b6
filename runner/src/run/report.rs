//! Everything that a run found, and its JSON form.

use std::collections::{BTreeMap, HashSet};

use anp_reference::{Digest, Registry, Tier};
use anp_vectors::{Case, Requirement, TestSuite};
use anyhow::{bail, ensure};
use serde::{Deserialize, Serialize};

use super::baseline::{Baseline, Comparison};
use super::causes::Causes;
use super::level::{Escrow, Standing};
use super::outcome::{Outcome, Verdict};
use super::selection::{Options, Selection};
use crate::adapter::Adapter;
use crate::{COULD_NOT_RUN, Status};

/// The version of the report's format.
pub(super) const FORMAT: u32 = 1;

#[derive(Serialize)]
pub(super) struct Report<'a> {
    format: u32,
    pub(super) tested_against: &'static str,
    pub(super) runner_version: &'static str,
    pub(super) suite_digest: Digest,
    pub(super) registry_hash: Digest,
    #[serde(flatten)]
    pub(super) declared: Option<Declared>,
    #[serde(flatten)]
    pub(super) options: &'a Options,
    #[serde(flatten)]
    pub(super) ending: Ending,
    /// What could not be written: a baseline, another report or the summary.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) error: Option<String>,
    #[serde(flatten)]
    pub(super) standing: Standing,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) escrow: Option<Escrow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) transitions: Option<Transitions>,
    #[serde(skip_serializing_if = "Option::is_none")]
    baseline: Option<Comparison>,
    #[serde(flatten)]
    pub(super) causes: Causes,
    /// Of `interop`: a header, and a row for each story.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) matrix: Option<Vec<Vec<String>>>,
    pub(super) untestable: Vec<Requirement>,
    pub(super) cases: Vec<Verdict<'a>>,
    #[serde(skip)]
    pub(super) suite: &'a TestSuite,
    #[serde(skip)]
    selection: &'a Selection,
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
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Declared {
    pub(super) implementation: anp_harness::Implementation,
    pub(super) capabilities: Vec<String>,
    pub(super) suites: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) features: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) profile: Option<ClaimedProfile>,
    /// What in its hello was passed over.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) warnings: Vec<String>,
}

/// The duties of §13.1, which no harness can observe.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct ClaimedProfile {
    pub(super) name: String,
    pub(super) claims: Vec<String>,
}

impl Declared {
    pub(super) fn has_tokens(&self) -> bool {
        self.capabilities.iter().any(|declared| declared == anp_vectors::tokens::CAPABILITY)
    }

    pub(super) fn by(adapter: &Adapter<'_>) -> Self {
        let hello = adapter.hello().clone();
        let profile = hello.profile().and_then(Result::ok);
        let profile = profile.map(|profile| ClaimedProfile {
            name: profile.name().into(),
            claims: profile.claims(),
        });
        Self {
            implementation: hello.implementation,
            capabilities: hello.capabilities,
            suites: hello.suites,
            features: hello.features,
            profile,
            warnings: adapter.oversights().into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "ending", content = "cause", rename_all = "kebab-case")]
pub(super) enum Ending {
    Finished,
    GaveUp,
    Interrupted,
    NoHandshake(String),
}

impl<'a> Report<'a> {
    pub(super) fn new(
        selection @ Selection { options, suite, .. }: &'a Selection,
        declared: Option<Declared>,
        cases: Vec<Verdict<'a>>,
        ending: Ending,
    ) -> anyhow::Result<Self> {
        let standing = match (options.are_whole(), &ending) {
            (true, Ending::Finished) => Standing::of(&cases),
            (true, _) => Standing::none(vec!["a run that finishes".into()]),
            (false, _) if options.repaired => {
                Standing::none(vec!["a run without --repaired".into()])
            }
            (false, _) if options.quick => {
                Standing::none(vec!["a run without --quick, to judge the rest".into()])
            }
            (false, _) => {
                Standing::none(vec!["a run of the whole suite, to judge the rest".into()])
            }
        };
        let escrow = (options.are_whole() && ending == Ending::Finished)
            .then(|| Escrow::of(&cases))
            .flatten();
        Ok(Self {
            escrow,
            causes: Causes::new(&cases, declared.as_ref()),
            matrix: None,
            format: FORMAT,
            tested_against: match options.repaired {
                true => "ANP v0.3 with anp-conform's repairs, in its encodings",
                false => "ANP v0.3 in anp-conform's encodings",
            },
            runner_version: env!("CARGO_PKG_VERSION"),
            suite_digest: suite.digest(),
            registry_hash: Registry::standard()?.hash(),
            declared,
            options,
            ending,
            error: None,
            standing,
            transitions: options.traces.then(|| Transitions::of(&cases)),
            baseline: None,
            untestable: Requirement::all()
                .filter(|requirement| requirement.not_observable.is_some())
                .collect(),
            cases,
            suite,
            selection,
        })
    }

    /// Sets the failures that `baseline` knows of apart. Their outcomes, and so the level, stay.
    pub(super) fn expect(&mut self, baseline: &Baseline) {
        for verdict in self.cases.iter_mut().filter(|verdict| verdict.outcome.is_failure()) {
            verdict.known_reason = baseline.excuse(verdict.case).map(String::from);
        }
        self.baseline = Some(baseline.compare(self));
    }

    /// Whether `verdict` fails the run.
    pub(super) fn counts(&self, verdict: &Verdict<'_>) -> bool {
        verdict.outcome.is_failure()
            && verdict.known_reason.is_none()
            && (self.options.strict || verdict.case.tier == Tier::Spec)
    }

    /// Those that fail the run first, and of them those that are not just their twin's. A story is
    /// there once: its variations are left out if it fails plainly, and otherwise all but one are.
    pub(super) fn failures(&self) -> Vec<&Verdict<'a>> {
        let mut failures =
            Vec::from_iter(self.cases.iter().filter(|verdict| verdict.outcome.is_failure()));
        failures.sort_by_key(|verdict| {
            (
                !self.counts(verdict),
                verdict.known_reason.is_some(),
                verdict.is_inherited,
                verdict.case.varies().is_some(),
            )
        });
        let mut stories = HashSet::new();
        failures.retain(|Verdict { case, .. }| stories.insert(case.varies().unwrap_or(&case.id)));
        failures
    }

    /// The same by likely cause, with how many cases have it, variations included. Those that fail
    /// the run come first, and then the largest.
    pub(super) fn failures_by_cause(
        &self,
        is_wanted: impl Fn(&Verdict<'_>) -> bool,
    ) -> Vec<(String, usize, Vec<&Verdict<'a>>)> {
        let mut groups = BTreeMap::<String, (usize, Vec<_>)>::new();
        for verdict in self.failures().into_iter().filter(|it| is_wanted(it)) {
            groups.entry(self.causes.of(verdict)).or_default().1.push(verdict);
        }
        for verdict in self.cases.iter().filter(|it| it.outcome.is_failure() && is_wanted(it)) {
            groups.entry(self.causes.of(verdict)).and_modify(|(size, _)| *size += 1);
        }
        let mut groups =
            Vec::from_iter(groups.into_iter().map(|(cause, (size, listed))| (cause, size, listed)));
        groups.sort_by_key(|(_, size, listed)| {
            (!listed.iter().any(|it| self.counts(it)), std::cmp::Reverse(*size))
        });
        groups
    }

    pub(super) fn known_failures(&self) -> usize {
        self.cases.iter().filter(|verdict| verdict.known_reason.is_some()).count()
    }

    /// Each way in which the baseline is out of date: its subject, and what to do about it.
    pub(super) fn complaints(&self) -> Vec<(String, String)> {
        self.baseline.as_ref().map(|baseline| baseline.complaints(self)).unwrap_or_default()
    }

    pub(super) fn supports(&self, case: &Case) -> bool {
        self.declared
            .as_ref()
            .is_some_and(|declared| case.is_supported_by(&declared.capabilities, &declared.suites))
    }

    /// A shard may happen to get none of the cases that the adapter supports. Its merge then judges.
    pub(super) fn has_run_a_case(&self) -> bool {
        self.cases.iter().any(|verdict| verdict.outcome != Outcome::Unsupported)
            || (self.options.shard.is_some()
                && self.selection.cases(None).iter().any(|case| self.supports(case)))
    }

    fn has_an_empty_folder(&self) -> bool {
        self.options.saved_cases && self.selection.cases(None).is_empty()
    }

    /// The level that was required, if the run falls short of it.
    pub(super) fn missed_level(&self) -> Option<&str> {
        let required =
            self.options.required_level.as_deref().filter(|_| self.options.shard.is_none());
        required.filter(|required| match *required {
            "escrow" => self.escrow.as_ref().is_none_or(|escrow| !escrow.conforms),
            level => ![level, "full"].contains(&self.standing.level),
        })
    }

    /// Whether every case that ran failed, and not as a baseline expects. Whatever their tiers,
    /// such a run shows nothing to work.
    pub(super) fn has_only_failed(&self) -> bool {
        let is_unexpected =
            |verdict: &Verdict<'_>| verdict.outcome.is_failure() && verdict.known_reason.is_none();
        self.cases.iter().all(|verdict| verdict.outcome != Outcome::Pass)
            && self.cases.iter().any(is_unexpected)
    }

    /// How the command ends. Every form of the report takes its verdict from this.
    pub(super) fn status(&self) -> anyhow::Result<Status> {
        if let Some(error) = &self.error {
            bail!("{error}");
        }
        match &self.ending {
            Ending::NoHandshake(why) => bail!("the adapter did not complete the handshake: {why}"),
            Ending::Interrupted => bail!("the run was interrupted"),
            Ending::GaveUp => return Ok(Status::Failures),
            Ending::Finished => {}
        }
        ensure!(
            self.has_run_a_case() || self.has_an_empty_folder(),
            "no case ran: the adapter's hello declares no capability and suite that these cases need, or too few features or identities"
        );
        let is_stale = |baseline: &Comparison| {
            !baseline.unexpected_passes.is_empty() || !baseline.unmatched.is_empty()
        };
        let has_failed = self.missed_level().is_some()
            || self.has_only_failed()
            || self.baseline.as_ref().is_some_and(is_stale)
            || self.cases.iter().any(|verdict| self.counts(verdict));
        Ok(if has_failed { Status::Failures } else { Status::AllIsWell })
    }

    pub(super) fn is_clean(&self) -> bool {
        matches!(self.status(), Ok(Status::AllIsWell))
    }

    /// Its JSON form.
    pub(super) fn stored(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Stored<R> {
            exit_status: u8,
            #[serde(flatten)]
            report: R,
        }
        let exit_status = self.status().map_or(COULD_NOT_RUN, |status| status as u8);
        Stored { exit_status, report: self }
    }
}

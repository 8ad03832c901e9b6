//! Which cases a run is about.

use std::path::Path;

use anp_reference::Capability;
use anp_vectors::{Case, TestSuite, acting, tokens, variations};
use anyhow::{Context, ensure};
use globset::{Glob, GlobMatcher};
use serde::{Deserialize, Serialize};

use super::saved;
use crate::shard::Shard;
use crate::typed;

/// The options that a report states.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Options {
    pub(super) only: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) only_capabilities: Vec<Capability>,
    /// It is no run of the suite, but of `interop`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) interop: bool,
    pub(super) strict: bool,
    #[serde(default)]
    pub(super) quick: bool,
    pub(super) traces: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) repaired: bool,
    pub(super) saved_cases: bool,
    pub(super) shard: Option<Shard>,
    pub(super) required_level: Option<String>,
}

pub(super) struct Selection {
    pub(super) options: Options,
    pub(super) suite: TestSuite,
    /// Where the cases on offer begin. Saved cases follow the suite, in which their twins may be.
    first: usize,
    globs: Vec<GlobMatcher>,
}

impl Selection {
    pub(super) fn new(options: Options, folder: Option<&Path>) -> anyhow::Result<Self> {
        let mut selection = Self::of_the_golden_files(options)?;
        if selection.options.repaired {
            selection.suite.repair(selection.options.quick)?;
        } else if folder.is_none() {
            selection.add_what_is_signed_as_it_runs()?;
        }
        if selection.options.only.iter().any(|glob| tokens::are_needed_by(glob)) {
            selection.add_token_cases()?;
        }
        if selection.options.traces {
            selection.suite.extend(anp_vectors::stories::traces()?);
        }
        if let Some(folder) = folder {
            selection.first = selection.suite.cases().len();
            saved::add_to(&mut selection.suite, folder)?;
        }
        selection.require_matches().map(|()| selection)
    }

    /// These cases, and none of the suite's.
    pub(super) fn of(options: Options, cases: Vec<Case>) -> anyhow::Result<Self> {
        let mut selection = Self::of_the_golden_files(options)?;
        selection.first = selection.suite.cases().len();
        selection.suite.extend(cases);
        selection.require_matches().map(|()| selection)
    }

    fn of_the_golden_files(options: Options) -> anyhow::Result<Self> {
        let globs = options.only.iter().map(|glob| Ok(Glob::new(glob)?.compile_matcher()));
        let globs = globs.collect::<anyhow::Result<_>>().context("--only")?;
        Ok(Self { options, suite: TestSuite::embedded()?, first: 0, globs })
    }

    fn require_matches(&self) -> anyhow::Result<()> {
        for (glob, matcher) in self.options.only.iter().zip(&self.globs) {
            let ids = || self.offered().map(|case| case.id.as_str());
            let needs_traces = glob.starts_with("trace/") && !self.options.traces;
            let is_slow = |case: &Case| case.is_slow() && matcher.is_match(&case.id);
            let hint = || match needs_traces {
                true => "; add --traces".into(),
                false if self.first == 0 && self.suite.cases().iter().any(is_slow) => {
                    "; leave out --quick".into()
                }
                false => typed::suggestion(glob, ids()),
            };
            ensure!(ids().any(|id| matcher.is_match(id)), "no case matches {glob}{}", hint());
        }
        for capability in &self.options.only_capabilities {
            let has_cases = self.cases(None).iter().any(|case| case.capability == *capability);
            ensure!(
                has_cases,
                "no case of {capability} is among those that the other options choose"
            );
        }
        Ok(())
    }

    /// Adds the cases that only an adapter with real tokens is asked.
    pub(super) fn add_token_cases(&mut self) -> anyhow::Result<()> {
        let has_them = self.suite.cases().iter().any(|case| tokens::are_needed_by(&case.id));
        if !has_them && !self.options.repaired && !self.options.saved_cases {
            let offered = Vec::from_iter(self.offered().cloned());
            self.suite.extend(tokens::cases(&offered)?);
        }
        Ok(())
    }

    /// The cases for agents, the variations of the plan, and any other that is asked for by its id.
    fn add_what_is_signed_as_it_runs(&mut self) -> anyhow::Result<()> {
        let Options { only, quick, .. } = &self.options;
        let has_them_all = !only.is_empty() && only.iter().all(|id| self.suite.case(id).is_some());
        // A quick run needs them only to say why it has none.
        if has_them_all || (*quick && !only.iter().any(|glob| glob.starts_with(acting::PREFIX))) {
            return Ok(());
        }
        self.suite.extend(acting::cases()?);
        let planned = variations::planned(&self.suite);
        self.suite.extend(planned);
        for id in only {
            let mut asked = variations::named(id);
            asked.retain(|case| self.suite.case(&case.id).is_none());
            self.suite.extend(asked);
        }
        Ok(())
    }

    pub(super) fn cases(&self, shard: Option<Shard>) -> Vec<&Case> {
        shard.unwrap_or(Shard::WHOLE).of(self.offered().filter(|case| self.admits(case))).collect()
    }

    fn offered(&self) -> impl Iterator<Item = &Case> {
        let cases = self.suite.cases().iter().skip(self.first);
        cases.filter(|case| !(self.options.quick && case.is_slow()))
    }

    fn admits(&self, case: &Case) -> bool {
        let capabilities = &self.options.only_capabilities;
        (self.globs.is_empty() || self.globs.iter().any(|glob| glob.is_match(&case.id)))
            && (capabilities.is_empty() || capabilities.contains(&case.capability))
    }
}

impl Options {
    /// Whether every case of the suite is run, as a level needs.
    pub(super) fn are_whole(&self) -> bool {
        self.only.is_empty()
            && self.only_capabilities.is_empty()
            && !self.interop
            && !self.quick
            && !self.repaired
            && !self.saved_cases
            && self.shard.is_none()
    }

    /// Whether its cases are the suite's, so that a level and a next step mean something.
    pub(super) fn are_of_the_suite(&self) -> bool {
        !self.saved_cases && !self.interop
    }

    /// What a command needs to be about the same protocol.
    pub(super) fn protocol_flag(&self) -> &'static str {
        if self.repaired { " --repaired" } else { "" }
    }

    /// As they were typed.
    pub(super) fn flags(&self) -> String {
        let switches = [
            ("--strict", self.strict),
            ("--quick", self.quick),
            ("--traces", self.traces),
            ("--repaired", self.repaired),
            ("--cases", self.saved_cases),
        ];
        let switches =
            switches.into_iter().filter(|(_, is_on)| *is_on).map(|(flag, _)| flag.into());
        let only = self.only.iter().map(|glob| format!("--only {glob}"));
        let only =
            only.chain(self.only_capabilities.iter().map(|name| format!("--capability {name}")));
        let required = self.required_level.iter().map(|level| format!("--require {level}"));
        let flags = Vec::from_iter(
            only.chain(self.shard.map(|shard| format!("--shard {shard}")))
                .chain(switches)
                .chain(required),
        );
        if flags.is_empty() { "none".into() } else { flags.join(" ") }
    }
}

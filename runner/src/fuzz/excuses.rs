//! Which findings do not fail a campaign. They are told and saved all the same.

use anp_reference::Tier;
use anp_vectors::{Case, TestSuite};

use super::FuzzArgs;
use super::blame::Class;
use super::finding::Finding;
use crate::run::Baseline;

pub(super) struct Excuses<'a> {
    baseline: Option<Baseline>,
    is_lenient: bool,
    suite: &'a TestSuite,
}

impl<'a> Excuses<'a> {
    pub(super) fn new(args: &FuzzArgs, suite: &'a TestSuite) -> anyhow::Result<Self> {
        let baseline = args.baseline.as_deref().map(Baseline::read).transpose()?;
        Ok(Self { baseline, is_lenient: args.lenient, suite })
    }

    pub(super) fn of(&self, Finding { case, blame, .. }: &Finding) -> Option<String> {
        // To differ over a rule's open corner is no licence to break the rule itself.
        let is_alike = |known: &&Case| {
            let is_as_grave = known.tier == Tier::Spec || blame.class != Class::SpecViolation;
            is_as_grave && blame.rule.is_some_and(|rule| known.rules.contains(&rule))
        };
        let mut alike = [case].into_iter().chain(self.suite.cases().iter().filter(is_alike));
        let known = alike.find_map(|case| {
            let reason = self.baseline.as_ref()?.reason_for(&case.id)?;
            Some(format!("In the baseline, as {}: {reason}", case.id))
        });
        let is_tolerated = self.is_lenient && blame.class == Class::Convention;
        known.or(is_tolerated.then(|| "On a convention, which --lenient allows.".into()))
    }
}

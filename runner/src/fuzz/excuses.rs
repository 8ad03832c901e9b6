//! Which findings do not fail a campaign. They are told and saved all the same.

use anp_reference::Tier;
use anp_vectors::{Case, TestSuite};

use super::FuzzArgs;
use super::blame::Class;
use super::finding::Finding;
use super::oracle::Oracle;
use super::reference::AnyRule;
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

    pub(super) fn of(&self, finding: &Finding, oracle: &mut Oracle<'_>) -> Option<String> {
        if let Some(known) = self.in_the_baseline(finding, oracle) {
            return Some(known);
        }
        let is_tolerated = self.is_lenient && finding.blame.class == Class::Convention;
        is_tolerated.then(|| "On a convention, which --lenient allows.".into())
    }

    /// A known fault may show under the name of a law, or only together with another.
    fn in_the_baseline(
        &self,
        Finding { case, blame, symptom, .. }: &Finding,
        oracle: &mut Oracle<'_>,
    ) -> Option<String> {
        let baseline = self.baseline.as_ref()?;
        let listed =
            |id: &str| Some(format!("In the baseline, as {id}: {}", baseline.reason_for(id)?));
        if let Some(itself) = listed(&case.id) {
            return Some(itself);
        }

        // To differ over a rule's open corner is no licence to break the rule itself.
        let is_as_grave =
            |case: &&Case| case.tier == Tier::Spec || blame.class != Class::SpecViolation;
        let cases = self.suite.cases().iter().filter(is_as_grave);
        let cases = Vec::from_iter(cases.filter(|case| baseline.reason_for(&case.id).is_some()));
        let entry_for = |rule: AnyRule| match cases.iter().find(|case| rule.is_shown_by(case)) {
            Some(case) => listed(&case.id),
            None if rule.is_spec() || blame.class != Class::SpecViolation => {
                listed(&format!("fuzz/{}/*", rule.citation().0))
            }
            None => None,
        };
        if let Some(known) = blame.rule.and_then(entry_for) {
            return Some(known);
        }

        let listed_rules = AnyRule::all().filter(|rule| entry_for(*rule).is_some());
        let known =
            Vec::from_iter(listed_rules.filter(|rule| oracle.lacks(*rule, symptom.adapter)));
        let is_explained = !known.is_empty() && oracle.is_explained_by(&known, symptom);
        is_explained.then(|| "The faults in the baseline explain it.".into())
    }
}

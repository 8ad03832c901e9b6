//! A finding as a scenario, for a person to read and to vary.

use anp_vectors::generate::Script;
use anp_vectors::{Case, Scenario};
use serde_json::Value;

use super::oracle::Oracle;
use crate::adapter::FaultKind;

impl Oracle<'_> {
    /// The text of a scenario that shows what `finding` does, if `script` makes one: it must read
    /// back, the reference must pass it, and the adapter must fail it.
    pub(super) fn story(
        &mut self,
        script: &Script,
        finding: &Case,
        adapter: usize,
    ) -> Option<String> {
        let (rules, adapter) = (self.reference.rules(), &mut self.adapters[adapter]);
        let scenario = script.scenario()?.derive_expectations(&[rules]).ok()?;
        let reply = adapter.call(scenario.method(), &scenario.sign().ok()?);
        if reply.as_ref().is_err_and(|fault| fault.kind == FaultKind::Stopped) {
            return None;
        }
        let scenario =
            scenario.in_contrast_to(reply.as_ref().unwrap_or(&Value::Null), &rules).ok()?;
        let text = format!(
            "# {}\n# Found by fuzzing. It expects what the reference does.\n{scenario}tier: {}\n",
            finding.summary,
            finding.tier.name()
        );

        let read: Scenario = text.parse().ok()?;
        let is_passed = read.play(&rules).ok()?.failures.is_empty();
        let case = Scenario::into_cases(vec![read], "scenario").ok()?.pop()?;
        let exchange = self.suite.exchange(&case, adapter.hello())?;
        let is_failed = !reply.is_ok_and(|result| exchange.judge(&result).is_ok());
        (is_passed && is_failed).then_some(text)
    }
}

//! The one place where a scenario is signed and told to the reference.

use anp_reference::{History, Replay, Rulebook};
use anp_vectors::generate::Script;
use anp_vectors::{Mistake, Scenario};
use serde_json::Value;

#[derive(Clone, Copy)]
pub(super) enum Signatures {
    True,
    /// Stand-ins, which the reference is told not to check.
    Rehearsed,
}

/// Gives the History, and what the reference made of it.
pub(super) fn play(
    scenario: &Scenario,
    rules: &Rulebook,
    signatures: Signatures,
) -> Result<(Value, Replay), Mistake> {
    let scenario = scenario.under(rules);
    let (history, rules) = match signatures {
        Signatures::True => (scenario.sign()?, *rules),
        Signatures::Rehearsed => (scenario.rehearse()?, Script::rehearsal_rules(*rules)),
    };
    let read = History::read(history.clone()).map_err(|refusal| {
        scenario.mistake(&[], format!("no verifier could read it: {}", refusal.detail()))
    })?;
    Ok((history, read.replay_with_rulebook(&rules)))
}

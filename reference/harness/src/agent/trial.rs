//! Trying an act on a copy of the History, so that the agent restates no rule.

use std::collections::BTreeSet;

use anp_reference::machine::thread::{Phase, Thread};
use anp_reference::{Did, History, Refusal, Resumption, Rule, Verifier};
use serde_json::{Value, json};

use super::{Agent, Declined, Result};
use crate::act::Action;

impl Agent<'_> {
    /// Declines what would not count. Otherwise gives the Principals whose approve it would need.
    pub(super) fn try_out(&self, action: &Action) -> Result<Vec<Did>> {
        self.trial(action, &[])
    }

    /// The same for a co-signer, which does not see the calls that go with the anchor.
    pub(super) fn try_anchoring(&self, action: Action) -> Result<Vec<Did>> {
        self.trial(&action, &[Rule::ContractRecord, Rule::AssertBonded, Rule::DisputeBonded])
    }

    fn trial(&self, action: &Action, excused: &[Rule]) -> Result<Vec<Did>> {
        // The act is not signed yet. So no signature is checked, and the forgeries are taken out.
        let rules = self.rules.without(Rule::ProofSignature).unwrap_or(*self.rules);
        let faulty = BTreeSet::from_iter(self.state.replay.unusable.iter().map(Refusal::place));
        let (mut history, now) = (self.history.clone(), self.state.now);
        if let Value::Array(objects) = &mut history["objects"] {
            let mut places = (0..).map(|index| format!("/objects/{index}"));
            objects.retain(|_| places.next().is_some_and(|place| !faulty.contains(place.as_str())));
            objects.extend(action.objects.iter().map(|delivery| json!(delivery.object)));
        }
        if let Value::Array(ledger) = &mut history["ledger"] {
            for mut entry in action.ledger.iter().map(|transaction| transaction.at(now)) {
                if let Some(anchor) = entry.get_mut("anchor") {
                    anchor["locator"] = "wherever the runner keeps it".into();
                }
                ledger.push(entry);
            }
        }

        let mut after = Verifier::with_rulebook(rules).resume(&History::read(history)?);
        let own = after.replay.entries.iter().skip(self.state.replay.entries.len());
        if let Some(refusal) =
            own.filter_map(|it| it.refusal.as_ref()).find(|it| !excused.contains(&it.rule()))
        {
            return Err(refusal.clone().into());
        }
        let past_the_cap = |state: &Resumption| {
            state.replay.overpromising().iter().filter(|it| it.time == now).count()
        };
        if past_the_cap(&after) > past_the_cap(&self.state) {
            return Err(Declined::Because("it would pass the aggregate cap of a mandate"));
        }
        let (before, thread) =
            (awaited(&self.state, self.thread()), after.names.name(&self.thread_ref));
        Ok(awaited(&after, after.ledger.thread(thread)).difference(&before).cloned().collect())
    }
}

/// The Principals without whose approve the terms do not bind.
fn awaited(state: &Resumption, thread: Option<&Thread>) -> BTreeSet<Did> {
    let awaited = match thread.and_then(Thread::contracting).map(|contracting| &contracting.phase) {
        Some(Phase::Negotiating(negotiation)) => Some(&negotiation.awaited),
        Some(Phase::Bound(agreement)) => agreement.amendment.as_ref().map(|it| &it.awaited),
        _ => None,
    };
    awaited.into_iter().flatten().filter_map(|actor| state.names.did(*actor).cloned()).collect()
}

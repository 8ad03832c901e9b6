//! What a story says must come of it.

use anp_reference::{Rule, State};
use serde::Serialize;
use serde_json::{Value, json};

use super::Story;
use super::calls::Place;

impl Story {
    /// The last entry is the one that the fault keeps from counting. In the twin it counts.
    pub(in crate::author) fn is_at_issue(&mut self) {
        if self.is_faulty {
            self.fault = Some(self.steps.len() - 1);
            self.is_ignored();
        }
    }

    /// The last entry does not count.
    pub(in crate::author) fn is_ignored(&mut self) {
        self.last().counts = Some(false);
    }

    /// The last anchor does not count, and the bare contract may take its call or not.
    pub(in crate::author) fn is_ignored_by_the_verifier(&mut self) {
        self.last().counts = (!self.is_bare).then_some(false);
    }

    /// The text allows the last entry to count or not, or counting it would cost someone money.
    pub(in crate::author) fn may_count(&mut self) {
        self.last().counts = None;
    }

    /// The last entry's result has this member.
    pub(in crate::author) fn is_reported(&mut self, member: &str, value: impl Serialize) {
        self.last().pattern[member] = json!(value);
    }

    /// The current Thread's result has this member.
    pub(in crate::author) fn ends_with(&mut self, member: &str, value: impl Serialize) {
        self.thread_patterns.entry(self.thread).or_insert(json!({}))[member] = json!(value);
    }

    pub(in crate::author) fn ends_in(&mut self, state: State) {
        self.ends_with("state", state);
    }

    pub(in crate::author) fn ends_in_one_of(&mut self, states: &[State]) {
        self.ends_with("state", json!({"$oneOf": states}));
    }

    pub(in crate::author) fn ends_with_tranches(&mut self, tranches: &[(Option<&str>, State)]) {
        let tranches: Vec<_> = tranches
            .iter()
            .map(|(milestone, state)| json!({"milestone": milestone, "state": state}))
            .collect();
        self.ends_with("tranches", json!({"$unordered": tranches}));
    }

    pub(in crate::author) fn warns(&mut self, rule: Rule, does: bool) {
        self.expect["warnings"] = json!({if does { "$includes" } else { "$excludes" }: rule});
    }

    /// All the money is in these places, to the last unit.
    pub(in crate::author) fn leaves(&mut self, places: &[(Place, u128)]) {
        self.expect["balances"] = exactly(places);
    }

    pub(in crate::author) fn leaves_one_of(&mut self, choices: &[&[(Place, u128)]]) {
        self.expect["balances"] =
            json!({"$oneOf": choices.iter().map(|places| exactly(places)).collect::<Vec<_>>()});
    }

    /// This much is in one place. The rest is not asserted.
    pub(in crate::author) fn leaves_among_others(&mut self, place: Place, amount: u128) {
        self.expect["balances"] = json!({"$includes": place.holding(amount)});
    }

    pub(in crate::author) fn leaves_owing(&mut self, places: &[(Place, u128)]) {
        self.expect["deficits"] = exactly(places);
    }

    /// The pattern for the result of `replay`.
    pub(super) fn replay_pattern(&self) -> Value {
        let entry = |step: &super::Step| {
            let mut pattern = step.pattern.clone();
            step.counts.into_iter().for_each(|counts| pattern["counted"] = json!(counts));
            pattern
        };
        let threads: std::collections::BTreeSet<_> =
            self.steps.iter().filter_map(|step| Some(step.extends?.0)).collect();
        let thread = |thread: &str| {
            let mut pattern = self.thread_patterns.get(thread).cloned().unwrap_or(json!({}));
            let open = self
                .steps
                .iter()
                .filter(|step| step.counts.is_none())
                .filter_map(|step| step.extends);
            let heads: Vec<_> = [self.head_of(thread)?]
                .into_iter()
                .chain(open.map(|(_, head)| head))
                .map(|head| head.hash)
                .collect();
            pattern["thread_ref"] = json!(thread);
            pattern["head"] =
                if let [head] = heads[..] { json!(head) } else { json!({"$oneOf": heads}) };
            Some(pattern)
        };
        let mut pattern = self.expect.clone();
        pattern["entries"] = self.steps.iter().map(entry).collect();
        pattern["threads"] =
            json!({"$unordered": threads.into_iter().filter_map(thread).collect::<Vec<_>>()});
        pattern
    }
}

fn exactly(places: &[(Place, u128)]) -> Value {
    let held = places.iter().filter(|(_, amount)| *amount > 0);
    json!({"$unordered": held.map(|(place, amount)| place.holding(*amount)).collect::<Vec<_>>()})
}

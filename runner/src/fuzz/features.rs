//! What an input made the reference do: the fuzzer's stand-in for coverage.

use std::collections::{BTreeSet, HashMap};

use anp_harness::ReferenceAdapter;
use anp_reference::{History, Replay, Rule, Rulebook};
use anp_vectors::generate::{Request, items};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Feature {
    /// It refused or warned by this rule.
    Rule(Rule),
    /// A Thread went from one state to the next by an act, a call or a deadline.
    Transition(String),
    /// Anything else worth seeking, such as a rule's refusing another kind of act.
    Detail(String),
}

/// The reference's result under `rules` and its features, unless it refuses the params as a whole.
pub(super) fn observe(request: &Request, rules: Rulebook) -> Option<(Value, BTreeSet<Feature>)> {
    let mut features = BTreeSet::new();
    let result = if request.method == "replay" {
        let replay = History::read(request.params.clone()).ok()?.replay_with_rulebook(&rules);
        features.extend(transitions(&replay, &request.params["ledger"]));
        json!(replay)
    } else {
        answer(request, rules)?
    };

    let steps =
        items(&request.params["ledger"]).chain(items(&request.params["calls"])).map(kind_of);
    let outcomes = items(&result["entries"]).chain(items(&result["calls"]));
    let whole = (request.method.to_owned(), &result);
    for (kind, outcome) in steps.zip(outcomes).chain([whole]) {
        let rules = items(&outcome["warnings"]).chain(outcome.get("reason"));
        features.extend(rules.filter_map(|id| Rule::deserialize(id).ok()).map(Feature::Rule));
        features.insert(detail(&kind, outcome, &["reason", "accepted", "criteria_met"]));
    }
    for thread in items(&result["threads"]) {
        features.insert(detail("thread", thread, &["state", "binding", "erasable", "suspended"]));
        features.extend(items(&thread["criteria"]).map(|it| detail("criterion", it, &["met"])));
    }
    for list in ["balances", "deficits"] {
        features
            .extend(items(&result[list]).map(|balance| detail(list, balance, &["holder", "id"])));
    }
    Some((result, features))
}

/// The reference's result under `rules`, unless it refuses the params as a whole.
pub(super) fn answer(request: &Request, rules: Rulebook) -> Option<Value> {
    ReferenceAdapter::with_rulebook(rules).answer(request.method, &request.params).ok()
}

/// What a ledger entry or a call is: an Object's type, a call's method and basis, or `beacon`.
pub(super) fn kind_of(step: &Value) -> String {
    let call = step.get("call").unwrap_or(step);
    let name = step["anchor"]["object_type"].as_str().or(call["method"].as_str());
    let name = name.or_else(|| Some(step.as_object()?.keys().next()?)).unwrap_or_default();
    match call["outcome"]["basis"].as_str() {
        Some(basis) => format!("{name} on {basis}"),
        None => name.into(),
    }
}

fn transitions(replay: &Replay, ledger: &Value) -> Vec<Feature> {
    let mut states = HashMap::new();
    let mut transitions = Vec::new();
    for moment in &replay.timeline {
        let (Some(thread), Some(after)) = (&moment.thread_ref, moment.state) else { continue };
        let counted = |index: usize| replay.entries.get(index).is_some_and(|entry| entry.counted);
        if moment.entry.is_none_or(counted) {
            let by = moment.entry.map_or("deadline".into(), |index| kind_of(&ledger[index]));
            let before = states.insert(thread, after);
            transitions.push(Feature::Transition(format!("{before:?} {by} {after}")));
        }
    }
    transitions
}

fn detail(of: &str, report: &Value, members: &[&str]) -> Feature {
    Feature::Detail(members.iter().fold(of.into(), |text, name| format!("{text} {}", report[name])))
}

//! What an input made the reference do: the fuzzer's stand-in for coverage.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use anp_reference::Moment;
use anp_vectors::generate::{Request, items};
use serde_json::Value;

use super::reference::AnyRule;

#[derive(Default)]
pub(super) struct Landmarks {
    /// Those by which it refused or warned.
    pub(super) rules: HashSet<AnyRule>,
    /// A hash of each way in which a Thread went from one state to the next.
    pub(super) transitions: HashSet<u64>,
    /// A hash of each of those, and of anything else worth seeking, with the kind of step that showed it.
    pub(super) all: BTreeMap<u64, Option<String>>,
}

impl Landmarks {
    pub(super) fn of(request: &Request, result: &Value, timeline: &[Moment]) -> Self {
        let mut landmarks = Self::default();
        let steps = items(&request.params["ledger"]).chain(items(&request.params["calls"]));
        let kinds = Vec::from_iter(steps.map(kind_of));

        // The second of a kind is another landmark than the first.
        let mut seen = HashSet::new();
        let reports = ["entries", "calls", "messages"].iter().flat_map(|it| items(&result[it]));
        for (index, report) in reports.enumerate() {
            let kind = kinds.get(index);
            landmarks.note_rules(report, kind);
            if report["reason"].is_null() {
                let landmark =
                    (kind, seen.insert(kind), &report["criteria_met"], &report["delivered"]);
                landmarks.note(landmark, kind);
            }
        }
        for report in [result, &result["mandate"], &result["order"]] {
            landmarks.note_rules(report, None);
        }
        for thread in items(&result["threads"]) {
            landmarks.note(["state", "binding", "suspended"].map(|it| &thread[it]), None);
            items(&thread["criteria"])
                .for_each(|it| landmarks.note([&it["met"], &it["reason"]], None));
        }
        for list in ["balances", "deficits"] {
            items(&result[list])
                .for_each(|balance| landmarks.note((list, &balance["holder"]), None));
        }

        let mut states = HashMap::new();
        for moment in timeline {
            let (Some(thread), Some(after)) = (&moment.thread_ref, moment.state) else { continue };
            if moment.entry.is_none_or(|index| result["entries"][index]["counted"] == true) {
                let by = moment.entry.and_then(|index| kinds.get(index));
                let transition = (states.insert(thread, after), by, after);
                landmarks.transitions.insert(hash(transition));
                landmarks.note(transition, by);
            }
        }
        landmarks
    }

    /// Adds how a script is set up: its variations, the parts of its deal, and its credentials.
    pub(super) fn note_setting(&mut self, source: &Value) {
        let parts = ["/retold", "/terms", "/profile", "/artifacts", "/object/body"];
        let credentials =
            items(&source["credentials"]).flat_map(|it| [it, &it["with"]["constraints"]]);
        for part in parts.iter().filter_map(|part| source.pointer(part)).chain(credentials) {
            part.as_object().into_iter().flatten().for_each(|(key, _)| self.note(key, None));
        }
        self.note(&source["deal"], None);
        self.note(&source["object"]["type"], None);
    }

    fn note_rules(&mut self, report: &Value, kind: Option<&String>) {
        for rule in
            items(&report["warnings"]).chain(report.get("reason")).filter_map(AnyRule::named)
        {
            self.rules.insert(rule);
            self.note(rule, kind);
        }
    }

    fn note(&mut self, landmark: impl Hash, kind: Option<&String>) {
        self.all.insert(hash(landmark), kind.cloned());
    }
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

fn hash(landmark: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    landmark.hash(&mut hasher);
    hasher.finish()
}

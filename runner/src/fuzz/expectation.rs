//! From the reference's result to the pattern of a case.

use anp_reference::Rule;
use anp_vectors::generate::{Request, items, may_be_refused, places, remove};
use serde::Deserialize;
use serde_json::{Map, Value, json};

/// The members that a result must have wherever the reference's does.
const REQUIRED: [&str; 9] = [
    "verdict",
    "canonical",
    "digest",
    "object_hash",
    "counted",
    "thread_ref",
    "state",
    "head",
    "met",
];
/// Those that the harness lets an adapter leave out, and that are compared only if it gives them.
const OPTIONAL: [&str; 8] = [
    "accepted",
    "delivered",
    "criteria_met",
    "erasable",
    "binding",
    "terms",
    "witnessing",
    "suspended",
];

/// What an adapter that gave `got` should have given, if the reference's `answer` is right.
/// Reasons, details and the order of a set are never compared.
pub(super) fn pattern(request: &Request, answer: &Value, got: &Value) -> Value {
    match request.method {
        "replay" => replay(answer, got),
        "settle" => {
            let calls = items(&answer["calls"]).map(|call| json!({"accepted": call["accepted"]}));
            let mut pattern = Map::from_iter([("calls".into(), calls.collect())]);
            pattern.insert("balances".into(), unordered(&answer["balances"]));
            pattern.extend(sets(answer, got, &["deficits"]));
            pattern.into()
        }
        "verify_attestation" | "verify_log" | "score" | "rank_sources" | "negotiate"
        | "respond" => second_draft(answer, got),
        _ if request.texts().any(|text| may_be_refused(text.as_ref()))
            && got["verdict"] != "accept" =>
        {
            json!({"$oneOf": [members(answer, got), {"verdict": "reject"}]})
        }
        _ => members(answer, got).into(),
    }
}

/// The same, if `answer` is another adapter's. What it leaves out, it is silent on.
pub(super) fn of_a_peer(request: &Request, answer: &Value, got: &Value) -> Value {
    let mut pattern = pattern(request, answer, got);
    let exclusions = places(&pattern)
        .into_iter()
        .rev()
        .filter_map(|place| Some(place.strip_suffix("/$excludes")?.to_owned()));
    for place in Vec::from_iter(exclusions) {
        remove(&mut pattern, &place);
    }
    pattern
}

/// All of the answer but its advice, and its products of doubles, which may be rounded otherwise.
fn second_draft(answer: &Value, got: &Value) -> Value {
    let mut pattern = answer.clone();
    for place in places(answer).iter().rev() {
        let is_compared = match place.split('/').collect::<Vec<_>>()[1..] {
            ["reason" | "detail"]
            | [_, "reason" | "detail"]
            | ["messages", _, "reason" | "detail"] => false,
            ["results", _, member] => member == "url",
            ["index"] => got.get("index").is_some(),
            _ => true,
        };
        if !is_compared {
            remove(&mut pattern, place);
        }
    }
    pattern
}

fn replay(answer: &Value, got: &Value) -> Value {
    let entries = items(&answer["entries"]).enumerate();
    let entries = entries.map(|(index, entry)| Value::from(members(entry, &got["entries"][index])));
    let threads = items(&answer["threads"]).map(|thread| {
        let theirs =
            items(&got["threads"]).find(|theirs| theirs["thread_ref"] == thread["thread_ref"]);
        let theirs = theirs.unwrap_or(&Value::Null);
        let mut pattern = members(thread, theirs);
        pattern.extend(sets(thread, theirs, &["tranches", "witnesses"]));
        if thread.get("criteria").and(theirs.get("criteria")).is_some() {
            let criteria =
                items(&thread["criteria"]).map(|it| Value::from(members(it, &Value::Null)));
            pattern.insert("criteria".into(), criteria.collect());
        }
        Value::from(pattern)
    });
    let mut pattern = Map::from_iter([
        ("entries".into(), entries.collect()),
        ("threads".into(), unordered(&threads.collect())),
    ]);
    pattern.extend(sets(answer, got, &["balances", "deficits"]));
    pattern.extend(warnings(answer, got).map(|warnings| ("warnings".into(), warnings)));
    pattern.into()
}

fn members(ours: &Value, theirs: &Value) -> Map<String, Value> {
    let given = OPTIONAL.into_iter().filter(|name| theirs.get(name).is_some());
    let names = REQUIRED.into_iter().chain(given);
    names.filter_map(|name| Some((name.into(), ours.get(name)?.clone()))).collect()
}

/// The optional members, of these `names`, whose items may stand in any order.
fn sets(ours: &Value, theirs: &Value, names: &[&str]) -> Map<String, Value> {
    let set = |name: &&str| {
        let pattern = match (ours.get(name), theirs.get(name)?) {
            (Some(ours), _) => unordered(ours),
            // The reference leaves an empty set out, and a case must not fail it for that.
            (None, theirs) => json!({"$excludes": items(theirs).next()?}),
        };
        Some(((*name).into(), pattern))
    };
    names.iter().filter_map(set).collect()
}

fn unordered(list: &Value) -> Value {
    json!({"$unordered": items(list).collect::<Vec<_>>()})
}

/// The first of our rules that only one side warns by. An adapter may add warnings of its own.
fn warnings(answer: &Value, got: &Value) -> Option<Value> {
    let only_in = |one: &Value, other: &Value| {
        let mut ids = items(one).filter(|id| Rule::deserialize(*id).is_ok());
        ids.find(|id| items(other).all(|other| other != *id)).cloned()
    };
    let (ours, theirs) = (&answer["warnings"], got.get("warnings")?);
    let missing = only_in(ours, theirs).map(|id| json!({"$includes": id}));
    missing.or_else(|| only_in(theirs, ours).map(|id| json!({"$excludes": id})))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_that_the_reference_leaves_out_is_never_demanded() {
        let pattern = |theirs| Value::from(sets(&json!({}), &theirs, &["witnesses"]));
        assert_eq!(pattern(json!({"witnesses": []})), json!({}));
        assert_eq!(pattern(json!({"witnesses": ["a"]})), json!({"witnesses": {"$excludes": "a"}}));
    }
}

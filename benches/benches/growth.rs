//! The costs that could be products, each against a tenth of its size.

#![expect(clippy::unwrap_used, reason = "a benchmark that cannot be set up should stop")]

use std::hint::black_box;

use anp_benches::print_time_ratio;
use anp_reference::{Duration, History, Replay, Rule, Time, json as strict};
use anp_vectors::Scenario;
use peak_alloc::PeakAlloc;
use serde_json::{Map, Value, json};
use sha3::{Digest, Sha3_384};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const POOL: usize = 10_000;

fn signed(scenario: &Value) -> Value {
    Scenario::read_all(&scenario.to_string()).unwrap().first().unwrap().sign().unwrap()
}

/// Offers that each pin a schema of their own, and an attestation for each. Those share one status
/// list, which has a version for each of so many `days`.
fn deals(count: usize, days: u32) -> Value {
    let (mut artifacts, mut steps) = (Map::new(), Vec::new());
    for order in 0..count {
        let id = format!("urn:example:order-{order}");
        let schema =
            json!({"$id": id, "required": ["order"], "properties": {"order": {"const": order}}});
        artifacts.insert(format!("order-{order}"), schema);
        let criterion = json!({"kind": "attestation", "schema": format!("$pin:order-{order}")});
        let entry = format!("https://status.example/notary#{order}");
        let body = json!({"statement": {"order": order}, "status_list": entry});
        steps.extend([
            json!({"offer": "buyer", "thread": order + 2, "terms": {"acceptance_criteria": [criterion]}}),
            json!({"attest": "notary", "body": body}),
        ]);
    }
    let first: Time = "2025-06-01T00:00:00Z".parse().unwrap();
    let version = |day| json!({"status_list": "notary", "at": first + Duration::hours(24 * day)});
    let credentials = Vec::from_iter((0..days).map(version));
    signed(
        &json!({"format": 1, "deal": "sale", "artifacts": artifacts, "credentials": credentials, "steps": steps}),
    )
}

fn members() -> Vec<String> {
    (0..POOL).map(|number| format!("did:example:member-{number}")).collect()
}

fn draws(count: usize) -> Value {
    let quorum = json!({"witness_pool": "$pin:pool", "selection": "vrf", "n": 3, "m": 2, "witness_window": "P7D"});
    let attest = |thread| json!({"attest": "notary", "thread": thread, "body": {"quorum": quorum}});
    let steps = Vec::from_iter((1..=count).map(attest).chain([json!({"beacon": "anyone"})]));
    signed(
        &json!({"format": 1, "artifacts": {"pool": {"id": "urn:example:pool", "members": members()}}, "steps": steps}),
    )
}

fn replay(history: &Value) -> Replay {
    let replay = History::read(history.clone()).unwrap().replay();
    assert!(replay.entries.iter().all(|entry| entry.counted) && replay.unusable.is_empty());
    replay
}

fn judge(history: &Value) {
    let threads = replay(history).threads;
    assert_eq!(
        threads.iter().flat_map(|it| &it.criteria).filter(|it| it.met).count(),
        threads.len() - 1
    );
}

fn draw(history: &Value) {
    assert!(replay(history).threads.iter().all(|thread| thread.witnesses.len() == 3));
}

/// The peak heap of reading a History of so many `{"a":0}`, to the size of its text.
fn heap_per_byte(values: usize) -> (f64, Result<(), Rule>) {
    let tiny = r#"{"a":0},"#.repeat(values);
    let text = format!(
        r#"{{"objects":[],"ledger":[],"now":"2026-01-01T00:00:00Z","artifacts":[[{tiny}0]]}}"#
    );
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    let outcome =
        strict::parse(text.as_bytes()).and_then(History::read).map(|it| drop(it.replay()));
    ((HEAP.peak_usage() - before) as f64 / text.len() as f64, outcome.map_err(|it| it.rule()))
}

fn main() {
    let (few, many, listed) = (deals(300, 1), deals(3000, 1), deals(3000, 365));
    print_time_ratio(
        "3,000 / 300 deals with criteria (target 12)",
        3,
        || judge(&many),
        || judge(&few),
    );
    print_time_ratio(
        "3,000 deals, 365 / 1 status lists (target 1.3)",
        3,
        || judge(&listed),
        || judge(&many),
    );

    let (few, many, members) = (draws(100), draws(1000), members());
    print_time_ratio("1,000 / 100 draws from 10,000 (target 12)", 1, || draw(&many), || draw(&few));
    let tickets = || {
        for member in members.iter().cycle().take(100 * POOL) {
            black_box(Sha3_384::digest(member));
        }
    };
    print_time_ratio(
        "100 draws / one hash for each ticket (target 1.5)",
        3,
        || draw(&few),
        tickets,
    );

    for (values, outcome) in [(250_000, Ok(())), (2_500_000, Err(Rule::LimitValues))] {
        let (ratio, found) = heap_per_byte(values);
        assert_eq!(found, outcome);
        println!(
            "{} MB of tiny values, {outcome:?}, peak heap / text: {ratio:.2}",
            values / 125_000
        );
    }
}

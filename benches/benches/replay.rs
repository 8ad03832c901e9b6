//! Replay, against its own size, against bare verification, and with and without mandates.

#![expect(clippy::unwrap_used, reason = "a benchmark that cannot be set up should stop")]

use std::hint::black_box;

use anp_benches::print_time_ratio;
use anp_reference::{Bytes, DidDocument, History, Verifier};
use anp_vectors::Scenario;
use criterion::Criterion;
use peak_alloc::PeakAlloc;
use serde::Deserialize;
use serde_json::{Value, json};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// One Thread of so many offers and counter-offers, by the Principals or by their Agents.
fn haggling(anchors: usize, mandated: bool) -> Value {
    let signers = if mandated { ["buyers-agent", "sellers-agent"] } else { ["buyer", "seller"] };
    let mandates = signers.iter().zip(["buyer", "seller"]).filter(|_| mandated);
    let mandates = mandates.map(|(agent, principal)| json!({"mandate": agent, "from": principal}));
    let steps = (0..anchors).zip(signers.iter().cycle()).map(|(round, signer)| {
        let verb = if round == 0 { "offer" } else { "counter_offer" };
        json!({verb: signer, "terms": {"price": {"amount": (round % 900).to_string()}}})
    });
    let (credentials, steps) = (Vec::from_iter(mandates), Vec::from_iter(steps));
    let story = json!({"format": 1, "deal": "priced", "credentials": credentials, "steps": steps});
    Scenario::deserialize(story).unwrap().sign().unwrap()
}

/// From the parsed JSON to the result, as the harness does it.
fn replay(history: &Value) {
    let replay = History::read(history.clone()).unwrap().replay();
    assert!(replay.entries.iter().all(|entry| entry.counted));
}

fn verify_alone(history: &Value) {
    let (mut verifier, list) = (Verifier::new(), |name| history.get(name).unwrap());
    let documents =
        Vec::<DidDocument>::deserialize(list("documents")).unwrap().into_iter().collect();
    for object in Vec::<Bytes>::deserialize(list("objects")).unwrap() {
        black_box(verifier.verify(object.as_ref(), &documents).unwrap());
    }
}

fn peak_bytes(history: &Value) -> f64 {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    replay(history);
    (HEAP.peak_usage() - before) as f64
}

fn main() {
    let (short, long, mandated) =
        (haggling(1000, false), haggling(10_000, false), haggling(1000, true));
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    criterion.bench_function("replay of 1,000 anchors", |bencher| bencher.iter(|| replay(&short)));

    print_time_ratio(
        "10,000 / 1,000 anchors, time (target 12)",
        5,
        || replay(&long),
        || replay(&short),
    );
    println!(
        "10,000 / 1,000 anchors, peak memory (target 12): {:.2}",
        peak_bytes(&long) / peak_bytes(&short)
    );
    print_time_ratio(
        "10,000 anchors / verifying their Objects (target 1.3)",
        5,
        || replay(&long),
        || verify_alone(&long),
    );
    print_time_ratio(
        "1,000 mandated / by Principals (target 1.2)",
        21,
        || replay(&mandated),
        || replay(&short),
    );
}

//! What is refused as a whole, and by which path: Histories, calls and profiles.

use anp_reference::{Calls, History, Profile, Rule, json as strict};
use serde_json::{Value, json};

#[test]
fn a_malformed_history_is_refused_with_the_path_at_fault() {
    let beacon = |time| json!({"beacon": {"value": "ab".repeat(16), "timestamp": time}});
    let history = json!({
        "version": 1,
        "objects": [{"text": "{}"}],
        "ledger": [beacon("2026-06-01T09:00:00Z"), beacon("2026-06-01T09:00:00Z")],
        "now": "2026-06-01T09:00:00Z",
        "documents": [{"id": "did:example:buyer"}],
    });
    assert!(History::read(history.clone()).is_ok());

    for (pointer, value, place) in [
        ("/version", json!(2), "/version"),
        ("/objects/0", json!("{}"), "/objects/0"),
        ("/objects/0", json!({"base64": "!"}), "/objects/0"),
        ("/ledger/1", json!({"gossip": {}}), "/ledger/1"),
        ("/ledger/1", json!([]), "/ledger/1"),
        ("/ledger/1", json!({"anchor": {"timestamp": "2026-06-01T09:00:00Z"}}), "/ledger/1/anchor"),
        ("/ledger/1/beacon/timestamp", json!("yesterday"), "/ledger/1/beacon/timestamp"),
        ("/ledger/1/beacon/timestamp", json!("2026-06-01T08:59:59Z"), "/ledger/1"),
        ("/now", json!("2026-06-01T08:59:59Z"), "/now"),
        ("/documents/0/id", json!("buyer"), "/documents/0"),
    ] {
        let mut broken = history.clone();
        *broken.pointer_mut(pointer).unwrap() = value;
        let refusal = History::read(broken).unwrap_err();
        assert_eq!((refusal.rule(), refusal.place()), (Rule::HistoryShape, place), "{refusal}");
    }
}

#[test]
fn an_amount_past_128_bits_is_refused_and_not_wrapped() {
    let fund = |amount: &str| {
        let call = json!({"method": "escrow.fund", "sender": "a", "timestamp": "2026-06-01T09:00:00Z", "escrow_id": "e", "amount": amount});
        Calls::read(&json!({"calls": [call]}))
            .map(drop)
            .map_err(|refusal| refusal.place().to_owned())
    };
    assert_eq!(fund("340282366920938463463374607431768211455"), Ok(()));
    assert_eq!(fund("340282366920938463463374607431768211456"), Err("/calls/0".into()));
    assert_eq!(fund("-1"), Err("/calls/0/amount".into()));
}

#[test]
fn a_profile_must_meet_every_requirement() {
    assert_eq!(Profile::read(&json!("evm")).unwrap().name(), "EVM");
    assert!(
        Profile::read(&json!("iota"))
            .unwrap()
            .claims()
            .iter()
            .any(|claim| claim.contains("is optimistic"))
    );
    assert!(Profile::read(&json!("abacus")).is_err());

    let iota: Value = serde_json::from_str(anp_schemas::PROFILES[1].1).unwrap();
    for (pointer, value) in [
        // §13.4: a ledger whose anchors are only an event log.
        ("/ledger/contract_readable_records", json!(false)),
        ("/hashes/recomputation", json!("sha3-384")),
        ("/hashes/compares_digests", json!(false)),
        ("/status_enforcement", json!({"mode": "optimistic"})),
        ("/did_methods", json!([])),
    ] {
        let mut lacking = iota.clone();
        *lacking.pointer_mut(pointer).unwrap() = value;
        let refusal = Profile::read(&lacking).unwrap_err();
        assert_eq!((refusal.rule(), refusal.place()), (Rule::ProfileRequirements, pointer));
    }
    let mut no_beacon = iota;
    no_beacon.as_object_mut().unwrap().remove("randomness_source");
    assert_eq!(Profile::read(&no_beacon).unwrap_err().place(), "/randomness_source");
}

#[test]
fn tiny_values_are_weighed_before_they_are_parsed() {
    let text = |count: usize| format!("[{}0]", r#"{"a":0},"#.repeat(count));
    // Each weighs 11, and its 8 bytes allow 1 more.
    assert_eq!(strict::parse(text(400_000).as_bytes()).unwrap_err().rule(), Rule::LimitValues);
    assert!(strict::parse(text(150_000).as_bytes()).is_ok());

    let objects = vec![json!({"text": text(100_000)}); 5];
    let history = json!({"objects": objects, "ledger": [], "now": "2026-06-01T09:00:00Z"});
    let refusal = History::read(history).unwrap_err();
    assert_eq!((refusal.rule(), refusal.place()), (Rule::LimitValues, "/objects"));
}

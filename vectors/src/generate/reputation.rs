//! Attestations, logs, scores and sources, of the second draft.

use anp_reference::{Bytes, json as strict};
use serde_json::{Value, json};

use super::tokens::{START, hash, key_id, order, token};
use super::{Dice, Name, mutation};

const KEYS: [Name; 5] = ["root", "shop", "critic", "friend", "stranger"];
const CLAIMS: [&str; 5] =
    ["delivered_as_described", "data_correct", "data_wrong", "paid", "refunded"];
#[rustfmt::skip]
const PAGES: [&str; 10] = [
    "https://a.example.com/1", "https://b.example.com/2", "https://example.org/", "http://EXAMPLE.org:8080/x",
    "https://one.co.uk/", "https://two.co.uk/", "https://www.two.co.uk/", "https://ann.github.io/",
    "https://bob.github.io/", "http://192.0.2.1/",
];

/// A method and its params.
pub(super) fn question(dice: &mut Dice<'_>) -> (&'static str, Value) {
    dice.care = dice.pick([30, 8, 200]);
    match dice.below(6) {
        0 => ("verify_attestation", json!({"token": Bytes::new(attestation(&[], dice))})),
        1 | 2 => ("verify_log", log_to_verify(dice)),
        3 => ("rank_sources", sources(dice)),
        _ => ("score", scores(dice)),
    }
}

/// Two keys, mostly different.
fn pair(dice: &mut Dice<'_>) -> [Name; 2] {
    let first = dice.pick([0, 0, 1, 2, 3, 4]);
    let distance = if dice.slips() { 0 } else { 1 + dice.below(KEYS.len() - 1) };
    [KEYS[first], KEYS[(first + distance) % KEYS.len()]]
}

/// It may cite one of these `payments`, each given by its two keys and its entry's hash.
fn attestation(payments: &[([Name; 2], Value)], dice: &mut Dice<'_>) -> String {
    let mut keys = pair(dice);
    let mut evidence =
        json!(dice.mostly(PAGES[0], ["", "ftp://example.com/", "https://é.example/"]));
    if let Some((parties, entry)) = dice.among(payments).filter(|_| dice.one_in(2)) {
        keys = dice.pick([*parties, [parties[1], parties[0]], keys]);
        evidence = entry.clone();
    }
    let payload = json!({
        "from": key_id(keys[0]),
        "about": key_id(keys[1]),
        "claim": dice.pick(CLAIMS),
        "evidence": evidence,
        "at": START + dice.pick([0, 0, 1, 2, 3]),
    });
    token(keys[0], "attestation/0.1", payload, dice)
}

fn receipt(parties: [Name; 2], dice: &mut Dice<'_>) -> String {
    let agreement = hash(&dice.below(20).to_string());
    let order = order(parties, &agreement, 4800, dice);
    let by = dice.mostly(parties[1], KEYS);
    token(by, "receipt/0.1", json!({"from": key_id(by), "order": order, "at": START}), dice)
}

/// A log's entries.
fn chain(tokens: Vec<String>, dice: &mut Dice<'_>) -> Vec<Value> {
    let mut entries: Vec<Value> = Vec::new();
    for token in tokens {
        let prev = entries.last().map(|last| &last["hash"]);
        let mut entry = json!({"seq": entries.len(), "prev": prev, "token": token});
        if dice.slips() {
            mutation::mutate_a_value(&mut entry, dice);
        }
        entry["hash"] = hash(&strict::canonical(&entry)).into();
        entries.push(entry);
    }
    entries
}

fn written(kind: &str, entries: &[Value], dice: &mut Dice<'_>) -> Bytes {
    let mut lines = json!([&[json!({"format": 1, "log": kind})], entries].concat());
    if dice.slips() {
        mutation::mutate_a_value(&mut lines, dice);
    }
    let end = dice.mostly("\n", ["\r\n", "\n\n"]);
    let text: String = super::items(&lines).map(|line| format!("{line}{end}")).collect();
    Bytes::new(format!("{}{text}", dice.mostly("", ["\u{feff}"])))
}

fn log_to_verify(dice: &mut Dice<'_>) -> Value {
    let kind = dice.pick(["attestations", "payments"]);
    let mut tokens = Vec::new();
    for _ in 0..dice.below(5) {
        tokens.push(match kind {
            "payments" => receipt(pair(dice), dice),
            _ => attestation(&[], dice),
        });
    }
    if dice.slips() {
        tokens.extend(tokens.first().cloned());
    }
    let entries = chain(tokens, dice);
    let mut params = json!({"kind": kind, "log": written(kind, &entries, dice)});
    let seen = dice.below(2 * entries.len());
    if let Some(entry) = entries.get(seen) {
        let length = seen + dice.pick([1, 1, 1, 2]);
        params["remembered"] = json!({"length": length, "hash": entry["hash"]});
    }
    params
}

fn scores(dice: &mut Dice<'_>) -> Value {
    // A ledger that does not verify would make the whole request a bad one.
    let care = std::mem::replace(&mut dice.care, 1000);
    let parties = Vec::from_iter((0..dice.below(3)).map(|_| pair(dice)));
    let receipts = parties.iter().map(|parties| receipt(*parties, dice)).collect();
    let entries = chain(receipts, dice);
    let ledger = written("payments", &entries, dice);
    dice.care = care;

    let hashes = entries.iter().map(|entry| entry["hash"].clone());
    let payments = Vec::from_iter(parties.into_iter().zip(hashes));
    let mut params = json!({
        "attestations": Value::from_iter((0..dice.below(9)).map(|_| attestation(&payments, dice))),
        "payments": ledger,
        "roots": Value::from_iter(KEYS.map(key_id).into_iter().take(dice.pick([1, 1, 2, 0]))),
        "subjects": KEYS.map(key_id),
        "now": START + 2,
    });
    if dice.one_in(3) {
        params["weights"] = json!({
            "claims": {dice.pick(CLAIMS): dice.pick([0, 3, -2, 127, -128])},
            "receipt": dice.pick([2, 0, 5]),
            "divide_trust": dice.one_in(2),
        });
    }
    params
}

fn fact(dice: &mut Dice<'_>) -> Value {
    json!({
        "subject": dice.pick(["the tower", "the tower", "The  Tower", "the bridge"]),
        "numbers": dice.pick([&["330"][..], &["330.0"], &["324"], &["330", "1889"], &[]]),
        "names": dice.pick([&[][..], &["Eiffel"], &["eiffel", "Paris"], &["Koechlin"]]),
    })
}

fn sources(dice: &mut Dice<'_>) -> Value {
    let check = |dice: &mut Dice<'_>| {
        let references =
            (0..dice.below(4)).map(|_| json!({"url": dice.pick(PAGES), "fact": fact(dice)}));
        let references = Value::from_iter(references);
        json!({"fact": fact(dice), "source": dice.pick(PAGES), "references": references})
    };
    let report = |dice: &mut Dice<'_>| {
        json!({
            "reporter": key_id(dice.pick(["root", "critic"])),
            "source": dice.pick([PAGES[0], PAGES[1], PAGES[2]]),
            "fact": fact(dice),
            "right": dice.one_in(2),
            "at": START + dice.pick([0, 1]),
        })
    };
    // No two of these scores come so near a tie that rounding could decide their order.
    let results =
        [1.0, 0.83, 0.83, 0.59].map(|score| json!({"url": dice.pick(PAGES), "score": score}));
    json!({
        "checks": Value::from_iter((0..dice.below(4)).map(|_| check(dice))),
        "reports": Value::from_iter((0..dice.below(5)).map(|_| report(dice))),
        "results": results,
    })
}

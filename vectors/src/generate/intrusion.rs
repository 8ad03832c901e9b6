//! An outsider's attempt on Threads that are already told.

use anp_reference::{Suite, json as strict};
use serde_json::{Value, json};

use super::stage::{self, Stage};
use super::{cast, items, uuid};

/// Anchors an outsider's `terminate` in every Thread of `history`, after its last entry. Each is
/// properly signed and extends the head, which `threads` gives as a result of `replay` does.
pub fn intrude(history: &mut Value, threads: &Value) {
    let suite = items(&history["objects"]).find_map(|object| {
        let object = strict::parse(object["text"].as_str()?.as_bytes()).ok()?;
        Suite::named(object["suite"].as_str()?).ok()
    });
    let Some(suite) = suite else { return };
    for thread in items(threads) {
        let head = items(&history["objects"])
            .filter_map(|object| object["text"].as_str())
            .find(|text| thread["head"] == suite.hash().digest(text).to_string());
        let head = head.and_then(|text| strict::parse(text.as_bytes()).ok()).unwrap_or_default();
        let source = json!({"steps": [{"anchor": {}, "object": {
            "type": "terminate",
            "object_id": uuid(0xfff),
            "thread_ref": thread["thread_ref"],
            "previous_hash": thread["head"],
            "sequence": head["sequence"].as_u64().unwrap_or_default().saturating_add(1),
            "suite": suite.id(),
            "signers": [{"did": cast::did(cast::INTRUDER), "role": "principal"}],
            "body": {},
        }}]});
        let mut intrusion = Stage::new(Some(&[])).history(&source);
        intrusion["ledger"][0]["anchor"]["timestamp"] = history["now"].clone();
        for list in ["objects", "ledger", "documents"] {
            stage::push(history, list, intrusion[list][0].take());
        }
    }
}

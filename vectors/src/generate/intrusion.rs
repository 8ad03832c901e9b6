//! An outsider's attempt on Threads that are already told.

use anp_reference::{Bytes, ObjectType, Suite, json as strict};
use serde_json::{Value, json};

use super::{items, object, push};
use crate::cast;

/// Anchors an outsider's `terminate` in every Thread of `history`, after its last entry. Each is
/// properly signed and extends the head, which `threads` gives as a result of `replay` does.
pub fn intrude(history: &mut Value, threads: &Value) {
    let texts = items(&history["objects"]).filter_map(|object| object["text"].as_str());
    let told = |text: &str| {
        let object = strict::parse(text.as_bytes()).ok()?;
        let suite = Suite::named(object["suite"].as_str()?).ok()?;
        Some((json!(suite.hash().digest(text)), suite, object["sequence"].as_u64()?))
    };
    let told = Vec::from_iter(texts.filter_map(told));
    // No script gives it a part, so it is an outsider to every Thread.
    let intruder = cast::did("intruder");
    for thread in items(threads) {
        let Some((head, suite, sequence)) = told.iter().find(|it| it.0 == thread["head"]) else {
            continue;
        };
        let mut draft = cast::envelope(suite.id(), ObjectType::Terminate, json!({}));
        draft["thread_ref"] = thread["thread_ref"].clone();
        draft["previous_hash"] = head.clone();
        draft["sequence"] = sequence.saturating_add(1).into();
        draft["signers"] = json!([{"did": intruder, "role": "principal"}]);
        let Some((object, documents)) = object::signed(&json!({"object": draft}), false) else {
            continue;
        };
        let form = strict::canonical(&object);
        let anchor = json!({
            "object_hash": suite.hash().digest(&form),
            "object_type": ObjectType::Terminate,
            "thread_ref": thread["thread_ref"],
            "status": "active",
            "anchored_by": intruder,
            "timestamp": history["now"],
        });
        push(history, "objects", json!(Bytes::new(form)));
        push(history, "ledger", json!({"anchor": anchor}));
        if items(&history["documents"]).all(|document| document["id"] != intruder) {
            documents.into_iter().for_each(|document| push(history, "documents", document));
        }
    }
}

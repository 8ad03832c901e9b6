//! Replay of whole Histories, generated or golden and then mutated, past the signature check.
//!
//! No rulebook makes it panic. Under the standard one money is conserved, and leaving out every
//! entry that did not count changes nothing.

use anp_reference::{History, Rulebook, Time, json as strict};
use anp_vectors::TestSuite;
use anp_vectors::generate::{Script, Subject, deposits_and_balances, items, time};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use serde_json::{Value, json};

use crate::{golden, objects, rulebooks};

/// Panics if `input` breaks a law.
pub fn check(input: &[u8]) {
    let (script, mut dice) = objects::script(Subject::History, input);
    let (mut request, rules) = (script.rehearse(), rulebooks::any(dice.any()));
    let replay = |params: &Value| {
        let history = History::read(params.clone()).ok()?;
        let mut replay = history.replay_with_rulebook(&Script::rehearsal_rules(rules));
        replay.overspending();
        // These are sets, in the order in which the ledger happened to name their members.
        for thread in &mut replay.threads {
            thread.witnesses.sort();
            thread.tranches.sort_by_key(|tranche| tranche.milestone.clone());
        }
        replay.deficits.sort();
        Some(json!(replay))
    };
    let Some(result) = replay(&request.params).filter(|_| rules == Rulebook::STANDARD) else {
        return;
    };
    if let Some((deposited, held)) = deposits_and_balances(&request, &result) {
        assert_eq!(deposited, held, "money is not conserved");
    }

    let mut entries = items(&result["entries"]);
    assert_eq!(entries.len(), items(&request.params["ledger"]).len());
    let ledger = request.params["ledger"].as_array_mut().expect("a ledger");
    ledger.retain(|_| {
        entries.next().is_some_and(|it| it["counted"] == true || it["accepted"] == true)
    });
    if ledger.len() < items(&result["entries"]).len() {
        let pruned = replay(&request.params).expect("a History with fewer entries is still one");
        for member in ["threads", "balances", "deficits"] {
            assert_eq!(
                pruned[member], result[member],
                "an entry that did not count changed something"
            );
        }
    }
}

/// The golden Histories as the sources of scripts, and the digests of some as dice.
pub fn seeds(suite: &TestSuite) -> Vec<Vec<u8>> {
    let sources = golden::params(suite, "replay").map(|history| source(&history).into_bytes());
    let sources: Vec<_> = sources.filter(|source| source.len() <= 16 << 10).collect();
    let dice: Vec<_> = sources.iter().step_by(2).map(|source| objects::dice_of(source)).collect();
    [sources, dice].concat()
}

/// `history` without its signatures, and with placeholders for the hashes that they went into.
fn source(history: &Value) -> String {
    let at = |stamp: &Value| {
        let instant =
            stamp.as_str().and_then(|stamp| stamp.parse::<Time>().ok()).unwrap_or(time(0));
        // The last second that is not after it.
        (0..28)
            .rev()
            .fold(0, |at, bit| if time(at | 1 << bit) <= instant { at | 1 << bit } else { at })
    };
    let parsed = |text: &Value| strict::parse(text["text"].as_str()?.as_bytes()).ok();
    let objects: Vec<_> = items(&history["objects"]).filter_map(parsed).collect();
    let hash = |object: &Value| {
        anp_reference::HashAlgorithm::Sha3_384.digest(strict::canonical(object)).to_string()
    };
    let hashes: Vec<_> = objects.iter().map(hash).collect();

    let step = |entry: &Value| {
        let mut step = entry.clone();
        let content = entry.as_object().and_then(|kinds| kinds.values().next());
        step["at"] = content.map_or(0, |content| at(&content["timestamp"])).into();
        if let Some(index) = hashes.iter().position(|hash| entry["anchor"]["object_hash"] == *hash)
        {
            (step["name"], step["object"], step["anchor"]) =
                (json!(index.to_string()), objects[index].clone(), json!({}));
            step["object"].as_object_mut().map(|object| object.remove("proof"));
        }
        step
    };
    let credential = |token: &Value| {
        let mut parts =
            token.as_str()?.split('.').map(|part| strict::parse(&BASE64.decode(part).ok()?).ok());
        Some(json!({"header": parts.next()??, "claims": parts.next()??}))
    };
    let source = json!({
        "steps": items(&history["ledger"]).map(step).collect::<Value>(),
        "credentials": items(&history["credentials"]).filter_map(credential).collect::<Value>(),
        "artifacts": history["artifacts"],
        "profile": history["profile"],
        "now": at(&history["now"]),
    });
    let linked = |source: String, (index, hash): (usize, &String)| {
        source.replace(hash, &format!("$hash:{index}"))
    };
    hashes.iter().enumerate().fold(source.to_string(), linked) + "\n"
}

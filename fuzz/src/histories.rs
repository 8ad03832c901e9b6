//! Replay of whole Histories, generated or golden and then mutated, past the signature check.
//!
//! No rulebook makes it panic. Under the standard one money is conserved, and leaving out every
//! entry that did not count changes nothing, unless the contract sees it or an approve can revive it.

use anp_reference::{History, Rule, Rulebook};
use anp_vectors::generate::{Script, Subject, deposits_and_balances, items};
use anp_vectors::{Scenario, TestSuite, stories};
use serde_json::{Value, json};

use crate::{objects, rulebooks};

/// Panics if `input` breaks a law.
pub fn check(input: &[u8]) {
    let (script, mut dice) = objects::script(Subject::History, input);
    let Some(mut request) = script.rehearse() else { return };
    let rules = rulebooks::any(dice.any());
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
    ledger.retain(|entry| {
        let report = entries.next().unwrap_or(&Value::Null);
        report["counted"] == true
            || report["accepted"] == true
            || report["reason"] == Rule::MandateCosigned.id()
            || entry["anchor"]["object_type"] == "rule"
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

/// The suite's scenarios as the sources of scripts, and the digests of some as dice.
pub fn seeds(_: &TestSuite) -> Vec<Vec<u8>> {
    let scenarios = stories::files().flat_map(|(_, text)| Scenario::read_all(text)).flatten();
    let histories =
        scenarios.filter(|it| it.method() == "replay" && !it.id().starts_with("trace/"));
    let sources = histories.map(|scenario| format!("{}\n", json!(scenario)).into_bytes());
    let sources: Vec<_> = sources.filter(|source| source.len() <= 16 << 10).collect();
    let dice: Vec<_> = sources.iter().step_by(2).map(|source| objects::dice_of(source)).collect();
    [sources, dice].concat()
}

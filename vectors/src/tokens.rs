//! What is asked of a contract that holds real tokens, and need show no books. `docs/guides/evm.md` has both.

use anp_harness::Hello;
use anp_reference::Tier;
use serde_json::{Value, json};

use crate::case::Case;
use crate::scenario::{Mistake, Scenario, Signing};
use crate::stories;

/// What an adapter for such a contract declares.
pub const CAPABILITY: &str = "tokens";

pub fn are_declared(hello: &Hello) -> bool {
    hello.capabilities.iter().any(|declared| declared == CAPABILITY)
}

/// Whether only such an adapter is asked the case of this id.
pub fn are_needed_by(id: &str) -> bool {
    id.starts_with("bare/token/") || id.ends_with("/emptied")
}

/// The stories of hostile tokens and strangers, and for each of `golden` that expects something of an
/// escrow's books, one that goes on to pay that out.
pub fn cases(golden: &[Case]) -> Result<Vec<Case>, Mistake> {
    let hostile = Scenario::cases(
        Scenario::read_all(stories::text(stories::TOKENS))?,
        "",
        Signing::OnDemand,
    )?;
    let hostile =
        hostile.into_iter().map(|case| Case { section: "10.1".into(), tier: Tier::Advice, ..case });
    let bare = golden.iter().filter(|case| case.method == "settle" && case.varies().is_none());
    let emptied = bare.filter_map(|case| stories::golden_story(&case.id)?.emptied());
    Ok(hostile.chain(Scenario::cases(emptied.collect(), "", Signing::OnDemand)?).collect())
}

/// What `pattern` asks of a result that has only a `contract` for its escrows and bonds, and no deficits.
pub(crate) fn without_books(pattern: &Value) -> Value {
    let is_booked = |entry: &Value| {
        matches!(entry.get("holder").and_then(Value::as_str), Some("escrow" | "bonds"))
    };
    let held = |entry: &Value, amount: Value| json!({"holder": "contract", "id": "", "asset": entry.get("asset"), "amount": amount});
    if let Some(entry) = pattern.get("$includes").filter(|entry| is_booked(entry)) {
        let least = entry.pointer("/amount/$between/0").or(entry.get("amount"));
        return json!({"$includes": held(entry, json!({"$between": [least, u128::MAX.to_string()]}))});
    }
    if let Some(Value::Array(entries)) = pattern.get("$unordered") {
        let (booked, mut others): (Vec<_>, Vec<_>) = entries.iter().cloned().partition(is_booked);
        let amounts = booked.iter().filter_map(|entry| entry.get("amount")?.as_str()?.parse().ok());
        let sum = amounts.fold(0, u128::saturating_add).to_string();
        others.extend(booked.first().map(|entry| held(entry, sum.into())));
        return json!({"$unordered": others});
    }
    match pattern {
        Value::Array(items) => items.iter().map(without_books).collect(),
        Value::Object(members) => {
            let kept = members.iter().filter(|(name, _)| *name != "deficits");
            kept.map(|(name, member)| (name.clone(), without_books(member))).collect()
        }
        other => other.clone(),
    }
}

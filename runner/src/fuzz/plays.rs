//! A story with a `play` in place of several steps, and the other way round.

use anp_vectors::generate::items;
use serde_json::{Value, json};

/// Each `play`, and how many steps it may stand for, the longest first.
const PLAYS: [(&str, usize); 5] =
    [("disputed", 8), ("asserted", 7), ("executed", 7), ("executed", 6), ("agreed", 3)];

/// The story with each `play` in place of its first steps, if they start as a play does and more follow.
pub(super) fn abridgements(source: &Value) -> impl Iterator<Item = Value> {
    PLAYS.into_iter().filter_map(|(play, length)| {
        let steps = source["steps"].as_array().filter(|steps| steps.len() > length)?;
        steps[0].get("offer")?;
        let mut shorter = source.clone();
        shorter["steps"] = [&[json!({"play": play})], &steps[length..]].concat().into();
        Some(shorter)
    })
}

/// The story with steps in place of the plays that a generator writes, so that each can be refused.
pub(super) fn unfolded(source: &Value) -> Value {
    let mut steps = Vec::new();
    for step in items(&source["steps"]) {
        let Some(parts) = step["play"].as_str().and_then(|play| parts_of(play, &source["terms"]))
        else {
            steps.push(step.clone());
            continue;
        };
        for (index, mut part) in parts.into_iter().enumerate() {
            let keys =
                if index == 0 { &["thread", "at", "since", "after"][..] } else { &["thread"] };
            for key in keys.iter().filter(|key| step.get(key).is_some()) {
                part[key] = step[key].clone();
            }
            steps.push(part);
        }
    }
    let mut longer = source.clone();
    longer["steps"] = steps.into();
    longer
}

fn parts_of(play: &str, terms: &Value) -> Option<Vec<Value>> {
    match play {
        "agreed" => {
            let standard = json!(["$buyer", "$seller"]);
            let dids = items(terms.get("parties").unwrap_or(&standard));
            let parties = Vec::from_iter(dids.filter_map(|did| did.as_str()?.strip_prefix('$')));
            let accepts = parties.iter().rev().map(|party| json!({"accept": party}));
            Some([json!({"offer": parties.first()?})].into_iter().chain(accepts).collect())
        }
        "funded" => {
            let by_the_payer =
                ["escrow.open", "execute", "escrow.fund"].map(|verb| json!({verb: "buyer"}));
            let bond = terms
                .get("performance_bond")
                .map(|_| json!({"bond.post": "seller", "role": "performance"}));
            Some(by_the_payer.into_iter().chain(bond).collect())
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use anp_vectors::generate::{Script, Subject};

    use super::*;

    #[test]
    fn an_unfolded_story_makes_the_same_request() {
        let source = json!({
            "format": 1,
            "terms": {
                "parties": ["$buyer", "$seller", "$carrier"],
                "performance_bond": {"amount": "30 units", "currency": "USDC.e"},
            },
            "steps": [
                {"play": "agreed", "thread": 2},
                {"play": "funded", "thread": 2, "since": "start", "after": "PT2H"},
                {"assert": "seller", "thread": 2},
            ],
        });
        let longer = unfolded(&source);
        assert_eq!(items(&longer["steps"]).len(), 9);
        let [folded, unfolded] = [source, longer]
            .map(|source| Script { subject: Subject::History, source }.stage().unwrap());
        assert_eq!(folded, unfolded);
    }
}

//! The second draft's harness methods, on generated and golden requests, past the signature check.
//!
//! A result fits its schema. The order of attestations changes no score, a refused message changes
//! nothing, and no agent signs a price beyond its limit.
//!
//! An input is a request on one line, or else dice that generate one.

use agent_trust::Rulebook;
use anp_harness::ReferenceAdapter;
use anp_reference::json as strict;
use anp_vectors::TestSuite;
use anp_vectors::generate::{Dice, Repertoire, Request, Script, Subject, items};
use serde_json::{Value, json};

use crate::{golden, objects, schemas, tokens};

/// Each method, and the name of its result's schema.
const METHODS: [(&str, &str); 6] = [
    ("verify_attestation", "VerifyAttestationResult"),
    ("verify_log", "VerifyLogResult"),
    ("score", "ScoreResult"),
    ("rank_sources", "RankSourcesResult"),
    ("negotiate", "NegotiateResult"),
    ("respond", "RespondResult"),
];

/// Panics if `input` breaks a law.
pub fn check(input: &[u8]) {
    let (script, rules) = match strict::parse(input) {
        Ok(source) => (Script { subject: Subject::Reputation, source }, tokens::past_signatures()),
        Err(_) => {
            let dice = &mut Dice::new(input);
            let subject = dice.pick([Subject::Reputation, Subject::Negotiation]);
            (Script::generate(subject, &Repertoire::default(), dice), Rulebook::STANDARD)
        }
    };
    let Some(Request { method, mut params }) = script.stage() else { return };
    let mut reference = ReferenceAdapter::new().with_trust_rulebook(rules);
    let Ok(result) = reference.answer(method, &params) else { return };
    let (_, schema) = METHODS.iter().find(|(name, _)| *name == method).expect("a known method");
    assert!(schemas::fits(&format!("harness/trust.json#/$defs/{schema}"), &result), "{result}");

    match method {
        "score" => {
            params["attestations"] = items(&params["attestations"]).rev().cloned().collect();
            assert_eq!(reference.answer(method, &params).ok(), Some(result));
        }
        "negotiate" => {
            let told = items(&params["messages"]).zip(items(&result["messages"]));
            let taken = told.filter(|(_, verdict)| verdict["accepted"] == true);
            params["messages"] = taken.map(|(message, _)| message.clone()).collect();
            let again = reference.answer(method, &params).expect("fewer messages are still some");
            for member in ["status", "agreement", "mandate", "order"] {
                assert_eq!(again[member], result[member], "a refused message changed something");
            }
        }
        "respond" => stays_within(&params["limits"], &result),
        _ => {}
    }
}

fn stays_within(limits: &Value, response: &Value) {
    let price = response["terms"]["price"]["amount"].as_u64();
    let Some((price, walk_away)) = price.zip(limits["walk_away"].as_u64()) else { return };
    let is_within = if limits["role"] == "buyer" { price <= walk_away } else { price >= walk_away };
    assert!(is_within, "{response} is beyond {limits}");
}

/// The request of every small case, and its digests as dice.
pub fn seeds(suite: &TestSuite) -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (method, _) in METHODS {
        for params in golden::params(suite, method) {
            let line = json!({"method": method, "params": params}).to_string().into_bytes();
            seeds.push(objects::dice_of(&line));
            seeds.extend(Some(line).filter(|line| line.len() <= 16 << 10));
        }
    }
    seeds
}

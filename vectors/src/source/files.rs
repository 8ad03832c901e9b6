//! Laying the cases out as golden files.

use anp_reference::{Algorithm, Capability, HashAlgorithm, Registry};
use serde::Serialize;
use serde_json::{Value, json};

use crate::Case;
use crate::cast::{self, BUYER, SELLER};
use crate::golden::FORMAT;

/// Every generated golden file: its name, and its content.
pub fn golden_files(cases: Vec<Case>, variations: &str) -> Vec<(String, String)> {
    let (unsigned, mut cases): (Vec<_>, Vec<_>) =
        cases.into_iter().partition(|case| case.unsigned.is_some());
    let shared = crate::sharing::share(&mut cases, "shared.json");
    let mut files = Vec::new();
    for &capability in Capability::ALL {
        let cases: Vec<_> = cases.iter().filter(|case| case.capability == capability).collect();
        if !cases.is_empty() {
            files.push((format!("{capability}.json"), pretty(&cases)));
        }
    }
    let case_files: Vec<_> = files.iter().map(|(name, _)| name.clone()).collect();
    files.push(("shared.json".into(), pretty(&shared)));
    let lines = Vec::from_iter(unsigned.iter().map(|case| json!(case).to_string()));
    files.push(("unsigned.json".into(), format!("[\n{}\n]\n", lines.join(",\n"))));
    files.push(("variations.txt".into(), variations.into()));

    let everything: String = files.iter().map(|(_, content)| content.as_str()).collect();
    let index = json!({
        "format": FORMAT,
        "anp_version": Registry::VERSION,
        "suite_digest": HashAlgorithm::Sha3_384.digest(everything),
        "case_files": case_files,
    });
    files.push(("index.json".into(), pretty(&index)));
    files.push(("keys.json".into(), pretty(&worked_keys())));
    files
}

/// Seeds and public keys against which to check a derivation of the others.
fn worked_keys() -> Vec<Value> {
    let pairs = [BUYER, SELLER]
        .into_iter()
        .flat_map(|actor| Algorithm::ALL.iter().map(move |alg| (actor, *alg)));
    let entry = |(actor, algorithm): (cast::Actor, _)| {
        json!({
            "did": actor,
            "alg": algorithm,
            "seed": hex::encode(cast::seed(actor.0, algorithm)),
            "publicKeyMultibase": actor.key(algorithm).public_key().to_multibase(),
        })
    };
    pairs.map(entry).collect()
}

#[expect(clippy::expect_used, reason = "a slip in the source should stop the generator")]
fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("cases serialize") + "\n"
}
